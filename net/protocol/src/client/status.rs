//! What a session says about the network, the disk and its own failures.

use std::io;
use std::time::Duration;

use cavalcade_core::CharterError;

use crate::wire::WIRE_VERSION;

/// How a peer is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeerStatus {
    /// Direct or relayed.
    pub route: Route,
    /// The time there and back, once it has been measured.
    pub round_trip: Option<Duration>,
    /// False through a relay that is too limited for voice.
    pub carries_voice: bool,
}

/// The way that a peer's messages take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// With nobody in between.
    Direct,
    /// Through a relay, which sees only encrypted bytes.
    Relayed,
}

/// How far joining a room has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JoinStep {
    /// Nobody on this network has the room, and no meeting point has answered.
    ReachingMeetingPoint,
    /// Asking who has the room.
    Searching,
    /// Somebody has or had it, and is being dialled.
    Connecting,
    /// Connected, and waiting for a seat.
    Entering,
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
pub enum Outdated {
    /// This program.
    #[error("another player has a newer Cavalcade: update yours to play together")]
    Us,
    /// The other player's.
    #[error("another player has an older Cavalcade: ask them to update it")]
    Them,
}

impl Outdated {
    pub(crate) const fn beside(their_version: u32) -> Self {
        if their_version > WIRE_VERSION {
            Self::Us
        } else {
            Self::Them
        }
    }
}

/// What could not be written, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StorageTrouble {
    /// The journal, without which the game goes on.
    #[error("the game is not being saved ({0}), so it cannot be continued once it is closed")]
    NotSaved(io::ErrorKind),
    /// The journal, for which the game waits.
    #[error("the game cannot be saved ({0}), and waits until it can: check the data folder's disk")]
    Waiting(io::ErrorKind),
    /// The record.
    #[error("the game's record could not be saved ({0})")]
    NoRecord(io::ErrorKind),
    /// The room or its score, without which the room goes on.
    #[error(
        "the room is not being saved ({0}), so its score and chat last only while somebody is in it"
    )]
    NoRoom(io::ErrorKind),
}
