//! A token bucket.

use std::time::Duration;

/// Allows a `burst` at once, and one more for every `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many may come at once.
    pub burst: u32,
    /// The time that earns one more.
    pub interval: Duration,
}

/// How much of a [`Rate`] has been used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    full_at: Duration,
}

impl Allowance {
    /// The earliest time at which one more is allowed.
    pub fn ready_at(self, rate: Rate) -> Duration {
        self.full_at
            .saturating_sub(rate.interval * (rate.burst - 1))
    }

    /// Spends this many, unless nothing is left.
    pub fn spend(&mut self, rate: Rate, cost: u32, now: Duration) -> bool {
        let is_allowed = self.ready_at(rate) <= now;
        if is_allowed {
            self.charge(rate, cost, now);
        }
        is_allowed
    }

    /// Spends this many, even into debt.
    pub fn charge(&mut self, rate: Rate, cost: u32, now: Duration) {
        self.full_at = self.full_at.max(now) + rate.interval * cost;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_one_for_each_interval() {
        let second = Duration::from_secs(1);
        let rate = Rate {
            burst: 3,
            interval: second,
        };
        let mut allowance = Allowance::default();
        let mut allowed = |now| (0..9).filter(|_| allowance.spend(rate, 1, now)).count();
        assert_eq!([0, 0, 1, 100].map(|at| allowed(second * at)), [3, 0, 1, 3]);
    }
}
