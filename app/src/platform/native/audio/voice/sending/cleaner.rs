//! Echo cancellation and noise suppression, by a port of WebRTC's.

use sonora::config::{EchoCanceller, HighPassFilter, NoiseSuppression, NoiseSuppressionLevel};
use sonora::{AudioProcessing, Config, StreamConfig};

use crate::platform::native::audio::voice::{BLOCK, Block, RATE};

pub struct Cleaner(AudioProcessing);

impl Cleaner {
    pub fn new() -> Self {
        let config = Config {
            high_pass_filter: Some(HighPassFilter::default()),
            echo_canceller: Some(EchoCanceller::default()),
            noise_suppression: Some(NoiseSuppression {
                level: NoiseSuppressionLevel::High,
                ..NoiseSuppression::default()
            }),
            ..Config::default()
        };
        let mono = StreamConfig::new(RATE, 1);
        let builder = AudioProcessing::builder().config(config);
        Self(builder.capture_config(mono).render_config(mono).build())
    }

    pub fn expect_echo_of(&mut self, played: &Block) {
        self.0
            .process_render_f32(&[played], &mut [&mut [0.0; BLOCK]])
            .expect("a block is in the configured format");
    }

    pub fn clean(&mut self, heard: &Block) -> Block {
        // One wild sample from a driver would otherwise stay in the filters for good.
        let heard = heard.map(|s| if s.is_nan() { 0.0 } else { s.clamp(-1.0, 1.0) });
        let mut cleaned = [0.0; BLOCK];
        self.0
            .process_capture_f32(&[&heard], &mut [&mut cleaned])
            .expect("a block is in the configured format");
        cleaned
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::voice::decibels;
    use crate::platform::native::audio::voice::signals::{blocks, noise, speech};

    const SECOND: usize = RATE as usize;

    /// What a microphone beside the speakers hears: the sound `delay` ms later, and reflections.
    fn echo(played: &[f32], delay: usize) -> Vec<f32> {
        let mut heard = noise(9, played.len() as f32 / RATE as f32, 0.000_3);
        for (later, strength) in [(0, 0.5), (3, -0.2), (11, 0.1), (23, -0.05), (37, 0.02)] {
            let start = (delay + later) * SECOND / 1000;
            for (sample, direct) in heard[start..].iter_mut().zip(played) {
                *sample += direct * strength;
            }
        }
        heard
    }

    fn cleaned(played: &[f32], heard: &[f32]) -> Vec<f32> {
        let mut cleaner = Cleaner::new();
        let both = blocks(played).zip(blocks(heard));
        both.flat_map(|(played, heard)| {
            cleaner.expect_echo_of(played);
            cleaner.clean(heard)
        })
        .collect()
    }

    /// How much quieter the sound is after the first three seconds, in decibels.
    fn reduction(heard: &[f32], cleaned: &[f32]) -> f32 {
        decibels(&heard[3 * SECOND..]) - decibels(&cleaned[3 * SECOND..])
    }

    #[test]
    fn an_echo_is_removed_and_the_same_sound_is_kept_when_it_is_no_echo() {
        let played = speech(1, 5.0);
        for delay in [40, 180] {
            let heard = echo(&played, delay);
            let removed = reduction(&heard, &cleaned(&played, &heard));
            println!("echo after {delay} ms: {removed:.1} dB removed");
            assert!(removed > 30.0);
        }
        let heard = echo(&played, 40);
        let removed = reduction(&heard, &cleaned(&vec![0.0; heard.len()], &heard));
        println!("no echo: {removed:.1} dB removed");
        assert!(removed < 3.0);
    }

    #[test]
    fn a_player_is_heard_over_the_echo() {
        let (played, answer) = (speech(1, 5.0), speech(2, 2.0));
        let mut heard = echo(&played, 40);
        for (sample, voice) in heard[3 * SECOND..].iter_mut().zip(&answer) {
            *sample += voice;
        }
        let lost = decibels(&answer) - decibels(&cleaned(&played, &heard)[3 * SECOND..]);
        println!("both talking: {lost:.1} dB lost");
        assert!(lost.abs() < 8.0);
    }

    #[test]
    fn steady_noise_is_lowered() {
        let heard = noise(4, 4.0, 0.03);
        let removed = reduction(&heard, &cleaned(&vec![0.0; heard.len()], &heard));
        println!("noise: {removed:.1} dB removed");
        assert!(removed > 12.0);
    }
}
