//! From the microphone to packets: clean the sound, decide whether to send it, encode it.

mod cleaner;
mod gate;
mod microphone;

use opus::{Application, Bitrate, Channels, Encoder, Signal};

use super::packet::{MAX_OPUS_BYTES, Packet};
use super::{Block, FRAME, RATE, decibels};
use cleaner::Cleaner;
use gate::Gate;
pub use microphone::Microphone;

/// Wideband speech. At 50 packets a second, the network's own headers cost more than this.
const BITS_A_SECOND: i32 = 14_000;
/// Of 10. More costs twice the time for a gain that is hard to hear.
const COMPLEXITY: i32 = 5;

/// When an open microphone is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// Whenever the player speaks.
    #[default]
    Voice,
    /// While a key or a button is held.
    Push { held: bool },
}

pub struct Transmitter {
    cleaner: Cleaner,
    gate: Gate,
    encoder: Encoder,
    frame: Vec<f32>,
    number: u32,
    level: f32,
    sending: bool,
}

impl Transmitter {
    pub fn new(first_number: u32) -> Self {
        Self {
            cleaner: Cleaner::new(),
            gate: Gate::default(),
            encoder: speech_encoder(),
            frame: Vec::with_capacity(FRAME),
            number: first_number,
            level: f32::NEG_INFINITY,
            sending: false,
        }
    }

    /// Takes note of what the speakers are about to play, so that its echo can be removed.
    pub fn expect_echo_of(&mut self, played: &Block) {
        self.cleaner.expect_echo_of(played);
    }

    /// Every second block completes a frame, which is a packet if the trigger lets it out.
    pub fn push(&mut self, heard: &Block, trigger: Trigger) -> Option<Packet> {
        self.frame.extend(self.cleaner.clean(heard));
        if self.frame.len() < FRAME {
            return None;
        }
        self.level = decibels(&self.frame);
        let speaking = self.gate.is_open_after(self.level);
        self.sending = match trigger {
            Trigger::Voice => speaking,
            Trigger::Push { held } => held,
        };
        let number = self.number;
        self.number = number.wrapping_add(1);
        let opus = self
            .sending
            .then(|| self.encoder.encode_vec_float(&self.frame, MAX_OPUS_BYTES));
        self.frame.clear();
        opus?.ok().map(|opus| Packet { number, opus })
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
    use crate::audio::voice::signals::{blocks, noise, speech};

    fn packets(sound: &[f32], trigger: Trigger) -> Vec<Packet> {
        let mut transmitter = Transmitter::new(0);
        blocks(sound)
            .filter_map(|block| transmitter.push(block, trigger))
            .collect()
    }

    #[test]
    fn voice_activation_sends_speech_and_not_the_room() {
        let mut sound = noise(1, 3.0, 0.003);
        for (sample, voice) in sound[RATE as usize..].iter_mut().zip(speech(2, 1.0)) {
            *sample += voice;
        }
        let sent = packets(&sound, Trigger::Voice);
        assert!(sent.len() >= 48, "{}", sent.len());
        assert!(sent.iter().all(|packet| (50..130).contains(&packet.number)));
    }

    #[test]
    fn push_to_talk_sends_only_while_held() {
        let sound = speech(3, 1.0);
        assert_eq!(packets(&sound, Trigger::Push { held: false }), []);
        let sent = packets(&sound, Trigger::Push { held: true });
        assert_eq!(sent.len(), 50);
        let bits: usize = sent.iter().map(|packet| packet.to_bytes().len() * 8).sum();
        assert!(bits < 20_000, "{bits} bits in a second");
    }
}
