//! Every timer of a table. A deadline follows from the state, so none is ever set or cancelled.

use std::time::Duration;

use super::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timer {
    /// Reveal, roll or move. It comes first, so that a halt carries all that this player owes.
    Act,
    /// A player has kept the table waiting too long: halt.
    Patience,
    /// There is a halt, a proof or a vote to answer, or a seat to return to: halt.
    Summons,
    /// Others have gone on to a later view: halt for that one.
    CatchUp,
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
    /// Tell every contact how far this replica has come.
    Heartbeat,
}

impl Timer {
    /// In the order in which timers that are due together fire.
    pub const ALL: [Self; 10] = [
        Self::Act,
        Self::Patience,
        Self::Summons,
        Self::CatchUp,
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
            Timer::Act => self.act_at(),
            Timer::Patience => self.patience_ends(),
            Timer::Summons => self.summons().map(|(at, _)| at),
            Timer::CatchUp => self.view_to_catch_up().map(|_| self.now),
            Timer::Grace => self.grace_ends(),
            Timer::Retry => self.retry_at(),
            Timer::Pause => self.pause_at(),
            Timer::Finish => self.finish_at(),
            Timer::Linger => self.linger_ends(),
            Timer::Heartbeat => {
                // With no contact left it still ticks until the last of them is shown as silent.
                let audible = self.charter().players() - self.silent();
                let has_company = audible.iter().any(|player| Some(player) != self.me());
                (has_company || !self.contacts.is_empty())
                    .then(|| self.last_heartbeat + self.heartbeat())
            }
        }
    }

    pub(super) fn fire(&mut self, timer: Timer) {
        match timer {
            Timer::Act => self.act(),
            Timer::Patience | Timer::CatchUp | Timer::Retry => self.halt(),
            Timer::Summons => self.answer_summons(),
            Timer::Grace => self.accept(),
            Timer::Pause => self.pause(),
            Timer::Finish => self.finish(),
            Timer::Linger => self.stop_lingering(),
            Timer::Heartbeat => self.send_heartbeats(),
        }
    }

    pub(super) fn heartbeat(&self) -> Duration {
        (self.preferences.patience / 8).min(Duration::from_secs(1))
    }

    /// How long a player may go unheard before it is shown as silent.
    pub(super) fn silence(&self) -> Duration {
        Duration::from_millis(3500).min(self.preferences.patience / 2)
    }
}
