//! Converts between a device's rate and Opus's.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, WindowFunction};

pub struct Resampler {
    /// `None` when the two rates are the same.
    sinc: Option<Async<f32>>,
    waiting: Vec<f32>,
}

impl Resampler {
    pub fn new(from: u32, to: u32) -> Self {
        let sinc = (from != to).then(|| {
            let ratio = f64::from(to) / f64::from(from);
            let filter = SincInterpolationParameters::new(64, WindowFunction::Blackman2);
            let five_milliseconds = from as usize / 200;
            Async::new_sinc(ratio, 1.0, &filter, five_milliseconds, 1, FixedAsync::Input)
                .expect("devices with absurd rates are refused")
        });
        Self {
            sinc,
            waiting: Vec::new(),
        }
    }

    /// Appends to `output` all that can be made so far.
    pub fn convert(&mut self, input: &[f32], output: &mut Vec<f32>) {
        let Some(sinc) = &mut self.sinc else {
            return output.extend(input);
        };
        self.waiting.extend(input);
        while self.waiting.len() >= sinc.input_frames_next() {
            let taken = sinc.input_frames_next();
            let chunk = InterleavedSlice::new(&self.waiting, 1, taken).expect("enough is waiting");
            let made = sinc.process(&chunk, None).expect("it asked for this size");
            output.extend(made.take_data());
            self.waiting.drain(..taken);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::voice::signals::{likeness, tone};

    #[test]
    fn pitch_and_length_are_kept_at_any_rate() {
        let rates = [8_000, 22_050, 44_100, 48_000, 96_000];
        for (from, to) in rates
            .into_iter()
            .flat_map(|rate| [(rate, 48_000), (48_000, rate)])
        {
            let mut resampler = Resampler::new(from, to);
            let mut output = Vec::new();
            for piece in tone(440.0, from, from as usize / 5).chunks(333) {
                resampler.convert(piece, &mut output);
            }
            let (expected, slack) = (to as usize / 5, to as usize / 150);
            assert!(output.len().abs_diff(expected) < slack, "{from} to {to}");
            let wanted = tone(440.0, to, expected / 4);
            let likeness = likeness(&wanted, &output[expected / 2..], slack);
            assert!(likeness > 0.98, "{from} to {to}: {likeness}");
        }
    }
}
