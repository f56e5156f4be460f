//! Where a page came from, which decides what it may dial and whom it asks first.

use std::net::IpAddr;

use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId};

use crate::mesh::{AddressFilter, MeetingPoint};

/// The place that served this page.
#[derive(Clone, Debug)]
pub struct PageOrigin {
    /// Where it would take a WebSocket.
    pub(super) address: Multiaddr,
    server: Server,
}

#[derive(Clone, Copy, Debug)]
enum Server {
    StaticFiles,
    Player(PeerId),
    Relay(PeerId),
}

impl PageOrigin {
    /// From the parts of the page's URL, and what its server wrote into `data-server`.
    pub fn new(is_https: bool, host: &str, port: u16, path: &str, server: &str) -> Self {
        let host = match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.into(),
            Err(_) => Protocol::Dns(host.into()),
        };
        let parts = [host, Protocol::Tcp(port)].into_iter();
        let parts = parts.chain(is_https.then_some(Protocol::Tls));
        let server = match server.split_once(' ').map(|(role, id)| (role, id.parse())) {
            Some(("player", Ok(peer))) => Server::Player(peer),
            Some(("relay", Ok(peer))) => Server::Relay(peer),
            _ => Server::StaticFiles,
        };
        Self {
            address: parts.chain([Protocol::Ws(path.into())]).collect(),
            server,
        }
    }

    /// Whether a player's desktop served it, so that its code is that player's.
    pub fn is_player(&self) -> bool {
        self.player().is_some()
    }

    /// The relay that served the page, and those of the chosen ones that a page can dial.
    pub fn meeting_points(&self, chosen: &[MeetingPoint]) -> Vec<MeetingPoint> {
        let own = match self.server {
            Server::Relay(peer) => Some(self.at(peer)),
            Server::StaticFiles | Server::Player(_) => None,
        };
        let filter = AddressFilter::for_page(&self.address, Vec::new());
        let dialable = chosen.iter().filter(|each| filter.allows(&each.address));
        own.into_iter().chain(dialable.cloned()).collect()
    }

    pub(super) fn player(&self) -> Option<MeetingPoint> {
        match self.server {
            Server::Player(peer) => Some(self.at(peer)),
            Server::StaticFiles | Server::Relay(_) => None,
        }
    }

    fn at(&self, peer: PeerId) -> MeetingPoint {
        let address = self.address.clone();
        MeetingPoint { peer, address }
    }
}
