//! The animals that stand for people.

use serde::{Deserialize, Serialize};

/// The others are told its number, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Fox,
    Cat,
    Rabbit,
    Bear,
    Panda,
    Frog,
    Pig,
    Owl,
    Tiger,
    Buffalo,
    Chick,
    Mouse,
}

impl Face {
    pub const ALL: [Self; 12] = [
        Self::Fox,
        Self::Cat,
        Self::Rabbit,
        Self::Bear,
        Self::Panda,
        Self::Frog,
        Self::Pig,
        Self::Owl,
        Self::Tiger,
        Self::Buffalo,
        Self::Chick,
        Self::Mouse,
    ];

    /// For somebody who has picked none: the first, from this one on, that the fewest have `taken`.
    pub fn or_free(self, taken: &[Self]) -> Self {
        let onwards = Self::ALL.into_iter().cycle().skip(self as usize);
        let bearers = |face: &Self| taken.iter().filter(|&it| it == face).count();
        (onwards.take(Self::ALL.len()).min_by_key(bearers)).unwrap_or(self)
    }

    pub fn with_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }
}
