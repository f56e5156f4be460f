use std::time::Duration;

/// Adds up the time during which something was so.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stopwatch {
    earlier: Duration,
    running_since: Option<Duration>,
    stops: u32,
}

impl Stopwatch {
    pub fn set_running(&mut self, is_running: bool, now: Duration) {
        if is_running {
            self.running_since.get_or_insert(now);
        } else if self.running_since.is_some() {
            self.earlier = self.elapsed(now);
            self.running_since = None;
            self.stops = self.stops.saturating_add(1);
        }
    }

    pub fn elapsed(self, now: Duration) -> Duration {
        self.earlier + now - self.running_since.unwrap_or(now)
    }

    /// When it will show this much, if it is running.
    pub fn reaches(self, time: Duration) -> Option<Duration> {
        Some(self.running_since? + time.saturating_sub(self.earlier))
    }

    /// How often it has been stopped.
    pub const fn stops(self) -> u32 {
        self.stops
    }
}
