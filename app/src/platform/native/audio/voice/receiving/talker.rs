//! One other person's voice: packets in, an unbroken run of blocks out.

use opus::{Channels, Decoder};

use super::jitter::{Due, JitterBuffer};
use crate::platform::native::audio::voice::packet::OpusFrame;
use crate::platform::native::audio::voice::{BLOCK, Block, FRAME, RATE, decibels};

/// Opus's guess at missing sound fades out here, after 100 ms.
const MOST_CONCEALED: u8 = 10;
/// How many frames to wait for a good place to catch up, before taking any.
const MOST_FRAMES_BEHIND: u8 = 25;
const PAUSE_DECIBELS: f32 = -45.0;

pub struct Talker {
    buffer: JitterBuffer,
    decoder: Decoder,
    second_half: Option<Block>,
    concealed: u8,
    frames_behind: u8,
}

impl Talker {
    pub fn new() -> Self {
        Self {
            buffer: JitterBuffer::default(),
            decoder: Decoder::new(RATE, Channels::Mono).expect("Opus supports 48 kHz mono"),
            second_half: None,
            concealed: MOST_CONCEALED,
            frames_behind: 0,
        }
    }

    pub fn receive(&mut self, frame: OpusFrame) {
        self.buffer.insert(frame);
    }

    pub fn next_block(&mut self) -> Block {
        let block = (self.second_half.take())
            .or_else(|| self.buffer.pop().and_then(|due| self.decode(&due)))
            .unwrap_or_else(|| self.conceal());
        self.buffer.tick();
        // A crafted frame can decode to far beyond full scale, and would drown the others.
        block.map(|sample| sample.clamp(-1.0, 1.0))
    }

    fn decode(&mut self, due: &Due) -> Option<Block> {
        let mut halves = [[0.0; BLOCK]; FRAME / BLOCK];
        (self.decoder)
            .decode_float(&due.frame.opus, halves.as_flattened_mut(), false)
            .ok()?;
        let [first, second] = halves;
        self.concealed = 0;
        self.frames_behind = if due.behind {
            self.frames_behind + 1
        } else {
            0
        };
        if due.behind && (blend_well(&first, &second) || self.frames_behind > MOST_FRAMES_BEHIND) {
            self.frames_behind = 0;
            return Some(cross_fade(&first, &second));
        }
        self.second_half = Some(second);
        Some(first)
    }

    fn conceal(&mut self) -> Block {
        let mut guess = [0.0; BLOCK];
        if self.concealed < MOST_CONCEALED {
            self.concealed += 1;
            self.decoder.decode_float(&[], &mut guess, false).ok();
        }
        if self.concealed == MOST_CONCEALED {
            return cross_fade(&guess, &[0.0; BLOCK]);
        }
        guess
    }
}

/// Whether two blocks can be played as one unnoticed: in a pause, or when they are in phase.
fn blend_well(first: &Block, second: &Block) -> bool {
    let difference: Block = std::array::from_fn(|at| first[at] - second[at]);
    decibels(&difference) < PAUSE_DECIBELS.max(decibels(first) - 3.0)
}

fn cross_fade(from: &Block, to: &Block) -> Block {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * at as f32 / BLOCK as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::voice::packet::{MAX_OPUS_BYTES, unpack};
    use crate::platform::native::audio::voice::sending::speech_encoder;
    use crate::platform::native::audio::voice::signals::{SeededRandom, likeness, speech, tone};

    /// Sends each frame with the delay in blocks that the network gives it, or not at all.
    fn heard(sound: &[f32], mut network: impl FnMut(u32) -> Option<u32>) -> Vec<f32> {
        let mut encoder = speech_encoder();
        let mut travelling = Vec::new();
        for (number, frame) in (0..).zip(sound.chunks_exact(FRAME)) {
            let opus = encoder.encode_vec_float(frame, MAX_OPUS_BYTES).unwrap();
            travelling
                .extend(network(number).map(|by| (2 * number + by, OpusFrame { number, opus })));
        }
        let mut talker = Talker::new();
        (0..(sound.len() / BLOCK) as u32 + 30)
            .flat_map(|now| {
                for (_, frame) in travelling.extract_if(.., |(at, _)| *at == now) {
                    talker.receive(frame);
                }
                talker.next_block()
            })
            .collect()
    }

    #[test]
    fn speech_survives_5_percent_loss_and_60_ms_of_jitter() {
        let (said, mut random) = (speech(5, 3.0), SeededRandom::new(6));
        let network =
            |_| (random.between(0.0, 1.0) >= 0.05).then(|| random.between(0.0, 7.0) as u32);
        let heard = heard(&said, network);
        // Every eighth sample is enough for the pitch and the first formant.
        let thin = |sound: &[f32]| Vec::from_iter(sound.iter().copied().step_by(8));
        let (said, heard) = (thin(&said), thin(&heard));
        let scores: Vec<f32> = (said.chunks(1500).enumerate())
            .map(|(index, piece)| likeness(piece, &heard[index * 1500..], 600))
            .collect();
        let mean = scores.iter().sum::<f32>() / scores.len() as f32;
        assert!(mean > 0.7, "{scores:?}");
    }

    #[test]
    fn a_lost_frame_leaves_no_hole_and_the_end_is_silence() {
        let heard = heard(&tone(200.0, RATE, 50 * FRAME), |number| {
            (number != 25).then_some(0)
        });
        for block in heard[10 * FRAME..48 * FRAME].chunks(BLOCK) {
            assert!(decibels(block) > -25.0);
        }
        assert!(heard[60 * FRAME..].iter().all(|&sample| sample == 0.0));
    }

    #[test]
    fn garbage_stays_within_full_scale_and_speech_is_heard_after_it() {
        let mut talker = Talker::new();
        let mut random = SeededRandom::new(7);
        let mut taken = 0;
        for block in 0..1500_u32 {
            for _ in 0..20 {
                let length = random.between(0.0, 256.0) as u8;
                let mut bytes = random.bytes(usize::from(length) + 5);
                bytes[4] = length;
                if block % 500 > 100 {
                    bytes[..4].copy_from_slice(&(block / 2).to_be_bytes());
                }
                for frame in unpack(&bytes).unwrap_or_default() {
                    talker.receive(frame);
                    taken += 1;
                }
            }
            assert!(talker.next_block().iter().all(|sample| sample.abs() <= 1.0));
        }
        assert!(taken > 1000, "only {taken} frames got past the parser");

        let mut encoder = speech_encoder();
        let said = tone(200.0, RATE, FRAME);
        let mut last = [[0.0; BLOCK]; 2];
        for number in 0..50 {
            let opus = encoder.encode_vec_float(&said, MAX_OPUS_BYTES).unwrap();
            talker.receive(OpusFrame { number, opus });
            last = [talker.next_block(), talker.next_block()];
        }
        assert!(likeness(&said[..BLOCK], last.as_flattened(), BLOCK) > 0.9);
    }
}
