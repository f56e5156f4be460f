//! When this player acts, and how long it waits for the others to.

use std::time::Duration;

use cavalcade_core::{Level, Mover, Phase, Player, Players};

use super::Table;

impl Table {
    /// The player whose person has a roll or a move to decide on, if nothing else is awaited.
    pub(super) fn thinker(&self) -> Option<Player> {
        let Some(Mover::Person(player)) = self.log().chooser() else {
            return None;
        };
        let is_decision = self.log().mover().is_some() || self.log().closer() == Some(player);
        (is_decision && self.waiting.awaited == Players::from(player)).then_some(player)
    }

    pub(super) fn timer_ends(&self) -> Option<Duration> {
        let timer = self.charter().terms().timer()?;
        let is_persons = matches!(self.log().chooser(), Some(Mover::Person(_)));
        is_persons.then(|| self.waiting.game_since + timer)
    }

    pub(super) fn act_at(&self) -> Option<Duration> {
        if !self.replica.may_act() {
            return None;
        }
        let (since, number) = (self.waiting.game_since, Some(self.log().roll_number()));
        let autoplay = self.preferences.autoplay;
        let by_itself = match self.log().phase() {
            Phase::Move(_) => {
                (autoplay.is_some() || self.timed_out_roll == number).then_some(since)
            }
            Phase::Roll if self.log().closer() == self.me() && !self.replica.has_shown_link() => {
                if self.thinker().is_none() {
                    Some(since + self.preferences.computer_pace)
                } else if self.wanted_roll == number {
                    Some(since)
                } else {
                    autoplay.map(|_| since + self.preferences.pace)
                }
            }
            _ => Some(since),
        };
        by_itself.into_iter().chain(self.timer_ends()).min()
    }

    pub(super) fn act(&mut self) {
        let log = self.log();
        if let Phase::Move(roll) = log.phase() {
            let level = self.preferences.autoplay.unwrap_or(Level::Medium);
            let chosen = level.choose(log.rules(), log.position(), roll);
            return self.replica.play(chosen.expect("the roll allows a move"));
        }
        if self.timer_ends().is_some_and(|end| end <= self.now) {
            self.timed_out_roll = Some(self.log().roll_number());
        }
        self.replica.reveal();
    }

    /// When an awaited player's input is overdue, however many heartbeats it sends. A person who
    /// is only thinking is never overdue, unless the turn timer says so.
    pub(super) fn overdue_at(&self, player: Player) -> Option<Duration> {
        let mut since = self.waiting.input_since;
        let has_halted = self.replica.halts().any(|halt| halt.signer() == player);
        if self.thinker() == Some(player) && !has_halted {
            since = since.max(self.timer_ends()?);
        }
        Some(since + self.preferences.patience)
    }

    pub(super) fn patience_ends(&self) -> Option<Duration> {
        let me = self.replica.active().and(self.member())?;
        // Waiting for oneself in vain means that signing was refused; a new view mends that.
        let is_stuck = self.waiting.awaited.contains(me) && !self.replica.may_act();
        let own = is_stuck.then(|| self.waiting.input_since + self.preferences.patience);
        let others = (self.waiting.awaited - me).iter().flat_map(|player| {
            let missing_at = self.conduct[player].last_alive + self.preferences.patience;
            self.overdue_at(player).into_iter().chain([missing_at])
        });
        others.chain(own).min()
    }

    /// The player against whom this one may vote: idle for long, and not needed for a quorum.
    pub(super) fn idler(&self) -> Option<Player> {
        let (me, thinker) = (self.replica.active()?, self.thinker()?);
        let others = self.log().present() - thinker;
        let is_idle = self.now >= self.waiting.game_since + self.preferences.patience
            || !self.replica.voters_against(thinker).is_empty();
        (thinker != me && is_idle && others.is_quorum_of(self.log().members())).then_some(thinker)
    }

    pub(super) fn is_voted_idle(&self, player: Player) -> bool {
        let voters = self.replica.voters_against(player) & self.log().present();
        voters.is_quorum_of(self.log().members())
    }
}
