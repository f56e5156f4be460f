//! Compares what is with what should be, and has each part do what is due.

use std::time::Duration;

use libp2p::PeerId;
use web_time::Instant;

use super::contacts::Way;
use super::peer::Peer;
use super::relays::RelayKind;
use super::{Mesh, admission, routes, status};
use crate::client::MeshEvent;

/// How long a new connection may go without a stream before the peer is dialled again.
const SETTLING_TIME: Duration = Duration::from_secs(3);

impl Mesh {
    pub(super) fn reconcile(&mut self, now: Instant) {
        if self.addresses.refresh(&mut self.swarm, now) {
            self.directory.has_changed = true;
            self.rendezvous.announce_soon(now);
        }
        self.check_peers(now);
        self.open_streams(now);
        self.dial(now);
        self.query_dht(now);
        if !self.keeps_quiet() {
            self.reserve_relays(now);
        }
        match self.expected.suspects_same_identity {
            true => self.lookout.watch(&self.admission.room.keys),
            false => self.lookout.stop(),
        }
        if self.directory.take_broadcast(now) {
            let message = self.directory_message();
            (self.peers.iter_mut()).for_each(|(_, peer)| peer.send(&message));
        }
        if let Some(status) = status::if_changed(self, now) {
            (self.report)(MeshEvent::Status(status));
        }
    }

    fn check_peers(&mut self, now: Instant) {
        let (swarm, connections) = (&mut self.swarm, &mut self.connections);
        let mut lost = Vec::new();
        for (id, peer) in self.peers.iter_mut() {
            for dead in peer.streams.extract_if(.., |stream| stream.is_dead(now)) {
                swarm.close_connection(dead.connection);
            }
            if peer.lose_last_stream() {
                self.contacts.hurry(|each| each == id, now);
            }
            if peer.is_lost(now) {
                lost.push(id);
                continue;
            }
            peer.choose_stream(now);
            (peer.streams.iter_mut()).for_each(|stream| stream.ping_if_due(now));
            routes::renew_circuits((id, peer), connections, &self.contacts, swarm, now);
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
        let is_reached = |id: PeerId, way| {
            let streams = self.peers.get(id).into_iter().flat_map(|it| &it.streams);
            let new = (self.connections.values())
                .filter(|each| each.peer == id && now - each.since < SETTLING_TIME);
            let mut limits = (streams.map(|each| each.limit)).chain(new.map(|each| each.limit));
            limits.any(|limit| limit.is_none() || way == Way::Circuit)
        };
        for (peer, dial) in self.contacts.start_dials(is_reached, now) {
            let connection = dial.connection_id();
            if self.swarm.dial(dial).is_err() {
                self.end_dial(peer, connection, now);
            }
        }
    }

    fn query_dht(&mut self, now: Instant) {
        let may_announce = !self.keeps_quiet();
        let Some(dht) = self.swarm.behaviour_mut().dht.as_mut() else {
            return;
        };
        let is_missing = |&member| self.peers.get(member).is_none();
        let is_wanted = self.expected.wants_anyone || self.contacts.members.iter().any(is_missing);
        let room = &self.admission.room;
        self.rendezvous.search_if_due(dht, room, is_wanted, now);
        if may_announce && !self.addresses.announced.is_empty() {
            self.rendezvous.announce_if_due(dht, room, now);
        }
        if let Some(servers) = self.rendezvous.take_servers() {
            let servers = servers.iter().map(ToString::to_string).collect();
            (self.report)(MeshEvent::Servers(servers));
        }
    }

    fn reserve_relays(&mut self, now: Instant) {
        let is_here = |id| self.peers.get(id).is_some_and(Peer::is_announced);
        (self.relays).forget_players(&mut self.swarm, |&id| !is_here(id));
        for each in self.connections.values() {
            if each.offers_relay && is_here(each.peer) {
                (self.relays).offer(each.peer, each.remote.clone(), RelayKind::Player, now);
            }
        }
        self.relays.reserve(&mut self.swarm, now);
    }
}
