//! What the mesh and a platform know of one WebRTC call.

mod stun_server;

use std::net::IpAddr;

use cavalcade_core::PlayerKey;
use futures::future::RemoteHandle;
use libp2p::PeerId;
use serde::{Deserialize, Serialize};
use tokio::io::DuplexStream;
use tokio::sync::mpsc;

pub use stun_server::StunServer;

/// The largest message that every browser takes on a data channel.
pub const MAX_MESSAGE: usize = 16 * 1024;
/// What may wait in each direction between a call and the swarm.
const PIPE_BYTES: usize = 256 * 1024;

/// What a player's program runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    Desktop,
    PublishedPage,
    /// A page that a player served to their network. Without https, it gets no microphone.
    LocalPage,
}

impl Device {
    pub fn can_talk(pair: [Self; 2]) -> bool {
        !pair.contains(&Self::LocalPage)
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signal {
    pub call: u64,
    pub content: SignalContent,
}

/// Each is in the text form that WebRTC gives it.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SignalContent {
    Offer(String),
    Answer(String),
    Candidate(String),
}

/// What a platform is given to carry one call. The call ends when its future does, or is dropped.
pub struct CallTask {
    pub key: PlayerKey,
    /// The peer's. With none, we are the caller.
    pub offer: Option<String>,
    /// Whether a caller offers an audio track.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    pub has_voice: bool,
    pub stun_servers: Vec<StunServer>,
    /// Where a desktop listens.
    pub own_ips: Vec<IpAddr>,
    pub signals: mpsc::Receiver<SignalContent>,
    pub mesh: MeshEnd,
}

/// How a call speaks to the mesh.
#[derive(Clone)]
pub struct MeshEnd {
    pub(super) peer: PeerId,
    pub(super) call: u64,
    pub(super) news: mpsc::UnboundedSender<CallNews>,
}

pub struct CallNews(pub PeerId, pub u64, pub CallEvent);

pub enum CallEvent {
    Signal(SignalContent),
    Opened(DuplexStream),
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Faltered,
}

impl MeshEnd {
    pub fn signal(&self, content: SignalContent) {
        self.tell(CallEvent::Signal(content));
    }

    /// Says that the data channel is open, and gives the pipe for its bytes.
    pub fn open(&self) -> DuplexStream {
        let (ours, swarms) = tokio::io::duplex(PIPE_BYTES);
        self.tell(CallEvent::Opened(swarms));
        ours
    }

    /// Says that the peer has stopped answering, perhaps because our network has changed.
    #[cfg(target_family = "wasm")]
    pub fn falter(&self) {
        self.tell(CallEvent::Faltered);
    }

    fn tell(&self, event: CallEvent) {
        // A mesh that has gone has ended the call.
        let _ = self.news.send(CallNews(self.peer, self.call, event));
    }
}

/// Starts a platform's task for a call, which ends when the handle is dropped.
pub type Carrier = Box<dyn Fn(CallTask) -> RemoteHandle<()>>;
