//! What a check of the connection has found, and when it knows enough.

use std::time::Duration;

use super::{Hindrance, Route};

/// With the start and the end of the network, a check stays under fifteen seconds.
const LONGEST: Duration = Duration::from_secs(12);
/// How long a dial from outside is waited for, once all else is known.
const DIAL_BACK_TIME: Duration = Duration::from_secs(6);
/// A machine's addresses take a moment to appear, and until then it looks offline.
const OFFLINE_TIME: Duration = Duration::from_secs(3);

/// What the network has shown so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Observed {
    /// Whether a meeting point answers. `None` while that is being found out.
    pub meeting_point: Option<bool>,
    /// Whether a relay that serves anybody holds a place for us.
    pub has_relay: bool,
    /// Whether the router forwards a port, or a server has dialled us from outside.
    pub is_direct: bool,
    /// Whether UDP gets out. `None` until a server that speaks QUIC has been tried.
    pub udp: Option<bool>,
    /// The best explanation so far. Early on, it may pass by itself.
    pub hindrance: Option<Hindrance>,
}

/// The outcome of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Findings {
    /// Whether a meeting point answers.
    pub meeting_point: bool,
    /// Whether a relay holds a place for us.
    pub relay: bool,
    /// `None` if there was nobody to try it with.
    pub udp: Option<bool>,
    /// What follows from that.
    pub verdict: Verdict,
}

/// Whether friends in other homes could join a room that is opened here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// By a code or a link.
    Reachable(Route),
    /// This machine can be reached, but no meeting point would lead to it from a code.
    ByLinkOnly(Route),
    /// Not at all, for this reason.
    Unreachable(Hindrance),
    /// The network setting keeps the program off the internet.
    KeptNearby,
}

impl Verdict {
    /// The way in, if there is one.
    pub const fn route(self) -> Option<Route> {
        match self {
            Self::Reachable(route) | Self::ByLinkOnly(route) => Some(route),
            Self::Unreachable(_) | Self::KeptNearby => None,
        }
    }
}

impl Findings {
    /// Those of a program that is kept to its own network.
    pub const KEPT_NEARBY: Self = Self {
        meeting_point: false,
        relay: false,
        udp: None,
        verdict: Verdict::KeptNearby,
    };
}

/// A check under way. Its times count from its start.
#[derive(Default)]
pub struct Check {
    seen: Observed,
    changed_at: Duration,
}

impl Check {
    /// Notes what the network has seen so far.
    pub fn observe(&mut self, seen: Observed, now: Duration) {
        if seen != self.seen {
            self.seen = seen;
            self.changed_at = now;
        }
    }

    /// When it ends, unless more is seen by then.
    pub fn deadline(&self) -> Duration {
        let seen = self.seen;
        let is_served = seen.meeting_point == Some(true) && seen.has_relay && seen.udp.is_some();
        let wait = match seen.hindrance {
            _ if is_served && seen.is_direct => Duration::ZERO,
            _ if is_served => DIAL_BACK_TIME,
            Some(Hindrance::Offline) => OFFLINE_TIME,
            _ => LONGEST,
        };
        LONGEST.min(self.changed_at + wait)
    }

    /// What there is to say of it.
    pub fn findings(&self) -> Findings {
        let seen = self.seen;
        let meeting_point = seen.meeting_point == Some(true);
        let route =
            (seen.is_direct.then_some(Route::Direct)).or(seen.has_relay.then_some(Route::Relayed));
        let verdict = match (route, seen.hindrance) {
            (Some(route), _) if meeting_point => Verdict::Reachable(route),
            (Some(route), _) => Verdict::ByLinkOnly(route),
            (None, Some(hindrance)) => Verdict::Unreachable(hindrance),
            // What has not answered in all this time is as good as down.
            (None, None) if meeting_point => Verdict::Unreachable(Hindrance::RelayDown),
            (None, None) => Verdict::Unreachable(Hindrance::NoMeetingPoint),
        };
        Findings {
            meeting_point,
            relay: seen.has_relay,
            udp: seen.udp,
            verdict,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELAYED: Observed = Observed {
        meeting_point: Some(true),
        has_relay: true,
        is_direct: false,
        udp: Some(true),
        hindrance: None,
    };

    #[test]
    fn a_check_ends_once_nothing_better_can_come_and_never_later_than_its_limit() {
        let mut check = Check::default();
        let second = Duration::from_secs(1);
        assert_eq!(check.deadline(), LONGEST);
        check.observe(RELAYED, second);
        check.observe(RELAYED, 5 * second);
        assert_eq!(check.deadline(), 7 * second);
        let mut seen = RELAYED;
        seen.is_direct = true;
        check.observe(seen, 6 * second);
        assert_eq!(check.deadline(), 6 * second);
        check.observe(RELAYED, 11 * second);
        assert_eq!(check.deadline(), LONGEST);
    }

    #[test]
    fn the_link_is_offered_only_to_whoever_can_be_reached_with_no_meeting_point() {
        let verdict = |is_direct| {
            let seen = Observed {
                meeting_point: Some(false),
                is_direct,
                ..Observed::default()
            };
            let mut check = Check::default();
            check.observe(seen, Duration::ZERO);
            check.findings().verdict
        };
        assert_eq!(verdict(true), Verdict::ByLinkOnly(Route::Direct));
        assert_eq!(
            verdict(false),
            Verdict::Unreachable(Hindrance::NoMeetingPoint)
        );
    }
}
