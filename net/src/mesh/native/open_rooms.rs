//! The rooms on this network whose hosts let anyone join.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cavalcade_core::protocol::decode;
use cavalcade_core::{Identity, PROTOCOL_VERSION};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use libp2p::swarm::dial_opts::{DialOpts, PeerCondition};
use libp2p::swarm::{ConnectionId, NetworkBehaviour, SwarmEvent};
use libp2p::{Multiaddr, PeerId, Stream, connection_limits, mdns};
use tokio::sync::oneshot;

use super::sockets;
use crate::client::Listing;
use crate::invite::Invitation;
use crate::mesh::transport::streams::{Outcome, Purpose, Streams};
use crate::mesh::transport::{self, address, framing};
use crate::mesh::{Network, OpenRoom};
use crate::wire::NEWEST_VERSION;

const ASKING_INTERVAL: Duration = Duration::from_secs(2);
/// How long a peer that cannot be dialled, or is another program, is left alone.
const IGNORED_TIME: Duration = Duration::from_secs(30);
const MAX_CONNECTIONS: u32 = 64;
const MAX_LISTING_BYTES: usize = 1024;

impl Listing {
    async fn read(mut stream: Stream, peer: PeerId, address: Multiaddr) -> Option<OpenRoom> {
        let bytes = framing::read(&mut stream, MAX_LISTING_BYTES);
        let bytes = tokio::time::timeout(ASKING_INTERVAL, bytes)
            .await
            .ok()?
            .ok()?;
        let listing: Self = decode(&bytes).ok()?;
        (PROTOCOL_VERSION..=NEWEST_VERSION)
            .contains(&listing.version)
            .then_some(OpenRoom {
                host: listing.host,
                rules: listing.rules,
                free_seats: listing.free_seats,
                invitation: Invitation::new(listing.code, peer, [address]),
            })
    }
}

/// Watches the local network for open rooms, on a thread of its own, until it is dropped. It
/// listens on no port of its own and uses a throwaway key.
#[derive(Debug)]
pub struct OpenRooms {
    rooms: Arc<Mutex<Vec<OpenRoom>>>,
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
        let rooms = Arc::<Mutex<Vec<OpenRoom>>>::default();
        let shared = Arc::clone(&rooms);
        let publish = move |found: Vec<OpenRoom>| {
            let mut rooms = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if *rooms != found {
                *rooms = found;
                drop(rooms);
                wake();
            }
        };
        if network != Network::Loopback {
            std::thread::spawn(move || {
                let watch = async {
                    tokio::select! {
                        ended = watch(publish) => ended,
                        _ = stopped => Ok(()),
                    }
                };
                if let Err(error) = sockets::runtime().and_then(|runtime| runtime.block_on(watch)) {
                    tracing::warn!(%error, "open rooms cannot be listed");
                }
            });
        }
        Self {
            rooms,
            _running: running,
        }
    }

    /// The rooms that are open now, in a steady order.
    pub fn list(&self) -> Vec<OpenRoom> {
        self.rooms
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

async fn watch(publish: impl Fn(Vec<OpenRoom>)) -> io::Result<()> {
    let keys = transport::keypair(&Identity::from_seed(crate::random::random()));
    let behaviour = Behaviour {
        limits: transport::limits(MAX_CONNECTIONS),
        mdns: sockets::mdns(&keys)?,
        streams: Streams::accepting(&[]),
    };
    let mut swarm = transport::swarm(sockets::direct(&keys)?, behaviour, &keys);
    let mut connections = HashMap::<PeerId, (ConnectionId, Multiaddr)>::new();
    let mut ignored = HashMap::<PeerId, Instant>::new();
    let mut rooms = BTreeMap::<PeerId, OpenRoom>::new();
    let mut answers = FuturesUnordered::new();
    let mut rounds = tokio::time::interval(ASKING_INTERVAL);
    rounds.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = rounds.tick() => {
                ignored.retain(|_, until| Instant::now() < *until);
                let neighbours = swarm.behaviour().mdns.discovered_nodes().copied();
                for peer in neighbours.filter(|peer| !ignored.contains_key(peer)).collect::<Vec<_>>() {
                    let dial = DialOpts::peer_id(peer).condition(PeerCondition::DisconnectedAndNotDialing);
                    // It is refused if there is a connection already.
                    let _ = swarm.dial(dial.build());
                }
                for (&peer, &(connection, _)) in &connections {
                    swarm.behaviour_mut().streams.open(peer, connection, Purpose::OpenRoom);
                }
            }
            Some((peer, room)) = answers.next() => {
                rooms.remove(&peer);
                if let Some(room) = room && connections.contains_key(&peer) {
                    rooms.insert(peer, room);
                }
            }
            event = swarm.select_next_some() => match event {
                SwarmEvent::Behaviour(BehaviourEvent::Mdns(mdns::Event::Discovered(found))) => {
                    ignored.retain(|peer, _| found.iter().all(|(new, _)| new != peer));
                    rounds.reset_after(Duration::from_millis(20));
                }
                SwarmEvent::ConnectionEstablished { peer_id, connection_id, endpoint, .. } => {
                    let address = address::bare(endpoint.get_remote_address().clone());
                    connections.insert(peer_id, (connection_id, address));
                    swarm.behaviour_mut().streams.open(peer_id, connection_id, Purpose::OpenRoom);
                }
                SwarmEvent::ConnectionClosed { peer_id, .. } => {
                    connections.remove(&peer_id);
                    rooms.remove(&peer_id);
                }
                SwarmEvent::OutgoingConnectionError { peer_id: Some(peer), .. } => {
                    ignored.insert(peer, Instant::now() + IGNORED_TIME);
                }
                SwarmEvent::Behaviour(BehaviourEvent::Streams(event)) => {
                    let peer = event.peer;
                    if let (Outcome::Opened(stream), Some((_, address))) = (event.outcome, connections.get(&peer)) {
                        let room = Listing::read(stream, peer, address.clone());
                        answers.push(async move { (peer, room.await) });
                    } else {
                        ignored.insert(peer, Instant::now() + IGNORED_TIME);
                        swarm.close_connection(event.connection);
                    }
                }
                _ => {}
            },
        }
        publish(rooms.values().cloned().collect());
    }
}
