//! The libp2p parts that the mesh, a relay and the list of open rooms have in common.

pub mod address;
pub mod browser_address;
pub mod framing;
pub mod gate;
pub mod handover;
pub mod streams;

use std::io;
use std::num::NonZeroU8;
use std::time::Duration;

use cavalcade_core::Identity;
use libp2p::connection_limits::{self, ConnectionLimits};
use libp2p::core::muxing::StreamMuxerBox;
use libp2p::core::transport::Boxed;
use libp2p::core::transport::timeout::TransportTimeout;
use libp2p::core::upgrade::Version;
use libp2p::identity::Keypair;
use libp2p::swarm::NetworkBehaviour;
use libp2p::{Multiaddr, PeerId, Swarm, Transport, identify, noise, ping, relay, yamux};

use super::tasks;

/// The longest that one attempt to connect may take.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection with no stream and no relay reservation is closed after this long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(15);
pub const MAX_STREAMS: u16 = 64;
const MAX_CONNECTIONS_PER_PEER: u32 = 12;
const ADDRESSES_DIALLED_AT_ONCE: NonZeroU8 = NonZeroU8::new(16).expect("16 is not zero");
const SERVED_BY: &str = " served-by/";

/// An authenticated, encrypted and multiplexed way to reach peers.
pub type BoxedTransport = Boxed<(PeerId, StreamMuxerBox)>;

/// Whether a desktop or a page could dial this address, from somewhere.
pub fn can_be_dialled(address: &Multiaddr) -> bool {
    address::scope(address).is_some() || browser_address::scope(address).is_some()
}

pub fn keypair(identity: &Identity) -> Keypair {
    Keypair::ed25519_from_bytes(identity.seed()).expect("any 32 bytes are an Ed25519 seed")
}

/// Adds circuits through relays, encrypted from end to end.
pub fn with_circuits(
    direct: BoxedTransport,
    keys: &Keypair,
) -> io::Result<(BoxedTransport, relay::client::Behaviour)> {
    let (circuits, client) = relay::client::new(keys.public().to_peer_id());
    Ok((either(secured(circuits, keys)?, direct), client))
}

pub fn either(first: BoxedTransport, second: BoxedTransport) -> BoxedTransport {
    let both = first.or_transport(second);
    both.map(|output, _| output.into_inner()).boxed()
}

/// Adds Noise and Yamux.
pub fn secured<T>(transport: T, keys: &Keypair) -> io::Result<BoxedTransport>
where
    T: Transport<Dial: Send, ListenerUpgrade: Send, Error: Send + Sync> + Send + Unpin + 'static,
    T::Output: futures::AsyncRead + futures::AsyncWrite + Send + Unpin,
{
    let mut streams = yamux::Config::default();
    streams.set_max_num_streams(MAX_STREAMS.into());
    Ok(transport
        .upgrade(Version::V1Lazy)
        .authenticate(noise::Config::new(keys).map_err(io::Error::other)?)
        .multiplex(streams)
        .boxed())
}

pub fn swarm<B: NetworkBehaviour>(
    transport: BoxedTransport,
    behaviour: B,
    keys: &Keypair,
) -> Swarm<B> {
    swarm_with(transport, behaviour, keys, Version::V1)
}

/// With [`Version::V1Lazy`], a stream's first message goes with the name of its protocol, which
/// saves a round trip. A refusal then shows only when the stream is read.
pub fn swarm_with<B: NetworkBehaviour>(
    transport: BoxedTransport,
    behaviour: B,
    keys: &Keypair,
    negotiation: Version,
) -> Swarm<B> {
    let config = libp2p::swarm::Config::with_executor(tasks::spawn)
        .with_substream_upgrade_protocol_override(negotiation)
        .with_idle_connection_timeout(IDLE_TIMEOUT)
        .with_dial_concurrency_factor(ADDRESSES_DIALLED_AT_ONCE);
    let transport = TransportTimeout::new(transport, CONNECT_TIMEOUT).boxed();
    Swarm::new(transport, behaviour, keys.public().to_peer_id(), config)
}

/// Allows this many incoming connections, and as many being set up in each direction. Those that
/// we made are not counted, or a busy DHT lookup could keep us from dialling a player.
pub fn limits(connections: u32) -> connection_limits::Behaviour {
    let limits = ConnectionLimits::default()
        .with_max_pending_incoming(Some(connections))
        .with_max_pending_outgoing(Some(connections))
        .with_max_established_incoming(Some(connections))
        .with_max_established_per_peer(Some(MAX_CONNECTIONS_PER_PEER));
    connection_limits::Behaviour::new(limits)
}

/// Tells peers what this program speaks and where they see it from, but no private address.
/// `page_server` is the player who served this page.
pub fn identify(keys: &Keypair, page_server: Option<PeerId>) -> identify::Behaviour {
    let served = page_server.map(|peer| format!("{SERVED_BY}{peer}"));
    let agent = concat!("cavalcade/", env!("CARGO_PKG_VERSION")).to_owned();
    let config = identify::Config::new("ipfs/0.1.0".to_owned(), keys.public())
        .with_agent_version(agent + &served.unwrap_or_default())
        .with_hide_listen_addrs(true)
        .with_cache_size(0);
    identify::Behaviour::new(config)
}

/// The player who served this peer's page, by the peer's own word.
pub fn page_server(info: &identify::Info) -> Option<PeerId> {
    info.agent_version.split_once(SERVED_BY)?.1.parse().ok()
}

/// Answers pings, and sends its own this often.
pub fn ping(interval: Duration) -> ping::Behaviour {
    let config = ping::Config::new().with_interval(interval);
    ping::Behaviour::new(config.with_timeout(Duration::from_secs(10)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use cavalcade_protocol::{peer_id, player_key};

    #[test]
    fn a_player_key_and_a_peer_id_convert() {
        let identity = Identity::from_seed([7; 32]);
        let peer = keypair(&identity).public().to_peer_id();
        assert_eq!(peer_id(identity.key()), peer);
        assert_eq!(player_key(peer), Some(identity.key()));
        let rsa = "QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ";
        assert_eq!(player_key(rsa.parse().unwrap()), None);
    }
}
