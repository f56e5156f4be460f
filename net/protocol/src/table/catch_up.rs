//! A player that has been out of touch may not know all that its key has signed: its journal may
//! be a backup, or another copy may have played on. So it learns what the others hold, first.

use std::time::Duration;

use cavalcade_core::protocol::ByPlayer;
use cavalcade_core::{Player, Players};

use super::Table;
use super::timers::SILENCE;
use super::view_change::GRACE;
use crate::wire::{Holdings, Status};

/// How long a quorum that has resumed waits for the rest, unless its patience is very short or
/// longer than this.
const LAST_ARRIVAL: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub(super) struct CatchUp {
    /// After a resume nothing is signed. After a time of hearing nobody, no view is changed.
    is_resume: bool,
    since: Duration,
    arrivals: ByPlayer<Option<Arrival>>,
    /// Since when those who have arrived have been a quorum.
    quorum_since: Option<Duration>,
    /// When the person asked to leave, which takes a signature too.
    leaving_since: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    at: Duration,
    /// What it held then. That covers all that was signed before, and does not run ahead.
    holdings: Holdings,
    hears: Players,
}

impl CatchUp {
    pub fn after_resume(now: Duration) -> Self {
        Self {
            is_resume: true,
            since: now,
            arrivals: ByPlayer::default(),
            quorum_since: None,
            leaving_since: None,
        }
    }

    fn after_silence(now: Duration) -> Self {
        Self {
            is_resume: false,
            ..Self::after_resume(now.saturating_sub(SILENCE))
        }
    }

    pub fn hear(
        &mut self,
        player: Player,
        Status {
            holdings, hears, ..
        }: Status,
        at: Duration,
    ) {
        let first = Arrival {
            at,
            holdings,
            hears,
        };
        self.arrivals[player].get_or_insert(first).hears = hears;
    }
}

impl Table {
    fn resuming(&self) -> Option<&CatchUp> {
        self.catch_up.as_ref().filter(|it| it.is_resume)
    }

    pub(super) fn is_resuming(&self) -> bool {
        self.resuming().is_some()
    }

    /// Whether nobody has come to a game that was taken up again. They may have finished it.
    pub(super) fn may_be_over(&self) -> bool {
        self.is_paused && (self.resuming()).is_some_and(|it| it.arrivals.holders().is_empty())
    }

    /// The other members, apart from those who are known to have left or cheated.
    fn other_members(&self) -> Players {
        self.others(self.electorate(u32::MAX))
    }

    /// Those who are here, and know nothing more than this player.
    fn caught_up_with(&self, catch_up: &CatchUp) -> Players {
        (self.other_members() - self.silent()).filter(|player| {
            let arrival = catch_up.arrivals[player];
            arrival.is_some_and(|it| self.replica.has_caught_up_with(&it.holdings))
        })
    }

    /// This player, those with whom it has caught up, and those whom they hear.
    fn arrived(&self, catch_up: &CatchUp) -> Players {
        let direct = self.caught_up_with(catch_up);
        let heard = direct.iter().filter_map(|it| catch_up.arrivals[it]);
        heard
            .flat_map(|arrival| arrival.hears.iter())
            .chain(direct.iter())
            .chain(self.me())
            .collect()
    }

    /// After a resume, those present in the log of whom there has been no sign yet.
    pub(super) fn yet_to_arrive(&self) -> Players {
        self.resuming().map_or(Players::NONE, |catch_up| {
            let heard = (catch_up.arrivals.holders() | self.halters(0)) - self.silent();
            (self.other_members() & self.log().present()) - self.arrived(catch_up) - heard
        })
    }

    /// Those with whom this player has still to catch up.
    pub(super) fn not_caught_up_with(&self) -> Players {
        (self.catch_up.as_ref()).map_or(Players::NONE, |it| self.other_members() - self.arrived(it))
    }

    pub(super) fn observe_catch_up(&mut self) {
        let has_signed_elsewhere = self.replica.take_signed_elsewhere();
        if has_signed_elsewhere && self.member().is_some() && !self.is_resuming() {
            self.stand_back();
        }
        let other_members = self.other_members();
        if self.member().is_none() {
            self.catch_up = None;
        } else if let Some(catch_up) = &self.catch_up {
            let has_quorum = (self.arrived(catch_up)).is_quorum_of(self.electorate(u32::MAX));
            let since = catch_up.quorum_since.unwrap_or(self.now);
            if let Some(catch_up) = &mut self.catch_up {
                catch_up.quorum_since = has_quorum.then_some(since);
            }
        } else if !other_members.is_empty() && (other_members - self.silent()).is_empty() {
            self.catch_up = Some(CatchUp::after_silence(self.now));
            self.patience_floor.forget_alarm();
        }
    }

    pub(super) fn caught_up_at(&self) -> Option<Duration> {
        let catch_up = self.catch_up.as_ref()?;
        let direct = self.caught_up_with(catch_up);
        if direct.is_empty() || !catch_up.is_resume {
            return (!direct.is_empty() || self.other_members().is_empty()).then_some(self.now);
        }
        // What another holds is on its way, unless it only claims to hold it.
        let ahead = (self.other_members() - direct).iter();
        let repaired_at = ahead.filter_map(|it| Some(catch_up.arrivals[it]?.at + GRACE / 2));
        let is_complete = (self.yet_to_arrive() - self.played_on_without()).is_empty();
        // Those who are too few to go on must all halt, to agree on who is missing.
        let is_pausing = catch_up.quorum_since.is_none()
            && !((direct & self.halters(0)) - self.waiters()).is_empty();
        let waited_until = if is_complete || is_pausing || catch_up.leaving_since.is_some() {
            self.now
        } else if self.has_chosen_to_wait() {
            return None;
        } else {
            let patience = self.patience();
            catch_up.quorum_since? + (patience * 6).min(LAST_ARRIVAL).max(patience)
        };
        repaired_at.chain([waited_until]).max()
    }

    pub(super) fn end_catch_up(&mut self) {
        let catch_up = self.catch_up.take();
        self.restart_attempt();
        self.waiting.input_since = self.now;
        if catch_up.is_some_and(|it| it.leaving_since.is_some()) {
            self.leave();
        }
    }

    /// When the table is to pause because too few have arrived.
    pub(super) fn pause_during(&self, catch_up: &CatchUp) -> Option<Duration> {
        let is_own_turn = self.thinker() == self.me() && self.attempt.is_none();
        let is_waiting = catch_up.is_resume || !is_own_turn;
        (is_waiting && catch_up.quorum_since.is_none())
            .then(|| catch_up.since + self.patience() + GRACE)
    }

    /// Says the farewell, as soon as it cannot contradict anything.
    pub(super) fn leave(&mut self) {
        match self.catch_up.as_mut().filter(|it| it.is_resume) {
            Some(catch_up) => catch_up.leaving_since = catch_up.leaving_since.or(Some(self.now)),
            None => self.replica.say_farewell(),
        }
    }

    pub(super) fn is_about_to_leave(&self) -> bool {
        self.leave_unheard_at().is_some()
    }

    pub(super) fn leave_unheard_at(&self) -> Option<Duration> {
        Some(self.catch_up.as_ref()?.leaving_since? + GRACE * 2)
    }

    /// Nobody has come to catch up with, so the farewell goes into this player's record alone.
    pub(super) fn leave_unheard(&mut self) {
        self.replica.say_farewell();
        self.report.withdraw(Players::NONE);
    }
}
