//! Voice activation: open while the sound stands out from the room's own noise.

/// Nothing quieter is speech, in decibels below full scale.
const QUIETEST_SPEECH: f32 = -52.0;
const ABOVE_NOISE: f32 = 10.0;
/// Each frame, so that a fan that starts up counts as noise after some seconds.
const NOISE_RISE: f32 = 0.05;
/// 400 ms, which bridges the gaps between words and keeps their soft endings.
const HOLD_FRAMES: u8 = 20;

pub struct SpeechGate {
    noise: f32,
    frames_left: u8,
}

impl Default for SpeechGate {
    fn default() -> Self {
        Self {
            noise: QUIETEST_SPEECH - ABOVE_NOISE,
            frames_left: 0,
        }
    }
}

impl SpeechGate {
    pub fn is_open_after(&mut self, level: f32) -> bool {
        self.noise = (self.noise + NOISE_RISE)
            .min(level)
            .max(QUIETEST_SPEECH - ABOVE_NOISE);
        self.frames_left = if level > self.noise + ABOVE_NOISE {
            HOLD_FRAMES
        } else {
            self.frames_left.saturating_sub(1)
        };
        self.frames_left > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_hum_stops_counting_as_speech_but_a_voice_over_it_does_not() {
        let mut gate = SpeechGate::default();
        let open = (0..500).filter(|_| gate.is_open_after(-42.0)).count();
        assert!((1..250).contains(&open), "{open}");
        assert!(gate.is_open_after(-25.0));
    }
}
