//! When this player acts, and the turn timer.

use std::time::Duration;

use cavalcade_core::{Level, Mover, Phase, Player, Players};

use super::Table;
#[cfg(test)]
use crate::sabotage::{self, Sabotage};

impl Table {
    /// The player whose person has a roll or a move to decide on, if nothing else is awaited.
    pub(super) fn thinker(&self) -> Option<Player> {
        let Some(Mover::Person(player)) = self.log().chooser() else {
            return None;
        };
        let is_decision = self.log().mover().is_some() || self.log().closer() == Some(player);
        let is_alone = self.waiting.awaited == Players::from(player);
        (is_decision && is_alone && !self.replica.current().is_over()).then_some(player)
    }

    /// A person's time runs only while nothing but that person keeps the game from going on.
    pub(super) fn observe_thinking(&mut self) {
        let is_paused = self.preferences.pauses_timer && self.charter().players().len() == 1;
        let is_free = self.attempt.is_none() && self.catch_up.is_none() && !is_paused;
        let is_thinking = |thinker| is_free && !self.waiters().contains(thinker);
        let is_running = self.thinker().is_some_and(is_thinking);
        #[cfg(test)]
        let is_running = is_running
            || (sabotage::is_active(Sabotage::TimeTheWait)
                && matches!(self.log().chooser(), Some(Mover::Person(_))));
        self.waiting.thinking.set_running(is_running, self.now);
    }

    pub(super) fn timer_ends(&self) -> Option<Duration> {
        let timer = self.charter().terms().timer()?;
        self.waiting.thinking.reaches(timer)
    }

    /// Whether this player may sign a reveal or a move now.
    pub(super) fn may_act(&self) -> bool {
        self.replica.may_act() && !self.is_resuming() && !self.report.has_withdrawn()
    }

    pub(super) fn act_at(&self) -> Option<Duration> {
        if !self.may_act() {
            return None;
        }
        let since = self.waiting.game_since;
        let number = Some(self.log().roll_number());
        let pace = if self.is_standing_in {
            Some(self.preferences.computer_pace)
        } else {
            self.preferences.autoplay.map(|_| self.preferences.pace)
        };
        let by_itself = match self.log().phase() {
            _ if self.replica.current().is_over() => Some(since),
            Phase::Move(_) => (pace.is_some() || self.timed_out_roll == number).then_some(since),
            Phase::Roll if self.log().closer() == self.me() && !self.replica.has_shown_link() => {
                if self.thinker().is_none() {
                    Some(since + self.preferences.computer_pace)
                } else if self.wanted_roll == number {
                    Some(since)
                } else {
                    pace.map(|pace| since + pace)
                }
            }
            _ => Some(since),
        };
        by_itself.into_iter().chain(self.timer_ends()).min()
    }

    pub(super) fn act(&mut self) {
        let log = self.log();
        if let (Phase::Move(roll), Some(_)) = (log.phase(), self.replica.current().mover()) {
            let level = self.preferences.autoplay.unwrap_or(Level::STAND_IN);
            let chosen = level.choose(log.rules(), log.position(), roll);
            return self.replica.play(chosen.expect("the roll allows a move"));
        }
        if self.timer_ends().is_some_and(|end| end <= self.now) {
            self.timed_out_roll = Some(self.log().roll_number());
        }
        self.replica.reveal();
    }
}
