//! Mixes the clips that are sounding, without locking or allocating.

use std::sync::Arc;

const MOST_AT_ONCE: usize = 8;

/// A clip, and how far it has got.
pub struct Playing {
    clip: Arc<[f32]>,
    gain: f32,
    played: usize,
}

impl Playing {
    pub fn new(clip: Arc<[f32]>, gain: f32) -> Self {
        Self {
            clip,
            gain,
            played: 0,
        }
    }

    fn rest(&self) -> &[f32] {
        &self.clip[self.played..]
    }
}

#[derive(Default)]
pub struct ClipMixer {
    slots: [Option<Playing>; MOST_AT_ONCE],
}

impl ClipMixer {
    /// Takes a free slot, or else that of the clip nearest its end.
    pub fn start(&mut self, playing: Playing) {
        let left = |slot: &&mut Option<Playing>| slot.as_ref().map_or(0, |old| old.rest().len());
        if let Some(slot) = self.slots.iter_mut().min_by_key(left) {
            *slot = Some(playing);
        }
    }

    pub fn add_to(&mut self, samples: &mut [f32]) {
        for playing in self.slots.iter_mut().flatten() {
            for (sample, part) in samples.iter_mut().zip(playing.rest()) {
                *sample += part * playing.gain;
            }
            playing.played += samples.len().min(playing.rest().len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clips_overlap_and_end() {
        let mut mixer = ClipMixer::default();
        mixer.start(Playing::new([1.0, 2.0, 3.0].into(), 1.0));
        let mut samples = [0.0; 5];
        mixer.add_to(&mut samples[..2]);
        mixer.start(Playing::new([8.0, 8.0].into(), 0.5));
        mixer.add_to(&mut samples[2..]);
        assert_eq!(samples, [1.0, 2.0, 7.0, 4.0, 0.0]);
    }

    #[test]
    fn one_clip_too_many_replaces_the_one_nearest_its_end() {
        let mut mixer = ClipMixer::default();
        mixer.start(Playing::new([100.0].into(), 1.0));
        for _ in 0..MOST_AT_ONCE {
            mixer.start(Playing::new([1.0, 1.0].into(), 1.0));
        }
        let mut samples = [0.0];
        mixer.add_to(&mut samples);
        assert_eq!(samples, [MOST_AT_ONCE as f32]);
    }
}
