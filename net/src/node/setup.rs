//! What a node is made from.

use std::fmt;

use cavalcade_core::{Colour, Identity, Level, Name, PlayerKey, Terms};

use crate::model::{LobbySeat, Occupant, Preferences, Seating};
use crate::table::Secrets;

/// Who is at a node.
pub struct Profile {
    pub(super) identity: Identity,
    pub(super) name: Name,
    pub(super) preferences: Preferences,
    entropy: Box<dyn FnMut() -> [u8; 32] + Send>,
}

impl Profile {
    /// `entropy` must give fresh secret random bytes at each call: they are the dice of one game.
    pub fn new(
        identity: Identity,
        name: Name,
        preferences: Preferences,
        entropy: impl FnMut() -> [u8; 32] + Send + 'static,
    ) -> Self {
        Self {
            identity,
            name,
            preferences: preferences.within_limits(),
            entropy: Box::new(entropy),
        }
    }

    pub(crate) fn key(&self) -> PlayerKey {
        self.identity.key()
    }

    pub(crate) const fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn prefer(&mut self, preferences: Preferences) {
        self.preferences = preferences.within_limits();
    }

    pub(super) fn fresh_secrets(&mut self) -> Secrets {
        Secrets::new(self.identity.clone(), (self.entropy)())
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Profile({}, {:?})", self.name, self.identity.key())
    }
}

/// The room that a host opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomPlan {
    /// The rules, who starts, and the timer.
    pub terms: Terms,
    /// Two to four seats, in turn order from red.
    pub seats: Vec<(Colour, SeatPlan)>,
    /// Whether to start as soon as no seat is open, with no [`Start`](crate::Command::Start).
    pub start_when_full: bool,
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

impl RoomPlan {
    /// A room that starts by itself once no seat is open, and so at once if none is.
    pub const fn new(terms: Terms, seats: Vec<(Colour, SeatPlan)>) -> Self {
        Self {
            terms,
            seats,
            start_when_full: true,
        }
    }

    /// The colours of two to four seats. Two sit opposite each other unless `side_by_side`.
    pub fn colours(seats: usize, side_by_side: bool) -> Option<&'static [Colour]> {
        Seating::colours(seats, side_by_side)
    }

    pub(super) fn seating(self, host: PlayerKey, host_name: Name) -> Seating {
        let seat = |(colour, plan)| LobbySeat {
            colour,
            occupant: match plan {
                SeatPlan::Here(name) => Occupant::Person(host, name),
                SeatPlan::Open => Occupant::Open,
                SeatPlan::Computer(level) => Occupant::Computer(level),
            },
        };
        let seats = self.seats.into_iter().map(seat).collect();
        Seating::new(host, host_name, self.terms, seats)
    }
}

/// What somebody who joins a room has come for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// To play, with these other people at the same screen.
    Play(Vec<Name>),
    /// To watch.
    Watch,
}
