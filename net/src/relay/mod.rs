//! A meeting point and relay. It holds lookup keys and addresses, and carries encrypted bytes.

mod announcements;
mod callers;
mod dead_connections;

use std::io;
use std::pin::pin;
use std::time::{Duration, Instant};

use cavalcade_core::Identity;
use futures::StreamExt;
use libp2p::kad::store::MemoryStore;
use libp2p::swarm::{NetworkBehaviour, SwarmEvent};
use libp2p::{Multiaddr, Swarm, TransportError, connection_limits, identify, kad, ping, relay};

use announcements::{Announcements, dht_server};
use callers::Callers;
use dead_connections::DeadConnections;

use crate::mesh::native::sockets;
use crate::mesh::transport::address::{self, Scope};
use crate::mesh::transport::gate::DialGate;
use crate::mesh::transport::streams::{Purpose, StreamOutcome, Streams};
use crate::mesh::transport::{self, browser_address};
use crate::mesh::{MeetingPoint, PageServer, RelayLimits};

/// Notices a dead TCP connection, whose reservation another player could use.
const PING_INTERVAL: Duration = Duration::from_secs(8);
const MAX_CONNECTIONS: u32 = 512;
/// Addresses appear in bursts, and are told together so that the best comes first.
const SETTLING_TIME: Duration = Duration::from_millis(100);

/// Why a relay stopped.
#[derive(Debug, thiserror::Error)]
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
    callers: DialGate<Callers, libp2p::swarm::dummy::Behaviour>,
    dial_back: libp2p_autonat::v2::server::Behaviour,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
    probes: Streams,
    dht: kad::Behaviour<MemoryStore>,
    relay: relay::Behaviour,
}

/// A meeting point and relay for players behind routers.
#[derive(Clone, Debug)]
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
    /// With a `page`, it also serves that and takes its connections.
    pub fn run(
        self,
        page: Option<PageServer>,
        listening: impl FnMut(MeetingPoint) -> io::Result<()>,
    ) -> Result<std::convert::Infallible, RelayError> {
        sockets::runtime()?.block_on(self.serve(page, listening))
    }

    async fn serve(
        self,
        page: Option<PageServer>,
        mut listening: impl FnMut(MeetingPoint) -> io::Result<()>,
    ) -> Result<std::convert::Infallible, RelayError> {
        let mut swarm = self.swarm(page)?;
        let mut announcements = Announcements::default();
        let mut dead = DeadConnections::default();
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
                    SwarmEvent::ExpiredListenAddr { address, .. } if !self.external.contains(&address) => {
                        untold.retain(|each| *each != address);
                        swarm.remove_external_address(&address);
                    }
                    event => handle(&mut swarm, &mut announcements, &mut dead, event),
                },
                () = sleep_until(dead.next_deadline()) => {
                    for connection in dead.take_overdue(Instant::now()) {
                        swarm.close_connection(connection);
                    }
                }
                _ = sweeps.tick() => {
                    announcements.sweep(swarm.behaviour_mut().dht.store_mut(), Instant::now());
                }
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

    /// An external address for browsers adds to the others, since no desktop can dial it.
    fn worth_telling(&self, listening: Vec<Multiaddr>) -> Vec<Multiaddr> {
        let external = self.external.iter().cloned().map(address::bare);
        let (for_browsers, mut addresses): (Vec<_>, Vec<_>) = external.partition(is_for_browsers);
        if addresses.is_empty() {
            addresses = self.best_of(listening);
        }
        [addresses, for_browsers].concat()
    }

    fn best_of(&self, listening: Vec<Multiaddr>) -> Vec<Multiaddr> {
        let mut addresses = address::best_first(listening);
        let is_loopback = |each: &Multiaddr| address::scope(each) == Some(Scope::Loopback);
        if !addresses.iter().all(is_loopback) && !self.listen.iter().any(is_loopback) {
            addresses.retain(|each| !is_loopback(each));
        }
        addresses
    }

    fn swarm(&self, page: Option<PageServer>) -> Result<Swarm<Behaviour>, RelayError> {
        let is_wrong =
            |each: &&Multiaddr| !transport::can_be_dialled(each) || address::is_circuit(each);
        if let Some(wrong) = self.external.iter().find(is_wrong) {
            return Err(RelayError::Address(wrong.clone()));
        }
        let keys = transport::keypair(&self.identity);
        let me = keys.public().to_peer_id();
        let behaviour = Behaviour {
            limits: transport::limits(MAX_CONNECTIONS),
            callers: DialGate {
                rule: Callers::default(),
                behaviour: libp2p::swarm::dummy::Behaviour,
            },
            dial_back: libp2p_autonat::v2::server::Behaviour::default(),
            identify: transport::identify(&keys, None),
            ping: transport::ping(PING_INTERVAL),
            probes: Streams::accepting(&[]),
            dht: dht_server(me),
            relay: relay::Behaviour::new(me, self.limits.config()),
        };
        let mut direct = sockets::direct(&keys)?;
        if let Some(page) = page {
            direct = transport::either(direct, page.start(&keys, Default::default())?);
        }
        let mut swarm = transport::swarm(direct, behaviour, &keys);
        for address in &self.listen {
            let refused = |error| RelayError::Listen(address.clone(), error);
            sockets::check_port_is_free(address).map_err(refused)?;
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

fn is_for_browsers(address: &Multiaddr) -> bool {
    browser_address::scope(address).is_some()
}

/// With no time, it never ends.
async fn sleep_until(time: Option<Instant>) {
    match time {
        Some(time) => tokio::time::sleep_until(time.into()).await,
        None => std::future::pending().await,
    }
}

fn handle(
    swarm: &mut Swarm<Behaviour>,
    announcements: &mut Announcements,
    dead: &mut DeadConnections,
    event: SwarmEvent<BehaviourEvent>,
) {
    match event {
        SwarmEvent::ConnectionEstablished {
            peer_id,
            connection_id,
            endpoint,
            ..
        } if endpoint.is_listener() => {
            for older in dead.connected(peer_id, connection_id, Instant::now()) {
                swarm
                    .behaviour_mut()
                    .probes
                    .open(peer_id, older, Purpose::Probe);
            }
        }
        SwarmEvent::ConnectionClosed { connection_id, .. } => dead.closed(connection_id),
        SwarmEvent::Behaviour(BehaviourEvent::Probes(probe))
            if !matches!(probe.outcome, StreamOutcome::Failed) =>
        {
            dead.answered(probe.connection);
        }
        SwarmEvent::Behaviour(BehaviourEvent::Dht(kad::Event::InboundRequest {
            request:
                kad::InboundRequest::AddProvider {
                    record: Some(record),
                },
        })) => {
            let store = swarm.behaviour_mut().dht.store_mut();
            announcements.post(store, record, Instant::now());
        }
        // Circuits would be sent down a dead connection for as long as it held a reservation.
        SwarmEvent::Behaviour(BehaviourEvent::Ping(ping::Event {
            connection,
            result: Err(ping::Failure::Timeout | ping::Failure::Other { .. }),
            ..
        })) => {
            swarm.close_connection(connection);
        }
        SwarmEvent::Behaviour(BehaviourEvent::Relay(event)) => tracing::info!(?event),
        _ => {}
    }
}
