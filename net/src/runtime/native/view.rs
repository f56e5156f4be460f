//! What a session has to show.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use cavalcade_core::{CharterError, PROTOCOL_VERSION, PlayerKey};

use crate::client::{JoinStep, PeerStatus, Reach};
use crate::{Invitation, Stage, View};

/// A room, and how this program is joined to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SessionView {
    /// The lobby or the table. Its stage is [`Stage::Knocking`] until there is one.
    pub room: View,
    /// What is being looked for, until the room answers.
    pub search: Option<Search>,
    /// What has gone wrong.
    pub failure: Option<Failure>,
    /// What to give to friends. Its addresses follow the network's changes.
    pub invitation: Option<Invitation>,
    /// From where the invitation works.
    pub reach: Reach,
    /// Everybody who is connected.
    pub peers: BTreeMap<PlayerKey, PeerStatus>,
    /// Set once somebody who knows the code has turned out to have another version.
    pub outdated: Option<Outdated>,
    /// Whether the players met through a quick match.
    pub among_strangers: bool,
    /// What the disk has refused.
    pub storage: Option<StorageTrouble>,
    /// Where the record of the last game was saved.
    pub record: Option<PathBuf>,
    /// Whether this player's part is over, and nobody needs anything more from it.
    pub is_done: bool,
}

impl SessionView {
    pub(super) fn opening(key: PlayerKey) -> Self {
        Self {
            room: View {
                key,
                stage: Stage::Knocking,
                chat: Vec::new(),
                spectators: Vec::new(),
            },
            search: None,
            failure: None,
            invitation: None,
            reach: Reach::Starting,
            peers: BTreeMap::new(),
            outdated: None,
            among_strangers: false,
            storage: None,
            record: None,
            is_done: false,
        }
    }
}

/// What a session is looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// A room, and it has come this far.
    Room(JoinStep),
    /// Players for a quick match.
    Players {
        /// How many there are, this one included.
        gathered: usize,
    },
}

/// Why a session has no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// Joining has been stuck at this step for too long. The session goes on trying, and the
    /// failure is withdrawn if it gets through.
    #[error("{}", advice(*.0))]
    NotJoined(JoinStep),
    /// The room's players have another version.
    #[error(transparent)]
    Version(Outdated),
    /// No game can be played with the host's plan.
    #[error(transparent)]
    Plan(CharterError),
    /// The system would not open a port, in its own words.
    #[error("the network cannot be started: {0}")]
    Network(String),
    /// The journal's note of how to find the room is in a later format.
    #[error("this game was saved by a newer Cavalcade: update this one")]
    NewerJournal,
    /// One of the session's threads has panicked.
    #[error("the game stopped on an internal error: what was saved of it can be continued")]
    Crashed,
}

const fn advice(step: JoinStep) -> &'static str {
    match step {
        JoinStep::ReachingMeetingPoint => {
            "no room with this code is on this network, and no meeting point answers: \
             check the code and your internet connection, or ask the host for the link"
        }
        JoinStep::Searching => {
            "no room has this code: check it, and that the room is still open, or ask the host \
             for the whole link, which is the only way in with --network loopback"
        }
        JoinStep::Connecting => {
            "nobody answers in this room: it may have closed, or a firewall is in the way; \
             ask for a new code or link, or let another player host"
        }
        JoinStep::Entering => {
            "others have this code, but the room's host does not answer: ask for a new code"
        }
    }
}

/// Who has the older of two versions that cannot play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Outdated {
    #[error("another player has a newer Cavalcade: update yours to play together")]
    Us,
    #[error("another player has an older Cavalcade: ask them to update it")]
    Them,
}

impl Outdated {
    pub(crate) const fn beside(their_version: u32) -> Self {
        if their_version > PROTOCOL_VERSION {
            Self::Us
        } else {
            Self::Them
        }
    }
}

/// What could not be written, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum StorageTrouble {
    #[error("the game is not being saved ({0}), so it cannot be continued once it is closed")]
    NotSaved(io::ErrorKind),
    #[error("the game cannot be saved ({0}), and waits until it can: check the data folder's disk")]
    Waiting(io::ErrorKind),
    #[error("the game's record could not be saved ({0})")]
    NoRecord(io::ErrorKind),
}
