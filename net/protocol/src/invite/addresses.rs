//! The addresses in a link: which are worth its room, and how they are shortened.
//!
//! Each field is a multiaddress. Three forms of them cannot be dialled, and mean something else:
//!
//! | form | means |
//! | --- | --- |
//! | `/udp/4001/quic-v1` | the address before, by this transport |
//! | `/p2p-circuit` | the relay of the address before is also the meeting point |
//! | `/p2p/ID/ip4/203.0.113.7/tcp/4001` | a meeting point |

use multiaddr::{Multiaddr, Protocol};

/// A link with more is a damaged one.
pub const MAX_FIELDS: usize = 8;
/// With these and a player's key, a link has 261 characters.
const MAX_BYTES: usize = 106;

/// The fields for the most useful of these addresses, which are given best first.
pub fn write(addresses: &[Multiaddr], meeting_points: &[Multiaddr]) -> Vec<Multiaddr> {
    if meeting_points.is_empty() && fits(addresses) {
        return addresses.to_vec();
    }
    let (relays, mut hosts): (Vec<_>, Vec<_>) = HostAddresses::all_in(addresses)
        .into_iter()
        .partition(HostAddresses::is_relay);
    let points = HostAddresses::all_in(meeting_points);
    let is_point = |relay: &HostAddresses| points.iter().any(|point| point.peer() == relay.peer());
    let relay = (relays.iter()).min_by_key(|it| (it.is_ip6(), !it.has_tcp(), !is_point(it)));

    let mut wanted = Vec::from_iter(relay.map(HostAddresses::fields));
    match (relay, points.first()) {
        (Some(relay), _) if is_point(relay) => wanted[0].insert(1, Protocol::P2pCircuit.into()),
        // One transport leaves room for the relay.
        (_, Some(point)) => wanted.insert(0, vec![point.as_meeting_point()]),
        (_, None) => {}
    }
    if let Some(lan) = hosts.iter().position(HostAddresses::is_on_lan) {
        hosts[..=lan].rotate_right(1);
    }
    wanted.extend(hosts.iter().map(HostAddresses::fields));
    as_many_as_fit(wanted)
}

/// The first host is kept however long its name is.
fn as_many_as_fit(hosts: Vec<Vec<Multiaddr>>) -> Vec<Multiaddr> {
    let mut hosts = hosts.into_iter();
    let mut fields = hosts.next().unwrap_or_default();
    for host in hosts {
        for field in host {
            fields.push(field);
            if !fits(&fields) {
                fields.pop();
                break;
            }
        }
    }
    fields
}

fn fits(fields: &[Multiaddr]) -> bool {
    fields.len() <= MAX_FIELDS && fields.iter().map(|it| 1 + it.len()).sum::<usize>() <= MAX_BYTES
}

/// What the fields of a link say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Places {
    pub inviter: Vec<Multiaddr>,
    pub meeting_points: Vec<Multiaddr>,
}

pub fn read(fields: &[Multiaddr]) -> Places {
    let mut places = Places::default();
    for fields in by_host(fields) {
        let mut parts: Vec<_> = fields[0].iter().collect();
        let is_point = matches!(parts.first(), Some(Protocol::P2p(_)));
        parts.rotate_left(is_point.into());
        let first = Multiaddr::from_iter(parts);
        let (marks, transports): (Vec<_>, Vec<_>) =
            fields[1..].iter().partition(|it| is_circuit(it));
        let others = transports.into_iter().map(|it| by_transport(&first, it));
        let all: Vec<_> = std::iter::once(first.clone()).chain(others).collect();
        if is_point || !marks.is_empty() {
            places
                .meeting_points
                .extend(all.iter().map(without_circuit));
        }
        if !is_point {
            places.inviter.extend(all);
        }
    }
    places
}

/// Each whole address, with the shortened ones that follow it.
pub fn by_host(fields: &[Multiaddr]) -> impl Iterator<Item = &[Multiaddr]> {
    use Protocol::{P2pCircuit, Tcp, Udp};
    fields.chunk_by(|_, next| matches!(next.iter().next(), Some(Tcp(_) | Udp(_) | P2pCircuit)))
}

/// The addresses of one host, which differ only in their transport. TCP comes first, since it
/// passes more firewalls.
struct HostAddresses<'a>(Vec<&'a Multiaddr>);

impl<'a> HostAddresses<'a> {
    fn all_in(addresses: &'a [Multiaddr]) -> Vec<Self> {
        let place = |address| by_transport(address, &Multiaddr::empty());
        let mut hosts = Vec::<Self>::new();
        for address in addresses {
            match hosts.iter_mut().find(|it| place(it.0[0]) == place(address)) {
                Some(host) => host.0.push(address),
                None => hosts.push(Self(vec![address])),
            }
        }
        for Self(addresses) in &mut hosts {
            addresses.sort_by_key(|it| !is_tcp(it));
            addresses.dedup_by_key(|it| is_tcp(it));
        }
        hosts
    }

    fn fields(&self) -> Vec<Multiaddr> {
        let shortened = self.0[1..].iter().map(|it| transport(it));
        std::iter::once(self.0[0].clone())
            .chain(shortened)
            .collect()
    }

    fn as_meeting_point(&self) -> Multiaddr {
        let mut parts: Vec<_> = self.0[0].iter().collect();
        parts.rotate_right(1);
        Multiaddr::from_iter(parts)
    }

    fn peer(&self) -> Option<Protocol<'a>> {
        self.0[0].iter().find(is_peer)
    }

    fn is_relay(&self) -> bool {
        is_circuit(self.0[0])
    }

    fn has_tcp(&self) -> bool {
        is_tcp(self.0[0])
    }

    fn is_ip6(&self) -> bool {
        let host = self.0[0].iter().next();
        matches!(host, Some(Protocol::Ip6(_) | Protocol::Dns6(_)))
    }

    fn is_on_lan(&self) -> bool {
        matches!(self.0[0].iter().next(), Some(Protocol::Ip4(ip)) if ip.is_private())
    }
}

fn is_peer(part: &Protocol) -> bool {
    matches!(part, Protocol::P2p(_))
}

/// Whether any part of it is TCP.
pub fn is_tcp(address: &Multiaddr) -> bool {
    address.iter().any(|part| matches!(part, Protocol::Tcp(_)))
}

/// Whether it leads through a relay.
pub fn is_circuit(address: &Multiaddr) -> bool {
    address.iter().any(|part| part == Protocol::P2pCircuit)
}

fn without_circuit(address: &Multiaddr) -> Multiaddr {
    (address.iter().take_while(|it| *it != Protocol::P2pCircuit)).collect()
}

/// What stands between the host and the peer.
fn transport(address: &Multiaddr) -> Multiaddr {
    (address.iter().skip(1).take_while(|it| !is_peer(it))).collect()
}

fn by_transport(address: &Multiaddr, transport: &Multiaddr) -> Multiaddr {
    let from_peer = address.iter().skip_while(|it| !is_peer(it));
    (address.iter().take(1).chain(transport).chain(from_peer)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Invitation;

    const HOST: &str = "12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
    const RELAY: &str = "/p2p/12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8";
    const OTHER: &str = "/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ";

    /// A host by TCP, then by QUIC.
    fn at(host: &str, ending: &str) -> Vec<Multiaddr> {
        let address = |port| format!("{host}/{port}{ending}").parse().unwrap();
        ["tcp/4001", "udp/4002/quic-v1"].map(address).into()
    }

    fn through(host: &str, relay: &str) -> Vec<Multiaddr> {
        at(host, &format!("{relay}/p2p-circuit"))
    }

    /// Two relays, IPv6, a LAN and eight bridges, with QUIC first.
    fn desktop() -> Vec<Multiaddr> {
        let mut hosts = vec![
            through("/ip6/2001:db8::7", RELAY),
            through("/ip4/203.0.113.7", RELAY),
            at("/ip6/2001:db8:1::2", ""),
            at("/ip4/192.168.1.2", ""),
            through("/ip4/203.0.113.8", OTHER),
        ];
        hosts.extend((17..25).map(|n| at(&format!("/ip4/172.{n}.0.1"), "")));
        (hosts.into_iter().flat_map(|it| it.into_iter().rev())).collect()
    }

    fn link(addresses: &[Multiaddr], meeting_points: &[Multiaddr]) -> String {
        let code = "7KQ2M-X9D4T".parse().unwrap();
        let host = HOST.parse().unwrap();
        Invitation::short(code, host, addresses, meeting_points).link()
    }

    #[track_caller]
    fn assert_leads_to(link: &str, hosts: &[Vec<Multiaddr>], meeting_points: &[Multiaddr]) {
        let read: Invitation = link.parse().unwrap();
        assert!(link.len() <= 525 / 2 && !read.is_damaged(), "{link}");
        assert_eq!(read.inviter().unwrap().1, hosts.concat());
        assert!(read.meeting_points().eq(meeting_points));
    }

    #[test]
    fn a_link_holds_one_relay_on_ipv4_then_the_lan_then_what_else_fits() {
        let kept = [
            through("/ip4/203.0.113.7", RELAY),
            at("/ip4/192.168.1.2", ""),
            at("/ip6/2001:db8:1::2", ""),
        ];
        assert_leads_to(&link(&desktop(), &[]), &kept, &[]);
    }

    #[test]
    fn a_meeting_point_that_relays_is_the_relay_of_the_link() {
        let point = at("/ip4/203.0.113.8", OTHER);
        let kept = [
            through("/ip4/203.0.113.8", OTHER),
            at("/ip4/192.168.1.2", ""),
            at("/ip6/2001:db8:1::2", ""),
        ];
        assert_leads_to(&link(&desktop(), &point), &kept, &point);
    }

    #[test]
    fn a_meeting_point_that_relays_nothing_comes_before_the_relay() {
        let point = at("/ip4/203.0.113.9", &format!("/p2p/{HOST}"));
        let by_tcp = through("/ip4/203.0.113.7", RELAY)[..1].to_vec();
        assert_leads_to(&link(&desktop(), &point), &[by_tcp], &point[..1]);
        let named = [format!("/dnsaddr/club.example{OTHER}").parse().unwrap()];
        let lan = [at("/ip4/192.168.1.2", "")];
        assert_leads_to(&link(&lan[0], &named), &lan, &named);
    }

    #[test]
    fn addresses_that_fit_are_written_in_full() {
        let addresses = [at("/ip4/192.168.1.2", ""), at("/ip6/::1", "")].concat();
        assert_eq!(write(&addresses, &[]), addresses);
    }

    /// Both samples were made from [`desktop`], the second with a meeting point.
    #[test]
    fn long_links_and_short_ones_keep_their_meaning() {
        let mut samples = include_str!("links.txt").lines();
        let long = samples.next().unwrap();
        let short = samples.next().unwrap();
        let read: Invitation = long.parse().unwrap();
        assert_eq!(read.inviter().unwrap().1, &desktop()[..MAX_FIELDS]);
        assert!(!read.is_damaged() && read.link() == long);
        assert_eq!(link(&desktop(), &at("/ip4/203.0.113.7", RELAY)), short);
    }
}
