//! A small modal synthesiser: struck things ring at a few frequencies, each dying away.

use std::f32::consts::TAU;

/// One way of ringing: its frequency and its life relative to the note's, and its strength.
pub struct Mode {
    pitch: f32,
    strength: f32,
    life: f32,
}

const fn mode(pitch: f32, strength: f32, life: f32) -> Mode {
    Mode {
        pitch,
        strength,
        life,
    }
}

pub const WOOD: &[Mode] = &[
    mode(1.0, 1.0, 1.0),
    mode(1.58, 0.55, 0.7),
    mode(2.41, 0.35, 0.45),
    mode(3.37, 0.18, 0.3),
];
pub const MARIMBA: &[Mode] = &[
    mode(1.0, 1.0, 1.0),
    mode(3.98, 0.3, 0.3),
    mode(9.2, 0.08, 0.1),
];
/// The second mode is slightly off the first, which makes the two shimmer.
pub const CHIME: &[Mode] = &[
    mode(1.0, 0.7, 1.0),
    mode(1.003, 0.3, 0.9),
    mode(2.0, 0.25, 0.55),
    mode(3.01, 0.1, 0.3),
    mode(5.4, 0.04, 0.12),
];

/// A sine wave, a sample at each call. Each follows from the two before it, since calling `sin`
/// for all of a fanfare would hold up a page's frame.
fn sine(turns_per_sample: f32) -> impl FnMut(f32) -> f32 {
    let step = f64::from(TAU * turns_per_sample);
    let (factor, mut last, mut next) = (2.0 * step.cos(), -step.sin(), 0.0);
    move |_| {
        (last, next) = (next, factor * next - last);
        last as f32
    }
}

/// A sound being put together. Times are in seconds.
pub struct Clip {
    rate: f32,
    samples: Vec<f32>,
    chance: u32,
}

impl Clip {
    pub fn new(rate: u32, take: u8) -> Self {
        Self {
            rate: rate as f32,
            samples: Vec::new(),
            chance: 0x9e37_79b9_u32.wrapping_mul(u32::from(take) + 1),
        }
    }

    /// A number between `low` and `high`, the same each time this take is made.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.chance = self
            .chance
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        low + (high - low) * (self.chance as f32 / u32::MAX as f32)
    }

    /// Strikes something of this `timbre`, which rings for `life` until it is 60 dB down.
    pub fn strike(&mut self, at: f32, timbre: &[Mode], hertz: f32, life: f32, strength: f32) {
        for mode in timbre {
            let hertz = hertz * mode.pitch;
            if hertz < self.rate * 0.45 {
                let wave = sine(hertz / self.rate);
                self.add(at, life * mode.life, strength * mode.strength, wave);
            }
        }
    }

    /// A tone that slides from one pitch to another, like a drum skin or a drop of water.
    pub fn slide(&mut self, at: f32, from: f32, to: f32, life: f32, strength: f32) {
        self.add(at, life, strength, |time| {
            (TAU * time * (from + (to - from) * time / (2.0 * life))).sin()
        });
    }

    /// The hiss of two surfaces meeting.
    pub fn scuff(&mut self, at: f32, life: f32, strength: f32) {
        let count = self.index(life) + 1;
        let noise: Vec<f32> = (0..=count).map(|_| self.between(-0.5, 0.5)).collect();
        let mut softened = noise.windows(2).map(|pair| pair[0] + pair[1]);
        self.add(at, life, strength, |_| softened.next().unwrap_or(0.0));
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

    fn add(&mut self, at: f32, life: f32, strength: f32, mut wave: impl FnMut(f32) -> f32) {
        const ATTACK: f32 = 0.001;
        let (start, end) = (self.index(at), self.index(at) + self.index(life));
        self.samples.resize(self.samples.len().max(end), 0.0);
        let decay = 0.001_f32.powf(1.0 / (life * self.rate));
        let mut level = strength;
        for (index, sample) in self.samples[start..end].iter_mut().enumerate() {
            let time = index as f32 / self.rate;
            *sample += wave(time) * level * (time / ATTACK).min(1.0);
            level *= decay;
        }
    }
}

#[test]
fn a_sine_wave_stays_true_for_seconds() {
    let turns = 440.0 / 48_000.0;
    let mut wave = sine(turns);
    for index in 0..200_000 {
        let exact = (f64::from(TAU * turns) * f64::from(index)).sin();
        assert!((f64::from(wave(0.0)) - exact).abs() < 1e-5, "{index}");
    }
}
