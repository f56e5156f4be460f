//! A small modal synthesiser: struck things ring at a few frequencies, each dying away.

use std::f32::consts::TAU;

/// One way of ringing: its frequency and its life relative to the note's, and its strength.
pub struct Overtone {
    pitch: f32,
    strength: f32,
    life: f32,
}

const fn overtone(pitch: f32, strength: f32, life: f32) -> Overtone {
    Overtone {
        pitch,
        strength,
        life,
    }
}

pub const WOOD: &[Overtone] = &[
    overtone(1.0, 1.0, 1.0),
    overtone(1.58, 0.55, 0.7),
    overtone(2.41, 0.35, 0.45),
    overtone(3.37, 0.18, 0.3),
];
pub const MARIMBA: &[Overtone] = &[
    overtone(1.0, 1.0, 1.0),
    overtone(3.98, 0.3, 0.3),
    overtone(9.2, 0.08, 0.1),
];
/// The second overtone is slightly off the first, which makes the two shimmer.
pub const CHIME: &[Overtone] = &[
    overtone(1.0, 0.7, 1.0),
    overtone(1.003, 0.3, 0.9),
    overtone(2.0, 0.25, 0.55),
    overtone(3.01, 0.1, 0.3),
    overtone(5.4, 0.04, 0.12),
];

/// A sine wave. Each sample follows from the two before it, since calling `sin` for all of a
/// fanfare would hold up a page's frame.
fn sine(turns_per_sample: f32) -> impl Iterator<Item = f32> {
    let angle = f64::from(TAU * turns_per_sample);
    let factor = 2.0 * angle.cos();
    let mut last = -angle.sin();
    let mut next = 0.0;
    std::iter::repeat_with(move || {
        (last, next) = (next, factor * next - last);
        last as f32
    })
}

/// A sound being put together. Times are in seconds.
pub struct Clip {
    rate: f32,
    samples: Vec<f32>,
    random_state: u32,
}

impl Clip {
    pub fn new(rate: u32, take: u8) -> Self {
        Self {
            rate: rate as f32,
            samples: Vec::new(),
            random_state: 0x9e37_79b9_u32.wrapping_mul(u32::from(take) + 1),
        }
    }

    /// A number between `low` and `high`, the same each time this take is made.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random_state = self
            .random_state
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        low + (high - low) * (self.random_state as f32 / u32::MAX as f32)
    }

    /// Strikes something of this `timbre`, which rings for `life` until it is 60 dB down.
    pub fn strike(&mut self, at: f32, timbre: &[Overtone], hertz: f32, life: f32, strength: f32) {
        for overtone in timbre {
            let hertz = hertz * overtone.pitch;
            if hertz < self.rate * 0.45 {
                let wave = sine(hertz / self.rate);
                self.add(at, life * overtone.life, strength * overtone.strength, wave);
            }
        }
    }

    /// A tone that slides from one pitch to another, like a drum skin or a drop of water.
    pub fn slide(&mut self, at: f32, from: f32, to: f32, life: f32, strength: f32) {
        let rate = self.rate;
        let times = (0..).map(|index| index as f32 / rate);
        let wave =
            times.map(|time| (TAU * time * (from + (to - from) * time / (2.0 * life))).sin());
        self.add(at, life, strength, wave);
    }

    /// The hiss of two surfaces meeting.
    pub fn scuff(&mut self, at: f32, life: f32, strength: f32) {
        let count = self.index(life) + 1;
        let noise: Vec<f32> = (0..=count).map(|_| self.between(-0.5, 0.5)).collect();
        let softened = noise.windows(2).map(|pair| pair[0] + pair[1]);
        self.add(at, life, strength, softened);
    }

    /// Adds the reflections of a small room, and scales the loudest sample to `peak`.
    pub fn finish(self, peak: f32) -> Vec<f32> {
        const REFLECTIONS: [(f32, f32); 4] =
            [(0.013, 0.14), (0.029, -0.1), (0.047, 0.06), (0.071, -0.04)];
        let mut room = self.samples.clone();
        for (delay, strength) in REFLECTIONS {
            let delay = self.index(delay);
            room.resize(self.samples.len() + delay, 0.0);
            for (sample, direct) in room[delay..].iter_mut().zip(&self.samples) {
                *sample += direct * strength;
            }
        }
        let loudest = room.iter().fold(f32::EPSILON, |most, s| most.max(s.abs()));
        room.iter().map(|sample| sample * peak / loudest).collect()
    }

    fn index(&self, time: f32) -> usize {
        (time * self.rate) as usize
    }

    fn add(&mut self, at: f32, life: f32, strength: f32, wave: impl Iterator<Item = f32>) {
        const ATTACK: f32 = 0.001;
        let start = self.index(at);
        let end = start + self.index(life);
        self.samples.resize(self.samples.len().max(end), 0.0);
        let decay = 0.001_f32.powf(1.0 / (life * self.rate));
        let mut level = strength;
        for (index, (sample, height)) in self.samples[start..end].iter_mut().zip(wave).enumerate() {
            let time = index as f32 / self.rate;
            *sample += height * level * (time / ATTACK).min(1.0);
            level *= decay;
        }
    }
}

#[test]
fn a_sine_wave_stays_true_for_seconds() {
    let turns = 440.0 / 48_000.0;
    for (index, sample) in (0..200_000).zip(sine(turns)) {
        let exact = (f64::from(TAU * turns) * f64::from(index)).sin();
        assert!((f64::from(sample) - exact).abs() < 1e-5, "{index}");
    }
}
