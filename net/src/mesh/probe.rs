use std::time::Duration;

use web_time::Instant;

/// How long an urgent answer may take, besides twice what the last one took.
const PATIENCE: Duration = Duration::from_millis(600);

/// A question that the other end of a connection or a stream must answer in time.
pub struct Probe {
    asked: Instant,
    /// `None` once it is answered.
    time_left: Option<Duration>,
    round_trip: Duration,
}

impl Probe {
    pub fn new(now: Instant) -> Self {
        Self {
            asked: now,
            time_left: None,
            round_trip: Duration::ZERO,
        }
    }

    pub fn start(&mut self, patience: Duration, now: Instant) {
        self.asked = now;
        self.time_left = Some(patience);
    }

    /// A second call does not put off the answer to a first.
    pub fn start_urgently(&mut self, now: Instant) {
        let patience = PATIENCE + 2 * self.round_trip.min(PATIENCE);
        if self.time_left.is_none_or(|left| left > patience) {
            self.start(patience, now);
        }
    }

    /// It goes by ticks and not by the clock, since a busy page reads no answer.
    pub fn wait(&mut self, tick: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(tick));
    }

    pub fn answered(&mut self, now: Instant) {
        if self.time_left.take().is_some() {
            self.round_trip = now - self.asked;
        }
    }

    pub fn is_open(&self) -> bool {
        self.time_left.is_some()
    }

    pub fn is_overdue(&self) -> bool {
        self.time_left == Some(Duration::ZERO)
    }

    pub fn has_rested(&self, time: Duration, now: Instant) -> bool {
        !self.is_open() && now - self.asked >= time
    }
}

#[cfg(test)]
#[test]
fn asking_again_gives_no_more_time_and_a_slow_line_gets_more() {
    let (now, tick) = (Instant::now(), PATIENCE / 2);
    let mut probe = Probe::new(now);
    let ticks_allowed = |probe: &mut Probe| {
        (1..).find(|_| {
            probe.start_urgently(now);
            probe.wait(tick);
            probe.is_overdue()
        })
    };
    assert_eq!(ticks_allowed(&mut probe), Some(2));
    probe.answered(now + tick);
    assert_eq!(ticks_allowed(&mut probe), Some(4));
}
