use serde::{Deserialize, Serialize};

/// Whether the microphone is on is never remembered: it starts off at every table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VoiceSettings {
    /// Otherwise the microphone is sent whenever the player speaks.
    pub push_to_talk: bool,
    /// A device's id. `None` follows the system.
    pub microphone: Option<String>,
    pub speakers: Option<String>,
}
