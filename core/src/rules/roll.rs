use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The faces of one die or two, in the order in which they fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct Roll([u8; 2]);

impl Roll {
    /// The second face of a roll of one die.
    const NO_DIE: u8 = 0;

    /// The roll with these faces, if there are one or two and each is from 1 to 6.
    pub fn new(faces: &[u8]) -> Option<Self> {
        match *faces {
            [face @ 1..=6] => Some(Self::one(face)),
            [first @ 1..=6, second @ 1..=6] => Some(Self::two(first, second)),
            _ => None,
        }
    }

    /// The one or two faces.
    pub fn faces(&self) -> &[u8] {
        if self.0[1] == Self::NO_DIE {
            &self.0[..1]
        } else {
            &self.0
        }
    }

    pub(crate) const fn one(face: u8) -> Self {
        Self([face, Self::NO_DIE])
    }

    pub(crate) const fn two(first: u8, second: u8) -> Self {
        Self([first, second])
    }

    /// Each roll of this many dice that plays differently, with the number of ways to throw it.
    pub(crate) fn distinct(dice: u8) -> &'static [(Self, u8)] {
        static ROLLS: LazyLock<[Vec<(Roll, u8)>; 2]> = LazyLock::new(|| {
            let pairs = (1..=6).flat_map(|high| (1..=high).map(move |low| Roll::two(low, high)));
            [
                (1..=6).map(|face| (Roll::one(face), 1)).collect(),
                pairs
                    .map(|roll| (roll, if roll.is_double() { 1 } else { 2 }))
                    .collect(),
            ]
        });
        &ROLLS[usize::from(dice - 1)]
    }

    pub(crate) const fn sum(self) -> u8 {
        self.0[0] + self.0[1]
    }

    pub(crate) fn low_and_high(self) -> (u8, u8) {
        (self.0[0].min(self.0[1]), self.0[0].max(self.0[1]))
    }

    pub(crate) const fn is_double(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// This roll in a set of rolls, which is a `u64` with one bit for each.
    pub(crate) const fn bit(self) -> u64 {
        1 << (self.0[0] + 8 * self.0[1])
    }
}

impl TryFrom<Vec<u8>> for Roll {
    type Error = &'static str;

    fn try_from(faces: Vec<u8>) -> Result<Self, Self::Error> {
        Self::new(&faces).ok_or("a roll is one or two dice, each from 1 to 6")
    }
}

impl From<Roll> for Vec<u8> {
    fn from(roll: Roll) -> Self {
        roll.faces().to_vec()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [face, Self::NO_DIE] => write!(f, "{face}"),
            [first, second] => write!(f, "{first}+{second}"),
        }
    }
}
