//! Whatever is due: dialling, greeting, renewing circuits, giving up, and telling the table.

use std::time::{Duration, Instant};

use libp2p::swarm::ConnectionId;
use libp2p::swarm::dial_opts::{DialOpts, PeerCondition};
use libp2p::{Multiaddr, PeerId};

use super::contacts::Way;
use super::line::{Line, Message};
use super::peer::Peer;
use super::{Mesh, circuit};
use crate::client::{JoinStep, MeshEvent, MeshStatus, Reach};
use crate::mesh::Network;
use crate::mesh::transport::address;
use crate::mesh::transport::streams::Purpose;
use crate::rate::Rate;

/// The longest pauses between dials, direct and by circuit. Relays ration circuits.
const MISSED_PAUSES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(20)];
const OTHER_PAUSES: [Duration; 2] = [Duration::from_secs(120); 2];
/// How long a new connection may go without a line before the peer is dialled again.
const SETTLING_TIME: Duration = Duration::from_secs(3);
/// Time for a connection to show whether its peer would relay for us.
const SPARE_AFTER: Duration = Duration::from_millis(750);
/// From a new connection to a seat, on a slow line.
const ENTERING_TIME: Duration = Duration::from_secs(5);
/// A peer that keeps changing its addresses must not use up our allowance at the others.
const DIRECTORIES: Rate = Rate {
    burst: 4,
    interval: Duration::from_secs(1),
};
const KNOCK_INTERVAL: Duration = Duration::from_secs(1);
const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);
/// With a meeting point but no address by then, the search for a relay is said to have failed.
const RELAY_SEARCH_TIME: Duration = Duration::from_secs(15);

impl Mesh {
    pub(super) fn upkeep(&mut self, now: Instant) {
        if self.presence.refresh(&mut self.swarm, now) {
            self.has_directory_changed = true;
            self.rendezvous.announce_soon(now);
        }
        for id in self.peers.keys().copied().collect::<Vec<_>>() {
            self.tend_peer(id, now);
        }
        self.knock(now);
        self.dial(now);
        self.tend_internet(now);
        if self.has_directory_changed
            && self
                .directories_sent
                .spend(DIRECTORIES, 1, now - self.started)
        {
            self.has_directory_changed = false;
            let directory = Message::Directory(self.directory());
            self.peers
                .values_mut()
                .for_each(|peer| peer.send(&directory));
        }
        self.report_status(now);
    }

    fn tend_peer(&mut self, id: PeerId, now: Instant) {
        let Some(peer) = self.peers.get_mut(&id) else {
            return;
        };
        for dead in peer.lines.extract_if(.., |line| line.is_dead(now)) {
            self.swarm.close_connection(dead.connection);
        }
        if peer.lose_last_line()
            && let Some(contact) = self.contacts.known.get_mut(&id)
        {
            contact.hurry(now);
        }
        if peer.is_lost(now) {
            return self.part(id, now);
        }
        peer.choose_line(now);
        peer.lines.iter_mut().for_each(|line| line.ping_if_due(now));

        let for_voice = peer
            .current()
            .filter(|line| circuit::carries_voice(line.limit))
            .map(|line| line.connection);
        if peer.talk.follow(for_voice, now)
            && let Some(connection) = for_voice
        {
            (self.swarm.behaviour_mut().streams).open(id, connection, Purpose::Voice);
        }
        self.tend_circuits(id, now);
        self.close_spare_lines(id, now);
    }

    /// Peers that find each other both dial. The lower peer id keeps one direct line, by QUIC if
    /// there is one, so that they do not each close the one that the other kept.
    fn close_spare_lines(&mut self, id: PeerId, now: Instant) {
        let Some(peer) = self
            .peers
            .get_mut(&id)
            .filter(|_| *self.swarm.local_peer_id() < id)
        else {
            return;
        };
        let is_settled = |line: &Line| {
            let connection = self.connections.get(&line.connection);
            let is_old = connection.is_some_and(|each| now - each.since >= SPARE_AFTER);
            is_old && line.is_ready && line.limit.is_none()
        };
        let is_quic = |line: &Line| !address::is_tcp(&self.connections[&line.connection].remote);
        let sound = peer
            .lines
            .iter()
            .filter(|line| is_settled(line) && !line.is_doubtful(now));
        let Some(kept) = sound.max_by_key(|line| (is_quic(line), line.id)) else {
            return;
        };
        let (kept, its_connection) = (kept.id, kept.connection);
        for spare in peer
            .lines
            .extract_if(.., |line| line.id != kept && is_settled(line))
        {
            if spare.connection != its_connection {
                self.swarm.close_connection(spare.connection);
            }
        }
        peer.choose_line(now);
    }

    /// Whoever dialled a circuit replaces it before the relay cuts it, and closes it once there is
    /// something better.
    fn tend_circuits(&mut self, id: PeerId, now: Instant) {
        let is_ours = |line: &Line| {
            let connection = self.connections.get(&line.connection);
            connection.is_some_and(|each| each.limit.is_some() && each.dialled.is_some())
        };
        let lines = &self.peers[&id].lines;
        let sound = || {
            lines
                .iter()
                .filter(|line| line.is_ready && !line.is_doubtful(now))
        };
        let Some(newest) = sound().rfind(|line| is_ours(line)) else {
            return;
        };
        let has_direct = sound().any(|line| line.limit.is_none());
        let is_spare = |line: &&Line| has_direct || line.connection != newest.connection;
        for spare in sound().filter(|line| is_ours(line)).filter(is_spare) {
            self.swarm.close_connection(spare.connection);
        }
        // If both have dialled, the circuit of the higher peer id is left to run out.
        let is_theirs = |line: &Line| line.connection != newest.connection && !is_ours(line);
        if has_direct || (*self.swarm.local_peer_id() > id && sound().any(is_theirs)) {
            return;
        }
        let on_it = lines
            .iter()
            .filter(|line| line.connection == newest.connection);
        let carried = on_it.map(|line| line.carried).sum();
        let Some(old) = self.connections.get_mut(&newest.connection) else {
            return;
        };
        if now >= old.next_renewal
            && old
                .limit
                .is_some_and(|it| it.is_near(now - old.since, carried))
        {
            // The same relay first, then all that the peer has.
            let mut addresses: Vec<_> = old.dialled.iter().cloned().collect();
            if let (1.., Some(contact)) = (old.renewals, self.contacts.known.get(&id)) {
                addresses.extend(contact.addresses(Way::Circuit));
            }
            old.renewals += 1;
            old.next_renewal = now + RENEWAL_INTERVAL * old.renewals;
            tracing::debug!(peer = %id, carried, "renewing a circuit");
            // If this fails, it is tried again.
            let _ = self.swarm.dial(dial_at(id, addresses));
        }
    }

    /// Greets whoever may be in the room, on each connection that has no line.
    fn knock(&mut self, now: Instant) {
        for (&id, connection) in &mut self.connections {
            let peer = self.peers.get(&connection.peer);
            let contact = self.contacts.known.get(&connection.peer);
            if connection.greetings == 0
                && now >= connection.next_knock
                && contact.is_some_and(|contact| !contact.is_resting(now))
                && !peer.is_some_and(|peer| peer.uses(id))
            {
                (connection.greetings, connection.next_knock) = (1, now + KNOCK_INTERVAL);
                (self.swarm.behaviour_mut().streams).open(connection.peer, id, Purpose::Table);
            }
        }
    }

    fn dial(&mut self, now: Instant) {
        let mut refused = Vec::new();
        for (&id, contact) in &mut self.contacts.known {
            for way in Way::BOTH {
                let is_as_good = |is_direct: bool| is_direct || way == Way::Circuit;
                let mut lines = self.peers.get(&id).into_iter().flat_map(|peer| &peer.lines);
                let young =
                    |each: &&super::Connection| each.peer == id && now - each.since < SETTLING_TIME;
                if !contact.is_due(way, now)
                    || lines.any(|line| is_as_good(line.limit.is_none()))
                    || (self.connections.values().filter(young))
                        .any(|each| is_as_good(each.limit.is_none()))
                {
                    continue;
                }
                let dial = dial_at(id, contact.addresses(way));
                let connection = dial.connection_id();
                contact.dialling(way, connection);
                if self.swarm.dial(dial).is_err() {
                    refused.push((id, connection));
                }
            }
        }
        for (peer, connection) in refused {
            self.dial_ended(peer, connection, now);
        }
    }

    /// Returns whether the dial was made by [`Self::dial`].
    pub(super) fn dial_ended(&mut self, peer: PeerId, id: ConnectionId, now: Instant) -> bool {
        let is_missed = self.contacts.members.contains(&peer) && !self.peers.contains_key(&peer);
        let longest = if is_missed {
            MISSED_PAUSES
        } else {
            OTHER_PAUSES
        };
        let contact = self.contacts.known.get_mut(&peer);
        contact.is_some_and(|contact| contact.dialled(id, longest, now))
    }

    fn tend_internet(&mut self, now: Instant) {
        let Some(dht) = self.swarm.behaviour_mut().dht.as_mut() else {
            return;
        };
        let is_missing = |member| !self.peers.contains_key(member);
        let is_wanted = self.company.wants_anyone || self.contacts.members.iter().any(is_missing);
        self.rendezvous
            .search_if_due(dht, &self.room, is_wanted, now);
        if !self.presence.announced.is_empty() {
            self.rendezvous.announce_if_due(dht, &self.room, now);
        }
        if let Some(servers) = self.rendezvous.take_servers() {
            (self.report)(MeshEvent::Servers(
                servers.iter().map(ToString::to_string).collect(),
            ));
        }
        let is_here = |id: &PeerId| self.peers.get(id).is_some_and(Peer::is_announced);
        (self.relays).forget_players(&mut self.swarm, |id| !is_here(id));
        for connection in self.connections.values() {
            if connection.offers_relay && is_here(&connection.peer) {
                (self.relays).offer(connection.peer, connection.remote.clone(), true, now);
            }
        }
        self.relays.reserve(&mut self.swarm, now);
    }

    fn report_status(&mut self, now: Instant) {
        let with_status = |peer: &mut Peer| Some((peer.key, peer.status()?));
        let status = MeshStatus {
            addresses: self.presence.addresses.clone(),
            reach: self.reach(now),
            step: Some(self.step(now)),
            is_getting_through: self.is_getting_through(now),
            peers: self.peers.values_mut().filter_map(with_status).collect(),
            whereabouts: self.whereabouts(),
            other_version: self.other_version,
        };
        if status != self.status {
            self.status = status.clone();
            (self.report)(MeshEvent::Status(status));
        }
    }

    fn reach(&self, now: Instant) -> Reach {
        let has_address = !self.presence.announced.is_empty();
        match self.rendezvous.is_answered {
            _ if self.presence.addresses.is_empty() => Reach::Starting,
            _ if self.network != Network::Internet => Reach::Nearby,
            _ if self.rendezvous.is_announced && has_address => Reach::Internet,
            Some(false) => Reach::NoMeetingPoint,
            Some(true) if !has_address && now - self.started > RELAY_SEARCH_TIME => Reach::NoRelay,
            _ => Reach::Announcing,
        }
    }

    fn is_getting_through(&self, now: Instant) -> bool {
        self.connections.values().any(|each| {
            let contact = self.contacts.known.get(&each.peer);
            now - each.since < ENTERING_TIME && contact.is_some_and(|contact| contact.is_lead(now))
        })
    }

    fn step(&self, now: Instant) -> JoinStep {
        let mut contacts = self.contacts.known.values();
        if !self.peers.is_empty() {
            JoinStep::Entering
        } else if contacts.any(|each| each.is_lead(now)) {
            JoinStep::Connecting
        } else if self.network == Network::Internet && self.rendezvous.is_answered != Some(true) {
            JoinStep::ReachingMeetingPoint
        } else {
            JoinStep::Searching
        }
    }
}

/// Dials even a peer that is connected, since its old connection may be dead or about to be cut.
fn dial_at(peer: PeerId, addresses: Vec<Multiaddr>) -> DialOpts {
    let dial = DialOpts::peer_id(peer).condition(PeerCondition::Always);
    dial.addresses(addresses).build()
}
