//! From the microphone to packets: clean the sound, decide whether to send it, encode it.

mod cleaner;
mod microphone;

use opus::{Application, Bitrate, Channels, Encoder, Signal};

use super::packet::{MAX_OPUS_BYTES, OpusFrame};
use super::{Block, FRAME, RATE, decibels};
use crate::platform::conversation::{SpeechGate, Trigger};
use cleaner::Cleaner;
pub use microphone::Microphone;

/// Clear speech, and with the network's headers still under 40 kbit/s.
const BITS_A_SECOND: i32 = 14_000;
/// Of 10. The encoder is the costliest part of talking, and 5 takes a third longer.
const COMPLEXITY: i32 = 2;

pub struct Transmitter {
    cleaner: Cleaner,
    gate: SpeechGate,
    encoder: Encoder,
    frame: Vec<f32>,
    number: u32,
    unsent: Vec<OpusFrame>,
    level: f32,
    sending: bool,
}

impl Transmitter {
    pub fn new(first_number: u32) -> Self {
        Self {
            cleaner: Cleaner::new(),
            gate: SpeechGate::default(),
            encoder: speech_encoder(),
            frame: Vec::with_capacity(FRAME),
            number: first_number,
            unsent: Vec::new(),
            level: f32::NEG_INFINITY,
            sending: false,
        }
    }

    /// Takes note of what the speakers are about to play, so that its echo can be removed.
    pub fn expect_echo_of(&mut self, played: &Block) {
        self.cleaner.expect_echo_of(played);
    }

    /// Gives a packet when one is full, or when the trigger has just stopped letting sound out.
    pub fn push(&mut self, heard: &Block, trigger: Trigger) -> Option<Vec<u8>> {
        self.frame.extend(self.cleaner.clean(heard));
        if self.frame.len() < FRAME {
            return None;
        }
        self.level = decibels(&self.frame);
        let speaking = self.gate.is_open_after(self.level);
        self.sending = trigger.lets_out(speaking);
        let number = self.number;
        self.number = number.wrapping_add(1);
        let opus = self
            .sending
            .then(|| self.encoder.encode_vec_float(&self.frame, MAX_OPUS_BYTES));
        self.frame.clear();
        if let Some(Ok(opus)) = opus {
            self.unsent.push(OpusFrame { number, opus });
            if self.unsent.len() < OpusFrame::IN_A_PACKET {
                return None;
            }
        }
        OpusFrame::pack(&std::mem::take(&mut self.unsent))
    }

    /// Of the last frame, in decibels below full scale.
    pub fn level(&self) -> f32 {
        self.level
    }

    pub fn is_sending(&self) -> bool {
        self.sending
    }
}

pub fn speech_encoder() -> Encoder {
    let configured = || {
        let mut encoder = Encoder::new(RATE, Channels::Mono, Application::Voip)?;
        encoder.set_bitrate(Bitrate::Bits(BITS_A_SECOND))?;
        encoder.set_complexity(COMPLEXITY)?;
        encoder.set_signal(Signal::Voice)?;
        opus::Result::Ok(encoder)
    };
    configured().expect("Opus supports these settings")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::voice::packet::unpack;
    use crate::platform::native::audio::voice::signals::{blocks, noise, speech};

    fn frames(sound: &[f32], trigger: Trigger) -> Vec<OpusFrame> {
        let mut transmitter = Transmitter::new(0);
        blocks(sound)
            .filter_map(|block| transmitter.push(block, trigger))
            .flat_map(|bytes| unpack(&bytes).unwrap())
            .collect()
    }

    #[test]
    fn voice_activation_sends_speech_and_not_the_room() {
        let mut sound = noise(1, 3.0, 0.003);
        for (sample, voice) in sound[RATE as usize..].iter_mut().zip(speech(2, 1.0)) {
            *sample += voice;
        }
        let sent = frames(&sound, Trigger::Voice);
        assert!(sent.len() >= 48, "{}", sent.len());
        assert!(sent.iter().all(|frame| (50..130).contains(&frame.number)));
    }

    #[test]
    fn push_to_talk_sends_only_while_held() {
        let sound = speech(3, 1.0);
        assert_eq!(frames(&sound, Trigger::Push { held: false }), []);
        let sent = frames(&sound, Trigger::Push { held: true });
        assert_eq!(sent.len(), 50);
        let bits: usize = sent.iter().map(|frame| frame.opus.len() * 8).sum();
        assert!(bits < 20_000, "{bits} bits in a second");
    }

    #[test]
    fn letting_go_sends_the_odd_frame_and_nothing_said_afterwards() {
        let mut transmitter = Transmitter::new(0);
        let sound = speech(3, 0.2);
        let sent: Vec<Vec<u32>> = (blocks(&sound).enumerate())
            .filter_map(|(index, block)| transmitter.push(block, Trigger::Push { held: index < 6 }))
            .map(|bytes| {
                unpack(&bytes)
                    .unwrap()
                    .iter()
                    .map(|frame| frame.number)
                    .collect()
            })
            .collect();
        assert_eq!(sent, [vec![0, 1], vec![2]]);
    }
}
