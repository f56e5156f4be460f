//! Seeded sounds for the tests, and a way to compare them.

use std::f32::consts::{PI, TAU};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Block, RATE};

pub struct SeededRandom(ChaCha8Rng);

impl SeededRandom {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.0.fill_bytes(&mut bytes);
        bytes
    }
}

pub fn blocks(sound: &[f32]) -> impl Iterator<Item = &Block> {
    sound.as_chunks().0.iter()
}

pub fn tone(hertz: f32, rate: u32, samples: usize) -> Vec<f32> {
    (0..samples)
        .map(|at| 0.3 * (TAU * hertz * at as f32 / rate as f32).sin())
        .collect()
}

pub fn noise(seed: u64, seconds: f32, peak: f32) -> Vec<f32> {
    let mut random = SeededRandom::new(seed);
    (0..(seconds * RATE as f32).round() as usize)
        .map(|_| random.between(-peak, peak))
        .collect()
}

/// Babble: syllables of a gliding, breathy buzz, shaped by three formants.
pub fn speech(seed: u64, seconds: f32) -> Vec<f32> {
    let (mut random, rate) = (SeededRandom::new(seed), RATE as f32);
    let length = (seconds * rate) as usize;
    let mut sound = Vec::new();
    while sound.len() < length {
        let samples = (random.between(0.12, 0.3) * rate) as usize;
        let pitch = random.between(110.0, 230.0);
        let glide = random.between(-40.0, 40.0);
        let mut phase = 0.0;
        let buzz: Vec<f32> = (0..samples)
            .map(|at| {
                let progress = at as f32 / samples as f32;
                phase = (phase + (pitch + glide * progress) / rate).fract();
                (phase - 0.5 + random.between(-0.1, 0.1)) * (PI * progress).sin()
            })
            .collect();
        let mut syllable = vec![0.0; samples];
        for (low, high) in [(300.0, 800.0), (900.0, 2200.0), (2400.0, 3200.0)] {
            add_resonance(&buzz, random.between(low, high), &mut syllable);
        }
        let peak = syllable.iter().fold(0.0, |most, s| s.abs().max(most));
        sound.extend(syllable.iter().map(|sample| sample * 0.4 / peak));
        sound.resize(
            sound.len() + (random.between(0.01, 0.1) * rate) as usize,
            0.0,
        );
    }
    sound.truncate(length);
    sound
}

fn add_resonance(input: &[f32], hertz: f32, output: &mut [f32]) {
    const RADIUS: f32 = 0.992;
    let angle = TAU * hertz / RATE as f32;
    let feedback = 2.0 * RADIUS * angle.cos();
    let gain = angle.sin();
    let (mut last, mut before) = (0.0, 0.0);
    for (sample, drive) in output.iter_mut().zip(input) {
        (last, before) = (drive + feedback * last - RADIUS * RADIUS * before, last);
        *sample += last * gain;
    }
}

/// The best normalised correlation of `said` with `heard`, delayed by up to `most_lag` samples.
pub fn likeness(said: &[f32], heard: &[f32], most_lag: usize) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let energy = dot(said, said);
    (heard.windows(said.len()).take(most_lag + 1))
        .map(|heard| dot(said, heard) / (energy * dot(heard, heard)).sqrt())
        .fold(0.0, f32::max)
}
