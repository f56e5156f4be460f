//! Finds out whether another program in the room has our identity.
//!
//! libp2p hides such a program from us: mDNS and the DHT leave out whoever has the asker's key, and
//! nobody dials their own. So the search is made under another key.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use cavalcade_core::{Identity, PlayerKey};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use libp2p::kad::{self, GetProvidersOk, QueryResult};
use libp2p::swarm::behaviour::toggle::Toggle;
use libp2p::swarm::{NetworkBehaviour, SwarmEvent};
use libp2p::{Multiaddr, PeerId, Swarm, mdns, relay};
use tokio::task::JoinSet;

use super::sockets;
use crate::invite::{RoomKeys, peer_id};
use crate::mesh::address_filter::MAX_ADDRESSES;
use crate::mesh::admission::greeting::{Greeting, GreetingResult};
use crate::mesh::connections::dial_at;
use crate::mesh::dht::dials::DhtDials;
use crate::mesh::dht::{self, Dht};
use crate::mesh::transport::gate::DialGate;
use crate::mesh::transport::streams::{Purpose, StreamOutcome, Streams};
use crate::mesh::{AddressFilter, MeetingPoint, Network, internals, transport};

const SEARCH_INTERVAL: Duration = Duration::from_secs(4);
/// The mesh leaves its servers for this long, and comes back for as long.
const TURN: Duration = Duration::from_secs(5);
/// By then the servers have seen it go.
const LEAVING_TIME: Duration = Duration::from_millis(700);
/// Few, since the mesh has its own connections to the same servers.
const NEAREST_SERVERS: usize = 6;

pub struct CopyDetector {
    search: CopySearch,
    /// Holds the search while it runs.
    running: JoinSet<io::Result<()>>,
    /// What the search has come to, once it has ended.
    has_found: Option<bool>,
}

#[derive(Clone)]
struct CopySearch {
    throwaway: Identity,
    sought: PlayerKey,
    network: Network,
    meeting_points: Vec<MeetingPoint>,
    /// When the DHT first said that the key is, or was, in the room.
    heard_at: Arc<OnceLock<Instant>>,
}

#[derive(NetworkBehaviour)]
struct Behaviour {
    dht_dials: DialGate<DhtDials>,
    streams: Streams,
    circuits: relay::client::Behaviour,
    mdns: Toggle<mdns::tokio::Behaviour>,
    dht: Toggle<Dht>,
}

impl CopyDetector {
    pub fn new(me: PlayerKey, network: Network, meeting_points: Vec<MeetingPoint>) -> Self {
        let search = CopySearch {
            throwaway: Identity::from_seed(crate::random::random()),
            sought: me,
            network,
            meeting_points,
            heard_at: Arc::default(),
        };
        Self {
            search,
            running: JoinSet::new(),
            has_found: None,
        }
    }

    /// Whether this peer is the detector. Its own mesh must not answer it.
    pub fn is(&self, peer: PeerId) -> bool {
        peer == peer_id(self.search.throwaway.key())
    }

    pub fn has_found(&self) -> bool {
        self.has_found == Some(true)
    }

    /// Whether the mesh should stay off its servers for now. kubo would send the detector's circuit
    /// down the mesh's connection, which is the newer of the two with that key.
    pub fn needs_servers_to_itself(&self, now: Instant) -> bool {
        let since = (self.search.heard_at.get()).map(|&at| now.saturating_duration_since(at));
        since.is_some_and(|since| (since.as_secs() / TURN.as_secs()).is_multiple_of(2))
    }

    /// Starts searching this room, or goes on with it.
    pub fn watch(&mut self, room: &RoomKeys) {
        if let Some(ended) = self.running.try_join_next() {
            self.search.heard_at = Arc::default();
            self.has_found = Some(matches!(ended, Ok(Ok(()))));
        }
        let can_search = self.search.network != Network::Loopback;
        if can_search && self.running.is_empty() && self.has_found.is_none() {
            self.running.spawn(self.search.clone().run(room.clone()));
        }
    }

    pub fn stop(&mut self) {
        if !self.running.is_empty() {
            (self.running, self.search.heard_at) = Default::default();
        }
        self.has_found = None;
    }
}

impl CopySearch {
    fn swarm(&self) -> io::Result<Swarm<Behaviour>> {
        let keys = transport::keypair(&self.throwaway);
        let uses_internet = self.network == Network::Internet;
        let direct = match uses_internet {
            true => sockets::direct_with_names(&keys)?,
            false => sockets::direct(&keys)?,
        };
        let (both, circuits) = transport::with_circuits(direct, &keys)?;
        let dht = uses_internet.then(|| dht::client(peer_id(self.throwaway.key())));
        let behaviour = Behaviour {
            dht_dials: DialGate(DhtDials::new(NEAREST_SERVERS, Instant::now())),
            streams: Streams::accepting(&[]),
            circuits,
            mdns: sockets::mdns(&keys).ok().into(),
            dht: dht.into(),
        };
        Ok(transport::swarm(both, behaviour, &keys))
    }

    /// Ends once a program with the key that is sought has shown that it knows the room's code.
    async fn run(self, room: RoomKeys) -> io::Result<()> {
        let (mut swarm, sought) = (self.swarm()?, peer_id(self.sought));
        let filter = AddressFilter::for_desktop(self.network, &self.meeting_points);
        let mut dialled = HashMap::new();
        let mut greetings = FuturesUnordered::new();
        let mut searches = tokio::time::interval(SEARCH_INTERVAL);
        loop {
            keep_search_small(&mut swarm);
            let event = tokio::select! {
                event = swarm.select_next_some() => event,
                Some(result) = greetings.next() => match result {
                    GreetingResult::Admitted(_) | GreetingResult::OtherVersion(_) => return Ok(()),
                    GreetingResult::Stranger | GreetingResult::Silent => continue,
                },
                _ = searches.tick() => {
                    self.ask_dht(swarm.behaviour_mut(), &room);
                    continue;
                }
            };
            match event {
                SwarmEvent::Behaviour(BehaviourEvent::Streams(event)) => {
                    if let StreamOutcome::Opened(stream) = event.outcome {
                        greetings.push(self.greeting(&room).exchange(stream));
                    }
                }
                // One at a time, since some of them are our own mesh's.
                SwarmEvent::Behaviour(event) => {
                    let is_from_dht = matches!(event, BehaviourEvent::Dht(_));
                    let Some(mut found) = addresses_in(event, sought, swarm.behaviour_mut()) else {
                        continue;
                    };
                    if is_from_dht && self.heard_at.set(Instant::now()).is_ok() {
                        searches.reset_after(LEAVING_TIME);
                    }
                    if found.is_empty() {
                        found = filter.likeliest_circuits();
                    }
                    let known: HashSet<_> = dialled.values().cloned().collect();
                    let mut new = filter.dialable(&found);
                    new.retain(|address| !known.contains(address));
                    for address in new.into_iter().take(2 * MAX_ADDRESSES - dialled.len()) {
                        let dial = dial_at(sought, vec![address.clone()]);
                        let id = dial.connection_id();
                        dialled.extend(swarm.dial(dial).map(|()| (id, address)));
                    }
                }
                SwarmEvent::ConnectionEstablished { connection_id, .. }
                    if dialled.contains_key(&connection_id) =>
                {
                    (swarm.behaviour_mut().streams).open(sought, connection_id, Purpose::Table);
                }
                SwarmEvent::OutgoingConnectionError { connection_id, .. } => {
                    dialled.remove(&connection_id);
                }
                _ => {}
            }
        }
    }

    /// Asks who is in the room, in place of any question that is still open.
    fn ask_dht(&self, behaviour: &mut Behaviour, room: &RoomKeys) {
        if let Some(dht) = behaviour.dht.as_mut() {
            dht.iter_queries_mut().for_each(|mut query| query.finish());
            for point in &self.meeting_points {
                dht.add_address(&point.peer, point.address.clone());
            }
            let key = kad::RecordKey::from(room.lookup_key());
            behaviour.dht_dials.0.aim_at(std::slice::from_ref(&key));
            dht.get_providers(key);
        }
    }

    fn greeting(&self, room: &RoomKeys) -> Greeting {
        Greeting {
            room: room.clone(),
            me: self.throwaway.key(),
            them: self.sought,
            speaks_first: true,
        }
    }
}

fn keep_search_small(swarm: &mut Swarm<Behaviour>) {
    let behaviour = swarm.behaviour_mut();
    if let Some(dht) = behaviour.dht.as_mut() {
        dht::stop_bootstrapping(dht);
    }
    if let Some(surplus) = behaviour.dht_dials.0.take_surplus(|_| false) {
        swarm.close_connection(surplus);
    }
}

/// Where this event says that a peer is, if it names that peer.
fn addresses_in(
    event: BehaviourEvent,
    peer: PeerId,
    behaviour: &mut Behaviour,
) -> Option<Vec<Multiaddr>> {
    match event {
        BehaviourEvent::Mdns(mdns::Event::Discovered(found)) => {
            let its = found.into_iter().filter(|(each, _)| *each == peer);
            Some(Vec::from_iter(its.map(|(_, address)| address))).filter(|it| !it.is_empty())
        }
        BehaviourEvent::Dht(kad::Event::OutboundQueryProgressed {
            result: QueryResult::GetProviders(Ok(GetProvidersOk::FoundProviders { providers, .. })),
            ..
        }) if providers.contains(&peer) => {
            Some(internals::provider_addresses(behaviour.dht.as_mut()?, peer))
        }
        _ => None,
    }
}
