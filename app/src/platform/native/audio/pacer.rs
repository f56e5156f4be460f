//! Keeps a microphone's thread from spinning.
//!
//! ALSA's PulseAudio plug-in says that a period is ready while a part of it is still to come, and
//! cpal then asks again without pause, which can take a whole core. So a thread that is seen to
//! spin sleeps, once it has handed its samples on, until the next are really due. Others never do.
//!
//! cpal's own `pulseaudio` host is no way out. With `pulseaudio` 0.3 it takes over twice the
//! processor time for the same delay, and leaves threads behind when devices are listed or opened.

use std::thread;
use std::time::{Duration, Instant};

/// Processor time beyond twice the quickest fetch, which is then taken for spinning.
const SPIN: Duration = Duration::from_micros(200);
/// Each sleep ends a little sooner than the last, which follows a device whose clock is fast.
const SLEEP_FACTOR: f32 = 0.999;
/// The schedule is learned afresh this often, so that slow work that was taken for spinning cannot
/// add up to a delay.
const RELEARN_EVERY: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Pacer {
    schedule: Option<Schedule>,
    worked: Option<Duration>,
    quickest_fetch: Option<Duration>,
}

struct Schedule {
    since: Instant,
    /// When the next samples are expected.
    due: Instant,
}

impl Pacer {
    /// For the end of a callback that brought `period` of sound.
    pub fn rest(&mut self, period: Duration) {
        let spin = self.spin(time_worked());
        thread::sleep(self.pause(Instant::now(), spin, period));
    }

    /// How long the last fetch spun. A slow machine is not a spinning one.
    fn spin(&mut self, worked: Duration) -> Duration {
        let Some(fetch) = self.worked.replace(worked).map(|before| worked - before) else {
            return Duration::ZERO;
        };
        let quickest = self.quickest_fetch.map_or(fetch, |least| least.min(fetch));
        fetch.saturating_sub(2 * *self.quickest_fetch.insert(quickest) + SPIN)
    }

    fn pause(&mut self, now: Instant, spin: Duration, period: Duration) -> Duration {
        let Some(Schedule { since, due }) = &mut self.schedule else {
            // Only a long spin shows that no sound is waiting, which a new schedule must start from.
            let (since, due) = (now, now + period);
            self.schedule = (spin > period / 20).then_some(Schedule { since, due });
            return self.schedule.as_ref().map_or(Duration::ZERO, |_| period);
        };
        // By half a period at most: after a hiccup, more sound is already waiting.
        *due += spin.min(period / 2).min(now - *due);
        *due += period.mul_f32(if *due + period > now {
            SLEEP_FACTOR
        } else {
            1.0
        });
        let pause = *due - now;
        if now - *since > RELEARN_EVERY {
            self.schedule = None;
        }
        pause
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

    /// The share of ten minutes that is spent spinning, and the longest that a period waits to be
    /// read, if each is whole this many milliseconds after its time. Each fetch also takes `toil`,
    /// which looks like spinning.
    fn spin_and_wait(lateness: impl Fn(u32) -> u32, toil: Duration) -> (f32, Duration) {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let (mut now, mut whole) = (start, start);
        let (mut spun, mut longest) = (Duration::ZERO, Duration::ZERO);
        for number in 1..=60_000 {
            whole = whole.max(start + PERIOD * number + PERIOD / 10 * lateness(number));
            let spin = whole - now;
            now += spin + toil;
            spun += spin;
            longest = longest.max(now - whole);
            now += pacer.pause(now, spin + toil, PERIOD);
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
        let steady = spin_and_wait(uneven, Duration::ZERO);
        let shaken = spin_and_wait(with_hiccups, Duration::ZERO);
        assert!(steady.0 < 0.03 && steady.1 <= PERIOD, "{steady:?}");
        assert!(shaken.0 < 0.05 && shaken.1 <= 2 * PERIOD, "{shaken:?}");
    }

    #[test]
    fn spinning_is_told_from_a_slow_machine() {
        let mut pacer = Pacer::default();
        let spins = [0, 2, 4, 7, 15].map(|worked| pacer.spin(Duration::from_millis(worked)));
        assert_eq!(spins.map(|spin| spin.as_millis()), [0, 0, 0, 0, 3]);
    }

    #[test]
    fn work_that_looks_like_spinning_does_not_add_up() {
        let (_, longest) = spin_and_wait(|_| 0, Duration::from_micros(30));
        assert!(longest < 4 * PERIOD, "{longest:?}");
    }

    #[test]
    fn a_thread_that_does_not_spin_never_sleeps() {
        let (mut pacer, now) = (Pacer::default(), Instant::now());
        assert!((0..100).all(|_| pacer.pause(now, Duration::ZERO, PERIOD).is_zero()));
    }
}
