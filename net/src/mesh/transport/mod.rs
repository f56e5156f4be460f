//! The libp2p parts that a table, a relay and the list of open rooms have in common.

pub mod address;
mod any_port;
pub mod framing;
pub mod streams;

use std::io;
use std::num::NonZeroU8;
use std::time::Duration;

use cavalcade_core::{Identity, PlayerKey};
use libp2p::connection_limits::{self, ConnectionLimits};
use libp2p::core::muxing::StreamMuxerBox;
use libp2p::core::transport::Boxed;
use libp2p::core::transport::timeout::TransportTimeout;
use libp2p::core::upgrade::Version;
use libp2p::identity::{Keypair, PublicKey, ed25519};
use libp2p::multiaddr::Protocol;
use libp2p::swarm::NetworkBehaviour;
use libp2p::{
    Multiaddr, PeerId, Swarm, Transport, dns, identify, mdns, noise, ping, quic, relay, yamux,
};

/// The longest that one attempt to connect may take.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection with no stream and no relay reservation is closed after this long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_STREAMS: u16 = 64;
const MAX_CONNECTIONS_PER_PEER: u32 = 12;
const ADDRESSES_DIALLED_AT_ONCE: NonZeroU8 = NonZeroU8::new(16).expect("16 is not zero");

/// An authenticated, encrypted and multiplexed way to reach peers.
pub type Wires = Boxed<(PeerId, StreamMuxerBox)>;

/// A player's key is also its libp2p identity.
pub fn keypair(identity: &Identity) -> Keypair {
    Keypair::ed25519_from_bytes(identity.seed()).expect("any 32 bytes are an Ed25519 seed")
}

/// The peer with this key, if it is an Ed25519 key.
pub fn peer_id(key: PlayerKey) -> Option<PeerId> {
    let key = ed25519::PublicKey::try_from_bytes(key.as_bytes()).ok()?;
    Some(PublicKey::from(key).to_peer_id())
}

/// The key inside an Ed25519 peer id. Peers with other kinds of key cannot be players.
pub fn player_key(peer: PeerId) -> Option<PlayerKey> {
    let key = PublicKey::try_decode_protobuf(peer.as_ref().digest()).ok()?;
    let key = PlayerKey::from_bytes(key.try_into_ed25519().ok()?.to_bytes());
    (peer_id(key) == Some(peer)).then_some(key)
}

/// QUIC, and TCP with Noise and Yamux.
pub fn direct(keys: &Keypair) -> io::Result<Wires> {
    let mut config = quic::Config::new(keys);
    config.max_concurrent_stream_limit = MAX_STREAMS.into();
    config.max_stream_data = 256 * 1024;
    config.max_connection_data = 1024 * 1024;
    let quic = quic::tokio::Transport::new(config)
        .map(|(peer, connection), _| (peer, StreamMuxerBox::new(connection)));
    let tcp = secured(any_port::AnyPort::default(), keys)?;
    Ok(either(quic.boxed(), tcp))
}

/// Adds host names. A machine with no resolver, as at an offline party, does without them.
pub fn direct_with_names(keys: &Keypair) -> io::Result<Wires> {
    match dns::tokio::Transport::system(direct(keys)?) {
        Ok(with_names) => Ok(with_names.boxed()),
        Err(error) => {
            tracing::info!(%error, "no resolver for host names");
            direct(keys)
        }
    }
}

/// Adds circuits through relays, encrypted from end to end.
pub fn with_circuits(
    direct: Wires,
    keys: &Keypair,
) -> io::Result<(Wires, relay::client::Behaviour)> {
    let (circuits, client) = relay::client::new(keys.public().to_peer_id());
    Ok((either(secured(circuits, keys)?, direct), client))
}

fn either(first: Wires, second: Wires) -> Wires {
    let both = first.or_transport(second);
    both.map(|output, _| output.into_inner()).boxed()
}

fn secured<T>(transport: T, keys: &Keypair) -> io::Result<Wires>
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

/// A swarm on the current tokio runtime.
pub fn swarm<B: NetworkBehaviour>(wires: Wires, behaviour: B, keys: &Keypair) -> Swarm<B> {
    let config = libp2p::swarm::Config::with_tokio_executor()
        .with_idle_connection_timeout(IDLE_TIMEOUT)
        .with_dial_concurrency_factor(ADDRESSES_DIALLED_AT_ONCE);
    let wires = TransportTimeout::new(wires, CONNECT_TIMEOUT).boxed();
    Swarm::new(wires, behaviour, keys.public().to_peer_id(), config)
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
pub fn identify(keys: &Keypair) -> identify::Behaviour {
    let config = identify::Config::new("ipfs/0.1.0".to_owned(), keys.public())
        .with_agent_version(concat!("cavalcade/", env!("CARGO_PKG_VERSION")).to_owned())
        .with_hide_listen_addrs(true)
        .with_cache_size(0);
    identify::Behaviour::new(config)
}

/// Notices a dead TCP connection to a relay, and keeps a router's mapping for it open.
pub fn ping() -> ping::Behaviour {
    let config = ping::Config::new().with_interval(Duration::from_secs(10));
    ping::Behaviour::new(config.with_timeout(Duration::from_secs(10)))
}

/// Asks often, because Wi-Fi loses multicast packets and the default is every five minutes.
pub fn mdns(keys: &Keypair) -> io::Result<mdns::tokio::Behaviour> {
    let config = mdns::Config {
        ttl: Duration::from_secs(30),
        query_interval: Duration::from_secs(3),
        enable_ipv6: false,
    };
    mdns::tokio::Behaviour::new(config, keys.public().to_peer_id())
}

/// libp2p shares TCP ports, so a second server would silently take half of the first one's peers.
pub fn check_port_is_free(address: &Multiaddr) -> io::Result<()> {
    let mut parts = address.iter();
    match (parts.next(), parts.next()) {
        (Some(Protocol::Ip4(ip)), Some(Protocol::Tcp(port))) => {
            std::net::TcpListener::bind((ip, port)).map(drop)
        }
        _ => Ok(()),
    }
}

/// One thread is enough for all the networking of a table.
pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_key_and_a_peer_id_convert() {
        let identity = Identity::from_seed([7; 32]);
        let peer = keypair(&identity).public().to_peer_id();
        assert_eq!(peer_id(identity.key()), Some(peer));
        assert_eq!(player_key(peer), Some(identity.key()));
        let rsa = "QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ";
        assert_eq!(player_key(rsa.parse().unwrap()), None);
    }
}
