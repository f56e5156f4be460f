//! The libp2p protocols that a player speaks.

use std::io;
use std::time::Duration;

use libp2p::core::upgrade::Version;
use libp2p::identity::Keypair;
use libp2p::swarm::NetworkBehaviour;
use libp2p::swarm::behaviour::toggle::Toggle;
use libp2p::{PeerId, Swarm, connection_limits, identify, ping, relay};
use web_time::Instant;

use super::address_filter::AddressFilter;
use super::dht::dials::DhtDials;
use super::dht::{self, Dht};
use super::platform::{ACCEPTED_STREAMS, Services};
use super::transport::gate::DialGate;
use super::transport::streams::Streams;
use super::transport::{self, BoxedTransport};

const MAX_CONNECTIONS: u32 = 192;
/// Servers may ping us. Our own pings would double the traffic between idle players, so relays are
/// probed instead.
const PING_INTERVAL: Duration = Duration::from_secs(24 * 3600);

#[derive(NetworkBehaviour)]
pub struct Behaviour {
    limits: connection_limits::Behaviour,
    pub streams: Streams,
    pub identify: identify::Behaviour,
    ping: ping::Behaviour,
    pub circuits: relay::client::Behaviour,
    pub dht: Toggle<DialGate<DhtDials, Dht>>,
    pub services: Services,
}

/// `dht_filter` says which of the DHT's servers may be dialled. With none, there is no DHT.
pub fn swarm(
    keys: &Keypair,
    direct: BoxedTransport,
    services: Services,
    dht_filter: Option<AddressFilter>,
    page_server: Option<PeerId>,
) -> io::Result<Swarm<Behaviour>> {
    let (transport, circuits) = transport::with_circuits(direct, keys)?;
    let me = keys.public().to_peer_id();
    let dht = dht_filter.map(|filter| DialGate {
        rule: DhtDials::new(filter, Instant::now()),
        behaviour: dht::client(me),
    });
    let behaviour = Behaviour {
        limits: transport::limits(MAX_CONNECTIONS),
        streams: Streams::accepting(ACCEPTED_STREAMS),
        identify: transport::identify(keys, page_server),
        ping: transport::ping(PING_INTERVAL),
        circuits,
        dht: dht.into(),
        services,
    };
    Ok(transport::swarm_with(
        transport,
        behaviour,
        keys,
        Version::V1Lazy,
    ))
}
