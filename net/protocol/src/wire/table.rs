//! What the players of one game tell each other.

use std::sync::Arc;

use cavalcade_core::protocol::{ByPlayer, History, Label, Progress, Proof, Signed};
use cavalcade_core::{Hash, Player, Players};
use serde::{Deserialize, Serialize};

use crate::model::Away;

/// What replicas tell each other. Each proves itself, so anyone may forward it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Message {
    Statement(Signed),
    Halt(Arc<HaltMessage>),
    Transcript(Arc<Transcript>),
    Proof(Proof),
}

/// A halt as it is sent or stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HaltMessage {
    pub signed: Signed,
    pub evidence: Evidence,
}

/// All that the halter holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub transcript: Transcript,
    pub proofs: Vec<Proof>,
}

/// A log that everybody present has signed, and the inputs since. It proves itself to anyone who
/// has the charter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Transcript {
    pub view: u32,
    pub history: History,
    pub certificate: Vec<Signed>,
    pub inputs: Vec<Signed>,
}

/// A heartbeat. It is not signed, since it proves nothing against anybody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub holdings: Holdings,
    /// The players that the sender hears directly. What the others say is forwarded to it.
    pub hears: Players,
    pub intent: Intent,
    /// The sender is one of two running copies of its seat, and stands back. Nothing else that it
    /// says then counts.
    pub stands_back: bool,
    /// Another copy of the receiver has just said so.
    pub your_copy_stood_back: bool,
}

/// What a replica holds, in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Holdings {
    pub reached: Progress,
    pub head: Hash,
    pub revealed: Players,
    pub is_complete: bool,
    /// The view of each player's latest halt and acceptance, or 0.
    pub halts: ByPlayer<u32>,
    pub accepts: ByPlayer<u32>,
    pub voters: Players,
    pub accused: Players,
}

/// What a player says of who is at their screen. It decides only how long the others wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Intent {
    pub away: Option<Away>,
    /// Those who are gone, and whom the sender asks the table to wait for.
    pub waits_for: Players,
    /// Those whom the sender does not want to wait for.
    pub plays_on_without: Players,
}

impl Message {
    /// The player who would have sent this to everybody.
    pub fn author(&self) -> Option<Player> {
        self.signed().map(|signed| signed.signer)
    }

    /// The statement that this is, or that it bears out.
    pub fn signed(&self) -> Option<&Signed> {
        match self {
            Self::Statement(signed) => Some(signed),
            Self::Halt(halt) => Some(&halt.signed),
            Self::Transcript(_) | Self::Proof(_) => None,
        }
    }
}

impl Evidence {
    pub fn hash(&self) -> Hash {
        Label::Evidence.hash(self)
    }
}
