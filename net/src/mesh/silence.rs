//! Noticing that a page hears nobody, which may be the only sign that its network has changed.

use std::time::Duration;

use web_time::Instant;

const QUIET_TIME: Duration = Duration::from_millis(400);
/// How long the ping's answer may take, besides two round trips.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Debug, PartialEq, Eq)]
pub enum SilenceStep {
    Ping,
    Wake,
}

#[derive(Default)]
pub struct Silence {
    last_heard: Option<Instant>,
    /// It goes by ticks and not by the clock, since a busy page reads no answer.
    length: Duration,
}

impl Silence {
    /// What is due after one more tick. Each step comes once in a silence.
    pub fn step(
        &mut self,
        last_heard: Instant,
        round_trip: Duration,
        tick: Duration,
    ) -> Option<SilenceStep> {
        if self.last_heard.replace(last_heard) != Some(last_heard) {
            self.length = Duration::ZERO;
        }
        let passed = self.length..self.length + tick;
        self.length = passed.end;
        if passed.contains(&QUIET_TIME) {
            Some(SilenceStep::Ping)
        } else if passed.contains(&(QUIET_TIME + PATIENCE + 2 * round_trip)) {
            Some(SilenceStep::Wake)
        } else {
            None
        }
    }
}

#[cfg(test)]
#[test]
fn a_silence_brings_one_ping_and_one_waking_and_an_answer_ends_it() {
    let start = Instant::now();
    let tick = Duration::from_millis(100);
    let mut silence = Silence::default();
    let mut steps = |heard, ticks| {
        Vec::from_iter((0..ticks).filter_map(|n| Some((n, silence.step(heard, tick, tick)?))))
    };
    assert_eq!(steps(start, 7), [(4, SilenceStep::Ping)]);
    assert_eq!(
        steps(start + 7 * tick, 100),
        [(4, SilenceStep::Ping), (8, SilenceStep::Wake)]
    );
}
