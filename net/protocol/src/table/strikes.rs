//! What this player holds against another. It leads to a drop only if a quorum agrees.

/// A bad connection can earn one strike. It takes two of a kind to be blamed.
const LIMIT: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Strikes {
    /// For inputs that came late or never, since the game last moved on.
    owing: u8,
    /// For view changes that it held up, one after another.
    lagging: u8,
    /// For halts beyond its allowance, with no cause that could be seen here.
    halting: u8,
}

impl Strikes {
    pub const fn add_for_late_input(&mut self) {
        self.owing = self.owing.saturating_add(1);
    }

    /// A player that can be heard all the while has no excuse.
    pub const fn add_for_missing_input(&mut self, is_audible: bool) {
        self.owing = self
            .owing
            .saturating_add(if is_audible { LIMIT } else { 1 });
    }

    pub const fn add_for_lagging(&mut self) {
        self.lagging = self.lagging.saturating_add(1);
    }

    pub const fn add_for_halting(&mut self) {
        self.halting = self.halting.saturating_add(1);
    }

    pub const fn forgive_lagging(&mut self) {
        self.lagging = 0;
    }

    pub const fn forgive_halting(&mut self) {
        self.halting = 0;
    }

    /// The game has moved on, so nothing is held up any more.
    pub const fn forgive_delays(&mut self) {
        self.owing = 0;
        self.lagging = 0;
    }

    pub const fn deserve_blame(self) -> bool {
        self.owing >= LIMIT || self.lagging >= LIMIT || self.halting >= LIMIT
    }
}
