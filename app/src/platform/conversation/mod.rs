//! What voice chat is on a desktop and on a page alike: who takes part, what the player has
//! chosen, and what there is to show.

mod device;
mod gate;
pub mod participants;
mod peer;

use std::collections::BTreeSet;
use std::time::Duration;

use cavalcade_core::PlayerKey;

pub use device::{DeviceError, DeviceName, Direction};
pub use gate::SpeechGate;
pub use participants::{Listening, Participants, Relation};
pub use peer::VoicePeer;

/// How long it is told that the microphone failed. A player who has none then plays in peace.
pub const TROUBLE_SHOWN: Duration = Duration::from_secs(30);
/// The meter's range below full scale, and its steps.
const METER_DECIBELS: f32 = 60.0;
const METER_STEPS: f32 = 20.0;

/// The mean power of some sound, against full scale.
pub fn decibels(sound: &[f32]) -> f32 {
    let energy: f32 = sound.iter().map(|sample| sample * sample).sum();
    10.0 * (energy / sound.len() as f32).log10()
}

/// When an open microphone is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// Whenever the player speaks.
    #[default]
    Voice,
    /// While a key or a button is held.
    Push { held: bool },
}

impl Trigger {
    pub fn lets_out(self, is_speaking: bool) -> bool {
        match self {
            Self::Voice => is_speaking,
            Self::Push { held } => held,
        }
    }
}

/// What the player has chosen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub trigger: Trigger,
    /// A device's id, or `None` for the system's choice.
    pub microphone: Option<String>,
    pub speakers: Option<String>,
}

/// What there is to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VoiceStatus {
    /// The microphone's level, from 0 to 1.
    pub level: f32,
    /// Whether this player's voice is going out.
    pub sending: bool,
    /// Muted people too, so that the player can choose to listen.
    pub speaking: BTreeSet<PlayerKey>,
    pub microphone_trouble: Option<DeviceError>,
    pub speakers_trouble: Option<DeviceError>,
}

impl VoiceStatus {
    /// The meter moves in steps, since each change repaints a window.
    pub fn show_level(&mut self, decibels: f32) {
        let level = (1.0 + decibels / METER_DECIBELS).clamp(0.0, 1.0);
        self.level = (level * METER_STEPS).round() / METER_STEPS;
    }
}
