//! What members pass on to each other. Each item proves itself, so anybody may hand it over.

use cavalcade_core::protocol::{Label, Signature};
use cavalcade_core::{Hash, Name, PlayerKey, Round};
use serde::{Deserialize, Serialize};

use super::Digest;
use crate::model::Chat;

/// The answer to an index: some of what it lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Items {
    pub rounds: Vec<Round>,
    /// Record files.
    pub records: Vec<Vec<u8>>,
    pub lines: Vec<SignedLine>,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Line {
    /// Milliseconds since 1970, and later than any line that its author had seen.
    pub order: u64,
    pub from: PlayerKey,
    pub name: Name,
    /// Its author's line before it.
    pub after: Option<Digest>,
    pub chat: Chat,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SignedLine {
    pub line: Line,
    pub signature: Signature,
}

impl Line {
    /// What its author signs, so that it cannot be shown in another room.
    pub fn id(&self, room: Hash) -> Hash {
        Label::Chat.hash(&(room, self))
    }
}
