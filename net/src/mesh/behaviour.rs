//! The libp2p protocols that a player speaks.

use std::io;

use libp2p::core::upgrade::Version;
use libp2p::identity::Keypair;
use libp2p::swarm::NetworkBehaviour;
use libp2p::swarm::behaviour::toggle::Toggle;
use libp2p::{PeerId, Swarm, connection_limits, identify, ping, relay};
use web_time::Instant;

use super::dht::dials::{DhtDials, NEAREST};
use super::dht::{self, Dht};
use super::platform::{ACCEPTED_STREAMS, Services};
use super::transport::gate::DialGate;
use super::transport::streams::Streams;
use super::transport::{self, BoxedTransport};

const MAX_CONNECTIONS: u32 = 192;

#[derive(NetworkBehaviour)]
pub struct Behaviour {
    limits: connection_limits::Behaviour,
    pub dht_dials: DialGate<DhtDials>,
    pub streams: Streams,
    pub identify: identify::Behaviour,
    pub ping: ping::Behaviour,
    pub circuits: relay::client::Behaviour,
    pub dht: Toggle<Dht>,
    pub services: Services,
}

pub fn swarm(
    keys: &Keypair,
    direct: BoxedTransport,
    services: Services,
    uses_dht: bool,
    page_server: Option<PeerId>,
) -> io::Result<Swarm<Behaviour>> {
    let (transport, circuits) = transport::with_circuits(direct, keys)?;
    let me = keys.public().to_peer_id();
    let behaviour = Behaviour {
        limits: transport::limits(MAX_CONNECTIONS),
        dht_dials: DialGate(DhtDials::new(NEAREST, Instant::now())),
        streams: Streams::accepting(ACCEPTED_STREAMS),
        identify: transport::identify(keys, page_server),
        ping: transport::ping(),
        circuits,
        dht: uses_dht.then(|| dht::client(me)).into(),
        services,
    };
    Ok(transport::swarm_with(
        transport,
        behaviour,
        keys,
        Version::V1Lazy,
    ))
}
