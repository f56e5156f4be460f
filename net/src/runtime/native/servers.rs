//! Which meeting points a session uses, and what is remembered of them as a text from one session
//! to the next: the DHT servers that answered, and the meeting points that links have named.

use cavalcade_protocol::{Invitation, Plan, RoomCode};

use crate::mesh::{MAX_REMEMBERED, MeetingPoint};

const HEADING: &str = "Cavalcade servers 1, found through ";
const ROOM: &str = "room ";
const MAX_ROOMS: usize = 32;

pub struct Servers {
    /// The room's and the player's own, which take the place of the built-in ones.
    pub chosen: Vec<MeetingPoint>,
    /// Those that the meeting points once led to.
    remembered: Vec<MeetingPoint>,
    /// The latest first. A saved game or a kept room has only its code to go by.
    rooms: Vec<(RoomCode, Vec<MeetingPoint>)>,
}

impl Servers {
    pub fn new(own: &[MeetingPoint], plan: &Plan, text: &str) -> Self {
        let (codes, mut rooms) = match plan {
            Plan::Join(link, _) => (link.codes().collect(), named_by(link)),
            Plan::Resume(saved) => {
                let named = saved.invitation().map(named_by).unwrap_or_default();
                (Vec::from_iter(saved.room_code()), named)
            }
            Plan::Reopen(code, ..) => (vec![*code], Vec::new()),
            _ => Default::default(),
        };
        for (code, points) in read_rooms(text) {
            if rooms.len() < MAX_ROOMS && rooms.iter().all(|(newer, _)| *newer != code) {
                rooms.push((code, points));
            }
        }
        let meant = rooms.iter().filter(|(code, _)| codes.contains(code));
        let mut chosen: Vec<_> = meant.flat_map(|(_, points)| points.clone()).collect();
        chosen.retain(|point| !own.contains(point));
        chosen.extend_from_slice(own);
        let mut servers = Self {
            chosen,
            remembered: Vec::new(),
            rooms,
        };
        servers.remembered = servers.remembered_in(text).unwrap_or_default();
        servers
    }

    fn meeting_points(&self) -> Vec<MeetingPoint> {
        MeetingPoint::or_built_in(&self.chosen)
    }

    /// The meeting points, and after them the servers that they once led to.
    pub fn all(&self) -> Vec<MeetingPoint> {
        [self.meeting_points(), self.remembered.clone()].concat()
    }

    /// The heading names the meeting points, so that a player who has since chosen their own is
    /// not led back to the public ones.
    fn remembered_in(&self, text: &str) -> Option<Vec<MeetingPoint>> {
        let (heading, lines) = text.strip_prefix(HEADING)?.split_once('\n')?;
        let in_use = self.meeting_points();
        let servers = lines.lines().filter_map(|line| line.parse().ok());
        (read_points(heading).all(|point| in_use.contains(&point)))
            .then(|| servers.take(MAX_REMEMBERED).collect())
    }

    /// The text to keep at once, if a link has named a meeting point that the old one lacks.
    pub fn text_with_new_rooms(&self, old: &str) -> Option<String> {
        let is_new =
            (self.rooms.first()).is_some_and(|room| !read_rooms(old).any(|it| it == *room));
        is_new.then(|| {
            self.text(&Vec::from_iter(
                self.remembered.iter().map(ToString::to_string),
            ))
        })
    }

    pub fn text(&self, answered: &[String]) -> String {
        let heading = format!("{HEADING}{}\n", written(&self.meeting_points()));
        let servers = answered.iter().map(|server| format!("{server}\n"));
        let rooms = self.rooms.iter();
        let rooms = rooms.map(|(code, points)| format!("{ROOM}{code} {}\n", written(points)));
        (std::iter::once(heading).chain(servers).chain(rooms)).collect()
    }
}

fn named_by(invitation: &Invitation) -> Vec<(RoomCode, Vec<MeetingPoint>)> {
    let room = |link: &Invitation| {
        let points = Vec::from_iter(link.meeting_points().filter_map(MeetingPoint::at_start_of));
        (!points.is_empty()).then(|| (link.code(), points))
    };
    invitation.readings().filter_map(room).collect()
}

fn read_rooms(text: &str) -> impl Iterator<Item = (RoomCode, Vec<MeetingPoint>)> {
    text.lines().filter_map(|line| {
        let (code, points) = line.strip_prefix(ROOM)?.split_once(' ')?;
        Some((code.parse().ok()?, read_points(points).collect()))
    })
}

fn read_points(text: &str) -> impl Iterator<Item = MeetingPoint> {
    text.split(' ').filter_map(|word| word.parse().ok())
}

fn written(points: &[MeetingPoint]) -> String {
    Vec::from_iter(points.iter().map(MeetingPoint::to_string)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Role;

    const CLUB: &str =
        "/ip4/203.0.113.7/tcp/4001/p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
    const CODE: &str = "7KQ2M-X9D4T";

    fn joining(text: &str) -> Plan {
        Plan::Join(text.parse().unwrap(), Role::Watch)
    }

    #[test]
    fn servers_are_remembered_only_for_the_meeting_points_that_led_to_them() {
        let other = CLUB.replace(".7/", ".8/");
        let first_format =
            format!("Cavalcade servers 1, found through {CLUB}\nnonsense\n{other}\n");
        let club = Servers::new(&[CLUB.parse().unwrap()], &joining(CODE), &first_format);
        assert_eq!(club.all(), [CLUB, &other].map(|it| it.parse().unwrap()));
        assert_eq!(club.text(&["nonsense".to_owned(), other]), first_format);
        let built_in = Servers::new(&[], &joining(CODE), &first_format);
        assert_eq!(built_in.all(), MeetingPoint::built_in());
    }

    #[test]
    fn servers_that_were_found_through_fewer_built_in_names_are_kept() {
        let mut fewer = MeetingPoint::built_in();
        fewer.retain(|point| !point.to_string().contains("ipni.io"));
        let text = format!("{HEADING}{}\n{CLUB}\n", written(&fewer));
        let all = Servers::new(&[], &joining(CODE), &text).all();
        assert_eq!(all.last(), Some(&CLUB.parse().unwrap()));
    }

    #[test]
    fn the_meeting_point_of_a_link_is_used_for_its_room_and_for_no_other() {
        let club: MeetingPoint = CLUB.parse().unwrap();
        let code = CODE.parse().unwrap();
        let address = club.full_address();
        let link = Invitation::short(code, club.peer, &[], &[address]).link();
        let first_visit = Servers::new(&[], &joining(&link), "");
        assert_eq!(first_visit.all(), [club]);

        let text = first_visit.text_with_new_rooms("").unwrap();
        assert_eq!(text, format!("{HEADING}{CLUB}\nroom {CODE} {CLUB}\n"));
        let elsewhere = Servers::new(&[], &joining("4AJTS-4F2YW"), &text);
        assert_eq!(elsewhere.all(), MeetingPoint::built_in());
        assert_eq!(elsewhere.text_with_new_rooms(&text), None);
        let by_code = Servers::new(&[], &joining(CODE), &elsewhere.text(&[]));
        assert_eq!(by_code.all(), first_visit.all());
    }
}
