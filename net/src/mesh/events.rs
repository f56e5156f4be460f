//! Hands what the swarm, a greeting or a peer says to the part that it concerns.

use std::time::Duration;

use cavalcade_protocol::MeshEvent;
use futures::{AsyncWriteExt, FutureExt};
use libp2p::swarm::{ConnectionId, SwarmEvent};
use libp2p::{PeerId, Stream, identify, kad};
use web_time::Instant;

use super::admission::greeting::GreetingResult;
use super::behaviour::BehaviourEvent;
use super::connections::Connection;
use super::contacts::Source;
use super::diagnosis::faults::RelayFault;
use super::peers::stream::{Incoming, StreamMessage};
use super::transport::address::{self, Scope};
use super::transport::streams::{Purpose, StreamEvent, StreamOutcome};
use super::transport::{self, framing};
use super::{Mesh, dht, platform, tasks};

/// How long a peer in another room is left alone. If it comes to ours, it greets us itself.
const STRANGER_IGNORED: Duration = Duration::from_secs(60);
const LISTING_TIMEOUT: Duration = Duration::from_secs(1);

impl Mesh {
    pub(super) fn handle_swarm(&mut self, event: SwarmEvent<BehaviourEvent>, now: Instant) {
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
                connection.is_plain_dial = self.end_dial(connection_id, false, now);
                self.connections.insert(connection_id, connection);
                let is_plain = endpoint.is_dialer() && !endpoint.is_relayed();
                if is_plain && self.contacts.get(peer_id).is_none() {
                    self.server_connected(connection_id, now);
                }
            }
            SwarmEvent::OutgoingConnectionError {
                peer_id: Some(peer),
                connection_id,
                error,
            } => {
                tracing::debug!(%peer, %error, "a dial failed");
                self.end_dial(connection_id, true, now);
                if self.contacts.get(peer).is_none() {
                    self.server_failed((peer, connection_id), &error, now);
                }
            }
            SwarmEvent::ConnectionClosed {
                peer_id,
                connection_id,
                cause,
                ..
            } => {
                // A stream on it ends by itself, after the messages that had already come.
                tracing::debug!(peer = %peer_id, ?cause, "a connection closed");
                self.connections.remove(&connection_id);
            }
            SwarmEvent::NewListenAddr { address, .. } => {
                // What could not be reached from the old address may be from the new one.
                if !address::is_circuit(&address) && !self.addresses.for_desktops.is_empty() {
                    self.contacts.hurry(|_| true, now);
                    self.rendezvous.search_soon(now);
                }
                self.addresses.note_change(now);
            }
            SwarmEvent::ListenerClosed {
                listener_id,
                reason,
                ..
            } => {
                let fault = RelayFault::of(&reason);
                tracing::debug!(?reason, "a listener closed");
                if self.relays.listener_closed(listener_id, fault, now) {
                    self.rendezvous.doubt(now);
                }
                self.addresses.note_change(now);
            }
            SwarmEvent::ExpiredListenAddr { .. }
            | SwarmEvent::ExternalAddrConfirmed { .. }
            | SwarmEvent::ExternalAddrExpired { .. } => self.addresses.note_change(now),
            _ => {}
        }
    }

    fn handle_behaviour(&mut self, event: BehaviourEvent, now: Instant) {
        match event {
            BehaviourEvent::Streams(event) => self.handle_stream(event, now),
            BehaviourEvent::Services(event) => {
                platform::Services::handle(event, &mut self.contacts, &mut self.addresses, now);
            }
            BehaviourEvent::Dht(event) => {
                let Some(gate) = self.swarm.behaviour_mut().dht.as_mut() else {
                    return;
                };
                let dht = &mut gate.behaviour;
                if let kad::Event::RoutingUpdated { .. } = event {
                    dht::forget_farthest(dht, |it| gate.rule.distance(it));
                }
                for (peer, mut addresses) in self.rendezvous.handle(dht, event, now) {
                    if addresses.is_empty() && self.expected.wants_anyone {
                        addresses = self.contacts.filter.likeliest_circuits();
                    }
                    self.contacts
                        .discover(peer, &addresses, Source::Announcement, now);
                }
            }
            BehaviourEvent::Identify(identify::Event::Received {
                connection_id,
                info,
                ..
            }) => {
                let listening: Vec<_> = self.swarm.listeners().cloned().collect();
                let services = &mut self.swarm.behaviour_mut().services;
                services.seen_at(&info.observed_addr, &listening);
                if let Some(connection) = self.connections.get_mut(&connection_id) {
                    connection.page_server = transport::page_server(&info);
                }
                tracing::debug!(told = ?info.listen_addrs, seen_at = %info.observed_addr, "identified");
                self.note_offers(connection_id, &info, now);
            }
            BehaviourEvent::Circuits(event) => self.handle_relay(&event, now),
            _ => {}
        }
    }

    fn handle_stream(&mut self, event: StreamEvent, now: Instant) {
        let id = event.connection;
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        match (event.purpose, event.outcome) {
            (Purpose::Table, StreamOutcome::Opened(stream)) => {
                self.admission.greet((id, connection), stream, true);
            }
            (Purpose::Table, StreamOutcome::Accepted(stream)) => {
                self.admission.greet((id, connection), stream, false);
            }
            (Purpose::Table, StreamOutcome::Unsupported) => {
                self.handle_greeting(id, GreetingResult::Stranger, now);
            }
            (Purpose::Table, StreamOutcome::Failed) => {
                self.handle_greeting(id, GreetingResult::Silent, now)
            }
            (Purpose::Voice, outcome) => {
                self.peers
                    .handle_voice_stream(event.peer, (id, connection.limit), outcome);
            }
            (Purpose::OpenRoom, StreamOutcome::Accepted(stream)) => {
                if let Some(listing) = &self.expected.listing {
                    send_listing(listing, connection, stream);
                }
            }
            (Purpose::OpenRoom, _) => {}
            (Purpose::Probe, StreamOutcome::Failed) => self.relay_watch.answered(id, now),
            (Purpose::Probe, _) => {
                connection.probe.answered(now);
                self.relay_watch.answered(id, now);
            }
        }
    }

    pub(super) fn handle_greeting(
        &mut self,
        id: ConnectionId,
        result: GreetingResult,
        now: Instant,
    ) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        connection.greetings = connection.greetings.saturating_sub(1);
        let peer = connection.peer;
        match result {
            GreetingResult::Admitted(stream) => {
                let fits = self.peers.has_room_for(peer) || self.contacts.members.contains(&peer);
                if fits && self.admission.limiter.allows(peer, now) {
                    let ours = (self.admission.credential, self.calls.device);
                    self.peers.admit((id, connection), stream, ours, now);
                }
                return;
            }
            GreetingResult::Silent if connection.is_call() => return,
            GreetingResult::Silent => return self.close_if_unused(peer, id),
            GreetingResult::OtherVersion(version) => self.admission.other_version = Some(version),
            GreetingResult::Stranger => {}
        }
        tracing::debug!(%peer, "not admitted");
        self.contacts.ignore(peer, now + STRANGER_IGNORED);
    }

    fn close_if_unused(&mut self, peer: PeerId, id: ConnectionId) {
        if !self.peers.uses(peer, id) {
            self.swarm.close_connection(id);
        }
    }

    pub(super) fn handle_message(&mut self, (id, stream_id, message): Incoming, now: Instant) {
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        let key = peer.key;
        let Some(stream) = peer.stream(stream_id) else {
            return;
        };
        let is_in_order =
            |it: &StreamMessage| stream.is_ready != matches!(it, StreamMessage::Hello(_));
        let Some((message, size, permit)) = message.filter(|(it, ..)| is_in_order(it)) else {
            peer.streams.retain(|stream| stream.id != stream_id);
            return self.reconcile(now);
        };
        stream.receive(&message, size, now);
        match message {
            StreamMessage::Hello(hello) => {
                self.handle_hello(id, stream_id, hello, now);
                self.reconcile(now);
            }
            StreamMessage::Frame(number, frame) if peer.accepts(number) => {
                (self.report)(MeshEvent::Frame(key, frame, permit));
            }
            StreamMessage::Received(number) => peer.confirm(number),
            StreamMessage::Directory(entries) => {
                self.directory
                    .read((id, &entries), &mut self.peers, &mut self.contacts, now);
            }
            StreamMessage::Signal(signal) => {
                (self.calls).handle_signal((id, peer), signal, self.swarm.listeners(), now);
            }
            StreamMessage::KeyInUse => {
                self.admission.has_same_identity = true;
                self.remove_peer(id, now);
            }
            StreamMessage::Bye => self.remove_peer(id, now),
            StreamMessage::Ping => peer.confirm_receipt(),
            StreamMessage::Frame(..) | StreamMessage::Pong => {}
        }
    }
}

/// A listing holds the code, so it is only for those who dial from a private address.
fn send_listing(listing: &[u8], connection: &Connection, mut stream: Stream) {
    let is_private = address::scope(&connection.remote) > Some(Scope::Global);
    if is_private && connection.limit.is_none() && connection.dialled.is_none() {
        let bytes = framing::framed(listing);
        let send = async move {
            stream.write_all(&bytes).await?;
            stream.close().await
        };
        tasks::spawn(tasks::timeout(LISTING_TIMEOUT, send).map(drop));
    }
}
