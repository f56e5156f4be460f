use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Charter, Holder, Seat};
use crate::computer::Level;
use crate::keys::PlayerKey;
use crate::rules::Colour;
use crate::text::Name;

/// Somebody who plays, from game to game. It displays as the key, then a companion's `/NAME`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Person {
    /// The key of the person's screen.
    pub key: PlayerKey,
    /// The name of somebody who shares that screen. The key's owner has none, and may be renamed.
    pub companion: Option<Name>,
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.companion {
            Some(name) => write!(f, "{}/{name}", self.key),
            None => self.key.fmt(f),
        }
    }
}

impl Charter {
    /// Who holds this colour, and under what name, unless the computer does.
    pub fn person_at(&self, colour: Colour) -> Option<(Person, &Name)> {
        let Holder::Person(player, name) = &self.seat(colour)?.holder else {
            return None;
        };
        let signatory = self.signatory(*player)?;
        let person = Person {
            key: signatory.key,
            companion: (*name != signatory.name).then(|| name.clone()),
        };
        Some((person, name))
    }

    /// If one person plays a whole game against the computer, the level of their weakest opponent.
    pub fn level_faced(&self) -> Option<Level> {
        if self
            .terms()
            .origin
            .as_ref()
            .is_some_and(|it| it.mark.steps > 0)
        {
            return None;
        }
        let mut people = self.seats().iter().filter(|seat| seat.player().is_some());
        let (Some(person), None) = (people.next(), people.next()) else {
            return None;
        };
        let level = |seat: &Seat| match seat.holder {
            Holder::Computer(level) if self.rules().are_opponents(person.colour, seat.colour) => {
                Some(level)
            }
            _ => None,
        };
        self.seats().iter().filter_map(level).min()
    }
}
