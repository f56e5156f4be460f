use std::fmt;
use std::time::Duration;

use cavalcade_core::{Identity, Name, PlayerKey, Record};

use crate::model::Preferences;

/// Who is at a node, and the two things that it needs of its machine.
pub struct Profile {
    pub(crate) identity: Identity,
    pub(crate) name: Name,
    pub(crate) preferences: Preferences,
    /// The latest games that were played here.
    pub past_games: Vec<Record>,
    entropy: Box<dyn FnMut() -> [u8; 32] + Send>,
    calendar: Box<dyn Fn(Duration) -> Duration + Send>,
}

impl Profile {
    /// `entropy` must give fresh secret random bytes at each call: they are the dice of one game.
    /// `calendar` is given the node's time, and gives the time since 1970.
    pub fn new(
        identity: Identity,
        name: Name,
        preferences: Preferences,
        entropy: impl FnMut() -> [u8; 32] + Send + 'static,
        calendar: impl Fn(Duration) -> Duration + Send + 'static,
    ) -> Self {
        Self {
            identity,
            name,
            preferences: preferences.within_limits(),
            past_games: Vec::new(),
            entropy: Box::new(entropy),
            calendar: Box::new(calendar),
        }
    }

    pub(crate) fn key(&self) -> PlayerKey {
        self.identity.key()
    }

    pub(crate) fn prefer(&mut self, preferences: Preferences) {
        self.preferences = preferences.within_limits();
    }

    pub(super) fn fresh_secret(&mut self) -> [u8; 32] {
        (self.entropy)()
    }

    pub(super) fn date(&self, now: Duration) -> Duration {
        (self.calendar)(now)
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Profile({}, {:?})", self.name, self.identity.key())
    }
}
