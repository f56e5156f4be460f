//! Whether friends in other homes can reach us, and if not, the likeliest cause.

pub mod faults;

use std::time::Duration;

use cavalcade_protocol::{Hindrance, Observed, Reach};
use libp2p::swarm::ConnectionId;
use web_time::Instant;

use faults::{DialFault, RelayFault};

/// How long we may be without a relay before that is worth telling.
const RELAY_SEARCH_TIME: Duration = Duration::from_secs(10);
/// Longer than the pause between two searches and the dial that follows.
const FAULT_LIFE: Duration = Duration::from_secs(30);

/// What the other parts of the mesh know.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub meeting_point: Option<bool>,
    pub is_announced: bool,
    pub has_relay: bool,
    pub is_direct: bool,
    pub knows_relay: bool,
    pub relay_fault: Option<RelayFault>,
}

pub struct Diagnosis {
    udp: Option<bool>,
    udp_trial: Option<ConnectionId>,
    dial_fault: Option<(DialFault, Instant)>,
    last_reachable: Instant,
}

impl Diagnosis {
    pub fn new(now: Instant) -> Self {
        Self {
            udp: None,
            udp_trial: None,
            dial_fault: None,
            last_reachable: now,
        }
    }

    pub fn server_reached(&mut self, is_by_udp: bool) {
        self.dial_fault = None;
        if is_by_udp {
            self.udp = Some(true);
        }
    }

    pub fn server_failed(&mut self, id: ConnectionId, fault: Option<DialFault>, now: Instant) {
        self.dial_fault = fault.map(|fault| (fault, now)).or(self.dial_fault);
        if self.udp_trial == Some(id) {
            self.udp.get_or_insert(false);
        }
    }

    /// Whether to make this dial, by QUIC alone. That TCP won a race says nothing about UDP.
    pub fn tries_udp(&mut self, id: ConnectionId) -> bool {
        self.udp.is_none() && *self.udp_trial.get_or_insert(id) == id
    }

    pub fn judge(&mut self, facts: Facts, now: Instant) -> (Reach, Observed) {
        let is_reachable = facts.has_relay || facts.is_direct;
        if is_reachable {
            self.last_reachable = now;
        }
        let hindrance = self.hindrance(facts, now);
        let reach = match hindrance {
            Some(cause) if facts.meeting_point == Some(false) => Reach::Hindered(cause),
            _ if is_reachable && facts.is_announced => Reach::Internet,
            Some(cause) if now - self.last_reachable > RELAY_SEARCH_TIME => Reach::Hindered(cause),
            _ => Reach::Announcing,
        };
        let observed = Observed {
            meeting_point: facts.meeting_point,
            has_relay: facts.has_relay,
            is_direct: facts.is_direct,
            udp: self.udp,
            hindrance,
        };
        (reach, observed)
    }

    fn hindrance(&self, facts: Facts, now: Instant) -> Option<Hindrance> {
        let dial_fault = self.dial_fault.filter(|&(_, at)| now - at < FAULT_LIFE);
        if !facts.meeting_point? {
            return Some(match dial_fault {
                Some((DialFault::NoRoute, _)) => Hindrance::Offline,
                Some((DialFault::PortClosed, _)) if facts.knows_relay => Hindrance::RelayDown,
                _ => Hindrance::NoMeetingPoint,
            });
        }
        match facts.relay_fault {
            _ if facts.has_relay || facts.is_direct => None,
            Some(RelayFault::Down) => Some(Hindrance::RelayDown),
            Some(RelayFault::Full) => Some(Hindrance::RelaysFull),
            Some(RelayFault::Expired) => Some(Hindrance::WrongClock),
            None => (!facts.knows_relay).then_some(Hindrance::NoRelayOffered),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANNOUNCED: Facts = Facts {
        meeting_point: Some(true),
        is_announced: true,
        has_relay: false,
        is_direct: false,
        knows_relay: true,
        relay_fault: None,
    };

    fn lasting(facts: Facts, fault: Option<DialFault>) -> (Reach, Option<Hindrance>) {
        let start = Instant::now();
        let mut diagnosis = Diagnosis::new(start);
        diagnosis.server_failed(ConnectionId::new_unchecked(1), fault, start);
        let (reach, observed) = diagnosis.judge(facts, start + 2 * RELAY_SEARCH_TIME);
        (reach, observed.hindrance)
    }

    #[test]
    fn an_announcement_alone_does_not_open_a_room_to_the_internet() {
        for (has_relay, is_direct) in [(false, false), (true, false), (false, true)] {
            let mut facts = ANNOUNCED;
            facts.has_relay = has_relay;
            facts.is_direct = is_direct;
            let is_open = lasting(facts, None) == (Reach::Internet, None);
            assert_eq!(is_open, has_relay || is_direct);
        }
    }

    #[test]
    fn a_relay_is_blamed_only_while_the_line_is_known_to_be_up() {
        use {DialFault::*, Hindrance::*};
        let mut facts = ANNOUNCED;
        facts.relay_fault = Some(RelayFault::Down);
        for (meeting_point, fault, expected) in [
            (Some(true), None, Some(RelayDown)),
            (None, None, None),
            (Some(false), None, Some(NoMeetingPoint)),
            (Some(false), Some(NoRoute), Some(Offline)),
            (Some(false), Some(PortClosed), Some(RelayDown)),
        ] {
            facts.meeting_point = meeting_point;
            assert_eq!(lasting(facts, fault).1, expected);
        }
    }

    #[test]
    fn a_first_refusal_is_not_told_while_other_relays_may_be_found() {
        let (now, mut facts) = (Instant::now(), ANNOUNCED);
        facts.relay_fault = Some(RelayFault::Full);
        assert_eq!(Diagnosis::new(now).judge(facts, now).0, Reach::Announcing);
        let full = (
            Reach::Hindered(Hindrance::RelaysFull),
            Some(Hindrance::RelaysFull),
        );
        assert_eq!(lasting(facts, None), full);
    }
}
