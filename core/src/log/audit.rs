//! What a log shows about its own fairness: drops, rolls given up, and who had a hand in the rest.

use super::{Log, Pending, Phase, Step};
use crate::players::{Player, Players};
use crate::rules::Colour;

/// A roll that was opened and never made, since a link went away with its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoidRoll {
    /// The length of the log once the roll was given up.
    pub steps: u32,
    /// The roll's number.
    pub number: u32,
    /// Whose roll it was. The draw is nobody's.
    pub colour: Option<Colour>,
    /// Whether the seat rolled again or lost its turn.
    pub pending: Pending,
    /// Those who went without revealing, and who may have seen the roll.
    pub withheld_by: Players,
}

impl Log {
    /// How many times the table went on without this player, seated or not.
    pub fn drops_of(&self, player: Player) -> u32 {
        let drops = self.changes().filter(|it| it.dropped.contains(player));
        drops.count() as u32
    }

    /// Every roll that was given up, oldest first.
    pub fn void_rolls(&self) -> Vec<VoidRoll> {
        let logs = self.since(0).into_iter();
        logs.filter_map(Self::void_roll).collect()
    }

    /// How many rolls, its own or another's, were given up because this player went.
    pub fn turns_lost_to(&self, player: Player) -> u32 {
        let void = self.rewind().filter_map(Self::void_roll);
        void.filter(|it| it.withheld_by.contains(player)).count() as u32
    }

    /// How many rolls were made with no link of this player's, who so has no proof of them.
    pub fn rolls_without(&self, player: Player) -> usize {
        self.count_rolls(|contributors| !contributors.contains(player))
    }

    /// How many rolls one key made alone, and so could know in advance.
    pub fn rolls_made_alone(&self) -> usize {
        self.count_rolls(|contributors| contributors.len() == 1)
    }

    fn count_rolls(&self, counts: impl Fn(Players) -> bool) -> usize {
        let is_counted = |log: &&Self| match log.last() {
            Some(Step::Rolled { toss, .. }) => counts(toss.contributors()),
            _ => false,
        };
        self.rewind().filter(is_counted).count()
    }

    fn void_roll(&self) -> Option<VoidRoll> {
        let roster = self.change().filter(|it| it.pending != Pending::Kept)?;
        let before = self.before()?;
        let carried: Players = roster.change.carried.iter().map(|it| it.signer).collect();
        Some(VoidRoll {
            steps: self.steps(),
            number: before.roll_number(),
            colour: match before.phase() {
                Phase::Draw => None,
                _ => before.position().turn(),
            },
            pending: roster.pending,
            withheld_by: before.link_owners() - self.present() - carried,
        })
    }
}
