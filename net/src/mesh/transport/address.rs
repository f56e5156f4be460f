//! What an address says about how a peer is reached.

use std::net::{IpAddr, Ipv4Addr};

use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId};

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

pub fn is_circuit(address: &Multiaddr) -> bool {
    address.iter().any(|part| part == Protocol::P2pCircuit)
}

pub fn is_tcp(address: &Multiaddr) -> bool {
    address.iter().any(|part| matches!(part, Protocol::Tcp(_)))
}

pub fn is_numeric(address: &Multiaddr) -> bool {
    matches!(
        address.iter().next(),
        Some(Protocol::Ip4(_) | Protocol::Ip6(_))
    )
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

/// The address without the name of the peer at its end.
pub fn bare(mut address: Multiaddr) -> Multiaddr {
    if let Some(Protocol::P2p(_)) = address.iter().last() {
        address.pop();
    }
    address
}

/// Orders addresses so that the first few serve as many guests as possible: one of each kind
/// (circuit, public, private), then a second of each, with loopback last.
pub fn best_first(addresses: impl IntoIterator<Item = Multiaddr>) -> Vec<Multiaddr> {
    let is_ip6 = |address: &Multiaddr| matches!(address.iter().next(), Some(Protocol::Ip6(_)));
    let kind = |address: &Multiaddr| (!is_circuit(address), scope(address), is_ip6(address));
    let mut sorted: Vec<_> = addresses.into_iter().map(bare).collect();
    sorted.retain(|address| scope(address).is_some());
    sorted.sort_by_cached_key(|address| (kind(address), is_tcp(address), address.clone()));
    sorted.dedup();
    let mut ranked = Vec::new();
    for same_kind in sorted.chunk_by(|one, next| kind(one) == kind(next)) {
        ranked.extend(same_kind.iter().cloned().enumerate());
    }
    ranked.sort_by_key(|(rank, address)| (scope(address) == Some(Scope::Loopback), *rank));
    ranked.into_iter().map(|(_, address)| address).collect()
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
    fn many_addresses_of_one_kind_do_not_crowd_out_the_others() {
        let circuit = format!("/ip4/203.0.113.1/tcp/1/{RELAY}/p2p-circuit");
        let mut addresses = vec!["/ip4/127.0.0.1/tcp/1".to_owned(), circuit.clone()];
        addresses.extend((1..9).map(|n| format!("/ip6/2001:db8::{n}/tcp/1")));
        addresses.push("/ip4/192.168.1.2/tcp/1".to_owned());
        let sorted = best_first(addresses.iter().map(|text| text.parse().unwrap()));
        let sorted: Vec<_> = sorted.iter().map(Multiaddr::to_string).collect();
        assert_eq!(
            sorted[..3],
            [&circuit, "/ip6/2001:db8::1/tcp/1", "/ip4/192.168.1.2/tcp/1"]
        );
        assert_eq!(sorted.last().unwrap(), "/ip4/127.0.0.1/tcp/1");
    }
}
