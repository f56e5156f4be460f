//! Noticing within a second that our only relay has restarted, of which QUIC says nothing for ten.
//!
//! A silence may be our own line's, so it closes nothing. The relay is dialled again, and the old
//! connection is given up only if a new one gets through while it is still silent.

use std::time::Duration;

use libp2p::swarm::ConnectionId;
use web_time::Instant;

const PROBE_INTERVAL: Duration = Duration::from_millis(500);
/// How long an answer may take, besides twice what the last one took.
const PATIENCE: Duration = Duration::from_millis(400);
const LONGEST_PATIENCE: Duration = Duration::from_secs(2);
const DIAL_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq, Eq)]
pub enum WatchStep {
    Probe,
    DialAgain,
}

#[derive(Default)]
pub struct RelayWatch(Option<Watched>);

struct Watched {
    connection: ConnectionId,
    probed: Option<Instant>,
    is_silent: bool,
    patience: Duration,
    next_step: Instant,
}

impl RelayWatch {
    /// What is due for the connection that is to be watched from now on.
    pub fn step(&mut self, connection: ConnectionId, now: Instant) -> Option<WatchStep> {
        self.0.take_if(|old| old.connection != connection);
        let watched = self.0.get_or_insert(Watched {
            connection,
            probed: None,
            is_silent: false,
            patience: LONGEST_PATIENCE,
            next_step: now,
        });
        if now < watched.next_step {
            None
        } else if watched.probed.is_none() {
            watched.probed = Some(now);
            watched.next_step = now + watched.patience;
            Some(WatchStep::Probe)
        } else {
            watched.is_silent = true;
            watched.next_step = now + DIAL_INTERVAL;
            Some(WatchStep::DialAgain)
        }
    }

    pub fn answered(&mut self, connection: ConnectionId, now: Instant) {
        if let Some(watched) = self.0.as_mut().filter(|it| it.connection == connection)
            && let Some(probed) = watched.probed.take()
        {
            watched.patience = LONGEST_PATIENCE.min(PATIENCE + 2 * (now - probed));
            watched.is_silent = false;
            watched.next_step = probed + PROBE_INTERVAL;
        }
    }

    pub fn is_silent(&self, connection: ConnectionId) -> bool {
        (self.0.as_ref()).is_some_and(|it| it.connection == connection && it.is_silent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_relay_is_dialled_again_within_a_second_and_forgiven_if_it_answers() {
        let start = Instant::now();
        let connection = ConnectionId::new_unchecked(1);
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let mut watch = RelayWatch::default();
        assert_eq!(watch.step(connection, at(0)), Some(WatchStep::Probe));
        watch.answered(connection, at(50));
        let steps = [499, 500, 999, 1000, 1999, 2000].map(|time| watch.step(connection, at(time)));
        let probe = Some(WatchStep::Probe);
        let again = || Some(WatchStep::DialAgain);
        assert_eq!(steps, [None, probe, None, again(), None, again()]);
        assert!(watch.is_silent(connection));
        watch.answered(connection, at(2100));
        assert!(!watch.is_silent(connection));
    }
}
