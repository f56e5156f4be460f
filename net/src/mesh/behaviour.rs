use std::io;

use libp2p::identity::Keypair;
use libp2p::kad::store::MemoryStore;
use libp2p::swarm::NetworkBehaviour;
use libp2p::swarm::behaviour::toggle::Toggle;
use libp2p::{Swarm, connection_limits, dcutr, identify, kad, mdns, ping, relay, upnp};

use super::relays::Guests;
use super::rendezvous;
use crate::mesh::Network;
use crate::mesh::transport;
use crate::mesh::transport::streams::{Purpose, Streams};

const MAX_CONNECTIONS: u32 = 192;

/// Everything that a player speaks. Whatever sends packets of its own accord is behind a toggle.
#[derive(NetworkBehaviour)]
pub struct Behaviour {
    limits: connection_limits::Behaviour,
    pub streams: Streams,
    pub identify: identify::Behaviour,
    pub ping: ping::Behaviour,
    pub circuits: relay::client::Behaviour,
    pub mdns: Toggle<mdns::tokio::Behaviour>,
    pub dht: Toggle<kad::Behaviour<MemoryStore>>,
    pub hole_punching: Toggle<dcutr::Behaviour>,
    pub port_mapping: Toggle<upnp::tokio::Behaviour>,
    /// A player who can be reached relays for the others at its table.
    pub relay: Toggle<relay::Behaviour>,
}

/// A swarm that listens as widely as `network` allows.
pub fn swarm(keys: &Keypair, network: Network, guests: &Guests) -> io::Result<Swarm<Behaviour>> {
    let me = keys.public().to_peer_id();
    let internet = network == Network::Internet;
    let direct = if internet {
        transport::direct_with_names(keys)?
    } else {
        transport::direct(keys)?
    };
    let (wires, circuits) = transport::with_circuits(direct, keys)?;
    // Links and the DHT still work without it.
    let mdns = (network != Network::Loopback)
        .then(|| transport::mdns(keys).inspect_err(|error| tracing::warn!(%error, "no mDNS")));
    let behaviour = Behaviour {
        limits: transport::limits(MAX_CONNECTIONS),
        streams: Streams::accepting(&[Purpose::Table, Purpose::Voice, Purpose::OpenRoom]),
        identify: transport::identify(keys),
        ping: transport::ping(),
        circuits,
        mdns: mdns.and_then(Result::ok).into(),
        dht: internet.then(|| rendezvous::client(me)).into(),
        hole_punching: internet.then(|| dcutr::Behaviour::new(me)).into(),
        port_mapping: internet.then(upnp::tokio::Behaviour::default).into(),
        relay: internet.then(|| guests.relay(me)).into(),
    };
    let mut swarm = transport::swarm(wires, behaviour, keys);

    // One listener is enough: a machine may lack IPv6.
    let attempts = network.listen_addresses().map(|each| swarm.listen_on(each));
    match attempts.reduce(Result::or) {
        Some(Err(libp2p::TransportError::Other(error))) => Err(error),
        _ => Ok(swarm),
    }
}
