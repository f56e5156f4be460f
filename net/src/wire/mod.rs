//! What travels between nodes.

mod room;
mod table;

use std::time::Duration;

use cavalcade_core::protocol::{Draft, Signature, decode, encode};
use cavalcade_core::{Charter, Colour, DecodeError, GameId, Link, Name, Player};
use serde::{Deserialize, Serialize};

pub(crate) use room::{Attendance, HostClaim, LedgerFrame, LobbyNews};
pub(crate) use table::{Evidence, HaltMessage, Holdings, Intent, Message, Status, Transcript};

use crate::model::{Chat, Programme, Refusal, Seating, Sequel};

/// The largest frame. A halt in the longest possible game takes less than half of it.
pub(crate) const MAX_FRAME: usize = 256 * 1024;
/// Two programs play together only if this is equal. It goes up with any change to a frame, and with
/// any new rule.
pub(crate) const WIRE_VERSION: u32 = 3;
/// How often a knock, a seating or a wish is sent again, in case it was lost.
pub(crate) const RESEND: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Frame {
    Knock(Knock),
    Refusal(Refusal),
    Lobby(Seating, LobbyNews),
    Draft(Draft),
    Agreement(Signature),
    /// The sender leaves the lobby.
    Farewell,
    Charter(Charter),
    Table(GameId, Message),
    Status(GameId, Status),
    Wish(GameId, Wish),
    Chat(Chat),
    /// Another player's wish, for a peer that does not hear it. It needs no signature, since the
    /// next charter does.
    WishOf(GameId, Player, Wish),
    /// The sender has left this unfinished game for a new one.
    MovedOn(GameId),
    /// A guest asks to move from the first colour to the second.
    ChangeSeat(Colour, Colour),
    Ledger(LedgerFrame),
    Attendance(Attendance),
    Programme(Box<Programme>),
    /// The sender watches this table of a party, and no other.
    WatchTable(GameId),
}

/// A newcomer's introduction, sent to every peer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Knock {
    /// The names of the one to three people at that screen, and its dice anchor.
    Play(Vec<Name>, Link),
    Watch(Name),
}

/// One player's wish for a next game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wish {
    pub sequel: Sequel,
    pub anchor: Link,
    /// The signature of the next charter, once all who are still there wish the same.
    pub agreement: Option<Signature>,
}

impl Frame {
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.len() > MAX_FRAME {
            return Err(DecodeError::TooLarge(bytes.len()));
        }
        decode(bytes)
    }
}
