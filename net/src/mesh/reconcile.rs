//! Compares what is with what should be, and has each part do what is due.

use std::collections::HashSet;
use std::time::Duration;

use cavalcade_protocol::MeshEvent;
use libp2p::PeerId;
use libp2p::swarm::DialError;
use web_time::Instant;

use super::connections::{self, Connection};
use super::contacts::Way;
use super::own_addresses::AddressNews;
use super::peers::routes;
use super::{Mesh, admission, status};

/// How long a new connection may go without a stream before the peer is dialled again.
const SETTLING_TIME: Duration = Duration::from_secs(3);
/// A circuit whose renewal has been tried this often no longer keeps other relays from being tried.
const FAILED_RENEWALS: u32 = 2;

impl Mesh {
    pub(super) fn reconcile(&mut self, now: Instant) {
        self.tell_addresses(now);
        self.check_peers(now);
        self.open_streams(now);
        self.dial(now);
        self.calls.place(&mut self.peers, now);
        self.use_servers(now);
        if self.directory.take_broadcast(now) {
            let message = self.directory_message();
            (self.peers.iter_mut()).for_each(|(_, peer)| peer.send(&message));
        }
        if let Some(status) = status::if_changed(self, now) {
            (self.report)(MeshEvent::Status(status));
        }
    }

    fn tell_addresses(&mut self, now: Instant) {
        let Some(news) = self.addresses.refresh(&mut self.swarm, &self.relays, now) else {
            return;
        };
        self.directory.has_changed = true;
        self.rendezvous.announce_soon(now);
        if news == AddressNews::Changed {
            let connected: Vec<_> = self.swarm.connected_peers().copied().collect();
            let behaviour = self.swarm.behaviour_mut();
            behaviour.identify.push(connected);
            if let Some(page) = &self.addresses.page {
                behaviour.services.relay_at(page);
            }
        }
    }

    fn use_servers(&mut self, now: Instant) {
        self.query_dht(now);
        self.reserve_relays(now);
        self.watch_only_relay(now);
    }

    fn check_peers(&mut self, now: Instant) {
        let swarm = &mut self.swarm;
        let connections = &mut self.connections;
        let mut lost = Vec::new();
        for (id, peer) in self.peers.iter_mut() {
            for dead in peer.streams.extract_if(.., |stream| stream.is_dead(now)) {
                // A call may outlast a phone's sleep, and with no relay there can be no new one.
                if !dead.is_on_call {
                    swarm.close_connection(dead.connection);
                }
            }
            if peer.lose_stream() {
                self.contacts.hurry(|each| each == id, now);
            }
            if peer.is_lost(now) {
                lost.push(id);
                continue;
            }
            peer.choose_stream(now);
            (peer.streams.iter_mut()).for_each(|stream| stream.ping_if_due(now));
            let wanted = relays_wanted(&self.contacts.members, id);
            routes::renew_circuits((id, peer), wanted, connections, swarm, now);
            routes::close_spare_streams((id, peer), connections, swarm, now);
        }
        lost.into_iter().for_each(|id| self.remove_peer(id, now));
    }

    fn open_streams(&mut self, now: Instant) {
        let streams = &mut self.swarm.behaviour_mut().streams;
        self.peers.open_voice_streams(streams, now);
        let needs_greeting = |peer, connection| {
            let contact = self.contacts.get(peer);
            contact.is_some_and(|it| !it.is_ignored(now)) && !self.peers.uses(peer, connection)
        };
        admission::open_streams(&mut self.connections, streams, needs_greeting, now);
    }

    fn dial(&mut self, now: Instant) {
        if !self.expected.wants_anyone {
            let services = &self.swarm.behaviour().services;
            (self.contacts).forget_gone(|peer| services.is_neighbour(peer), now);
        }
        let members = self.contacts.members.clone();
        let is_reached = |id: PeerId, way| {
            let is_route = |&(&connection, each): &(&_, &Connection)| {
                let is_new = now - each.since < SETTLING_TIME;
                let is_open = is_new || self.peers.relies_on(id, connection);
                each.peer == id && is_open && each.renewals < FAILED_RENEWALS
            };
            let mut relays = HashSet::new();
            for (_, route) in self.connections.iter().filter(is_route) {
                if route.limit.is_none() || route.relay.map(Way::Through) == Some(way) {
                    return true;
                }
                relays.insert(route.relay);
            }
            way != Way::Direct && relays.len() >= relays_wanted(&members, id)
        };
        let is_connected = |relay| connections::is_direct_to(&self.connections, relay);
        for dial in self.contacts.start_dials(is_reached, is_connected, now) {
            let connection = dial.connection_id();
            if let Err(error) = self.swarm.dial(dial) {
                let is_under_way = matches!(error, DialError::DialPeerConditionFalse(_));
                self.end_dial(connection, !is_under_way, now);
            }
        }
    }
}

/// Only a game that would wait for this peer is worth a second relay's trouble.
fn relays_wanted(members: &HashSet<PeerId>, peer: PeerId) -> usize {
    1 + usize::from(members.contains(&peer))
}
