//! What a room says between its games.

use cavalcade_core::{Colour, GameId, Hash, Link, Name, PlayerKey};
use serde::{Deserialize, Serialize};

/// What a host says of its lobby besides the seating.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LobbyNews {
    pub absent: Vec<PlayerKey>,
    pub swaps: Vec<(Colour, Colour)>,
    pub room_name: Option<Name>,
    /// Set in a room that goes on without its host.
    pub claim: Option<HostClaim>,
    /// Whether the next game is this lobby's to start, since it is no longer a plain rematch.
    pub has_changed: bool,
}

impl LobbyNews {
    pub fn is_sound(&self) -> bool {
        self.absent.len().max(self.swaps.len()) <= Colour::ALL.len()
    }
}

/// How good a right somebody has to host a room. The smaller is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct HostClaim {
    pub is_alone: bool,
    /// How many came before this host in the line of succession.
    pub rank: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LedgerFrame {
    /// The hash of the sender's index.
    Digest(Hash),
    /// Each game that the sender counts, with the hash of its result.
    Index(Vec<(GameId, Hash)>),
    /// A game, the hash of its result, and its record file.
    Record(GameId, Hash, Vec<u8>),
}

/// What everybody at a party keeps telling its host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attendance {
    /// `None` from a spectator.
    pub name: Option<Name>,
    /// The hash of the programme that the sender holds.
    pub programme: Hash,
    /// The anchor of its dice for the next round, once it is free to play.
    pub offer: Option<Link>,
    /// The last game in which it has taken its seat.
    pub game: Option<GameId>,
}
