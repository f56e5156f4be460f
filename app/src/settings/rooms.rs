//! The rooms that a group has named, to meet in again.

use cavalcade_core::{Colour, Name, Rules, Terms};
use cavalcade_net::{Format, Plan, RoomCode, RoomPlan, RoomView, SeatPlan};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::table::{timer, written_rules};

/// Beyond this many, the one that was visited longest ago is forgotten.
const MOST_KEPT: usize = 50;

/// A room, with the game that was last set up in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "WrittenRoom")]
pub struct KeptRoom {
    pub name: Name,
    pub code: RoomCode,
    colours: Vec<Colour>,
    /// A party has these, and no colours.
    party_rounds: Option<u32>,
    timer_seconds: Option<u32>,
    #[serde(serialize_with = "written_rules::serialize")]
    pub rules: Rules,
}

/// A room in the file. If the line with its name is skipped, it goes by its code.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a room")]
struct WrittenRoom {
    name: Option<Name>,
    code: RoomCode,
    colours: Vec<Colour>,
    party_rounds: Option<u32>,
    #[serde(default, deserialize_with = "timer")]
    timer_seconds: Option<u32>,
    #[serde(with = "written_rules")]
    rules: Rules,
}

impl From<WrittenRoom> for KeptRoom {
    fn from(room: WrittenRoom) -> Self {
        let code_as_name = || Name::new(&room.code.to_string()).expect("a code is plain text");
        Self {
            name: room.name.unwrap_or_else(code_as_name),
            code: room.code,
            colours: room.colours,
            party_rounds: room.party_rounds,
            timer_seconds: room.timer_seconds,
            rules: room.rules,
        }
    }
}

impl KeptRoom {
    pub fn new(name: Name, code: RoomCode, room: &RoomView) -> Self {
        let seating = &room.seating;
        let (seats, party_rounds) = match room.format {
            Format::Party(rounds) => (&[][..], Some(rounds)),
            Format::Table(_) => (&seating.seats[..], None),
        };
        Self {
            name,
            code,
            colours: seats.iter().map(|seat| seat.colour).collect(),
            party_rounds,
            timer_seconds: seating.terms.timer_seconds,
            rules: seating.terms.rules,
        }
    }

    /// Joins whoever is there, or else opens the room with this player in its first seat.
    pub fn plan(&self, player: Name) -> Plan {
        let mut terms = Terms::new(self.rules);
        terms.timer_seconds = self.timer_seconds;
        if let Some(rounds) = self.party_rounds {
            let rounds = rounds.clamp(*Format::ROUNDS.start(), *Format::ROUNDS.end());
            return Plan::Reopen(self.code, self.name.clone(), RoomPlan::party(terms, rounds));
        }
        let seats =
            std::iter::once(SeatPlan::Here(player)).chain(std::iter::repeat(SeatPlan::Open));
        let mut room = RoomPlan::new(terms, self.colours.iter().copied().zip(seats).collect());
        room.starts_with = None;
        Plan::Reopen(self.code, self.name.clone(), room)
    }
}

impl Settings {
    /// Puts a room first, in place of what was kept under its code.
    pub fn keep_room(&mut self, room: KeptRoom) {
        self.forget_room(room.code);
        self.rooms.insert(0, room);
        self.rooms.truncate(MOST_KEPT);
    }

    pub fn forget_room(&mut self, code: RoomCode) {
        self.rooms.retain(|room| room.code != code);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"
        [[rooms]]
        name = "Fridays"
        code = "7KQ2M-X9D4T"
        colours = ["green", "blue"]
        timer_seconds = 30
        rules = { game = "ca-ngua", horses = 2 }
    "#;

    #[test]
    fn a_kept_room_is_opened_with_its_game_and_its_seats() {
        let settings: Settings = toml::from_str(SAMPLE).unwrap();
        let an = Name::new("An").unwrap();
        let Plan::Reopen(code, name, room) = settings.rooms[0].plan(an.clone()) else {
            panic!("another plan");
        };
        assert_eq!(format!("{name} {code}"), "Fridays 7KQ2M-X9D4T");
        assert_eq!(room.terms.rules.setup().horses, 2);
        assert_eq!(room.terms.timer_seconds, Some(30));
        let own = (Colour::Green, SeatPlan::Here(an));
        assert_eq!(room.seats, [own, (Colour::Blue, SeatPlan::Open)]);
    }

    #[test]
    fn a_kept_party_is_opened_with_its_rounds() {
        let party = SAMPLE.replace(r#"["green", "blue"]"#, "[]\nparty_rounds = 4");
        let settings: Settings = toml::from_str(&party).unwrap();
        let Plan::Reopen(.., room) = settings.rooms[0].plan(Name::new("An").unwrap()) else {
            panic!("another plan");
        };
        assert_eq!((room.format, room.seats.len()), (Format::Party(4), 0));
    }
}
