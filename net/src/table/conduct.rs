//! What this player has seen of another's behaviour. It leads to a drop only if a quorum agrees.

use std::time::Duration;

use crate::rate::Allowance;

/// A bad connection can earn one strike. It takes two to be blamed.
const STRIKES: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Conduct {
    /// When the player was last heard, here or by somebody who is heard here.
    pub last_alive: Duration,
    /// How many of its halts this player still follows.
    pub halts: Allowance,
    /// How many of its halts and acceptances this player still forwards.
    pub forwards: Allowance,
    /// For inputs that did not come.
    owing: u8,
    /// For view changes that it held up, one after another.
    lagging: u8,
}

impl Conduct {
    pub fn new(now: Duration) -> Self {
        Self {
            last_alive: now,
            halts: Allowance::default(),
            forwards: Allowance::default(),
            owing: 0,
            lagging: 0,
        }
    }

    /// An input is overdue. A player that can be heard all the while has no excuse.
    pub fn strike_for_owing(&mut self, is_audible: bool) {
        self.owing = self
            .owing
            .saturating_add(if is_audible { STRIKES } else { 1 });
    }

    pub fn judge_view_change(&mut self, was_prompt: bool) {
        self.lagging = if was_prompt {
            0
        } else {
            self.lagging.saturating_add(1)
        };
    }

    pub fn forgive(&mut self, game_moved_on: bool, has_revealed: bool) {
        if game_moved_on {
            self.lagging = 0;
        }
        if game_moved_on || has_revealed {
            self.owing = 0;
        }
    }

    pub const fn deserves_blame(self) -> bool {
        self.owing >= STRIKES || self.lagging >= STRIKES
    }
}
