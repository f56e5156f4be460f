//! Where a page came from, which decides what it may dial and whom it asks first.

use std::net::IpAddr;

use cavalcade_protocol::Invitation;
use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId};

use crate::mesh::transport::address;
use crate::mesh::{AddressFilter, MeetingPoint};

/// The place that served this page.
#[derive(Clone, Debug)]
pub struct PageOrigin {
    /// Where it would take a WebSocket.
    pub(super) address: Multiaddr,
    server: Server,
    /// The link by which the player came.
    link: Option<Invitation>,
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
            link: None,
        }
    }

    /// The same, for a player who has come by this link.
    pub fn by_link(self, link: Option<Invitation>) -> Self {
        Self { link, ..self }
    }

    /// Whether a player's desktop served it, so that its code is that player's.
    pub fn is_player(&self) -> bool {
        self.player().is_some()
    }

    /// Where the page enters the DHT: at the relay that served it, at the link's and the player's
    /// meeting points, or else at the built-in ones. The link's relays are a shorter way in.
    pub fn meeting_points(&self, chosen: &[MeetingPoint]) -> Vec<MeetingPoint> {
        let mut points = Vec::new();
        let link = if self.is_player() {
            None
        } else {
            self.link.as_ref()
        };
        let named = link.into_iter().flat_map(Invitation::meeting_points);
        points.extend(named.filter_map(MeetingPoint::at_start_of));
        points.extend_from_slice(chosen);
        match self.server {
            Server::Relay(peer) => points.insert(0, self.at(peer)),
            Server::StaticFiles => points = MeetingPoint::or_built_in(&points),
            Server::Player(_) => {}
        }
        let inviter = link.and_then(Invitation::inviter).into_iter();
        let circuits = inviter
            .flat_map(|(_, at)| at)
            .filter(|it| address::is_circuit(it));
        let mut all: Vec<_> = circuits.filter_map(MeetingPoint::at_start_of).collect();
        all.extend(points);
        let filter = AddressFilter::for_page(&self.address, Vec::new());
        all.retain(|each| filter.allows(&each.address));
        all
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
