//! What a valid record shows, for a person to read.

use cavalcade_core::{Charter, Colour, Forfeit, Holder, Offence};

use super::report::{SignatoryReport, VerifyReport};

impl VerifyReport {
    pub fn in_words(&self, charter: &Charter) -> Vec<String> {
        [self.terms(), self.result(charter), self.dice()].concat()
    }

    /// Who came where, for a list of games.
    pub fn in_a_line(&self, charter: &Charter) -> String {
        let seat = |colour: &Colour| {
            let place = self.placing.places[colour].map(|place| format!("{place}. "));
            let forfeit = self
                .placing
                .forfeits
                .get(colour)
                .map(|it| format!(" [{it}]"));
            let [place, forfeit] = [place, forfeit].map(Option::unwrap_or_default);
            format!("{place}{}{forfeit}", holder(charter, *colour))
        };
        let seats = list(self.placing.standings.iter().map(seat), "nobody");
        let state = if self.finished { "" } else { " Unfinished." };
        format!("{seats}.{state}")
    }

    fn terms(&self) -> Vec<String> {
        let rules = (self.rules.iter())
            .map(|(key, value)| format!("{key}={}", value.to_string().trim_matches('"')));
        let timer = self.timer.map(|it| format!("a turn timer of {it} s"));
        let mut lines = vec![
            format!(
                "Valid: all {} rolls, the moves and the signatures check out.",
                self.rolls
            ),
            format!("Game: {}, {}", self.game, self.id),
            format!("Head: {}", self.head),
            format!("House rules: {}", list(rules.chain(timer), "none")),
        ];
        lines.extend(self.origin.as_ref().map(|game| {
            format!("It began in mid-game. Only the record of {game} can prove that position.")
        }));
        lines.extend(self.players.iter().map(|signatory| {
            format!(
                "Signed by {}, key {}",
                signatory.title(),
                signatory.fingerprint
            )
        }));
        lines
    }

    fn result(&self, charter: &Charter) -> Vec<String> {
        let who = |&colour: &Colour| holder(charter, colour);
        let all = |colours: &[Colour]| list(colours.iter().map(who), "nobody");
        let mut lines = Vec::new();
        if !self.ranking.is_empty() {
            lines.push(format!("Ranking: {}", all(&self.ranking)));
        }
        match self.ended_by {
            Some(cause) => {
                lines.push(format!("Won by {}. Ended by: {cause}.", all(&self.winners)));
                lines.push(format!("Standings: {}", all(&self.placing.standings)));
            }
            None => lines.push("The game is unfinished.".to_owned()),
        }
        if self.finished && !self.confirmed {
            lines.push("Won, unconfirmed: not every player signed the last move.".to_owned());
        }
        let left = self.left.iter().map(who);
        lines.extend(left.map(|name| format!("Left the game: {name}")));
        for (colour, &forfeit) in &self.placing.forfeits {
            if forfeit == Forfeit::Absent.name() {
                let name = who(colour);
                lines.push(format!(
                    "Away at the end, and played mostly by the computer: {name}"
                ));
            }
        }
        let walked_out = self.walked_out.iter().map(who);
        lines
            .extend(walked_out.map(|name| format!("Walked out, by another player's word: {name}")));
        for (colour, offence) in &self.cheats {
            lines.push(format!("Proven: {} {offence}.", who(colour)));
        }
        lines
    }

    fn dice(&self) -> Vec<String> {
        let dropped = self.players.iter().filter(|signatory| signatory.drops > 0);
        let mut lines = Vec::from_iter(dropped.map(|signatory| {
            format!(
                "The table went on without {} {}, for {} of the rolls.",
                signatory.title(),
                times(signatory.drops as usize),
                signatory.rolls_without
            )
        }));
        if lines.is_empty() {
            lines.push("Nobody was dropped.".to_owned());
        }
        if self.void_rolls > 0 {
            let count = times(self.void_rolls);
            lines.push(format!("A roll was given up {count}, after a drop."));
        }
        lines.push(match self.rolls_made_alone {
            0 => "No roll was made by one key alone.".to_owned(),
            alone => format!(
                "One key made {alone} of the {} rolls alone, and could know them in advance.",
                self.rolls
            ),
        });
        lines
    }
}

impl SignatoryReport {
    fn title(&self) -> String {
        let colours = self.colours.iter().map(Colour::to_string);
        format!("{} ({})", self.name, list(colours, "no seat"))
    }
}

fn holder(charter: &Charter, colour: Colour) -> String {
    match charter.seat(colour).map(|seat| &seat.holder) {
        Some(Holder::Person(_, name)) => format!("{name} ({colour})"),
        Some(Holder::Computer(level)) => format!("the {level} computer ({colour})"),
        None => colour.to_string(),
    }
}

fn list(items: impl Iterator<Item = String>, if_empty: &str) -> String {
    (items.reduce(|all, next| format!("{all}, {next}"))).unwrap_or_else(|| if_empty.to_owned())
}

fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        _ => format!("{count} times"),
    }
}

/// What a cheater did, to follow their name.
pub const fn offence_in_words(offence: Offence) -> &'static str {
    match offence {
        Offence::TwoStories => "signed two messages that contradict each other",
        Offence::FalseLink => "revealed a false dice link",
        Offence::IllegalMove => "signed an illegal move",
        Offence::OutOfTurn => "signed a move out of turn",
    }
}
