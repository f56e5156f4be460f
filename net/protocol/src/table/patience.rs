//! How long this player waits for another's input, and when it holds the wait against them.

use std::time::Duration;

use cavalcade_core::{Player, Players};

use super::Table;
#[cfg(test)]
use crate::sabotage::{self, Sabotage};

/// The bounds of the patience by which others are judged. Players must judge much alike, or a
/// cheater could stall between their limits. Half of the lower one is more than a repair takes.
const STRICTEST: Duration = Duration::from_secs(8);
const MILDEST: Duration = Duration::from_secs(20);

/// Lengthens a patience that has proved too short for the table.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PatienceFloor {
    least: Duration,
    /// The connected players with whom this one has just lost patience.
    given_up_on: Players,
}

impl PatienceFloor {
    pub const fn forget_alarm(&mut self) {
        self.given_up_on = Players::NONE;
    }
}

impl Table {
    pub(super) fn patience(&self) -> Duration {
        self.preferences.patience.max(self.patience_floor.least)
    }

    pub(super) fn judging_patience(&self) -> Duration {
        self.patience().clamp(STRICTEST, MILDEST)
    }

    /// Since when an awaited player's input has been due. A person who is only thinking owes
    /// nothing, unless the turn timer says so.
    fn due_since(&self, player: Player) -> Option<Duration> {
        let since = self.waiting.input_since;
        #[cfg(test)]
        if sabotage::is_active(Sabotage::BlameThinking) && self.halters(0).contains(player) {
            return Some(since);
        }
        if self.thinker() != Some(player) {
            return Some(since);
        }
        // Each view change stops the thinker's own clock for a little longer than this one.
        let drift = self.judging_patience() / 2 * self.waiting.thinking.stops();
        Some(since.max(self.timer_ends()? + drift))
    }

    /// The awaited players who are half overdue. That is enough, since the first player to run
    /// out of patience makes the others halt too.
    pub(super) fn late(&self) -> Players {
        let is_late = |since| since + self.judging_patience() / 2 <= self.now;
        let is_judging = self.attempt.is_none() && !self.is_holding_on();
        self.others(self.waiting.awaited)
            .filter(|player| is_judging && self.due_since(player).is_some_and(is_late))
    }

    /// An input that comes at the last moment, to one player only, stalls as well as none.
    pub(super) fn strike_late_inputs(&mut self) {
        let current = self.replica.current();
        let arrived = self.waiting.awaited - self.awaited();
        if arrived.is_empty() || current.view() != self.waiting.progress.view {
            return;
        }
        for player in (arrived & self.late()).iter() {
            self.players[player].strikes.add_for_late_input();
            self.delayers = self.delayers | player;
        }
    }

    pub(super) fn strike_missing_inputs(&mut self) {
        let silent = self.silent();
        for player in self.late().iter() {
            let strikes = &mut self.players[player].strikes;
            strikes.add_for_missing_input(!silent.contains(player));
        }
    }

    pub(super) fn patience_ends(&self) -> Option<Duration> {
        let me = self.replica.active().and(self.view_changer())?;
        if self.is_holding_on() {
            return None;
        }
        let awaited = self.waiting.awaited;
        if !(awaited & self.gone() & self.played_on_without()).is_empty() {
            return Some(self.now);
        }
        // Waiting for oneself in vain means that signing was refused; a new view mends that.
        let is_stuck = awaited.contains(me) && !self.replica.may_act();
        let own = is_stuck.then_some(self.waiting.input_since);
        let others = (awaited - me).iter().flat_map(|player| {
            let last_alive = self.players[player].last_alive;
            self.due_since(player).into_iter().chain([last_alive])
        });
        Some(others.chain(own).min()? + self.patience())
    }

    pub(super) fn lose_patience(&mut self) {
        self.patience_floor.given_up_on = self.others(self.waiting.awaited) - self.gone();
        self.halt();
    }

    /// Called when a view opens. If those given up on are still there, they were only slower than
    /// this player's patience, and every later turn would be halted in the same way.
    pub(super) fn raise_patience_after_false_alarm(&mut self) {
        let given_up_on = std::mem::take(&mut self.patience_floor.given_up_on);
        if !(given_up_on & self.log().present()).is_empty() {
            self.patience_floor.least = (self.patience() * 4).min(MILDEST);
        }
    }
}
