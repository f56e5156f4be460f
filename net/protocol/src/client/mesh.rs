//! What a client asks of the network, and what the network tells it.

use std::collections::BTreeMap;

use cavalcade_core::PlayerKey;
use multiaddr::Multiaddr;
use serde::{Deserialize, Serialize};

use super::{JoinStep, Observed, PeerStatus, Reach};
use crate::invite::RoomCode;

/// Something for the network to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MeshCommand {
    /// Leave any earlier venue for this one, where these peers are expected.
    Enter(Venue, Vec<PeerAddresses>),
    /// Send a frame to a peer, if it is connected.
    Send(PlayerKey, Vec<u8>),
    /// Hang up, after what has been sent.
    Disconnect(PlayerKey),
    /// Look for these, in place of those who were expected before.
    Expect(Expected),
}

/// Something that the network tells.
pub enum MeshEvent {
    /// Whatever follows is about the venue of the last [`MeshCommand::Enter`].
    Entered,
    /// A peer has shown that it knows the code.
    Connected(PlayerKey),
    /// A peer has gone.
    Disconnected(PlayerKey),
    /// A peer has sent a frame.
    Frame(PlayerKey, Vec<u8>, ReadPermit),
    /// Its status has changed.
    Status(MeshStatus),
    /// The addresses of DHT servers that answered.
    Servers(Vec<String>),
    /// The network could not be started, in the system's words.
    Failed(String),
    /// Its thread has ended in a panic.
    Crashed,
}

/// Where peers find each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Venue {
    /// The room with this code.
    Room(RoomCode),
    /// Open to all who seek the game that these bytes describe.
    QuickMatch(Vec<u8>),
}

/// Whom the mesh is to look for, and what it says about the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    /// These are dialled and searched for without end.
    pub members: Vec<PlayerKey>,
    /// Whether to search for anyone at all who is in the room.
    pub wants_anyone: bool,
    /// What the room tells the list of open rooms on this network, if it is open.
    pub listing: Option<Vec<u8>>,
}

/// How the network stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MeshStatus {
    /// Ours, best first.
    pub addresses: Vec<Multiaddr>,
    /// Those of ours that a page can dial: where we serve it, then circuits.
    pub browser_addresses: Vec<Multiaddr>,
    /// For each who plays on a page that a player served, that player.
    pub page_servers: BTreeMap<PlayerKey, PlayerKey>,
    /// From where others can reach us.
    pub reach: Reach,
    /// What a check of the connection goes by.
    pub observed: Observed,
    /// `None` until the network has started.
    pub step: Option<JoinStep>,
    /// Whether somebody who should be in the room has only just been reached.
    pub is_getting_through: bool,
    /// How each peer is connected.
    pub peers: BTreeMap<PlayerKey, PeerStatus>,
    /// Where each peer says that it can be reached.
    pub peer_addresses: Vec<PeerAddresses>,
    /// The wire version of someone who knows the code but cannot play with us.
    pub other_version: Option<u32>,
    /// Whether another program in the room has our identity, by its own proof or by a peer's word.
    pub has_same_identity: bool,
}

/// Where a player can be reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerAddresses {
    /// The player.
    pub key: PlayerKey,
    /// What libp2p knows the player by, in this opening of this room.
    pub network_key: PlayerKey,
    /// Best first.
    pub addresses: Vec<Multiaddr>,
}

/// Held until a frame has been handled. The mesh stops reading from a peer that has too many out.
pub struct ReadPermit {
    _permit: Box<dyn Send>,
}

impl ReadPermit {
    /// Holds anything that lets the mesh read on once it is dropped.
    pub fn new(permit: impl Send + 'static) -> Self {
        Self {
            _permit: Box::new(permit),
        }
    }
}
