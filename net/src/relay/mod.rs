//! A meeting point and relay. It holds lookup keys and addresses, and carries encrypted bytes.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroU32;
use std::pin::pin;
use std::time::{Duration, Instant};

use cavalcade_core::Identity;
use futures::StreamExt;
use libp2p::kad::store::{MemoryStore, MemoryStoreConfig, RecordStore};
use libp2p::kad::{InboundRequest, ProviderRecord, RecordKey};
use libp2p::swarm::{NetworkBehaviour, SwarmEvent};
use libp2p::{Multiaddr, Swarm, TransportError, connection_limits, identify, kad, ping, relay};

use crate::mesh::MeetingPoint;
use crate::mesh::transport;
use crate::mesh::transport::address::{self, Scope};

const MAX_CONNECTIONS: u32 = 512;
const MAX_ROOMS: usize = 4096;
const MAX_ANNOUNCERS_PER_ROOM: usize = 20;
const MAX_KEY_BYTES: usize = 80;
const MAX_ADDRESS_BYTES_PER_ANNOUNCEMENT: usize = 2048;
const ANNOUNCEMENT_LIFE: Duration = Duration::from_secs(3600);
/// Addresses appear in bursts, and are told together so that the best comes first.
const SETTLING_TIME: Duration = Duration::from_millis(100);

/// What a relay lets through one circuit before it cuts it. Players then open another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelayLimits {
    /// The circuit's life.
    pub circuit_seconds: NonZeroU32,
    /// The bytes in both directions together.
    pub circuit_bytes: u64,
}

impl Default for RelayLimits {
    /// Half an hour, and enough for voice.
    fn default() -> Self {
        Self {
            circuit_seconds: NonZeroU32::new(30 * 60).expect("half an hour is not zero"),
            circuit_bytes: 64 << 20,
        }
    }
}

impl RelayLimits {
    pub(super) fn config(self) -> relay::Config {
        let second = Duration::from_secs(1);
        // A whole club may sit behind one address.
        let burst = NonZeroU32::new(256).expect("256 is not zero");
        let config = relay::Config {
            max_reservations: 256,
            max_reservations_per_peer: 4,
            reservation_duration: Duration::from_secs(3600),
            reservation_rate_limiters: Vec::new(),
            max_circuits: 512,
            max_circuits_per_peer: 64,
            max_circuit_duration: second * self.circuit_seconds.get(),
            max_circuit_bytes: self.circuit_bytes,
            circuit_src_rate_limiters: Vec::new(),
        };
        (config.reservation_rate_per_ip(burst, second)).circuit_src_per_ip(burst, second / 4)
    }
}

/// Why a relay stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RelayError {
    /// An address is neither TCP nor QUIC, or an external one cannot be dialled.
    #[error("{0} is not an address such as /ip4/203.0.113.7/tcp/4001 or …/udp/4001/quic-v1")]
    Address(Multiaddr),
    /// The port is taken, or the address is not this machine's.
    #[error("cannot listen on {0}")]
    Listen(Multiaddr, #[source] io::Error),
    /// The system refused something else.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(NetworkBehaviour)]
struct Behaviour {
    limits: connection_limits::Behaviour,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
    dht: kad::Behaviour<MemoryStore>,
    relay: relay::Behaviour,
}

/// A meeting point and relay for players behind routers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Relay {
    /// Its key, which is part of its address.
    pub identity: Identity,
    /// Where it listens.
    pub listen: Vec<Multiaddr>,
    /// Where players reach it, if that is not where it listens.
    pub external: Vec<Multiaddr>,
    /// The limits of each circuit.
    pub limits: RelayLimits,
}

impl Relay {
    /// A relay with the default limits.
    pub fn new(identity: Identity, listen: Vec<Multiaddr>) -> Self {
        Self {
            identity,
            listen,
            external: Vec::new(),
            limits: RelayLimits::default(),
        }
    }

    /// Serves for ever, and calls `listening` with each address that players can be given.
    pub fn run(
        self,
        listening: impl FnMut(MeetingPoint) -> io::Result<()>,
    ) -> Result<std::convert::Infallible, RelayError> {
        transport::runtime()?.block_on(self.serve(listening))
    }

    async fn serve(
        self,
        mut listening: impl FnMut(MeetingPoint) -> io::Result<()>,
    ) -> Result<std::convert::Infallible, RelayError> {
        let mut swarm = self.swarm()?;
        let mut board = Noticeboard::default();
        let mut untold = Vec::new();
        let mut settled = pin!(tokio::time::sleep(SETTLING_TIME));
        let mut sweeps = tokio::time::interval(Duration::from_secs(60));
        loop {
            tokio::select! {
                event = swarm.select_next_some() => match event {
                    SwarmEvent::NewListenAddr { address, .. } => {
                        untold.push(address);
                        settled.set(tokio::time::sleep(SETTLING_TIME));
                    }
                    // A reservation would go on naming it.
                    SwarmEvent::ExpiredListenAddr { address, .. } if self.external.is_empty() => {
                        untold.retain(|each| *each != address);
                        swarm.remove_external_address(&address);
                    }
                    SwarmEvent::Behaviour(event) => board.handle(&mut swarm, event),
                    _ => {}
                },
                _ = sweeps.tick() => board.sweep(swarm.behaviour_mut().dht.store_mut(), Instant::now()),
                () = &mut settled, if !untold.is_empty() => {
                    for address in self.worth_telling(std::mem::take(&mut untold)) {
                        if !swarm.external_addresses().any(|told| *told == address) {
                            swarm.add_external_address(address.clone());
                            let peer = *swarm.local_peer_id();
                            listening(MeetingPoint { peer, address })?;
                        }
                    }
                }
            }
        }
    }

    fn worth_telling(&self, listening: Vec<Multiaddr>) -> Vec<Multiaddr> {
        if !self.external.is_empty() {
            return self.external.iter().cloned().map(address::bare).collect();
        }
        let mut addresses = address::best_first(listening);
        let is_loopback = |each: &Multiaddr| address::scope(each) == Some(Scope::Loopback);
        if !addresses.iter().all(is_loopback) && !self.listen.iter().any(is_loopback) {
            addresses.retain(|each| !is_loopback(each));
        }
        addresses
    }

    fn swarm(&self) -> Result<Swarm<Behaviour>, RelayError> {
        let is_wrong =
            |each: &&Multiaddr| address::scope(each).is_none() || address::is_circuit(each);
        if let Some(wrong) = self.external.iter().find(is_wrong) {
            return Err(RelayError::Address(wrong.clone()));
        }
        let keys = transport::keypair(&self.identity);
        let me = keys.public().to_peer_id();
        let behaviour = Behaviour {
            limits: transport::limits(MAX_CONNECTIONS),
            identify: transport::identify(&keys),
            ping: transport::ping(),
            dht: dht_server(me),
            relay: relay::Behaviour::new(me, self.limits.config()),
        };
        let mut swarm = transport::swarm(transport::direct(&keys)?, behaviour, &keys);
        for address in &self.listen {
            let refused = |error| RelayError::Listen(address.clone(), error);
            transport::check_port_is_free(address).map_err(refused)?;
            swarm
                .listen_on(address.clone())
                .map_err(|error| match error {
                    TransportError::MultiaddrNotSupported(address) => RelayError::Address(address),
                    TransportError::Other(error) => refused(error),
                })?;
        }
        Ok(swarm)
    }
}

fn dht_server(me: libp2p::PeerId) -> kad::Behaviour<MemoryStore> {
    let store = MemoryStoreConfig {
        max_providers_per_key: MAX_ANNOUNCERS_PER_ROOM,
        max_provided_keys: MAX_ROOMS,
        ..MemoryStoreConfig::default()
    };
    let mut config = kad::Config::new(kad::PROTOCOL_NAME);
    config.set_record_filtering(kad::StoreInserts::FilterBoth);
    config.set_provider_record_ttl(Some(ANNOUNCEMENT_LIFE));
    // It never looks for other servers, so a club's rooms stay with the club.
    config.set_kbucket_inserts(kad::BucketInserts::Manual);
    let mut dht = kad::Behaviour::with_config(me, MemoryStore::with_config(me, store), config);
    dht.set_mode(Some(kad::Mode::Server));
    dht
}

/// Makes old announcements give way to new ones. Kademlia's own store, once full, stays full.
#[derive(Default)]
struct Noticeboard {
    last_announced: HashMap<RecordKey, Instant>,
}

impl Noticeboard {
    fn handle(&mut self, swarm: &mut Swarm<Behaviour>, event: BehaviourEvent) {
        match event {
            BehaviourEvent::Dht(kad::Event::InboundRequest {
                request:
                    InboundRequest::AddProvider {
                        record: Some(record),
                    },
            }) => self.post(
                swarm.behaviour_mut().dht.store_mut(),
                record,
                Instant::now(),
            ),
            // Circuits would be sent down a dead connection for as long as it held a reservation.
            BehaviourEvent::Ping(ping::Event {
                connection,
                result: Err(ping::Failure::Timeout | ping::Failure::Other { .. }),
                ..
            }) => {
                swarm.close_connection(connection);
            }
            BehaviourEvent::Relay(event) => tracing::info!(?event),
            _ => {}
        }
    }

    fn post(&mut self, store: &mut MemoryStore, record: ProviderRecord, now: Instant) {
        let size: usize = record.addresses.iter().map(|each| 1 + each.len()).sum();
        if record.key.as_ref().len() > MAX_KEY_BYTES || size > MAX_ADDRESS_BYTES_PER_ANNOUNCEMENT {
            return;
        }
        let mut others = store.providers(&record.key);
        others.retain(|other| other.provider != record.provider);
        if others.len() == MAX_ANNOUNCERS_PER_ROOM
            && let Some(oldest) = others.iter().min_by_key(|other| other.expires)
        {
            store.remove_provider(&record.key, &oldest.provider);
        }
        self.last_announced.insert(record.key.clone(), now);
        if self.last_announced.len() > MAX_ROOMS
            && let Some((stalest, _)) = self.last_announced.iter().min_by_key(|&(_, at)| at)
        {
            let stalest = stalest.clone();
            self.last_announced.remove(&stalest);
            remove_room(store, &stalest);
        }
        if let Err(error) = store.add_provider(record) {
            tracing::warn!(%error, "an announcement was not stored");
        }
    }

    fn sweep(&mut self, store: &mut MemoryStore, now: Instant) {
        for (key, _) in (self.last_announced).extract_if(|_, at| now - *at > ANNOUNCEMENT_LIFE) {
            remove_room(store, &key);
        }
    }
}

fn remove_room(store: &mut MemoryStore, key: &RecordKey) {
    for record in store.providers(key) {
        store.remove_provider(key, &record.provider);
    }
}

#[cfg(test)]
mod tests {
    use libp2p::PeerId;

    use super::*;

    #[test]
    fn a_full_noticeboard_still_takes_new_rooms_and_new_players() {
        let mut dht = dht_server(PeerId::random());
        let (store, mut board) = (dht.store_mut(), Noticeboard::default());
        let start = Instant::now();
        let key = |room: usize| RecordKey::new(&room.to_be_bytes());
        let mut now = start;
        for room in (0..=MAX_ROOMS).chain([MAX_ROOMS; 2 * MAX_ANNOUNCERS_PER_ROOM]) {
            now += Duration::from_millis(1);
            let mut record = ProviderRecord::new(key(room), PeerId::random(), Vec::new());
            record.expires = Some(now + ANNOUNCEMENT_LIFE);
            board.post(store, record.clone(), now);
            assert!(store.providers(&key(room)).contains(&record));
        }
        assert!(store.providers(&key(0)).is_empty());
        assert_eq!(store.providers(&key(1)).len(), 1);
        board.sweep(store, now + 2 * ANNOUNCEMENT_LIFE);
        assert!(store.providers(&key(MAX_ROOMS)).is_empty());
    }
}
