//! A [`Rate`] on the real clock.

use std::time::Duration;

use cavalcade_protocol::{Allowance, Rate};
use web_time::Instant;

pub struct RateLimit {
    rate: Rate,
    allowance: Allowance,
    started: Instant,
}

impl RateLimit {
    pub fn new(rate: Rate, now: Instant) -> Self {
        Self {
            rate,
            allowance: Allowance::default(),
            started: now,
        }
    }

    /// Spends this many, unless nothing is left.
    pub fn spend(&mut self, cost: u32, now: Instant) -> bool {
        self.allowance.spend(self.rate, cost, now - self.started)
    }

    /// How long it is until one more is allowed.
    pub fn wait(&self, now: Instant) -> Duration {
        self.allowance
            .ready_at(self.rate)
            .saturating_sub(now - self.started)
    }

    pub fn refill(&mut self) {
        self.allowance = Allowance::default();
    }
}
