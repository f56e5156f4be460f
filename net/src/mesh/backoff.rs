//! Waiting longer after each failure.

use std::time::Duration;

use web_time::Instant;

/// How the pauses of a [`Backoff`] grow.
#[derive(Clone, Copy)]
pub struct Pauses {
    first: Duration,
    factor: f32,
    longest: Duration,
}

impl Pauses {
    pub const fn new(first: Duration, factor: f32, longest: Duration) -> Self {
        Self {
            first,
            factor,
            longest,
        }
    }

    fn after(self, failures: u32) -> Duration {
        let seconds = self.first.as_secs_f64() * f64::from(self.factor).powf(failures.into());
        Duration::from_secs_f64(seconds.min(self.longest.as_secs_f64()))
    }
}

pub struct Backoff {
    /// The earliest time for the next attempt.
    pub until: Instant,
    pauses: Pauses,
    failures: u32,
}

impl Backoff {
    pub fn new(pauses: Pauses, until: Instant) -> Self {
        Self {
            until,
            pauses,
            failures: 0,
        }
    }

    pub fn is_over(&self, now: Instant) -> bool {
        now >= self.until
    }

    pub fn failures(&self) -> u32 {
        self.failures
    }

    pub fn reset(&mut self, now: Instant) {
        *self = Self::new(self.pauses, now);
    }

    pub fn fail(&mut self, now: Instant) {
        self.fail_with(now, |pause| pause);
    }

    /// `adjust` changes this pause only.
    pub fn fail_with(&mut self, now: Instant, adjust: impl FnOnce(Duration) -> Duration) {
        self.until = now + adjust(self.pauses.after(self.failures));
        self.failures = self.failures.saturating_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_grow_to_their_ceiling_and_start_again_after_a_reset() {
        let (now, seconds) = (Instant::now(), Duration::from_secs);
        let mut backoff = Backoff::new(Pauses::new(seconds(1), 2.0, seconds(5)), now);
        for _ in 0..2 {
            assert!(backoff.is_over(now));
            for expected in [1, 2, 4, 5, 5, 5] {
                backoff.fail(now);
                assert_eq!(backoff.until, now + seconds(expected));
            }
            backoff.reset(now);
        }
        assert_eq!(backoff.pauses.after(u32::MAX), seconds(5));
    }
}
