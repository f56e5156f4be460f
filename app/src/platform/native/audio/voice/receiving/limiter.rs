//! Turns the mix down just enough that it never clips, and slowly up again.

/// Leaves room for the overshoot of resampling.
const CEILING: f32 = 0.9;
/// Each sample: about 200 ms to recover, slow enough not to bend the wave.
const RELEASE: f32 = 0.9999;

#[derive(Default)]
pub struct Limiter {
    peak: f32,
}

impl Limiter {
    pub fn apply(&mut self, mix: &mut [f32]) {
        for sample in mix {
            self.peak = (self.peak * RELEASE).max(sample.abs()).max(CEILING);
            *sample *= CEILING / self.peak;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::voice::signals::{likeness, speech};

    #[test]
    fn three_people_shouting_neither_clip_nor_distort() {
        let voices = [1, 2, 3].map(|seed| speech(seed, 1.0));
        let sum: Vec<f32> = (0..voices[0].len())
            .map(|at| voices.iter().map(|voice| voice[at] * 4.0).sum())
            .collect();
        assert!(sum.iter().any(|sample| sample.abs() > 2.0));
        let mut mix = sum.clone();
        Limiter::default().apply(&mut mix);
        assert!(mix.iter().all(|sample| sample.abs() < 0.91));
        assert!(likeness(&sum, &mix, 0) > 0.95);
    }

    #[test]
    fn one_quiet_voice_is_untouched() {
        let mut mix = speech(1, 0.5);
        Limiter::default().apply(&mut mix);
        assert_eq!(mix, speech(1, 0.5));
    }
}
