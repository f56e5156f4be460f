//! What people say to each other.

use cavalcade_core::{Name, PlainText, PlayerKey};
use serde::{Deserialize, Serialize};

/// Something said in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chat {
    /// Typed text.
    Text(PlainText<280>),
    /// A quick phrase, which each reader sees in their own language.
    Phrase(Phrase),
}

/// The quick phrases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names are the phrases")]
pub enum Phrase {
    Hello,
    GoodLuck,
    WellPlayed,
    Sorry,
    OhNo,
    YourTurn,
    OneMoment,
    GoodGame,
    HaHa,
}

/// One line of a room's chat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// How many lines reached this screen before it. One that came late has a high index, and
    /// stands in its place all the same.
    pub index: u64,
    /// Who said it.
    pub from: PlayerKey,
    /// What they are called.
    pub name: Name,
    /// Whether they are only watching, whatever name they chose.
    pub is_spectator: bool,
    /// What was said.
    pub chat: Chat,
    /// False for a line of this screen's that has reached nobody yet.
    pub is_sent: bool,
}
