//! Keeps a microphone's thread from spinning.
//!
//! ALSA's PulseAudio plug-in says that a period is ready while a part of it is still to come, and
//! cpal then asks again without pause, which can take a whole core. So a thread that is seen to
//! spin sleeps, once it has handed its samples on, until the next are really due. Others never do.

use std::thread;
use std::time::{Duration, Instant};

/// Processor time beyond twice the quickest fetch, which is then taken for spinning.
const SPIN: Duration = Duration::from_micros(200);
/// Each sleep ends a little sooner than the last, which follows a device whose clock is fast.
const HASTE: f32 = 0.999;

#[derive(Default)]
pub struct Pacer {
    /// When the samples that have just come were expected.
    due: Option<Instant>,
    worked: Option<Duration>,
    quickest_fetch: Option<Duration>,
}

impl Pacer {
    /// For the end of a callback that brought `period` of sound.
    pub fn rest(&mut self, period: Duration) {
        let has_spun = self.has_spun(time_worked());
        thread::sleep(self.pause(Instant::now(), has_spun, period));
    }

    /// A slow machine is not a spinning one, and would fall ever further behind if it slept.
    fn has_spun(&mut self, worked: Duration) -> bool {
        let Some(fetch) = self.worked.replace(worked).map(|before| worked - before) else {
            return false;
        };
        let quickest = self.quickest_fetch.map_or(fetch, |least| least.min(fetch));
        fetch > 2 * *self.quickest_fetch.insert(quickest) + SPIN
    }

    fn pause(&mut self, now: Instant, has_spun: bool, period: Duration) -> Duration {
        let due = match self.due {
            // Not all the way to now: after a hiccup, more sound is already waiting.
            Some(due) if has_spun => now.min(due + period / 2),
            None if has_spun => now,
            Some(due) => due,
            None => return Duration::ZERO,
        };
        let haste = if due + period > now { HASTE } else { 1.0 };
        *self.due.insert(due + period.mul_f32(haste)) - now
    }
}

/// The processor time that this thread has had.
#[cfg(target_os = "linux")]
fn time_worked() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime)
        .try_into()
        .unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn time_worked() -> Duration {
    Duration::ZERO
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(10);

    /// The share of a minute that is spent spinning, and the longest that a period waits to be
    /// read, if each is whole this many milliseconds after its time.
    fn spin_and_wait(lateness: impl Fn(u32) -> u32) -> (f32, Duration) {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let (mut now, mut whole) = (start, start);
        let (mut spun, mut longest) = (Duration::ZERO, Duration::ZERO);
        for number in 1..=6000 {
            whole = whole.max(start + PERIOD * number + PERIOD / 10 * lateness(number));
            let spin = whole - now;
            (now, spun) = (now + spin, spun + spin);
            longest = longest.max(now - whole);
            now += pacer.pause(now, spin > SPIN, PERIOD);
        }
        (spun.div_duration_f32(now - start), longest)
    }

    #[test]
    fn uneven_sound_and_hiccups_cost_little_spinning_and_little_delay() {
        let uneven = |number| number * 7 % 10;
        let with_hiccups = |number| {
            if number % 500 == 0 {
                60
            } else {
                uneven(number)
            }
        };
        let (steady, shaken) = (spin_and_wait(uneven), spin_and_wait(with_hiccups));
        assert!(steady.0 < 0.03 && steady.1 <= PERIOD, "{steady:?}");
        assert!(shaken.0 < 0.05 && shaken.1 <= 2 * PERIOD, "{shaken:?}");
    }

    #[test]
    fn spinning_is_told_from_a_slow_machine() {
        let mut pacer = Pacer::default();
        let verdicts = [0, 2, 4, 7, 15].map(|worked| pacer.has_spun(Duration::from_millis(worked)));
        assert_eq!(verdicts, [false, false, false, false, true]);
    }

    #[test]
    fn a_thread_that_does_not_spin_never_sleeps() {
        let (mut pacer, now) = (Pacer::default(), Instant::now());
        assert!((0..100).all(|_| pacer.pause(now, false, PERIOD).is_zero()));
    }
}
