//! The open libp2p connections.

use std::collections::HashMap;
use std::time::Duration;

use libp2p::core::ConnectedPoint;
use libp2p::swarm::ConnectionId;
use libp2p::swarm::dial_opts::{DialOpts, PeerCondition};
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use super::circuit::CircuitLimit;
use super::probe::Probe;
use super::transport::address;

pub type Connections = HashMap<ConnectionId, Connection>;

/// One libp2p connection, to a player or to anyone else. A peer may have several.
pub struct Connection {
    pub peer: PeerId,
    pub since: Instant,
    /// The address, if we are the one who dialled.
    pub dialled: Option<Multiaddr>,
    /// Whether the mesh dialled it, with no hole punched, so that others could do the same.
    pub is_plain_dial: bool,
    /// Whether the peer is a player who would relay for us once it has admitted us.
    pub offers_relay: bool,
    /// The player who served the peer's page.
    pub page_server: Option<PeerId>,
    /// The peer's address as we see it.
    pub remote: Multiaddr,
    /// `None` on a direct connection.
    pub limit: Option<CircuitLimit>,
    /// The relay of a circuit, if its address says.
    pub relay: Option<PeerId>,
    /// Greetings under way, in either direction.
    pub greetings: usize,
    /// The earliest time to open a stream and greet the peer.
    pub next_greeting: Instant,
    /// The earliest time to dial a circuit that replaces this one.
    pub next_renewal: Instant,
    /// Attempts at that so far.
    pub renewals: u32,
    pub probe: Probe,
}

impl Connection {
    pub fn new(
        peer: PeerId,
        endpoint: &ConnectedPoint,
        limit_of: impl Fn(Option<PeerId>) -> CircuitLimit,
        now: Instant,
    ) -> Self {
        let (dialled, path) = match endpoint {
            ConnectedPoint::Dialer { address, .. } => (Some(address.clone()), address),
            ConnectedPoint::Listener { local_addr, .. } => (None, local_addr),
        };
        // The dialler greets first. The other end does only if that does not happen.
        let delay = Duration::from_secs(dialled.is_none().into());
        let relay = address::relay_of(path);
        Self {
            peer,
            since: now,
            dialled,
            is_plain_dial: false,
            offers_relay: false,
            page_server: None,
            remote: endpoint.get_remote_address().clone(),
            limit: (endpoint.is_relayed()).then(|| limit_of(relay)),
            relay,
            greetings: 0,
            next_greeting: now + delay,
            next_renewal: now,
            renewals: 0,
            probe: Probe::new(now),
        }
    }

    pub fn is_call(&self) -> bool {
        address::is_call(&self.remote)
    }
}

pub fn direct_to(
    connections: &Connections,
    peer: PeerId,
) -> impl Iterator<Item = (ConnectionId, &Connection)> {
    let all = connections.iter().map(|(&id, each)| (id, each));
    all.filter(move |(_, each)| each.peer == peer && each.limit.is_none())
}

pub fn is_direct_to(connections: &Connections, peer: PeerId) -> bool {
    direct_to(connections, peer).next().is_some()
}

/// Dials even a peer that is connected, since its old connection may be dead or about to be cut.
pub fn dial_at(peer: PeerId, addresses: Vec<Multiaddr>) -> DialOpts {
    let dial = DialOpts::peer_id(peer).condition(PeerCondition::Always);
    dial.addresses(addresses).build()
}
