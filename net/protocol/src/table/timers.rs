//! Every timer of a table. A deadline follows from the state, so none is ever set or cancelled.

use std::time::Duration;

use super::Table;

/// How long a player may go unheard before it is silent: three of the slowest heartbeats.
pub(super) const SILENCE: Duration = Duration::from_millis(3500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timer {
    /// All that the others hold is known here: sign again.
    CaughtUp,
    /// The person wants to leave, and there is nobody to catch up with.
    LeaveUnheard,
    /// Reveal, roll or move. It comes before any halt, so that a halt carries all that this player owes.
    Act,
    /// A player has kept the table waiting too long: halt.
    Patience,
    /// There is a halt, a proof or a vote to answer, or a seat to return to: halt.
    Follow,
    /// Others have gone on to a later view: halt for that one.
    SkipAhead,
    /// All halts are in, or the rest have had their grace: work out the new view and sign it.
    Grace,
    /// The new view has not opened: halt for the next one.
    Retry,
    /// Too few have halted: say that the table is paused.
    Pause,
    /// Keep the record, with or without everybody's last signature.
    Finish,
    /// Stop waiting for the others to have this player's last word.
    Linger,
    /// Tell every peer how far this replica has come.
    Heartbeat,
}

impl Timer {
    /// In the order in which timers that are due together fire.
    pub const ALL: [Self; 12] = [
        Self::CaughtUp,
        Self::LeaveUnheard,
        Self::Act,
        Self::Patience,
        Self::Follow,
        Self::SkipAhead,
        Self::Grace,
        Self::Retry,
        Self::Pause,
        Self::Finish,
        Self::Linger,
        Self::Heartbeat,
    ];
}

impl Table {
    pub(super) fn deadline(&self, timer: Timer) -> Option<Duration> {
        match timer {
            Timer::CaughtUp => self.caught_up_at(),
            Timer::LeaveUnheard => self.leave_unheard_at(),
            Timer::Act => self.act_at(),
            Timer::Patience => self.patience_ends(),
            Timer::Follow => self.follow_at().map(|(at, _)| at),
            Timer::SkipAhead => self.view_to_skip_to().map(|_| self.now),
            Timer::Grace => self.grace_ends(),
            Timer::Retry => self.retry_at(),
            Timer::Pause => self.pause_at(),
            Timer::Finish => self.finish_at(),
            Timer::Linger => self.linger_ends(),
            Timer::Heartbeat if self.has_new_intent() => Some(self.now),
            Timer::Heartbeat => {
                // With no peer left it still ticks until the last of them is shown as silent.
                let audible = self.charter().players() - self.silent();
                (!self.others(audible).is_empty() || !self.peers.is_empty())
                    .then(|| self.last_heartbeat + self.heartbeat())
            }
        }
    }

    pub(super) fn fire(&mut self, timer: Timer) {
        match timer {
            Timer::CaughtUp => self.end_catch_up(),
            Timer::LeaveUnheard => self.leave_unheard(),
            Timer::Act => self.act(),
            Timer::Patience => self.lose_patience(),
            Timer::SkipAhead | Timer::Retry => self.halt(),
            Timer::Follow => self.follow(),
            Timer::Grace => self.accept(),
            Timer::Pause => self.pause(),
            Timer::Finish => self.finish(),
            Timer::Linger => self.stop_lingering(),
            Timer::Heartbeat => self.send_heartbeats(),
        }
    }

    fn heartbeat(&self) -> Duration {
        (self.preferences.patience / 8).clamp(Duration::from_millis(100), Duration::from_secs(1))
    }
}
