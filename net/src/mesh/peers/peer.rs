//! An admitted peer. Its frames arrive once and in order, whichever streams come and go.

use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_protocol::{PeerStatus, Route};
use libp2p::Multiaddr;
use libp2p::swarm::ConnectionId;
use web_time::Instant;

use super::outbox::Outbox;
use super::stream::{ANSWER_TIME, Hello, PeerStream, StreamId, StreamMessage};
use super::voice_streams::VoiceStreams;
use crate::mesh::call::Device;
use crate::mesh::circuit;

const MAX_STREAMS: usize = 8;
/// How long a peer with no stream still counts as connected, while a new one is dialled.
const GRACE: Duration = Duration::from_secs(3);
/// A receipt shares the packet of a frame or a pong, unless this many frames await one.
const MAX_UNCONFIRMED: u64 = 8;

pub struct Peer {
    /// The player's own, once the peer is [reported](Self::is_reported).
    pub key: PlayerKey,
    pub network_key: PlayerKey,
    pub streams: Vec<PeerStream>,
    /// Where it says that it can be reached.
    pub addresses: Vec<Multiaddr>,
    pub voice: VoiceStreams,
    our_hello: Hello,
    their_hello: Option<Hello>,
    /// The streams that messages are sent on, the best first.
    chosen: Vec<StreamId>,
    outbox: Outbox,
    received: u64,
    confirmed: u64,
    last_had_stream: Instant,
    status: Option<PeerStatus>,
    /// When it was asked for a sign of life.
    asked_at: Option<Instant>,
}

pub enum Liveness {
    Answers,
    Asked,
    Gone,
}

/// What a `Hello` means.
pub enum HelloKind {
    First,
    AnotherStream,
    /// The peer has forgotten us, so the client must start afresh with it.
    Restarted,
}

impl Peer {
    pub fn new(network_key: PlayerKey, hello: Hello, now: Instant) -> Self {
        Self {
            key: network_key,
            network_key,
            asked_at: None,
            streams: Vec::new(),
            addresses: Vec::new(),
            voice: VoiceStreams::new(now),
            our_hello: hello,
            their_hello: None,
            chosen: Vec::new(),
            outbox: Outbox::default(),
            received: 0,
            confirmed: 0,
            last_had_stream: now,
            status: None,
        }
    }

    /// Whether the client has been told of this peer.
    pub fn is_reported(&self) -> bool {
        self.their_hello.is_some()
    }

    /// Ours and the peer's, once it has said.
    pub fn devices(&self) -> Option<[Device; 2]> {
        Some([self.our_hello.device, self.their_hello?.device])
    }

    pub fn add(&mut self, mut stream: PeerStream) {
        if self.streams.len() == MAX_STREAMS {
            self.streams.remove(0);
        }
        stream.send(&StreamMessage::Hello(self.our_hello));
        self.streams.push(stream);
    }

    pub fn stream(&mut self, id: StreamId) -> Option<&mut PeerStream> {
        self.streams.iter_mut().find(|stream| stream.id == id)
    }

    pub fn current(&self) -> Option<&PeerStream> {
        self.streams
            .iter()
            .find(|stream| Some(&stream.id) == self.chosen.first())
    }

    pub fn uses(&self, connection: ConnectionId) -> bool {
        self.streams
            .iter()
            .any(|stream| stream.connection == connection)
    }

    pub fn receive_hello(&mut self, id: StreamId, hello: Hello, now: Instant) -> HelloKind {
        self.key = hello.credential.claimed_key();
        let kind = match self.their_hello.replace(hello) {
            None => HelloKind::First,
            Some(earlier) if earlier.number == hello.number => HelloKind::AnotherStream,
            Some(_) => {
                self.streams.retain(|stream| !stream.is_ready);
                self.outbox.confirm(u64::MAX);
                self.voice = VoiceStreams::new(now);
                self.received = 0;
                self.confirmed = 0;
                HelloKind::Restarted
            }
        };
        for stream in &mut self.streams {
            if stream.id == id {
                stream.is_ready = true;
            } else if stream.is_ready && stream.is_on_call {
                // A page that opens another stream may have lost its call, which looks sound here.
                stream.challenge(now);
            }
        }
        self.choose_stream(now);
        kind
    }

    /// Pings the peer, or tells what has come of a recent call that did.
    pub fn check_liveness(&mut self, now: Instant) -> Liveness {
        self.asked_at.take_if(|at| now - *at > 3 * ANSWER_TIME);
        let asked_at = *self.asked_at.get_or_insert(now);
        if self.streams.iter().any(|it| it.received > asked_at) {
            self.asked_at = None;
            Liveness::Answers
        } else if self.streams.is_empty() || now - asked_at >= ANSWER_TIME {
            Liveness::Gone
        } else {
            self.send(&StreamMessage::Ping);
            Liveness::Asked
        }
    }

    /// Whether a frame with this number is new, and not one that came on another stream.
    pub fn accepts(&mut self, number: u64) -> bool {
        let is_new = number > self.received;
        self.received = self.received.max(number);
        if self.received - self.confirmed >= MAX_UNCONFIRMED {
            self.confirm_receipt();
        }
        is_new
    }

    pub fn confirm(&mut self, received: u64) {
        self.outbox.confirm(received);
    }

    pub fn send_frame(&mut self, frame: Vec<u8>) {
        let message = self.outbox.push(frame);
        self.send(&message);
        self.confirm_receipt();
    }

    /// Sends a message if there is a stream. Only frames are ever sent again.
    pub fn send(&mut self, message: &StreamMessage) {
        let chosen = (self.streams.iter_mut()).filter(|each| self.chosen.contains(&each.id));
        chosen.for_each(|stream| stream.send(message));
    }

    pub fn confirm_receipt(&mut self) {
        if self.confirmed < self.received {
            self.confirmed = self.received;
            self.send(&StreamMessage::Received(self.received));
        }
    }

    /// Has the peer confirm now what it would have confirmed later.
    pub fn ask_for_receipt(&mut self) {
        if !self.has_all_frames() {
            self.send(&StreamMessage::Ping);
        }
    }

    /// Moves to the best stream: one that answers, then a direct one, then the newest. A circuit is
    /// doubled through another relay, so that nothing waits to find out that one has died.
    pub fn choose_stream(&mut self, now: Instant) {
        let ready = || self.streams.iter().filter(|stream| stream.is_ready);
        let merit = |stream: &&PeerStream| {
            let answers = (!stream.is_doubtful(now), !stream.probe.is_open());
            (answers, stream.limit.is_none(), stream.id)
        };
        let Some(best) = ready().max_by_key(merit) else {
            return;
        };
        let doubles = |other: &&PeerStream| {
            best.limit.is_some() && other.limit.is_some() && other.relay != best.relay
        };
        let chosen = [Some(best), ready().filter(doubles).max_by_key(merit)];
        let chosen: Vec<_> = chosen.into_iter().flatten().map(|each| each.id).collect();
        for stream in &mut self.streams {
            if chosen.contains(&stream.id) && !self.chosen.contains(&stream.id) {
                stream.send(&StreamMessage::Received(self.received));
                for message in self.outbox.unconfirmed() {
                    stream.send(&message);
                }
            }
        }
        self.chosen = chosen;
        self.last_had_stream = now;
    }

    /// True once, when a stream that was in use has gone.
    pub fn lose_stream(&mut self) -> bool {
        let has_gone = |id: &mut StreamId| self.streams.iter().all(|stream| stream.id != *id);
        self.chosen.extract_if(.., has_gone).count() > 0
    }

    pub fn has_all_frames(&self) -> bool {
        self.outbox.is_empty()
    }

    pub fn is_lost(&self, now: Instant) -> bool {
        self.outbox.overflows() || (self.streams.is_empty() && now - self.last_had_stream > GRACE)
    }

    /// How the peer is connected. The round trip follows only real changes, since each one
    /// repaints a window.
    pub fn status(&mut self) -> Option<PeerStatus> {
        let Some(stream) = self.current() else {
            return self.status;
        };
        let shown = self.status.and_then(|status| status.round_trip);
        let round_trip = match (shown, stream.round_trip) {
            (Some(old), Some(new)) if old.abs_diff(new) < old / 3 + Duration::from_millis(10) => {
                shown
            }
            (_, measured) => measured.or(shown),
        };
        let carries_voice = match self.devices() {
            Some([Device::Desktop, Device::Desktop]) => circuit::carries_voice(stream.limit),
            devices => stream.is_on_call && devices.is_some_and(Device::can_talk),
        };
        self.status = Some(PeerStatus {
            route: stream.limit.map_or(Route::Direct, |_| Route::Relayed),
            round_trip,
            carries_voice,
        });
        self.status
    }
}
