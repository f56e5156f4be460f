use std::collections::HashMap;
use std::time::Duration;

use libp2p::PeerId;
use web_time::Instant;

use crate::rate::{Allowance, Rate};

/// Each new stream may make the table send the whole game again.
const STREAMS: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(500),
};
/// By then a peer's allowance is whole again.
const MEMORY: Duration = STREAMS.interval.saturating_mul(STREAMS.burst);

/// Limits how often a peer that knows the code is let in.
pub struct AdmissionLimiter {
    start: Instant,
    peers: HashMap<PeerId, Usage>,
}

#[derive(Default)]
struct Usage {
    streams: Allowance,
    barred_until: Duration,
    last_seen: Duration,
}

impl AdmissionLimiter {
    pub fn new(start: Instant) -> Self {
        Self {
            start,
            peers: HashMap::new(),
        }
    }

    pub fn allows(&mut self, peer: PeerId, now: Instant) -> bool {
        let now = now - self.start;
        let usage = self.usage(peer, now);
        now >= usage.barred_until && usage.streams.spend(STREAMS, 1, now)
    }

    /// Keeps a peer out for a moment, so that the streams it was just opening do not bring it back.
    pub fn bar(&mut self, peer: PeerId, time: Duration, now: Instant) {
        let now = now - self.start;
        self.usage(peer, now).barred_until = now + time;
    }

    fn usage(&mut self, peer: PeerId, now: Duration) -> &mut Usage {
        self.peers.retain(|_, each| now <= each.last_seen + MEMORY);
        let usage = self.peers.entry(peer).or_default();
        usage.last_seen = now;
        usage
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_that_keeps_reconnecting_is_slowed_and_nobody_else_is() {
        let (start, restless) = (Instant::now(), PeerId::random());
        let mut limiter = AdmissionLimiter::new(start);
        let mut let_in = |peer, now| (0..100).filter(|_| limiter.allows(peer, now)).count();
        assert_eq!(let_in(restless, start), 16);
        assert_eq!(let_in(PeerId::random(), start), 16);
        assert_eq!(let_in(restless, start + STREAMS.interval), 1);
    }
}
