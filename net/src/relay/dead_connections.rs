//! Closing the connections that a killed program has left behind.
//!
//! QUIC takes ten seconds to notice them. Meanwhile they keep their reservations, and libp2p sends a
//! circuit down any that its peer holds. So when a peer connects again, the older ones are probed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use libp2p::PeerId;
use libp2p::swarm::ConnectionId;

/// Several round trips of a slow line.
const ANSWER_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct DeadConnections {
    incoming: HashMap<ConnectionId, PeerId>,
    /// When each that has not answered its probe is given up.
    probed: HashMap<ConnectionId, Instant>,
}

impl DeadConnections {
    /// Notes an incoming connection, and gives those to probe.
    pub fn connected(
        &mut self,
        peer: PeerId,
        new: ConnectionId,
        now: Instant,
    ) -> Vec<ConnectionId> {
        let older = self.incoming.iter().filter(|&(_, &of)| of == peer);
        let mut older = Vec::from_iter(older.map(|(&id, _)| id));
        older.retain(|id| !self.probed.contains_key(id));
        self.probed
            .extend(older.iter().map(|&id| (id, now + ANSWER_TIME)));
        self.incoming.insert(new, peer);
        older
    }

    pub fn answered(&mut self, id: ConnectionId) {
        self.probed.remove(&id);
    }

    pub fn closed(&mut self, id: ConnectionId) {
        self.incoming.remove(&id);
        self.probed.remove(&id);
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.probed.values().copied().min()
    }

    /// The connections to close.
    pub fn take_overdue(&mut self, now: Instant) -> Vec<ConnectionId> {
        let overdue = self.probed.extract_if(|_, at| *at <= now);
        overdue.map(|(id, _)| id).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_connection_of_the_same_peer_is_given_up_unless_it_answers() {
        let [killed, others, second, third] = [1, 2, 3, 4].map(ConnectionId::new_unchecked);
        let (peer, now) = (PeerId::random(), Instant::now());
        let mut dead = DeadConnections::default();
        assert_eq!(dead.connected(peer, killed, now), []);
        assert_eq!(dead.connected(PeerId::random(), others, now), []);
        assert_eq!(dead.connected(peer, second, now), [killed]);
        assert_eq!(dead.connected(peer, third, now), [second]);
        dead.answered(second);

        assert_eq!(dead.take_overdue(now + ANSWER_TIME / 2), []);
        assert_eq!(dead.next_deadline(), Some(now + ANSWER_TIME));
        assert_eq!(dead.take_overdue(now + ANSWER_TIME), [killed]);
        assert_eq!(dead.next_deadline(), None);
    }
}
