//! How far a session may reach, and through whom.

use std::fmt;
use std::str::FromStr;

use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId};
use serde::{Deserialize, Serialize};

use super::transport::address::{self, Scope};
use super::transport::can_be_dialled;

/// The bootstrap peers of the public libp2p DHT. Four have changed hands, and are here under both
/// operators' names. A page cannot look up `dnsaddr`, so their WebSockets are written out.
const BUILT_IN: [&str; 15] = [
    "/dnsaddr/bootstrap.ipni.io/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dnsaddr/bootstrap.ipni.io/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dnsaddr/bootstrap.ipni.io/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dnsaddr/bootstrap.ipni.io/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
    "/dnsaddr/va1.bootstrap.libp2p.io/p2p/12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8",
    "/ip4/104.131.131.82/tcp/4001/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
    "/ip4/104.131.131.82/udp/4001/quic-v1/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
    "/dns4/chic-1-b.bootstrap.ipni.io/tcp/4453/wss/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dns4/chic-1.bootstrap.ipni.io/tcp/4443/wss/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dns4/lith-1.bootstrap.ipni.io/tcp/4443/wss/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dns4/sing-1.bootstrap.ipni.io/tcp/4443/wss/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
];

/// How far a session may reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Network {
    /// 127.0.0.1 only, with no discovery.
    Loopback,
    /// Adds mDNS and the local addresses.
    Lan,
    /// Adds the DHT, relays, hole punching and port mapping.
    #[default]
    Internet,
}

impl Network {
    /// Every value, from the narrowest.
    pub const ALL: [Self; 3] = [Self::Loopback, Self::Lan, Self::Internet];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loopback => "loopback",
            Self::Lan => "lan",
            Self::Internet => "internet",
        }
    }

    /// Whether an address from a link, a peer or a file may be dialled.
    pub(crate) fn allows(self, address: &Multiaddr) -> bool {
        let Some(scope) = address::scope(address) else {
            return false;
        };
        let is_plain = address::is_numeric(address) && !address::is_circuit(address);
        match self {
            Self::Loopback => is_plain && scope == Scope::Loopback,
            Self::Lan => is_plain,
            Self::Internet => true,
        }
    }

    pub(crate) fn uses(self, point: &MeetingPoint) -> bool {
        self == Self::Internet && self.allows(&point.address)
    }

    pub(crate) fn listen_addresses(self, port: u16) -> impl Iterator<Item = Multiaddr> {
        let hosts: &[&str] = match self {
            Self::Loopback => &["/ip4/127.0.0.1"],
            Self::Lan | Self::Internet => &["/ip4/0.0.0.0", "/ip6/::"],
        };
        let both = move |host| {
            [
                format!("{host}/udp/{port}/quic-v1"),
                format!("{host}/tcp/{port}"),
            ]
        };
        let addresses = hosts.iter().flat_map(both);
        addresses.map(|address| address.parse().expect("these addresses are well formed"))
    }
}

/// A DHT server through which rooms are found: an address that ends in `/p2p/` and a peer id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MeetingPoint {
    pub(crate) peer: PeerId,
    pub(crate) address: Multiaddr,
}

/// A text that is not the address of a meeting point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a meeting point's address is the one that `cavalcade relay` prints, \
     such as /ip4/203.0.113.7/udp/4001/quic-v1/p2p/12D3KooW…: {0}"
)]
pub struct MeetingPointError(String);

impl MeetingPoint {
    pub(crate) fn built_in() -> Vec<Self> {
        let parse = |text: &str| text.parse().expect("these addresses are well formed");
        BUILT_IN.map(parse).into()
    }

    pub(crate) fn or_built_in(chosen: &[Self]) -> Vec<Self> {
        match chosen {
            [] => Self::built_in(),
            _ => chosen.to_vec(),
        }
    }

    /// The server that an address names, or that a circuit goes through.
    pub(crate) fn at_start_of(at: &Multiaddr) -> Option<Self> {
        let point = Self {
            peer: address::first_peer(at)?,
            address: address::of_relay(at),
        };
        can_be_dialled(&point.address).then_some(point)
    }

    pub(super) fn circuit(&self) -> Multiaddr {
        address::through(self.address.clone(), self.peer)
    }

    pub(crate) fn full_address(&self) -> Multiaddr {
        self.address.clone().with(Protocol::P2p(self.peer))
    }
}

impl FromStr for MeetingPoint {
    type Err = MeetingPointError;

    fn from_str(text: &str) -> Result<Self, MeetingPointError> {
        let wrong = |reason: &str| MeetingPointError(reason.to_owned());
        let full: Multiaddr = (text.trim().parse()).map_err(|_| wrong("this is no address"))?;
        if !can_be_dialled(&full) || address::is_circuit(&full) {
            return Err(wrong("this is no host with a TCP or QUIC port"));
        }
        Ok(Self {
            peer: address::first_peer(&full).ok_or_else(|| wrong("this lacks the /p2p/ part"))?,
            address: address::bare(full),
        })
    }
}

impl fmt::Display for MeetingPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.full_address().fmt(f)
    }
}

impl TryFrom<String> for MeetingPoint {
    type Error = MeetingPointError;

    fn try_from(text: String) -> Result<Self, MeetingPointError> {
        text.parse()
    }
}

impl From<MeetingPoint> for String {
    fn from(point: MeetingPoint) -> Self {
        point.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_meeting_points_are_well_formed() {
        let written = MeetingPoint::built_in().into_iter().map(String::from);
        assert_eq!(written.collect::<Vec<_>>(), BUILT_IN);
    }

    #[test]
    fn a_link_cannot_lead_further_than_the_network_allows() {
        let relay = "p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
        let circuit = format!("/ip4/127.0.0.1/tcp/1/{relay}/p2p-circuit");
        for (address, allowed) in [
            ("/ip4/127.0.0.1/tcp/1", [true, true, true]),
            ("/ip4/192.168.1.2/tcp/1", [false, true, true]),
            ("/dns4/relay.example/tcp/1", [false, false, true]),
            (&circuit, [false, false, true]),
            ("/unix/socket", [false, false, false]),
        ] {
            let address = address.parse().unwrap();
            assert_eq!(Network::ALL.map(|each| each.allows(&address)), allowed);
        }
    }
}
