//! What a room is opened for, and what somebody comes to it for.

use std::ops::RangeInclusive;

use cavalcade_core::{Colour, Level, Name, Round, Terms};
use serde::{Deserialize, Serialize};

/// The room that a host opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomPlan {
    /// The rules, who starts, and the timer.
    pub terms: Terms,
    /// One table or several, and for how many rounds.
    pub format: Format,
    /// Two to four seats, in turn order from red. A party has none.
    pub seats: Vec<(Colour, SeatPlan)>,
    /// With no open seat and this many people, the first round is dealt with no
    /// [`Start`](crate::Command::Start).
    pub starts_with: Option<usize>,
}

/// How a room plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// At one table, whose seats the people choose, and for so many games if that is set.
    Table(Option<u32>),
    /// At as many tables as it takes, for so many rounds.
    Party(u32),
}

/// Whom a host has in mind for a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeatPlan {
    /// A person at the host's screen.
    Here(Name),
    /// A guest.
    Open,
    /// The computer.
    Computer(Level),
}

/// What somebody who joins a room has come for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// To play, with these other people at the same screen.
    Play(Vec<Name>),
    /// To watch.
    Watch,
}

impl RoomPlan {
    /// One table, which starts by itself once no seat is open, and so at once if none is.
    pub const fn new(terms: Terms, seats: Vec<(Colour, SeatPlan)>) -> Self {
        Self {
            terms,
            format: Format::Table(None),
            seats,
            starts_with: Some(0),
        }
    }

    /// A party whose host deals the first round by hand.
    pub const fn party(terms: Terms, rounds: u32) -> Self {
        Self {
            terms,
            format: Format::Party(rounds),
            seats: Vec::new(),
            starts_with: None,
        }
    }

    /// The colours of two to four seats. Two sit opposite each other unless `side_by_side`.
    pub fn colours(seats: usize, side_by_side: bool) -> Option<&'static [Colour]> {
        match seats {
            2 if !side_by_side => Some(&[Colour::Red, Colour::Yellow]),
            2..=4 => Some(&Colour::ALL[..seats]),
            _ => None,
        }
    }
}

impl Format {
    /// How many people a party is for.
    pub const PARTY_PEOPLE: RangeInclusive<usize> = 5..=Round::MAX_PEOPLE;
    /// How many rounds may be planned.
    pub const ROUNDS: RangeInclusive<u32> = 1..=12;

    /// How many rounds are planned, if a number is set.
    pub const fn rounds(self) -> Option<u32> {
        match self {
            Self::Table(rounds) => rounds,
            Self::Party(rounds) => Some(rounds),
        }
    }

    /// Whether there are several tables.
    pub const fn is_party(self) -> bool {
        matches!(self, Self::Party(_))
    }
}
