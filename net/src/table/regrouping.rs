//! The timing of a view change: when to halt, whom to blame, and how long to wait for the rest.

use std::time::Duration;

use cavalcade_core::protocol::Claim;
use cavalcade_core::{Player, Players};

use super::Table;
use super::replica::Grounds;
use crate::model::{Event, Output};
use crate::rate::Rate;

/// The grace doubles with each view that fails to open, this many times at most.
const MAX_DOUBLINGS: u32 = 3;
/// The most views skipped to catch up, so that two players cannot use up the numbers.
const MAX_SKIP: u32 = 1000;

/// The attempt to open one view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    view: u32,
    halted_at: Duration,
    /// The attempts that failed just before this one.
    failures: u32,
    quorum_at: Option<Duration>,
    /// Those who halted, and those who signed the same log as this player, in good time.
    prompt_halters: Players,
    prompt_accepters: Players,
    /// The halters with whom no new view could be worked out.
    tried_with: Option<Players>,
    paused: bool,
}

impl Table {
    fn halt_rate(&self) -> Rate {
        Rate {
            burst: 6,
            interval: self.preferences.patience * 3,
        }
    }

    fn grace(&self, attempt: &Attempt) -> Duration {
        let first = (self.preferences.patience / 4).min(Duration::from_secs(2));
        first * (1 << attempt.failures.min(MAX_DOUBLINGS))
    }

    /// Those who have halted for this view or a later one, or left.
    fn halters(&self, view: u32) -> Players {
        self.replica
            .halters(|halt| halt.view() >= view || halt.claim.leaving)
    }

    /// The members of whom the new view needs a majority.
    fn electorate(&self, view: u32) -> Players {
        let leavers = self
            .replica
            .halters(|halt| halt.claim.leaving && halt.view() <= view);
        self.log().members() - leavers - self.replica.accused()
    }

    /// Those who want to come back but have used up their returns, and are not welcomed here.
    pub(super) fn barred(&self) -> Players {
        let returning = self.replica.halters(|halt| !halt.claim.leaving);
        (returning - self.log().present() - self.welcomes)
            .filter(|player| self.log().has_used_up_returns(player))
    }

    /// When this player has a reason to halt other than its patience, and whose halt that is.
    pub(super) fn summons(&self) -> Option<(Duration, Option<Player>)> {
        let me = self.member().filter(|_| self.attempt.is_none())?;
        if !self.log().present().contains(me) {
            return (!self.benched).then_some((self.now, None));
        }
        let is_voted = self
            .thinker()
            .is_some_and(|thinker| self.is_voted_idle(thinker));
        // Of two halters at least one is honest, and to ignore a quorum is to be dropped by it.
        let is_seconded = self.halters(0).len() >= 2;
        if is_voted || is_seconded || !(self.replica.accused() - me).is_empty() {
            return Some((self.now, None));
        }
        let halters = self.halters(0) - self.barred();
        let heeded_at = |player: Player| self.conduct[player].halts.ready_at(self.halt_rate());
        halters
            .iter()
            .map(|player| (heeded_at(player), Some(player)))
            .min()
    }

    pub(super) fn answer_summons(&mut self) {
        if let Some((_, Some(halter))) = self.summons() {
            let rate = self.halt_rate();
            self.conduct[halter].halts.spend(rate, 1, self.now);
        }
        self.halt();
    }

    /// A later view for which two others have halted, so that at least one of them had to.
    pub(super) fn view_to_catch_up(&self) -> Option<u32> {
        let attempt = self.attempt?;
        let views = self.replica.halts().map(|halt| halt.view());
        let is_backed = |&view: &u32| {
            self.replica
                .halts()
                .filter(|halt| halt.view() >= view)
                .count()
                >= 2
        };
        views
            .filter(|&view| {
                view > attempt.view && view < u32::MAX && view - attempt.view <= MAX_SKIP
            })
            .filter(is_backed)
            .max()
    }

    pub(super) fn halt(&mut self) {
        let view = self.view_to_catch_up().unwrap_or(self.replica.next_view());
        let failed = self.attempt.take();
        match failed {
            Some(attempt) => self.judge(&attempt),
            None => self.strike_the_overdue(),
        }
        let has_my_vote = |player| {
            let voters = self.replica.voters_against(player);
            self.me().is_some_and(|me| voters.contains(me))
        };
        let is_blamed = |player| self.conduct[player].deserves_blame() || has_my_vote(player);
        let grounds = Grounds {
            blames: self
                .log()
                .members()
                .filter(|p| Some(p) != self.me() && is_blamed(p)),
            welcomes: self.welcomes,
            leaving: false,
        };
        self.replica.halt(view, grounds);
        let failures = failed.map_or(0, |attempt| attempt.failures + 1);
        self.attempt = Some(Attempt::new(view, self.now, failures));
    }

    /// Half overdue is enough: the first player to run out of patience makes the others halt too.
    fn strike_the_overdue(&mut self) {
        let soon = self.now + self.preferences.patience / 2;
        let silent = self.silent();
        for player in self.waiting.awaited.iter() {
            if self.overdue_at(player).is_some_and(|at| at <= soon) {
                self.conduct[player].strike_for_owing(!silent.contains(player));
            }
        }
    }

    fn judge(&mut self, attempt: &Attempt) {
        if attempt.quorum_at.is_none() {
            return;
        }
        let proposal = self
            .replica
            .proposal()
            .filter(|&(view, _)| view == attempt.view);
        let roster = proposal.map_or(Players::NONE, |(_, log)| log.present());
        // One bad halt can make honest players sign different logs, so then that is nobody's fault.
        let unruly = self.electorate(attempt.view) - attempt.prompt_halters;
        let lagging = if unruly.is_empty() {
            roster - attempt.prompt_accepters
        } else {
            unruly
        };
        for player in self.log().members().iter() {
            self.conduct[player].judge_view_change(!lagging.contains(player));
        }
    }

    /// Keeps the attempt in step with the replica.
    pub(super) fn observe_attempt(&mut self) {
        let halted_for = self
            .replica
            .halted_for()
            .filter(|_| self.member().is_some());
        let restored = halted_for.map(|view| Attempt::new(view, self.now, 0));
        let Some(mut attempt) = self.attempt.take().or(restored) else {
            return;
        };
        let halters = self.halters(attempt.view);
        if attempt.quorum_at.is_none() && halters.is_quorum_of(self.electorate(attempt.view)) {
            attempt.quorum_at = Some(self.now);
        }
        // Whoever is late enough to split the others' opinions is late for all of them.
        let since_quorum = self.now - attempt.quorum_at.unwrap_or(self.now);
        if since_quorum <= self.grace(&attempt) / 2 {
            attempt.prompt_halters = attempt.prompt_halters | halters;
        }
        if since_quorum <= self.grace(&attempt) * 2 {
            let ahead = self.replica.halters(|halt| halt.view() > attempt.view);
            attempt.prompt_halters = attempt.prompt_halters - ahead;
            attempt.prompt_accepters = self.accepters(attempt.view);
        }
        if halted_for.is_some() {
            self.attempt = Some(attempt);
        } else {
            self.judge(&attempt);
            self.welcomes = self.welcomes - self.log().present();
            for player in self.log().present().iter() {
                self.conduct[player].last_alive = self.now;
            }
        }
    }

    fn accepters(&self, view: u32) -> Players {
        let wanted = self
            .replica
            .proposal()
            .map(|(_, log)| (view, Claim::Accept(log.mark())));
        let accepts = self.replica.accepts();
        let same = accepts.filter(|accept| Some((accept.view, accept.claim)) == wanted);
        same.map(|accept| accept.signer).collect()
    }

    pub(super) fn grace_ends(&self) -> Option<Duration> {
        let attempt = self.attempt.filter(|_| !self.replica.has_proposed())?;
        let (quorum_at, halters) = (attempt.quorum_at?, self.halters(attempt.view));
        let mut expected = self.electorate(attempt.view);
        if attempt.failures == 0 {
            expected = expected & self.log().present();
        }
        let is_everyone = (expected - halters).is_empty();
        let ends = if is_everyone {
            quorum_at
        } else {
            quorum_at + self.grace(&attempt)
        };
        (attempt.tried_with != Some(halters)).then_some(ends)
    }

    pub(super) fn accept(&mut self) {
        self.replica.accept();
        let halters = self.attempt.map(|attempt| self.halters(attempt.view));
        if let Some(attempt) = &mut self.attempt {
            attempt.tried_with = halters;
        }
    }

    pub(super) fn retry_at(&self) -> Option<Duration> {
        let attempt = self.attempt?;
        Some(attempt.quorum_at? + self.grace(&attempt) * 3)
    }

    pub(super) fn pause_at(&self) -> Option<Duration> {
        let attempt = self
            .attempt
            .filter(|attempt| !attempt.paused && attempt.quorum_at.is_none())?;
        // A player who only waits to be let back in is not paused while it hears a quorum.
        let is_outside = self
            .me()
            .is_some_and(|me| !self.log().present().contains(me));
        let hears_table = (self.log().present() - self.silent()).is_quorum_of(self.log().members());
        (!(is_outside && hears_table)).then(|| attempt.halted_at + self.grace(&attempt))
    }

    pub(super) fn pause(&mut self) {
        if let Some(attempt) = &mut self.attempt {
            attempt.paused = true;
            self.outputs.push(Output::Event(Event::Paused));
        }
    }

    /// Those for want of whom the table is paused, if it is.
    pub fn missing(&self) -> Option<Players> {
        let attempt = self
            .attempt
            .filter(|attempt| attempt.paused && attempt.quorum_at.is_none())?;
        Some(self.electorate(attempt.view) - self.halters(attempt.view))
    }
}

impl Attempt {
    const fn new(view: u32, now: Duration, failures: u32) -> Self {
        Self {
            view,
            halted_at: now,
            failures,
            quorum_at: None,
            prompt_halters: Players::NONE,
            prompt_accepters: Players::NONE,
            tried_with: None,
            paused: false,
        }
    }
}
