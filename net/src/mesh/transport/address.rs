//! What an address says about how a peer is reached.

use std::net::{IpAddr, Ipv4Addr};

use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId};

pub(crate) use cavalcade_protocol::{is_circuit, is_tcp};

/// From how far away an address can be used, widest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Global,
    Private,
    Loopback,
}

/// The scope of an address, or of its relay's. `None` if a desktop cannot dial it.
pub fn scope(address: &Multiaddr) -> Option<Scope> {
    use Protocol::{Dns, Dns4, Dns6, Dnsaddr, Ip4, Ip6, QuicV1, Tcp, Udp};
    let parts: Vec<_> = address.iter().collect();
    let (scope, rest) = match parts.as_slice() {
        [Dnsaddr(_), rest @ ..] => (Scope::Global, rest),
        [host, Tcp(_), rest @ ..] | [host, Udp(_), QuicV1, rest @ ..] => match *host {
            Ip4(ip) => (scope_of_ip(ip.into())?, rest),
            Ip6(ip) => (scope_of_ip(ip.into())?, rest),
            Dns(_) | Dns4(_) | Dns6(_) => (Scope::Global, rest),
            _ => return None,
        },
        _ => return None,
    };
    is_ending(rest).then_some(scope)
}

/// Whether these parts, which follow a transport, name no more than a relay and a peer.
pub fn is_ending(parts: &[Protocol]) -> bool {
    use Protocol::{P2p, P2pCircuit};
    matches!(
        parts,
        [] | [P2p(_)] | [P2p(_), P2pCircuit] | [P2p(_), P2pCircuit, P2p(_)]
    )
}

pub fn scope_of_ip(ip: IpAddr) -> Option<Scope> {
    // 100.64.0.0/10 is behind a carrier's NAT, as on a phone's hotspot.
    let is_carriers = |ip: Ipv4Addr| matches!(ip.octets(), [100, 64..128, ..]);
    match ip.to_canonical() {
        ip if ip.is_unspecified() || ip.is_multicast() => None,
        ip if ip.is_loopback() => Some(Scope::Loopback),
        IpAddr::V4(ip) if ip.is_broadcast() => None,
        IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() || is_carriers(ip) => {
            Some(Scope::Private)
        }
        // These need the name of an interface, which an address does not carry.
        IpAddr::V6(ip) if ip.is_unicast_link_local() => None,
        IpAddr::V6(ip) if ip.is_unique_local() => Some(Scope::Private),
        _ => Some(Scope::Global),
    }
}

pub fn is_numeric(address: &Multiaddr) -> bool {
    matches!(
        address.iter().next(),
        Some(Protocol::Ip4(_) | Protocol::Ip6(_))
    )
}

/// The IP at which an address is reached with no relay, if it names one.
pub fn own_ip(address: &Multiaddr) -> Option<IpAddr> {
    if is_circuit(address) {
        return None;
    }
    match address.iter().next()? {
        Protocol::Ip4(ip) => Some(ip.into()),
        Protocol::Ip6(ip) => Some(ip.into()),
        _ => None,
    }
}

/// Whether it stands for a WebRTC call, which has no address to dial.
pub fn is_call(address: &Multiaddr) -> bool {
    address.iter().next() == Some(Protocol::WebRTC)
}

/// Whether anyone on the internet could dial this address with no relay.
pub fn is_public(address: &Multiaddr) -> bool {
    scope(address) == Some(Scope::Global) && !is_circuit(address)
}

/// The first peer named: the relay of a circuit, or else the peer itself.
pub fn first_peer(address: &Multiaddr) -> Option<PeerId> {
    address.iter().find_map(|part| match part {
        Protocol::P2p(peer) => Some(peer),
        _ => None,
    })
}

/// The relay that an address leads through, if it does.
pub fn relay_of(address: &Multiaddr) -> Option<PeerId> {
    if is_circuit(address) {
        first_peer(address)
    } else {
        None
    }
}

/// The circuit through the relay at this address.
pub fn through(at: Multiaddr, relay: PeerId) -> Multiaddr {
    at.with(Protocol::P2p(relay)).with(Protocol::P2pCircuit)
}

/// The part of a circuit that says where its relay is.
pub fn of_relay(circuit: &Multiaddr) -> Multiaddr {
    let parts = circuit.iter();
    (parts.take_while(|part| !matches!(part, Protocol::P2p(_)))).collect()
}

/// The address without the name of the peer at its end.
pub fn bare(mut address: Multiaddr) -> Multiaddr {
    if let Some(Protocol::P2p(_)) = address.iter().last() {
        address.pop();
    }
    address
}

/// Orders addresses so that the first few serve as many guests as possible: one host of each kind
/// by QUIC and TCP, then a second of each. Those that no friend is likely to reach come last.
pub fn best_first(addresses: impl IntoIterator<Item = Multiaddr>) -> Vec<Multiaddr> {
    let mut sorted: Vec<_> = addresses.into_iter().map(bare).collect();
    sorted.retain(|address| scope(address).is_some());
    sorted.sort_by_cached_key(|it| (AddressKind::of(it), host(it), is_tcp(it), it.clone()));
    sorted.dedup();
    let mut ranked = Vec::new();
    for same_kind in sorted.chunk_by(|one, next| AddressKind::of(one) == AddressKind::of(next)) {
        let hosts = same_kind.chunk_by(|one, next| host(one) == host(next));
        ranked.extend(hosts.enumerate().map(|(turn, addresses)| {
            let turn = match AddressKind::of(&addresses[0]) {
                AddressKind::Bridge | AddressKind::Loopback => usize::MAX,
                AddressKind::CircuitV6 | AddressKind::PrivateV6 => turn + 1,
                _ => turn,
            };
            (turn, addresses)
        }));
    }
    ranked.sort_by_key(|&(turn, _)| turn);
    (ranked.into_iter().flat_map(|(_, same)| same).cloned()).collect()
}

/// From the kind that serves the most guests. Nearly all have IPv4.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum AddressKind {
    Circuit,
    Public,
    Private,
    PublicV6,
    CircuitV6,
    PrivateV6,
    Bridge,
    Loopback,
}

impl AddressKind {
    fn of(address: &Multiaddr) -> Self {
        match (scope(address), address.iter().next()) {
            (Some(Scope::Loopback), _) => Self::Loopback,
            (_, Some(Protocol::Ip6(_))) if is_circuit(address) => Self::CircuitV6,
            _ if is_circuit(address) => Self::Circuit,
            (Some(Scope::Private), Some(Protocol::Ip4(ip))) if is_bridge(ip) => Self::Bridge,
            (Some(Scope::Private), Some(Protocol::Ip4(_))) => Self::Private,
            (Some(Scope::Private), _) => Self::PrivateV6,
            (_, Some(Protocol::Ip6(_))) => Self::PublicV6,
            _ => Self::Public,
        }
    }
}

/// What the addresses of one machine on one network share, in the order in which to offer them.
fn host(address: &Multiaddr) -> impl Ord + use<> {
    let rank = match address.iter().next() {
        Some(Protocol::Ip4(ip)) => Some(local_rank(ip)),
        _ => None,
    };
    let name: Multiaddr = address.iter().take(1).collect();
    (first_peer(address), rank, name)
}

/// The bridges of containers and virtual machines make this machine number 1, which on a real
/// network is the router.
fn is_bridge(ip: Ipv4Addr) -> bool {
    ip.octets()[3] == 1
}

/// Puts first the private address that a friend in the same room is likeliest to share.
pub fn local_rank(ip: Ipv4Addr) -> impl Ord {
    let range = [192, 10, 172].iter().position(|&it| it == ip.octets()[0]);
    (ip.is_loopback(), is_bridge(ip), range.is_none(), range, ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELAY: &str = "p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";

    #[test]
    fn addresses_are_sorted_into_scopes() {
        let circuit = format!("/ip4/203.0.113.1/tcp/1/{RELAY}/p2p-circuit");
        for (address, expected) in [
            ("/ip4/127.0.0.1/tcp/1", Some(Scope::Loopback)),
            ("/ip6/::ffff:127.0.0.1/tcp/1", Some(Scope::Loopback)),
            ("/ip4/192.168.1.2/udp/1/quic-v1", Some(Scope::Private)),
            ("/ip4/100.64.0.1/tcp/1", Some(Scope::Private)),
            ("/ip6/fd00::1/tcp/1", Some(Scope::Private)),
            ("/ip6/2001:db8::1/udp/1/quic-v1", Some(Scope::Global)),
            ("/dns4/relay.example/tcp/1", Some(Scope::Global)),
            (&circuit, Some(Scope::Global)),
            (&format!("{circuit}/{RELAY}/p2p-circuit"), None),
            ("/ip4/0.0.0.0/tcp/1", None),
            ("/ip4/224.0.0.251/udp/1/quic-v1", None),
            ("/ip6/fe80::1/tcp/1", None),
            ("/ip4/203.0.113.1/tcp/1/ws", None),
            ("/ip4/203.0.113.1/udp/1", None),
            ("", None),
        ] {
            assert_eq!(scope(&address.parse().unwrap()), expected, "{address}");
        }
    }

    #[test]
    fn the_addresses_that_friends_can_use_come_first_by_both_transports() {
        let circuit = format!("/{RELAY}/p2p-circuit");
        let mut hosts = vec![
            ("ip4/203.0.113.1".to_owned(), &*circuit),
            ("ip4/192.168.1.23".to_owned(), ""),
            ("ip6/2001:db8::1".to_owned(), ""),
            ("ip4/10.8.0.2".to_owned(), ""),
            ("ip6/2001:db8::2".to_owned(), ""),
            ("ip6/2001:db8:1::1".to_owned(), &*circuit),
        ];
        hosts.extend((17..25).map(|n| (format!("ip4/172.{n}.0.1"), "")));
        hosts.push(("ip4/127.0.0.1".to_owned(), ""));
        let both = |(host, end): &(String, &str)| {
            ["udp/1/quic-v1", "tcp/1"].map(|port| format!("/{host}/{port}{end}").parse().unwrap())
        };
        let expected: Vec<Multiaddr> = hosts.iter().flat_map(both).collect();
        assert_eq!(best_first(expected.iter().rev().cloned()), expected);
    }
}
