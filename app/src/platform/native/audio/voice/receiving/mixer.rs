//! Adds the talkers together, each at their own volume.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use cavalcade_core::PlayerKey;

use super::limiter::Limiter;
use super::talker::Talker;
use crate::platform::native::audio::voice::Block;
use crate::platform::native::audio::voice::packet::OpusFrame;

#[derive(Default)]
pub struct Mixer {
    talkers: BTreeMap<PlayerKey, (f32, Talker)>,
    limiter: Limiter,
}

impl Mixer {
    /// Takes the gain and the new frames of everyone who is heard. Anyone else falls silent.
    pub fn receive(&mut self, heard: BTreeMap<PlayerKey, (f32, Vec<OpusFrame>)>) {
        self.talkers.retain(|key, _| heard.contains_key(key));
        for (key, (gain, frames)) in heard {
            let (known_gain, talker) = match self.talkers.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(_) if frames.is_empty() => continue,
                Entry::Vacant(new) => new.insert((gain, Talker::new())),
            };
            *known_gain = gain;
            frames.into_iter().for_each(|frame| talker.receive(frame));
        }
    }

    pub fn mix_into(&mut self, block: &mut Block) {
        for (gain, talker) in self.talkers.values_mut() {
            for (sample, voice) in block.iter_mut().zip(talker.next_block()) {
                *sample += voice * *gain;
            }
        }
        self.limiter.apply(block);
    }
}

#[cfg(test)]
mod tests {
    use cavalcade_core::Identity;

    use super::*;
    use crate::platform::native::audio::voice::packet::MAX_OPUS_BYTES;
    use crate::platform::native::audio::voice::sending::speech_encoder;
    use crate::platform::native::audio::voice::signals::{likeness, tone};
    use crate::platform::native::audio::voice::{BLOCK, FRAME, RATE};

    const PITCHES: [f32; 3] = [200.0, 350.0, 550.0];

    /// How strongly each of three talkers comes through at these gains.
    fn strengths(gains: [f32; 3]) -> [f32; 3] {
        let mut talkers = [0, 1, 2].map(|index| {
            let key = Identity::from_seed([index as u8; 32]).key();
            (
                key,
                gains[index],
                tone(PITCHES[index], RATE, FRAME),
                speech_encoder(),
            )
        });
        let (mut mixer, mut mix) = (Mixer::default(), Vec::new());
        for number in 0..25 {
            let heard = talkers.iter_mut().map(|(key, gain, frame, encoder)| {
                let opus = encoder.encode_vec_float(frame, MAX_OPUS_BYTES).unwrap();
                (*key, (*gain, vec![OpusFrame { number, opus }]))
            });
            mixer.receive(heard.collect());
            for mut block in [[0.0; BLOCK]; 2] {
                mixer.mix_into(&mut block);
                mix.extend(block);
            }
        }
        assert!(mix.iter().all(|sample| sample.abs() < 1.0));
        PITCHES.map(|pitch| likeness(&tone(pitch, RATE, 2 * FRAME), &mix[20 * FRAME..], 240))
    }

    #[test]
    fn three_talkers_are_all_heard_at_their_own_volumes() {
        let loud = strengths([4.0; 3]);
        assert!(loud.iter().all(|&strength| strength > 0.45), "{loud:?}");
        let [full, half, off] = strengths([1.0, 0.5, 0.0]);
        assert!(
            (1.6..2.5).contains(&(full / half)) && off < 0.05,
            "{full} {half} {off}"
        );
    }
}
