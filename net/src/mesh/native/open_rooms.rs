//! The rooms on this network whose hosts let anyone join, and those who seek a quick match.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cavalcade_core::Identity;
use cavalcade_protocol::{Listing, player_key};
use futures::StreamExt;
use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use libp2p::swarm::{ConnectionId, NetworkBehaviour, SwarmEvent};
use libp2p::{Multiaddr, PeerId, Stream, Swarm, connection_limits, mdns};
use tokio::sync::oneshot;

use super::sockets;
use crate::mesh::connections::dial_at;
use crate::mesh::transport::streams::{Purpose, StreamEvent, StreamOutcome, Streams};
use crate::mesh::transport::{self, address, framing};
use crate::mesh::{Neighbour, Network};

/// How often the network is asked who is there, and each of those what it lists.
const ASKING_INTERVAL: Duration = Duration::from_secs(1);
const ANSWERING_TIME: Duration = Duration::from_secs(2);
/// How long a peer that cannot be dialled is left alone, unless it shows a new address.
const UNREACHABLE_IGNORED: Duration = Duration::from_secs(5);
/// How long a peer that is another program is left alone.
const STRANGER_IGNORED: Duration = Duration::from_secs(30);
const MAX_CONNECTIONS: u32 = 64;
const MAX_LISTING_BYTES: usize = 1024;

/// Watches the local network for open rooms, on a thread of its own, until it is dropped. It
/// listens on no port of its own and uses a throwaway key.
#[derive(Debug)]
pub struct OpenRooms {
    neighbours: Arc<Mutex<Vec<Neighbour>>>,
    _running: oneshot::Sender<()>,
}

#[derive(NetworkBehaviour)]
struct Behaviour {
    limits: connection_limits::Behaviour,
    mdns: mdns::tokio::Behaviour,
    streams: Streams,
}

impl OpenRooms {
    /// Starts at once. `wake` is called whenever the list has changed. On
    /// [`Network::Loopback`] nothing is started and the list stays empty.
    pub fn watch(network: Network, wake: impl Fn() + Send + 'static) -> Self {
        let (running, stopped) = oneshot::channel();
        let neighbours = Arc::<Mutex<Vec<Neighbour>>>::default();
        let shared = Arc::clone(&neighbours);
        let publish = move |found: Vec<Neighbour>| {
            let mut known = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if *known != found {
                *known = found;
                drop(known);
                wake();
            }
        };
        if network != Network::Loopback {
            std::thread::spawn(move || {
                let watch = async {
                    tokio::select! {
                        ended = Watcher::new()?.run(publish) => ended,
                        _ = stopped => Ok(()),
                    }
                };
                if let Err(error) = sockets::runtime().and_then(|runtime| runtime.block_on(watch)) {
                    tracing::warn!(%error, "open rooms cannot be listed");
                }
            });
        }
        Self {
            neighbours,
            _running: running,
        }
    }

    /// The lobbies, games under way, parties and searches, in a steady order.
    pub fn neighbours(&self) -> Vec<Neighbour> {
        let neighbours = self.neighbours.lock();
        neighbours.unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct Watcher {
    swarm: Swarm<Behaviour>,
    /// The newest connection to each peer. An older one may be to a session that has ended.
    connections: HashMap<PeerId, (ConnectionId, Multiaddr)>,
    ignored: HashMap<PeerId, Instant>,
    answers: FuturesUnordered<BoxFuture<'static, (PeerId, ConnectionId, Option<Listing>)>>,
    listings: BTreeMap<PeerId, Listing>,
}

impl Watcher {
    fn new() -> io::Result<Self> {
        let keys = transport::keypair(&Identity::from_seed(crate::random::random()));
        let behaviour = Behaviour {
            limits: transport::limits(MAX_CONNECTIONS),
            mdns: sockets::mdns_asking_every(ASKING_INTERVAL, &keys)?,
            streams: Streams::accepting(&[]),
        };
        Ok(Self {
            swarm: transport::swarm(sockets::direct(&keys)?, behaviour, &keys),
            connections: HashMap::new(),
            ignored: HashMap::new(),
            answers: FuturesUnordered::new(),
            listings: BTreeMap::new(),
        })
    }

    async fn run(mut self, publish: impl Fn(Vec<Neighbour>)) -> io::Result<()> {
        let mut rounds = tokio::time::interval(ASKING_INTERVAL);
        rounds.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                _ = rounds.tick() => self.ask_everybody(),
                Some((peer, connection, listing)) = self.answers.next() => {
                    if self.is_newest(peer, connection) {
                        self.listings.remove(&peer);
                        self.listings.extend(listing.map(|it| (peer, it)));
                    }
                }
                event = self.swarm.select_next_some() => self.handle(event),
            }
            publish(self.neighbours().collect());
        }
    }

    fn neighbours(&self) -> impl Iterator<Item = Neighbour> {
        self.listings.iter().filter_map(|(&peer, listing)| {
            Some(Neighbour {
                key: player_key(peer)?,
                address: self.connections.get(&peer)?.1.clone(),
                listing: listing.clone(),
            })
        })
    }

    fn is_newest(&self, peer: PeerId, connection: ConnectionId) -> bool {
        (self.connections.get(&peer)).is_some_and(|&(newest, _)| newest == connection)
    }

    fn ask_everybody(&mut self) {
        self.ignored.retain(|_, until| Instant::now() < *until);
        let seen = self.swarm.behaviour().mdns.discovered_nodes().copied();
        for peer in Vec::from_iter(seen.filter(|peer| !self.ignored.contains_key(peer))) {
            // It is refused if there is a connection or a dial already.
            let _ = self.swarm.dial(peer);
        }
        for (&peer, &(connection, _)) in &self.connections {
            (self.swarm.behaviour_mut().streams).open(peer, connection, Purpose::OpenRoom);
        }
    }

    fn handle(&mut self, event: SwarmEvent<BehaviourEvent>) {
        match event {
            SwarmEvent::Behaviour(BehaviourEvent::Mdns(mdns::Event::Discovered(found))) => {
                self.dial_new_addresses(found);
            }
            SwarmEvent::Behaviour(BehaviourEvent::Streams(event)) => self.handle_stream(event),
            SwarmEvent::ConnectionEstablished {
                peer_id,
                connection_id,
                endpoint,
                ..
            } => {
                let address = address::bare(endpoint.get_remote_address().clone());
                if let Some((older, _)) = self.connections.insert(peer_id, (connection_id, address))
                {
                    self.swarm.close_connection(older);
                }
                (self.swarm.behaviour_mut().streams).open(
                    peer_id,
                    connection_id,
                    Purpose::OpenRoom,
                );
            }
            SwarmEvent::ConnectionClosed {
                peer_id,
                connection_id,
                ..
            } if self.is_newest(peer_id, connection_id) => {
                self.connections.remove(&peer_id);
                self.listings.remove(&peer_id);
            }
            SwarmEvent::OutgoingConnectionError {
                peer_id: Some(peer),
                ..
            } => {
                self.ignored
                    .insert(peer, Instant::now() + UNREACHABLE_IGNORED);
            }
            _ => {}
        }
    }

    /// A room that is resumed has the same key and may have new ports, and must not wait for a dial of the old.
    fn dial_new_addresses(&mut self, found: Vec<(PeerId, Multiaddr)>) {
        let mut peers = HashMap::<PeerId, Vec<Multiaddr>>::new();
        for (peer, address) in found {
            peers.entry(peer).or_default().push(address);
        }
        for (peer, addresses) in peers {
            // With too many dials out, it is left to the next round.
            let _ = self.swarm.dial(dial_at(peer, addresses));
        }
    }

    fn handle_stream(&mut self, event: StreamEvent) {
        let (peer, connection) = (event.peer, event.connection);
        match event.outcome {
            StreamOutcome::Opened(stream) => {
                let answer = async move { (peer, connection, read_listing(stream).await) };
                self.answers.push(Box::pin(answer));
            }
            StreamOutcome::Unsupported => {
                self.ignored.insert(peer, Instant::now() + STRANGER_IGNORED);
                self.swarm.close_connection(connection);
            }
            StreamOutcome::Accepted(_) | StreamOutcome::Failed => {
                self.swarm.close_connection(connection);
            }
        }
    }
}

async fn read_listing(mut stream: Stream) -> Option<Listing> {
    let bytes = framing::read(&mut stream, MAX_LISTING_BYTES);
    Listing::from_bytes(
        &tokio::time::timeout(ANSWERING_TIME, bytes)
            .await
            .ok()?
            .ok()?,
    )
}
