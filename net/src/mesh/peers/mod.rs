//! Everyone who has been admitted to the room.

pub mod directory;
mod outbox;
pub mod peer;
pub mod routes;
pub mod stream;
mod voice_streams;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cavalcade_core::PlayerKey;
use cavalcade_protocol::{PageUrl, PeerAddresses, player_key};
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Stream};
use tokio::sync::mpsc;
use web_time::Instant;

use peer::Peer;
use stream::{Hello, Incoming, PeerStream, StreamMessage};

use super::admission::credential::Credential;
use super::call::Device;
use super::circuit::{self, CircuitLimit};
use super::connections::Connection;
use super::transport::streams::{Purpose, StreamOutcome, Streams};
use super::voice::VoiceChannel;
use crate::random::random;

/// Players and spectators together. A member is let in even beyond it.
pub const MAX_PEERS: usize = 48;
const INBOX_SIZE: usize = 256;

/// What the relay and the page's server know of the admitted peers, whom alone they serve.
#[derive(Clone, Default)]
pub struct SharedGuests(Arc<Mutex<Guests>>);

#[derive(Default)]
pub struct Guests {
    pub ids: HashSet<PeerId>,
    /// Where they serve the page, or got it from.
    pub page_origins: HashSet<String>,
}

impl SharedGuests {
    pub fn lock(&self) -> MutexGuard<'_, Guests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Peers {
    admitted: HashMap<PeerId, Peer>,
    guests: SharedGuests,
    /// `None` on a page, whose voice goes by its calls.
    voice: Option<VoiceChannel>,
    streams_opened: u64,
    inbox: (mpsc::Sender<Incoming>, mpsc::Receiver<Incoming>),
}

impl Peers {
    pub fn new(guests: SharedGuests, voice: Option<VoiceChannel>) -> Self {
        Self {
            admitted: HashMap::new(),
            guests,
            voice,
            streams_opened: 0,
            inbox: mpsc::channel(INBOX_SIZE),
        }
    }

    pub fn get(&self, id: PeerId) -> Option<&Peer> {
        self.admitted.get(&id)
    }

    pub fn get_mut(&mut self, id: PeerId) -> Option<&mut Peer> {
        self.admitted.get_mut(&id)
    }

    pub fn with_key(&mut self, key: PlayerKey) -> Option<(PeerId, &mut Peer)> {
        self.iter_mut()
            .find(|(_, peer)| peer.is_reported() && peer.key == key)
    }

    pub fn has_key(&self, key: PlayerKey) -> bool {
        self.iter()
            .any(|peer| peer.is_reported() && peer.key == key)
    }

    pub fn share_page_origins(&self) {
        let addresses = self.iter().flat_map(|peer| &peer.addresses);
        self.guests.lock().page_origins = addresses.filter_map(PageUrl::origin_of).collect();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Peer> {
        self.admitted.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (PeerId, &mut Peer)> {
        self.admitted.iter_mut().map(|(&id, peer)| (id, peer))
    }

    pub fn has_room_for(&self, id: PeerId) -> bool {
        self.admitted.len() < MAX_PEERS || self.admitted.contains_key(&id)
    }

    pub fn uses(&self, id: PeerId, connection: ConnectionId) -> bool {
        self.get(id).is_some_and(|peer| peer.uses(connection))
    }

    /// The same, unless every stream on it has let a challenge go unanswered.
    pub fn relies_on(&self, id: PeerId, connection: ConnectionId) -> bool {
        let mut streams = self.get(id).into_iter().flat_map(|peer| &peer.streams);
        streams.any(|it| it.connection == connection && !it.probe.is_overdue())
    }

    /// Takes a stream on which the peer has shown that it knows the code.
    pub fn admit(
        &mut self,
        (id, connection): (ConnectionId, &Connection),
        stream: Stream,
        (credential, device): (Credential, Device),
        now: Instant,
    ) {
        let peer = connection.peer;
        let Some(network_key) = player_key(peer) else {
            return;
        };
        tracing::debug!(%peer, relay = ?connection.relay, "a stream opened");
        self.streams_opened += 1;
        let name = (peer, self.streams_opened);
        let stream = PeerStream::spawn(name, (id, connection), stream, self.inbox.0.clone());
        let hello = Hello {
            number: u64::from_le_bytes(random()),
            credential,
            device,
        };
        let new = || Peer::new(network_key, hello, now);
        self.admitted.entry(peer).or_insert_with(new).add(stream);
        self.guests.lock().ids.insert(peer);
    }

    pub fn remove(&mut self, id: PeerId) -> Option<Peer> {
        self.guests.lock().ids.remove(&id);
        self.admitted.remove(&id)
    }

    pub fn say_goodbye(&mut self) {
        *self.guests.lock() = Guests::default();
        for (_, mut peer) in self.admitted.drain() {
            peer.send(&StreamMessage::Bye);
        }
    }

    pub async fn next_message(&mut self) -> Option<Incoming> {
        self.inbox.1.recv().await
    }

    /// Where those whom the client knows of say that they can be reached.
    pub fn addresses(&self) -> Vec<PeerAddresses> {
        let of = |peer: &Peer| PeerAddresses {
            key: peer.key,
            network_key: peer.network_key,
            addresses: peer.addresses.clone(),
        };
        let reported = self.iter().filter(|peer| peer.is_reported());
        let mut entries: Vec<_> = reported.map(of).collect();
        entries.sort_by_key(|entry| entry.key);
        entries
    }

    /// Has each peer's voice follow the connection that its frames take.
    pub fn open_voice_streams(&mut self, streams: &mut Streams, now: Instant) {
        for (id, peer) in self.iter_mut() {
            if peer.devices() != Some([Device::Desktop; 2]) {
                continue;
            }
            let current = peer.current().filter(|it| circuit::carries_voice(it.limit));
            let wanted = current.map(|stream| stream.connection);
            if peer.voice.follow(wanted, now)
                && let Some(connection) = wanted
            {
                streams.open(id, connection, Purpose::Voice);
            }
        }
    }

    pub fn handle_voice_stream(
        &mut self,
        id: PeerId,
        (connection, limit): (ConnectionId, Option<CircuitLimit>),
        outcome: StreamOutcome,
    ) {
        let (Some(peer), Some(voice)) = (self.admitted.get_mut(&id), self.voice.clone()) else {
            return;
        };
        // Its speaker opens it again, by when the peer has said who it is.
        if !peer.is_reported() {
            return;
        }
        match outcome {
            StreamOutcome::Opened(stream) => {
                peer.voice.speak(connection, voice.speak(peer.key, stream))
            }
            StreamOutcome::Accepted(stream) if circuit::carries_voice(limit) => {
                peer.voice.hear(voice.hear(peer.key, stream));
            }
            StreamOutcome::Accepted(_) => {}
            StreamOutcome::Unsupported | StreamOutcome::Failed => peer.voice.opening_failed(),
        }
    }
}
