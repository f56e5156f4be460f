//! From a new stream to an admitted peer, what it says, and its going.

use std::time::{Duration, Instant};

use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::encode;
use futures::{AsyncWriteExt, FutureExt};
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Stream};

use super::contacts;
use super::greeting::{Greeting, Verdict};
use super::line::{Line, LineId, Message};
use super::peer::{Arrival, Peer};
use super::{Mesh, circuit};
use crate::client::{MeshEvent, PeerAddresses, ReadPermit};
use crate::mesh::transport::address::{self, Scope};
use crate::mesh::transport::streams::{self, Outcome, Purpose};
use crate::mesh::transport::{self, framing};
use crate::random::random;

/// Players and spectators together. A member is let in even beyond it.
const MAX_PEERS: usize = 48;
const MAX_DIRECTORY_BYTES: usize = 8 * 1024;
const MAX_GREETINGS_PER_CONNECTION: usize = 3;
/// How long a peer in another room is left alone. If it comes to ours, it greets us itself.
const STRANGER_REST: Duration = Duration::from_secs(60);
const SENT_AWAY_TIME: Duration = Duration::from_secs(1);
const SENT_AWAY_REST: Duration = Duration::from_secs(10);
const LISTING_TIMEOUT: Duration = Duration::from_secs(1);

impl Mesh {
    pub(super) fn handle_stream(&mut self, event: streams::Event, now: Instant) {
        let (id, connection) = (event.peer, event.connection);
        match (event.purpose, event.outcome) {
            (Purpose::Table, Outcome::Opened(stream)) => self.greet(connection, stream, true),
            (Purpose::Table, Outcome::Accepted(stream)) => self.greet(connection, stream, false),
            (Purpose::Table, Outcome::Unsupported) => {
                self.judge(connection, Verdict::Stranger, now)
            }
            (Purpose::Table, Outcome::Failed) => self.judge(connection, Verdict::Silent, now),
            (Purpose::Voice, outcome) => self.handle_voice(id, connection, outcome),
            (Purpose::OpenRoom, Outcome::Accepted(stream)) => {
                self.describe_room(connection, stream)
            }
            (Purpose::OpenRoom, _) => {}
        }
    }

    fn greet(&mut self, id: ConnectionId, stream: Stream, speaks_first: bool) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        let Some(them) = transport::player_key(connection.peer) else {
            return;
        };
        // Our own greetings were counted when their streams were asked for.
        if !speaks_first {
            if connection.greetings >= MAX_GREETINGS_PER_CONNECTION {
                return;
            }
            connection.greetings += 1;
        }
        let greeting = Greeting {
            version: self.company.version,
            room: self.room.keys.clone(),
            me: self.me,
            them,
            speaks_first,
        };
        let verdict = greeting.exchange(stream).map(move |verdict| (id, verdict));
        self.greetings.push(verdict.boxed());
    }

    pub(super) fn judge(&mut self, id: ConnectionId, verdict: Verdict, now: Instant) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        connection.greetings = connection.greetings.saturating_sub(1);
        let peer = connection.peer;
        match verdict {
            Verdict::Admitted(stream) => return self.admit(id, stream, now),
            Verdict::Silent => return self.close_if_unused(peer, id),
            Verdict::OtherVersion(version) => self.other_version = Some(version),
            Verdict::Stranger => {}
        }
        tracing::debug!(%peer, "not admitted");
        if let Some(contact) = self.contacts.known.get_mut(&peer) {
            contact.rest(now + STRANGER_REST);
        }
    }

    pub(super) fn close_if_unused(&mut self, peer: PeerId, id: ConnectionId) {
        if !self.peers.get(&peer).is_some_and(|peer| peer.uses(id)) {
            self.swarm.close_connection(id);
        }
    }

    fn admit(&mut self, connection: ConnectionId, stream: Stream, now: Instant) {
        let (id, limit) = (
            self.connections[&connection].peer,
            self.connections[&connection].limit,
        );
        let has_room = self.peers.len() < MAX_PEERS
            || self.peers.contains_key(&id)
            || self.contacts.members.contains(&id);
        if has_room
            && self.doorman.lets_in(id, now)
            && let Some(key) = transport::player_key(id)
        {
            tracing::debug!(peer = %id, relayed = limit.is_some(), "a line opened");
            self.lines_opened += 1;
            let name = (id, self.lines_opened);
            let line = Line::spawn(name, (connection, limit), stream, self.ear.clone());
            let new = || Peer::new(key, u64::from_le_bytes(random()), now);
            self.peers.entry(id).or_insert_with(new).add(line);
            self.guests.lock().insert(id);
        }
    }

    pub(super) fn hear(
        &mut self,
        id: PeerId,
        line_id: LineId,
        heard: Option<(Message, usize, ReadPermit)>,
        now: Instant,
    ) {
        let Some(peer) = self.peers.get_mut(&id) else {
            return;
        };
        let key = peer.key;
        let Some(line) = peer.line(line_id) else {
            return;
        };
        let is_in_order = |message: &Message| line.is_ready != matches!(message, Message::Hello(_));
        let Some((message, size, turn)) = heard.filter(|(message, ..)| is_in_order(message)) else {
            peer.lines.retain(|line| line.id != line_id);
            return self.upkeep(now);
        };
        line.hear(&message, size, now);
        match message {
            Message::Hello(hello) => {
                let arrival = peer.hear_hello(line_id, hello, now);
                self.welcome(id, key, &arrival, now);
            }
            Message::Frame(number, frame) if peer.accepts(number) => {
                (self.report)(MeshEvent::Frame(key, frame, turn));
            }
            Message::Received(number) => peer.confirm(number),
            Message::Directory(entries) => self.read_directory(id, &entries, now),
            Message::Bye => self.part(id, now),
            Message::Frame(..) | Message::Ping | Message::Pong => {}
        }
    }

    fn welcome(&mut self, id: PeerId, key: PlayerKey, arrival: &Arrival, now: Instant) {
        if let Arrival::Restarted = arrival {
            (self.report)(MeshEvent::Disconnected(key));
        }
        if let Arrival::First | Arrival::Restarted = arrival {
            (self.report)(MeshEvent::Connected(key));
            self.has_directory_changed = true;
            (self.contacts).learn(id, &[], contacts::Source::Introduction, now);
        }
        // On every new line, since one sent on a line that then died is not sent again.
        let directory = Message::Directory(self.directory());
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.send(&directory);
        }
        self.upkeep(now);
    }

    fn read_directory(&mut self, sender: PeerId, entries: &[PeerAddresses], now: Instant) {
        for entry in entries.iter().take(MAX_PEERS + 1) {
            if let Some(peer) = self.peers.get_mut(&sender)
                && peer.key == entry.key
            {
                let addresses = contacts::usable(self.network, &entry.addresses);
                self.has_directory_changed |= peer.addresses != addresses;
                peer.addresses = addresses;
            } else if self
                .peers
                .values()
                .any(|peer| peer.key == entry.key && !peer.lines.is_empty())
            {
                // A connected peer speaks for itself.
                continue;
            }
            self.introduce(entry, now);
        }
    }

    /// Our addresses, and those of as many peers as fit in a message. Members come first.
    pub(super) fn directory(&self) -> Vec<PeerAddresses> {
        let mut entries = self.whereabouts();
        entries.sort_by_key(|entry| !self.company.members.contains(&entry.key));
        let ours = PeerAddresses {
            key: self.me,
            addresses: self.presence.addresses.clone(),
        };
        entries.insert(0, ours);
        let mut room = MAX_DIRECTORY_BYTES;
        let fits = |entry: &PeerAddresses| {
            let size = encode(entry).len();
            room.checked_sub(size)
                .inspect(|&left| room = left)
                .is_some()
        };
        entries.retain(fits);
        entries
    }

    pub(super) fn whereabouts(&self) -> Vec<PeerAddresses> {
        let announced = self.peers.values().filter(|peer| peer.is_announced());
        let of = |peer: &Peer| PeerAddresses {
            key: peer.key,
            addresses: peer.addresses.clone(),
        };
        let mut entries: Vec<_> = announced.map(of).collect();
        entries.sort_by_key(|entry| entry.key);
        entries
    }

    pub(super) fn send_away(&mut self, key: PlayerKey, now: Instant) {
        let Some((&id, peer)) = self.peers.iter_mut().find(|(_, peer)| peer.key == key) else {
            return;
        };
        peer.send(&Message::Bye);
        self.part(id, now);
        self.doorman.bar(id, SENT_AWAY_TIME, now);
        if let Some(contact) = self.contacts.known.get_mut(&id) {
            contact.rest(now + SENT_AWAY_REST);
        }
    }

    /// Forgets a peer, and tells the table.
    pub(super) fn part(&mut self, id: PeerId, now: Instant) {
        self.guests.lock().remove(&id);
        if let Some(peer) = self.peers.remove(&id)
            && peer.is_announced()
        {
            tracing::debug!(peer = %id, "parted");
            (self.report)(MeshEvent::Disconnected(peer.key));
            self.rendezvous.search_soon(now);
        }
        for connection in self.connections.values_mut().filter(|each| each.peer == id) {
            connection.next_knock = now + SENT_AWAY_TIME;
        }
    }

    fn handle_voice(&mut self, id: PeerId, connection: ConnectionId, outcome: Outcome) {
        let Some(peer) = self.peers.get_mut(&id) else {
            return;
        };
        let (voice, key) = (self.voice.clone(), peer.key);
        let limit = self
            .connections
            .get(&connection)
            .and_then(|each| each.limit);
        match outcome {
            Outcome::Opened(stream) => {
                (peer.talk).speak(connection, tokio::spawn(voice.speak(key, stream)));
            }
            Outcome::Accepted(stream) if circuit::carries_voice(limit) => {
                peer.talk.hear(tokio::spawn(voice.hear(key, stream)));
            }
            Outcome::Accepted(_) => {}
            Outcome::Unsupported | Outcome::Failed => peer.talk.opening_failed(),
        }
    }

    /// A listing holds the code, so it is only for those who dial from a private address.
    fn describe_room(&self, connection: ConnectionId, mut stream: Stream) {
        let is_near = self.connections.get(&connection).is_some_and(|each| {
            let is_private = address::scope(&each.remote) > Some(Scope::Global);
            each.limit.is_none() && each.dialled.is_none() && is_private
        });
        if is_near && let Some(listing) = &self.company.listing {
            let bytes = framing::framed(listing);
            tokio::spawn(tokio::time::timeout(LISTING_TIMEOUT, async move {
                stream.write_all(&bytes).await?;
                stream.close().await
            }));
        }
    }
}
