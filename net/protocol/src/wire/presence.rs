//! What each member keeps telling the others. It states how things are, so a lost one costs nothing.

use std::collections::BTreeSet;

use cavalcade_core::protocol::Signature;
use cavalcade_core::{Colour, GameId, Hash, Link, Name, PlayerKey};
use serde::{Deserialize, Serialize};

use crate::model::Faces;

/// The start of a hash: enough to tell whether two members hold the same.
pub(crate) type Digest = [u8; 8];

pub(crate) fn digest(hash: Hash) -> Digest {
    *hash.as_bytes().first_chunk().expect("a hash has 32 bytes")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub wishes: Wishes,
    /// The host that the sender hears and follows, which may be itself.
    pub host: Option<PlayerKey>,
    pub activity: Activity,
    pub faces: Faces,
    /// Set if it follows every table. These are the games whose charters it still lacks.
    pub follows_all: Option<Vec<GameId>>,
    pub offer: Option<DiceOffer>,
    /// The last draft that it has signed, until that game begins.
    pub agreement: Option<Agreement>,
    pub holds: Holds,
}

/// Puts the presences of one run of a program in order, and tells two copies of it apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Serial {
    pub run: u64,
    pub count: u64,
}

/// What the people at one screen want. The host copies it into the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wishes {
    /// The key's owner, and then its companions.
    pub names: Vec<Name>,
    pub plays: bool,
    /// The [next game](super::Lobby::next_game) that they have asked for.
    pub rematch: Option<Hash>,
    /// One of them, and the colour that they want.
    pub swap: Option<(Name, Colour)>,
    /// The swaps of others that they have turned down.
    pub declined: Vec<(Name, Colour)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    Free,
    /// It wants to watch this game, and needs its charter.
    Asks(GameId),
    Watches(GameId),
    Plays {
        game: GameId,
        is_held_up: bool,
    },
}

/// Fresh dice, which will be signed into one draft at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiceOffer {
    pub purpose: Purpose,
    pub anchor: Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// The host's deal with this id.
    Deal(Hash),
    /// A new game from the position of this one. Whoever needs other dice starts a later attempt.
    GoOn { game: GameId, attempt: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Agreement {
    pub game: GameId,
    pub of_charter: Signature,
    /// A game that goes on from another is in no round.
    pub of_round: Option<Signature>,
}

/// What the sender holds. A newcomer has no lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Holds {
    pub lobby: Option<Digest>,
    pub evening: Digest,
    pub chat: Digest,
}

impl Presence {
    /// Whether the sender needs this game's charter in order to watch it.
    pub fn asks_for(&self, game: GameId) -> bool {
        let lacked = self.follows_all.as_ref();
        self.activity == Activity::Asks(game) || lacked.is_some_and(|it| it.contains(&game))
    }

    /// Whether the players of this game are to tell the sender of it.
    pub fn watches(&self, game: GameId) -> bool {
        let lacked = self.follows_all.as_ref();
        self.activity.game() == Some(game) || lacked.is_some_and(|it| !it.contains(&game))
    }
}

impl Wishes {
    pub const fn new(names: Vec<Name>, plays: bool) -> Self {
        Self {
            names,
            plays,
            rematch: None,
            swap: None,
            declined: Vec::new(),
        }
    }

    pub fn is_sound(&self) -> bool {
        let most = Colour::ALL.len();
        (1..=most).contains(&self.names.len())
            && BTreeSet::from_iter(&self.names).len() == self.names.len()
            && self.declined.len() <= most
    }
}

impl Activity {
    pub const fn game(self) -> Option<GameId> {
        match self {
            Self::Free => None,
            Self::Asks(game) | Self::Watches(game) | Self::Plays { game, .. } => Some(game),
        }
    }

    /// The game in which it has a seat.
    pub const fn played(self) -> Option<GameId> {
        match self {
            Self::Plays { game, .. } => Some(game),
            Self::Free | Self::Asks(_) | Self::Watches(_) => None,
        }
    }

    /// Whether it plays a game that nobody holds up.
    pub const fn is_running(self) -> bool {
        matches!(self, Self::Plays { is_held_up, .. } if !is_held_up)
    }
}
