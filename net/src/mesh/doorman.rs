use std::collections::HashMap;
use std::time::{Duration, Instant};

use libp2p::PeerId;

use crate::rate::{Allowance, Rate};

/// Each new line may make the table send the whole game again.
const LINES: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(500),
};
/// By then a peer's allowance is whole again.
const MEMORY: Duration = LINES.interval.saturating_mul(LINES.burst);

/// Limits how often a peer that knows the code is let in.
pub struct Doorman {
    start: Instant,
    visitors: HashMap<PeerId, Visitor>,
}

#[derive(Default)]
struct Visitor {
    lines: Allowance,
    barred_until: Duration,
    last_seen: Duration,
}

impl Doorman {
    pub fn new(start: Instant) -> Self {
        Self {
            start,
            visitors: HashMap::new(),
        }
    }

    pub fn lets_in(&mut self, peer: PeerId, now: Instant) -> bool {
        let now = now - self.start;
        let visitor = self.visitor(peer, now);
        now >= visitor.barred_until && visitor.lines.spend(LINES, 1, now)
    }

    /// Keeps a peer out for a moment, so that the lines it was just opening do not bring it back.
    pub fn bar(&mut self, peer: PeerId, time: Duration, now: Instant) {
        let now = now - self.start;
        self.visitor(peer, now).barred_until = now + time;
    }

    fn visitor(&mut self, peer: PeerId, now: Duration) -> &mut Visitor {
        self.visitors
            .retain(|_, each| now <= each.last_seen + MEMORY);
        let visitor = self.visitors.entry(peer).or_default();
        visitor.last_seen = now;
        visitor
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_that_keeps_reconnecting_is_slowed_and_nobody_else_is() {
        let (start, restless) = (Instant::now(), PeerId::random());
        let mut doorman = Doorman::new(start);
        let mut let_in = |peer, now| (0..100).filter(|_| doorman.lets_in(peer, now)).count();
        assert_eq!(let_in(restless, start), 16);
        assert_eq!(let_in(PeerId::random(), start), 16);
        assert_eq!(let_in(restless, start + LINES.interval), 1);
    }
}
