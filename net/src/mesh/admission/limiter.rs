use std::collections::HashMap;
use std::time::Duration;

use cavalcade_protocol::Rate;
use libp2p::PeerId;
use web_time::Instant;

use crate::mesh::rate_limit::RateLimit;

/// Each new stream may make the table send the whole game again.
const STREAMS: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(500),
};
/// By then a peer's allowance is whole again.
const MEMORY: Duration = STREAMS.interval.saturating_mul(STREAMS.burst);

/// Limits how often a peer that knows the code is let in.
#[derive(Default)]
pub struct AdmissionLimiter {
    peers: HashMap<PeerId, Usage>,
}

struct Usage {
    streams: RateLimit,
    barred_until: Instant,
    last_seen: Instant,
}

impl AdmissionLimiter {
    pub fn allows(&mut self, peer: PeerId, now: Instant) -> bool {
        let usage = self.usage(peer, now);
        now >= usage.barred_until && usage.streams.spend(1, now)
    }

    /// Keeps a peer out for a moment, so that the streams it was just opening do not bring it back.
    pub fn bar(&mut self, peer: PeerId, time: Duration, now: Instant) {
        self.usage(peer, now).barred_until = now + time;
    }

    fn usage(&mut self, peer: PeerId, now: Instant) -> &mut Usage {
        self.peers.retain(|_, each| now <= each.last_seen + MEMORY);
        let usage = self.peers.entry(peer).or_insert_with(|| Usage {
            streams: RateLimit::new(STREAMS, now),
            barred_until: now,
            last_seen: now,
        });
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
        let mut limiter = AdmissionLimiter::default();
        let mut let_in = |peer, now| (0..100).filter(|_| limiter.allows(peer, now)).count();
        assert_eq!(let_in(restless, start), 16);
        assert_eq!(let_in(PeerId::random(), start), 16);
        assert_eq!(let_in(restless, start + STREAMS.interval), 1);
    }
}
