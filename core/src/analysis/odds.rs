use crate::rules::{Roll, Rules};

/// A count of the ways in which dice can fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// Those in which the thing happens.
    pub ways: u64,
    /// All of them.
    pub of: u64,
}

impl Odds {
    /// Counts the throws of one roll.
    pub(super) fn of_roll(rules: &Rules, mut counts: impl FnMut(Roll) -> bool) -> Self {
        let counted = rules.rolls().iter().filter(|&&(roll, _)| counts(roll));
        Self {
            ways: counted.map(|&(_, ways)| u64::from(ways)).sum(),
            of: rules.throws().into(),
        }
    }

    /// From 0 to 1.
    pub fn chance(self) -> f32 {
        self.ways as f32 / self.of as f32
    }
}
