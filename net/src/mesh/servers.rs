//! Our connections to DHT servers and relays: what they show, and what is asked of them.

use cavalcade_protocol::MeshEvent;
use libp2p::swarm::{ConnectionId, DialError};
use libp2p::{Multiaddr, PeerId, identify, kad, relay};
use web_time::Instant;

use super::circuit::CircuitLimit;
use super::dht::{self, rendezvous};
use super::diagnosis::faults::DialFault;
use super::peers::peer::Peer;
use super::relays::watch::WatchStep;
use super::relays::{RelayKind, RelayRequest};
use super::transport::streams::Purpose;
use super::transport::{address, browser_address};
use super::{Mesh, connections, platform};

const MAX_RELAY_ADDRESSES: usize = 4;

impl Mesh {
    /// Keeps one connection to a server. kubo sends a circuit down whichever it likes, and only the
    /// one with the reservation would take it.
    pub(super) fn server_connected(&mut self, id: ConnectionId, now: Instant) {
        let new = &self.connections[&id];
        self.diagnosis.server_reached(!address::is_tcp(&new.remote));
        self.relays.connected(new.peer, now);
        let older = connections::direct_to(&self.connections, new.peer)
            .filter(|&(other, each)| other != id && each.dialled.is_some());
        for (other, _) in older {
            let is_dead = self.relay_watch.is_silent(other);
            self.swarm
                .close_connection(if is_dead { other } else { id });
        }
    }

    pub(super) fn server_failed(
        &mut self,
        (server, id): (PeerId, ConnectionId),
        error: &DialError,
        now: Instant,
    ) {
        self.diagnosis.server_failed(id, DialFault::of(error), now);
        // A search starts from the twenty nearest in the table, which must not all be dead.
        if !self.swarm.is_connected(&server)
            && let Some(dht) = self.swarm.behaviour_mut().dht.as_mut()
        {
            dht.behaviour.remove_peer(&server);
        }
    }

    /// A peer that we could dial may serve as a meeting point next time, and as a relay now.
    pub(super) fn note_offers(&mut self, id: ConnectionId, info: &identify::Info, now: Instant) {
        let uses_dht = self.uses_dht();
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        let (peer, Some(dialled), None) = (connection.peer, &connection.dialled, connection.limit)
        else {
            return;
        };
        let is_server = uses_dht && info.protocols.contains(&kad::PROTOCOL_NAME);
        let addresses = at_same_host(dialled, &info.listen_addrs);
        if info.protocols.contains(&relay::HOP_PROTOCOL_NAME) {
            let needs_relay = uses_dht || !platform::LISTENS;
            if is_server || (needs_relay && self.contacts.get(peer).is_none()) {
                let mut listened_at = info.listen_addrs.iter();
                let kind = if listened_at.any(browser_address::suits_every_page) {
                    RelayKind::PublicForBrowsers
                } else {
                    RelayKind::Public
                };
                self.relays.offer(peer, &addresses, kind, now);
            } else {
                // A page is reached through a relay even from the same network.
                let is_public = uses_dht && address::is_public(dialled);
                // A circuit through a player would show strangers that player's address.
                let is_of_use = !self.contacts.only_by_relay && (!platform::LISTENS || is_public);
                connection.offers_relay = connection.is_plain_dial && is_of_use;
            }
        }
        if is_server {
            self.rendezvous.reached(peer, dialled.clone());
            self.try_udp(peer, addresses);
        }
    }

    fn try_udp(&mut self, server: PeerId, mut addresses: Vec<Multiaddr>) {
        addresses.retain(|each| !address::is_tcp(each));
        if platform::LISTENS && !addresses.is_empty() {
            let dial = connections::dial_at(server, addresses);
            if self.diagnosis.tries_udp(dial.connection_id()) {
                // If it cannot be made, nothing is learned.
                let _ = self.swarm.dial(dial);
            }
        }
    }

    pub(super) fn handle_relay(&mut self, event: &relay::client::Event, now: Instant) {
        use relay::client::Event::{OutboundCircuitEstablished, ReservationReqAccepted};
        let (ReservationReqAccepted {
            relay_peer_id,
            limit,
            ..
        }
        | OutboundCircuitEstablished {
            relay_peer_id,
            limit,
        }) = event
        else {
            return;
        };
        let duration = limit.as_ref().and_then(|limit| limit.duration());
        let bytes = limit.as_ref().and_then(|limit| limit.data_in_bytes());
        self.relays
            .note_limit(*relay_peer_id, CircuitLimit::stated(duration, bytes));

        let had_none = !self.relays.has_public();
        let is_granted = matches!(event, ReservationReqAccepted { .. });
        if is_granted && self.relays.reserved(*relay_peer_id, now) && had_none {
            tracing::debug!(relay = %relay_peer_id, "a relay holds a place");
            // It may have restarted, and forgotten both the room and its players.
            self.addresses.note_change(now);
            self.addresses.is_news = true;
            self.rendezvous.search_soon(now);
            self.contacts.retry_through(*relay_peer_id, now);
        }
    }

    pub(super) fn query_dht(&mut self, now: Instant) {
        let behaviour = self.swarm.behaviour_mut();
        let Some(gate) = behaviour.dht.as_mut() else {
            return;
        };
        let (dht, dials) = (&mut gate.behaviour, &mut gate.rule);
        let keys = rendezvous::keys(&self.admission.room);
        dials.aim_at(&keys);
        dht::stop_bootstrapping(dht);

        let is_missing = |&member| !self.peers.has_key(member);
        let is_wanted = self.expected.wants_anyone || self.expected.members.iter().any(is_missing);
        // A search also meets servers that may relay.
        let lacks_relay = !self.relays.has_public() && !self.addresses.is_reached_directly();
        self.rendezvous
            .search_if_due(dht, &keys, is_wanted || lacks_relay, now);
        if !self.addresses.announced.is_empty() {
            self.rendezvous.announce_if_due(dht, &keys[0], now);
        }
        if self.rendezvous.is_answered == Some(true) {
            behaviour.services.try_out(self.addresses.public());
        }
        let is_in_use = |server| self.relays.serves_us(server, &self.connections);
        if let Some(surplus) = dials.take_surplus(is_in_use) {
            self.swarm.close_connection(surplus);
        }
        if let Some(servers) = self.rendezvous.take_servers() {
            let servers = servers.iter().map(ToString::to_string).collect();
            (self.report)(MeshEvent::Servers(servers));
        }
    }

    pub(super) fn reserve_relays(&mut self, now: Instant) {
        let is_here = |id| self.peers.get(id).is_some_and(Peer::is_reported);
        // Their listeners end with the connection or the reservation. If we removed one while its
        // request or renewal was under way, libp2p-relay 0.22 would panic at the answer.
        if self.relays.forget_players(|&id| !is_here(id)) {
            self.addresses.note_change(now);
        }
        for each in self.connections.values() {
            if each.offers_relay && is_here(each.peer) {
                let address = [address::bare(each.remote.clone())];
                self.relays
                    .offer(each.peer, &address, RelayKind::Player, now);
            }
        }
        let is_connected = |relay| connections::is_direct_to(&self.connections, relay);
        for request in self.relays.requests(is_connected, now) {
            match request {
                // One that fails is made again.
                RelayRequest::Dial(relay, at) => {
                    drop(self.swarm.dial(connections::dial_at(relay, at)))
                }
                RelayRequest::Reserve(relay, circuit) => {
                    self.relays
                        .asked(relay, self.swarm.listen_on(circuit).ok(), now);
                }
            }
        }
    }

    /// A phone's battery is spared this.
    pub(super) fn watch_only_relay(&mut self, now: Instant) {
        if !platform::LISTENS {
            return;
        }
        let Some(relay) = self.relays.only_public() else {
            return;
        };
        let direct = connections::direct_to(&self.connections, relay);
        let Some((id, _)) = direct.min_by_key(|(_, each)| each.since) else {
            return;
        };
        match self.relay_watch.step(id, now) {
            Some(WatchStep::Probe) => {
                (self.swarm.behaviour_mut().streams).open(relay, id, Purpose::Probe)
            }
            Some(WatchStep::DialAgain) => {
                let dial = connections::dial_at(relay, self.relays.addresses_of(relay));
                // One that fails is made again.
                let _ = self.swarm.dial(dial);
            }
            None => {}
        }
    }
}

/// The address at which a server was reached, and then its other ports on that host.
fn at_same_host(dialled: &Multiaddr, told: &[Multiaddr]) -> Vec<Multiaddr> {
    let mut addresses = vec![address::bare(dialled.clone())];
    for other in told.iter().cloned().map(address::bare) {
        let is_port = address::scope(&other).is_some() && !address::is_circuit(&other);
        let is_there = other.iter().next() == dialled.iter().next();
        if platform::LISTENS && is_port && is_there && !addresses.contains(&other) {
            addresses.push(other);
        }
    }
    addresses.truncate(MAX_RELAY_ADDRESSES);
    addresses
}
