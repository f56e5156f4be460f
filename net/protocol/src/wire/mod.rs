//! What travels between nodes.

mod items;
mod lobby;
mod presence;
mod table;

use cavalcade_core::protocol::{decode, encode};
use cavalcade_core::{Charter, DecodeError, GameId, Round};
use serde::{Deserialize, Serialize};

pub(crate) use items::{Items, Line, SignedLine};
pub(crate) use lobby::{Deal, Entry, LatestRound, Lobby};
pub(crate) use presence::{
    Activity, Agreement, DiceOffer, Digest, Holds, Presence, Purpose, Serial, Wishes, digest,
};
pub(crate) use table::{Evidence, HaltMessage, Holdings, Intent, Message, Status, Transcript};

use crate::model::Refusal;

/// The largest frame. A halt in the longest possible game takes less than half of it.
pub const MAX_FRAME: usize = 256 * 1024;
/// Two programs play together only if this is equal. It goes up with any change to a frame, and with
/// any new rule.
pub const WIRE_VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Frame {
    Presence(Serial, Box<Presence>),
    /// From a host, to whoever holds another.
    Lobby(Box<Lobby>),
    Refusal(Refusal),
    /// This run of the sender leaves the room for good.
    Farewell(Serial),
    /// For somebody who has signed this game or asks to watch it, with the round that dealt it.
    Charter(Charter, Option<Round>),
    /// The rounds, records and lines of chat that the sender holds.
    Index(Vec<Digest>),
    Items(Items),
    /// A new line of the sender's own.
    Chat(SignedLine),
    /// The line with this digest has arrived.
    Receipt(Digest),
    Table(GameId, Message),
    Status(GameId, Status),
    /// The sender has left this unfinished game, and will not be back.
    MovedOn(GameId),
    /// Games of other evenings that both have played, and whose result the sender lacks.
    ResultsWanted(Vec<GameId>),
    /// The record file of one of those.
    Result(Vec<u8>),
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
