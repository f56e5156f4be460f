//! What the swarm tells the mesh.

use std::collections::BTreeSet;
use std::time::Instant;

use libp2p::multiaddr::Protocol;
use libp2p::swarm::{
    ConnectionId, FromSwarm, NetworkBehaviour, NewExternalAddrCandidate, SwarmEvent,
};
use libp2p::{Multiaddr, PeerId, identify, kad, mdns, ping, relay, upnp};

use super::Mesh;
use super::behaviour::BehaviourEvent;
use super::connection::Connection;
use super::contacts::Source;
use crate::mesh::Network;
use crate::mesh::transport::{self, address};

impl Mesh {
    pub(super) fn handle(&mut self, event: SwarmEvent<BehaviourEvent>, now: Instant) {
        match event {
            SwarmEvent::Behaviour(event) => self.handle_behaviour(event, now),
            SwarmEvent::ConnectionEstablished {
                peer_id,
                connection_id,
                endpoint,
                ..
            } => {
                tracing::debug!(peer = %peer_id, ?endpoint, "connected");
                let limit_of = |relay| self.relays.limit_of(relay);
                let mut connection = Connection::new(peer_id, &endpoint, limit_of, now);
                connection.is_plain_dial = self.dial_ended(peer_id, connection_id, now);
                self.connections.insert(connection_id, connection);
            }
            SwarmEvent::OutgoingConnectionError {
                peer_id: Some(peer),
                connection_id,
                error,
            } => {
                tracing::debug!(%peer, %error, "a dial failed");
                self.dial_ended(peer, connection_id, now);
            }
            SwarmEvent::ConnectionClosed {
                peer_id,
                connection_id,
                cause,
                ..
            } => {
                // A line on it ends by itself, after the messages that had already come.
                tracing::debug!(peer = %peer_id, ?cause, "a connection closed");
                self.connections.remove(&connection_id);
            }
            SwarmEvent::NewListenAddr { address, .. } => {
                if !address::is_circuit(&address) {
                    self.network_changed(now);
                }
                self.presence.touch(now);
            }
            SwarmEvent::ListenerClosed { listener_id, .. } => {
                self.relays.listener_closed(listener_id, now);
                self.presence.touch(now);
            }
            SwarmEvent::ExpiredListenAddr { .. }
            | SwarmEvent::ExternalAddrConfirmed { .. }
            | SwarmEvent::ExternalAddrExpired { .. } => self.presence.touch(now),
            _ => {}
        }
    }

    /// What could not be reached from the old address may be reachable from the new one.
    fn network_changed(&mut self, now: Instant) {
        if !self.presence.addresses.is_empty() {
            self.contacts
                .known
                .values_mut()
                .for_each(|contact| contact.hurry(now));
            self.rendezvous.search_soon(now);
        }
    }

    fn handle_behaviour(&mut self, event: BehaviourEvent, now: Instant) {
        match event {
            BehaviourEvent::Streams(event) => self.handle_stream(event, now),
            BehaviourEvent::Mdns(mdns::Event::Discovered(found)) => {
                for (peer, address) in found {
                    self.discover(peer, &[address], Source::Neighbour, now);
                }
            }
            BehaviourEvent::Mdns(mdns::Event::Expired(gone)) => {
                for (peer, address) in gone {
                    self.contacts.expire(peer, address);
                }
            }
            BehaviourEvent::Dht(event) => {
                let Some(dht) = self.swarm.behaviour_mut().dht.as_mut() else {
                    return;
                };
                for (peer, addresses) in self.rendezvous.handle(dht, event, now) {
                    self.discover(peer, &addresses, Source::Announcement, now);
                }
            }
            BehaviourEvent::Identify(identify::Event::Received {
                connection_id,
                info,
                ..
            }) => {
                self.suggest_holes(&info.observed_addr);
                self.identified(connection_id, &info, now);
            }
            BehaviourEvent::Circuits(event) => self.relays.handle(&event),
            BehaviourEvent::Ping(ping::Event {
                peer,
                connection,
                result: Err(ping::Failure::Timeout | ping::Failure::Other { .. }),
            }) => self.close_if_unused(peer, connection),
            BehaviourEvent::PortMapping(upnp::Event::NewExternalAddr { external_addr, .. }) => {
                self.presence.mapped.insert(external_addr);
            }
            BehaviourEvent::PortMapping(upnp::Event::ExpiredExternalAddr {
                external_addr, ..
            }) => {
                self.presence.mapped.remove(&external_addr);
            }
            BehaviourEvent::HolePunching(event) => tracing::debug!(?event, "hole punching"),
            _ => {}
        }
    }

    fn discover(&mut self, peer: PeerId, addresses: &[Multiaddr], source: Source, now: Instant) {
        if transport::player_key(peer).is_some_and(|key| key != self.me) {
            self.contacts.learn(peer, addresses, source, now);
        }
    }

    /// A meeting point sees us on one transport only, and the other player may lack that one. Most
    /// routers keep a port's number, so every port is worth trying at the address that was seen.
    fn suggest_holes(&mut self, observed: &Multiaddr) {
        let Some(seen) = observed
            .iter()
            .next()
            .filter(|_| !address::is_circuit(observed))
        else {
            return;
        };
        let at_seen = |listening: &Multiaddr| {
            let is_same_family = |own: &Protocol| own.tag() == seen.tag();
            listening.replace(0, |own| is_same_family(own).then(|| seen.clone()))
        };
        let direct = self
            .swarm
            .listeners()
            .filter(|each| !address::is_circuit(each));
        let holes: BTreeSet<_> = direct.filter_map(at_seen).collect();
        for addr in &holes {
            let candidate = FromSwarm::NewExternalAddrCandidate(NewExternalAddrCandidate { addr });
            self.swarm
                .behaviour_mut()
                .hole_punching
                .on_swarm_event(candidate);
        }
    }

    /// A peer that we could dial may serve as a meeting point next time, and as a relay now.
    fn identified(&mut self, id: ConnectionId, info: &identify::Info, now: Instant) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        let (Some(address), None, Network::Internet) =
            (&connection.dialled, connection.limit, self.network)
        else {
            return;
        };
        let is_server = info.protocols.contains(&kad::PROTOCOL_NAME);
        if is_server {
            self.rendezvous.reached(connection.peer, address.clone());
        }
        if info.protocols.contains(&relay::HOP_PROTOCOL_NAME) {
            if is_server || !self.contacts.known.contains_key(&connection.peer) {
                self.relays
                    .offer(connection.peer, address.clone(), false, now);
            } else {
                connection.offers_relay = connection.is_plain_dial && address::is_public(address);
            }
        }
    }
}
