//! An admitted peer. Its frames arrive once and in order, whichever lines come and go.

use std::time::{Duration, Instant};

use cavalcade_core::PlayerKey;
use libp2p::Multiaddr;
use libp2p::swarm::ConnectionId;

use super::circuit;
use super::line::{Line, LineId, Message};
use super::outbox::Outbox;
use super::talk::Talk;
use crate::client::{PeerStatus, Route};

const MAX_LINES: usize = 8;
/// How long a peer with no line still counts as connected, while a new one is dialled.
const GRACE: Duration = Duration::from_secs(3);

pub struct Peer {
    pub key: PlayerKey,
    pub lines: Vec<Line>,
    /// Where it says that it can be reached.
    pub addresses: Vec<Multiaddr>,
    pub talk: Talk,
    our_hello: u64,
    their_hello: Option<u64>,
    /// The line that frames are sent on.
    current: Option<LineId>,
    outbox: Outbox,
    received: u64,
    confirmed: u64,
    last_had_line: Instant,
    status: Option<PeerStatus>,
}

/// What a `Hello` means.
pub enum Arrival {
    First,
    AnotherLine,
    /// The peer has forgotten us, so the table must start afresh with it.
    Restarted,
}

impl Peer {
    pub fn new(key: PlayerKey, hello: u64, now: Instant) -> Self {
        Self {
            key,
            lines: Vec::new(),
            addresses: Vec::new(),
            talk: Talk::new(now),
            our_hello: hello,
            their_hello: None,
            current: None,
            outbox: Outbox::default(),
            received: 0,
            confirmed: 0,
            last_had_line: now,
            status: None,
        }
    }

    /// Whether the table has been told of this peer.
    pub fn is_announced(&self) -> bool {
        self.their_hello.is_some()
    }

    pub fn add(&mut self, mut line: Line) {
        if self.lines.len() == MAX_LINES {
            self.lines.remove(0);
        }
        line.send(&Message::Hello(self.our_hello));
        self.lines.push(line);
    }

    pub fn line(&mut self, id: LineId) -> Option<&mut Line> {
        self.lines.iter_mut().find(|line| line.id == id)
    }

    pub fn current(&self) -> Option<&Line> {
        self.lines.iter().find(|line| Some(line.id) == self.current)
    }

    pub fn uses(&self, connection: ConnectionId) -> bool {
        self.lines.iter().any(|line| line.connection == connection)
    }

    pub fn hear_hello(&mut self, id: LineId, hello: u64, now: Instant) -> Arrival {
        let arrival = match self.their_hello.replace(hello) {
            None => Arrival::First,
            Some(earlier) if earlier == hello => Arrival::AnotherLine,
            Some(_) => {
                self.lines.retain(|line| !line.is_ready);
                self.outbox.confirm(u64::MAX);
                self.talk = Talk::new(now);
                (self.received, self.confirmed) = (0, 0);
                Arrival::Restarted
            }
        };
        if let Some(line) = self.line(id) {
            line.is_ready = true;
        }
        self.choose_line(now);
        arrival
    }

    /// Whether a frame with this number is new, and not one that came on another line.
    pub fn accepts(&mut self, number: u64) -> bool {
        let is_new = number > self.received;
        self.received = self.received.max(number);
        is_new
    }

    pub fn confirm(&mut self, received: u64) {
        self.outbox.confirm(received);
    }

    pub fn send_frame(&mut self, frame: Vec<u8>) {
        let message = self.outbox.push(frame);
        self.send(&message);
    }

    /// Sends a message if there is a line. Only frames are ever sent again.
    pub fn send(&mut self, message: &Message) {
        if let Some(line) = self.current.and_then(|id| self.line(id)) {
            line.send(message);
        }
    }

    pub fn confirm_receipt(&mut self) {
        if self.confirmed < self.received {
            self.confirmed = self.received;
            self.send(&Message::Received(self.received));
        }
    }

    /// Moves to the best line: one that answers, then a direct one, then the newest.
    pub fn choose_line(&mut self, now: Instant) {
        let ready = self.lines.iter_mut().filter(|line| line.is_ready);
        let merit = |line: &&mut Line| (!line.is_doubtful(now), line.limit.is_none(), line.id);
        let Some(best) = ready.max_by_key(merit) else {
            return;
        };
        self.last_had_line = now;
        if self.current.replace(best.id) != Some(best.id) {
            best.send(&Message::Received(self.received));
            for message in self.outbox.unconfirmed() {
                best.send(&message);
            }
        }
    }

    /// True once, when the last line has gone.
    pub fn lose_last_line(&mut self) -> bool {
        self.lines.is_empty() && self.current.take().is_some()
    }

    pub fn has_all_frames(&self) -> bool {
        self.outbox.is_empty()
    }

    pub fn is_lost(&self, now: Instant) -> bool {
        self.outbox.overflows() || (self.lines.is_empty() && now - self.last_had_line > GRACE)
    }

    /// How the peer is connected. The round trip follows only real changes, since each one
    /// repaints a window.
    pub fn status(&mut self) -> Option<PeerStatus> {
        let Some(line) = self.current() else {
            return self.status;
        };
        let shown = self.status.and_then(|status| status.round_trip);
        let round_trip = match (shown, line.round_trip) {
            (Some(old), Some(new)) if old.abs_diff(new) < old / 3 + Duration::from_millis(10) => {
                shown
            }
            (_, measured) => measured.or(shown),
        };
        self.status = Some(PeerStatus {
            route: line.limit.map_or(Route::Direct, |_| Route::Relayed),
            round_trip,
            carries_voice: circuit::carries_voice(line.limit),
        });
        self.status
    }
}
