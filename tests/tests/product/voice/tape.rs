//! A recording of every mouth and ear, and how alike two of them are.

/// Enough for the pitch and the first two formants, and quick to correlate.
pub const RATE: usize = 4000;
const PIECE: usize = RATE / 5;
const LONGEST_DELAY: usize = RATE * 6 / 10;

pub struct Tape {
    samples: Vec<f32>,
    channels: usize,
}

impl Tape {
    pub fn new(samples: Vec<f32>, channels: usize) -> Self {
        Self { samples, channels }
    }

    pub fn mouth(&self, seat: usize) -> Vec<f32> {
        self.channel(2 * seat)
    }

    pub fn ear(&self, seat: usize) -> Vec<f32> {
        self.channel(2 * seat + 1)
    }

    fn channel(&self, index: usize) -> Vec<f32> {
        let samples = self.samples[index..].iter().step_by(self.channels);
        samples.copied().collect()
    }
}

/// Medians over the fifths of a second in which something was said.
#[derive(Debug)]
pub struct Likeness {
    pub correlation: f32,
    pub milliseconds: f32,
    /// How many of those pieces correlate by 0.7 or more.
    pub matches: usize,
}

/// Each piece finds its own delay, because the jitter buffer's changes.
pub fn likeness(said: &[f32], heard: &[f32]) -> Likeness {
    let pieces = said[..said.len() - LONGEST_DELAY].chunks_exact(PIECE);
    let (correlations, delays): (Vec<_>, _) = (pieces.enumerate())
        .filter(|(_, piece)| decibels(piece) > -35.0)
        .map(|(index, piece)| best_match(piece, &heard[index * PIECE..]))
        .unzip();
    Likeness {
        matches: correlations.iter().filter(|&&each| each >= 0.7).count(),
        correlation: median(correlations),
        milliseconds: median(delays),
    }
}

pub fn decibels(sound: &[f32]) -> f32 {
    10.0 * (dot(sound, sound) / sound.len() as f32).log10()
}

/// The highest normalised correlation, and its delay in milliseconds.
fn best_match(piece: &[f32], heard: &[f32]) -> (f32, f32) {
    let (wanted, mut energy) = (dot(piece, piece), dot(&heard[..PIECE], &heard[..PIECE]));
    let mut best = (0.0, 0.0);
    for delay in 0..LONGEST_DELAY {
        let correlation = dot(piece, &heard[delay..]).abs() / (wanted * energy.max(1e-3)).sqrt();
        if correlation > best.0 {
            best = (correlation, (delay * 1000) as f32 / RATE as f32);
        }
        energy += heard[delay + PIECE].powi(2) - heard[delay].powi(2);
    }
    best
}

/// A bare loop, which in a debug build is several times quicker than iterators.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let (mut sum, mut index, length) = (0.0, 0, a.len());
    while index < length {
        sum += a[index] * b[index];
        index += 1;
    }
    sum
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
