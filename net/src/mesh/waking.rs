//! Finding out which connections are dead, when nothing says so.
//!
//! A phone that was locked, or has changed its network, holds sockets that look open and lead
//! nowhere. So does any player whose router has forgotten a relay.

use std::time::Duration;

use web_time::Instant;

use super::peers::stream::StreamMessage;
use super::silence::SilenceStep;
use super::transport::streams::Purpose;
use super::{Mesh, platform};

/// This also keeps a router's mapping for the relay open.
const INTERVAL: Duration = Duration::from_secs(8);
const USUAL_PATIENCE: Duration = Duration::from_secs(10);
const UNKNOWN_ROUND_TRIP: Duration = Duration::from_secs(1);

impl Mesh {
    pub(super) fn follow_probes(&mut self, tick: Duration, now: Instant) {
        (self.connections.values_mut()).for_each(|it| it.probe.wait(tick));
        for (_, peer) in self.peers.iter_mut() {
            peer.streams.iter_mut().for_each(|it| it.probe.wait(tick));
        }
        self.probe_relays(now);
        if self.wakings.take() {
            self.wake(now);
        } else if !platform::LISTENS {
            self.follow_silence(tick, now);
        }
    }

    /// Not every browser says when its network has changed.
    fn follow_silence(&mut self, tick: Duration, now: Instant) {
        let streams = self.peers.iter_mut().flat_map(|(_, it)| &mut it.streams);
        let Some(latest) = streams.max_by_key(|it| it.received) else {
            return;
        };
        let round_trip = latest.round_trip.unwrap_or(UNKNOWN_ROUND_TRIP);
        match self.silence.step(latest.received, round_trip, tick) {
            Some(SilenceStep::Ping) => latest.send(&StreamMessage::Ping),
            Some(SilenceStep::Wake) => self.wake(now),
            None => {}
        }
    }

    /// Probes each relay that serves us, and closes any connection whose answer is overdue.
    fn probe_relays(&mut self, now: Instant) {
        let mut due = Vec::new();
        for (&id, connection) in &self.connections {
            if connection.probe.is_overdue() {
                self.swarm.close_connection(id);
            } else if connection.limit.is_none()
                && connection.probe.has_rested(INTERVAL, now)
                && !self.peers.uses(connection.peer, id)
                && self.relays.serves_us(connection.peer, &self.connections)
            {
                due.push(id);
            }
        }
        for (&id, connection) in (self.connections.iter_mut()).filter(|it| due.contains(it.0)) {
            connection.probe.start(USUAL_PATIENCE, now);
            (self.swarm.behaviour_mut().streams).open(connection.peer, id, Purpose::Probe);
        }
    }

    /// Asks everything for a sign of life, and has whatever was given up tried again.
    pub(super) fn wake(&mut self, now: Instant) {
        tracing::debug!("waking");
        for (&id, connection) in &mut self.connections {
            if connection.limit.is_none() && !connection.is_call() {
                connection.probe.start_urgently(now);
                (self.swarm.behaviour_mut().streams).open(connection.peer, id, Purpose::Probe);
            }
        }
        for (_, peer) in self.peers.iter_mut() {
            peer.streams.iter_mut().for_each(|it| it.challenge(now));
        }
        self.contacts.hurry(|_| true, now);
        self.relays.hurry(now);
        self.calls.hurry(|_| true, now);
        // Guests who came while the host slept have announced themselves.
        self.rendezvous.doubt(now);
        self.rendezvous.announce_soon(now);
    }
}
