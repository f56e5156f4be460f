//! What can be done about a player whose program answers, but who does not play.

use std::time::Duration;

use cavalcade_core::{Player, Players};

use super::Table;
use crate::model::Event;

/// After this long, one player alone may act against another who holds the game up.
const LONG_WAIT: Duration = Duration::from_secs(120);

impl Table {
    fn long_wait(&self) -> Duration {
        LONG_WAIT + self.charter().terms().timer().unwrap_or_default()
    }

    fn has_thought_for(&self, time: Duration) -> bool {
        self.waiting.thinking.elapsed(self.now) >= time
    }

    /// The votes that it takes against the thinker: a quorum's, or those of all who can vote.
    pub(super) fn votes_needed(&self) -> Option<usize> {
        let thinker = self.thinker()?;
        let members = self.log().members().len();
        let voters = (self.log().present() - self.gone() - thinker).len();
        // One vote may be a cheater's, so it must not take a choice from a person who is thinking.
        let may_vote_alone = members > 2 && self.has_thought_for(self.long_wait());
        (voters >= 2 || (voters == 1 && may_vote_alone)).then(|| voters.min(members / 2 + 1))
    }

    /// The player against whom this one may vote.
    pub(super) fn idler(&self) -> Option<Player> {
        let (me, thinker) = (self.replica.active()?, self.thinker()?);
        let is_idle = self.has_thought_for(self.preferences.patience)
            || !self.replica.voters_against(thinker).is_empty();
        let may_vote = thinker != me && !self.is_resuming() && self.votes_needed().is_some();
        (is_idle && may_vote).then_some(thinker)
    }

    pub(super) fn voters_against(&self, player: Player) -> Players {
        self.replica.voters_against(player) & (self.log().present() - player)
    }

    pub(super) fn vote(&mut self, idler: Player) {
        self.waiting.voted_against = Some(idler);
        self.replica.vote(idler);
    }

    /// A vote is for one view, so an idle player could otherwise shake it off with a halt.
    pub(super) fn renew_vote(&mut self) {
        if let Some(idler) = self
            .waiting
            .voted_against
            .filter(|&it| self.thinker() == Some(it))
        {
            self.replica.vote(idler);
        }
    }

    /// Whether a quorum wants to go on without this player.
    pub(super) fn is_voted_out(&self, player: Player) -> bool {
        self.voters_against(player)
            .is_quorum_of(self.log().members())
    }

    pub(super) fn observe_idleness(&mut self) {
        let (Some(me), thinker) = (self.member(), self.thinker()) else {
            return;
        };
        let is_own_time = thinker == Some(me) && self.attempt.is_none();
        let is_stalled = !is_own_time && !self.is_paused && !self.is_resuming();
        self.waiting.stalled.set_running(is_stalled, self.now);

        let votes = self.voters_against(me).len();
        if self.is_voted_out(me) {
            self.is_benched = true;
        } else if is_own_time && self.votes_needed().is_some_and(|needed| votes >= needed) {
            // The voters are too few to go on without this program, so it plays for its person.
            self.is_standing_in = true;
        }
        if let Some(idler) = thinker.filter(|&thinker| thinker != me)
            && self.has_thought_for(self.long_wait())
            && !std::mem::replace(&mut self.waiting.is_idle_told, true)
        {
            self.tell_of(idler.into(), Event::Idle);
        }
    }

    /// Those without whom this game cannot go on, and who have paused it or stalled it for long.
    pub fn held_up_by(&self) -> Players {
        if self.is_over() {
            return Players::NONE;
        }
        let Some(me) = self.member() else {
            return Players::NONE;
        };
        if let Some(missing) = self.missing() {
            return missing;
        }
        let is_own_time = self.thinker() == Some(me) && self.attempt.is_none();
        if is_own_time || self.waiting.stalled.elapsed(self.now) < self.long_wait() {
            return Players::NONE;
        }
        let present = self.log().present();
        let members = self.log().members();
        let awaited = match self.attempt {
            _ if present.len() == 2 => present,
            Some(attempt) => members - self.halters(attempt.view()),
            None => self.waiting.awaited,
        };
        let stallers = (awaited | self.gone() | self.blamed()) & (members - me);
        if (present - stallers).is_quorum_of(members) {
            Players::NONE
        } else {
            stallers
        }
    }
}
