//! The DHT servers that answered, remembered as a text from one session to the next.

use crate::mesh::{MAX_REMEMBERED, MeetingPoint};
use crate::runtime::Config;

/// The meeting points that a player has chosen, or else the built-in ones.
pub struct Servers(Vec<MeetingPoint>);

impl Servers {
    pub fn new(config: &Config) -> Self {
        Self::through(config.meeting_points.clone())
    }

    fn through(chosen: Vec<MeetingPoint>) -> Self {
        Self(match chosen.is_empty() {
            true => MeetingPoint::built_in(),
            false => chosen,
        })
    }

    /// The meeting points, and after them the servers that they once led to.
    pub fn with_remembered(&self, text: &str) -> Vec<MeetingPoint> {
        let lines = text
            .strip_prefix(&self.heading())
            .unwrap_or_default()
            .lines();
        let remembered = lines.filter_map(|line| line.parse().ok());
        (self
            .0
            .iter()
            .cloned()
            .chain(remembered.take(MAX_REMEMBERED)))
        .collect()
    }

    pub fn text(&self, answered: &[String]) -> String {
        let lines = answered.iter().map(|server| format!("{server}\n"));
        std::iter::once(self.heading()).chain(lines).collect()
    }

    /// It names the meeting points, so that a player who has since chosen their own is not led
    /// back to the public ones.
    fn heading(&self) -> String {
        let names: Vec<_> = self.0.iter().map(MeetingPoint::to_string).collect();
        format!("Cavalcade servers 1, found through {}\n", names.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLUB: &str =
        "/ip4/203.0.113.7/tcp/4001/p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";

    #[test]
    fn servers_are_remembered_only_for_the_meeting_points_that_led_to_them() {
        let other = CLUB.replace(".7/", ".8/");
        let first_format =
            format!("Cavalcade servers 1, found through {CLUB}\nnonsense\n{other}\n");
        let club = Servers::through(vec![CLUB.parse().unwrap()]);
        assert_eq!(
            club.with_remembered(&first_format),
            [CLUB, &other].map(|it| it.parse().unwrap())
        );
        assert_eq!(club.text(&["nonsense".to_owned(), other]), first_format);
        let built_in = Servers::through(Vec::new());
        assert_eq!(
            built_in.with_remembered(&first_format),
            MeetingPoint::built_in()
        );
    }
}
