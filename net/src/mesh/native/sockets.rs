//! The transports that need the system's sockets.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;
use std::time::Duration;

use cavalcade_core::PlayerKey;
use libp2p::core::muxing::StreamMuxerBox;
use libp2p::identity::Keypair;
use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, Transport, dns, mdns, quic};

use super::any_port::AnyPort;
use super::quic_streams::QuicConnection;
use crate::mesh::Network;
use crate::mesh::transport::{BoxedTransport, MAX_STREAMS, either, secured};
use crate::random::random;

/// Below those that systems hand out by themselves.
const OWN_PORTS: Range<u16> = 29_000..32_000;

/// QUIC, and TCP with Noise and Yamux.
pub fn direct(keys: &Keypair) -> io::Result<BoxedTransport> {
    let mut config = quic::Config::new(keys);
    config.max_concurrent_stream_limit = MAX_STREAMS.into();
    config.max_stream_data = 256 * 1024;
    config.max_connection_data = 1024 * 1024;
    let quic = quic::tokio::Transport::new(config)
        .map(|(peer, connection), _| (peer, StreamMuxerBox::new(QuicConnection(connection))));
    let tcp = secured(AnyPort::default(), keys)?;
    Ok(either(quic.boxed(), tcp))
}

/// Adds host names. A machine with no resolver, as at an offline party, does without them.
pub fn direct_with_names(keys: &Keypair) -> io::Result<BoxedTransport> {
    match dns::tokio::Transport::system(direct(keys)?) {
        Ok(with_names) => Ok(with_names.boxed()),
        Err(error) => {
            tracing::info!(%error, "no resolver for host names");
            direct(keys)
        }
    }
}

/// Asks again within the time that joining may take, because Wi-Fi loses multicast packets. Not
/// sooner, since at a party the answers would be much of the traffic.
pub fn mdns(keys: &Keypair) -> io::Result<mdns::tokio::Behaviour> {
    // An answer restarts everybody's timer. With equal timers all would ask, and all answer each.
    let stagger = Duration::from_millis(4 * u64::from(u8::from_le_bytes(random())));
    mdns_asking_every(Duration::from_secs(5) + stagger, keys)
}

pub fn mdns_asking_every(
    query_interval: Duration,
    keys: &Keypair,
) -> io::Result<mdns::tokio::Behaviour> {
    let config = mdns::Config {
        ttl: Duration::from_secs(30),
        query_interval,
        enable_ipv6: false,
    };
    mdns::tokio::Behaviour::new(config, keys.public().to_peer_id())
}

/// libp2p shares TCP ports, so a second server would silently take half of the first one's peers.
pub fn check_port_is_free(address: &Multiaddr) -> io::Result<()> {
    let mut parts = address.iter();
    match (parts.next(), parts.next()) {
        (Some(Protocol::Ip4(ip)), Some(Protocol::Tcp(port))) => {
            TcpListener::bind((ip, port)).map(drop)
        }
        _ => Ok(()),
    }
}

/// The port that follows from a network key, unless it is taken. So a program that is started
/// again is where its links and the others' saved rooms say that it is.
pub fn own_port(key: PlayerKey, network: Network) -> Option<u16> {
    let [high, low, ..] = *key.as_bytes();
    let port = OWN_PORTS.start + u16::from_be_bytes([high, low]) % OWN_PORTS.len() as u16;
    let ip = match network {
        Network::Loopback => Ipv4Addr::LOCALHOST,
        Network::Lan | Network::Internet => Ipv4Addr::UNSPECIFIED,
    };
    TcpListener::bind((ip, port)).ok().map(|_| port)
}

/// One thread is enough for all the networking of a room.
pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
}
