//! The timing of a view change: when to halt, whom to blame, and how long to wait for the rest.

use std::time::Duration;

use cavalcade_core::protocol::Claim;
use cavalcade_core::{Player, Players};

use super::replica::HaltReasons;
use super::{Strikes, Table};
use crate::model::{Away, Event, Output};
use crate::rate::Rate;

/// How long the halts of the rest are waited for. It is the same for every player, whatever its
/// patience, since each judges the others by it.
pub(super) const GRACE: Duration = Duration::from_secs(2);
/// The grace doubles with each view that fails to open, this many times at most.
const MAX_DOUBLINGS: u32 = 3;
/// The most views skipped at once, so that two players cannot use up the numbers.
const MAX_SKIP: u32 = 1000;

/// The attempt to open one view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    view: u32,
    halted_at: Duration,
    quorum_at: Option<Duration>,
    /// Those who halted, and those who signed the same log as this player, in good time.
    prompt_halters: Players,
    prompt_accepters: Players,
    /// The halters with whom no new view could be worked out.
    tried_with: Option<Players>,
}

impl Table {
    fn halt_rate(&self) -> Rate {
        Rate {
            burst: 6,
            interval: self.judging_patience() * 3,
        }
    }

    /// The views that have failed to open before this attempt. All who halt count the same.
    fn failures(&self, attempt: &Attempt) -> u32 {
        (attempt.view - 1).saturating_sub(self.replica.current().view())
    }

    fn grace(&self, attempt: &Attempt) -> Duration {
        GRACE * (1 << self.failures(attempt).min(MAX_DOUBLINGS))
    }

    /// Those who have halted for this view or a later one, or left.
    pub(super) fn halters(&self, view: u32) -> Players {
        self.replica
            .halters(|halt| halt.view() >= view || halt.claim.leaving)
    }

    /// The members of whom the new view needs a majority.
    pub(super) fn electorate(&self, view: u32) -> Players {
        let leavers = self
            .replica
            .halters(|halt| halt.claim.leaving && halt.view() <= view);
        self.log().members() - leavers - self.replica.accused()
    }

    pub(super) fn observe_halts(&mut self) {
        let may_follow = self.attempt.is_none() && self.catch_up.is_none();
        let halters = if may_follow {
            self.halters(0)
        } else {
            Players::NONE
        };
        for player in Player::ALL {
            let since = &mut self.players[player].halted_since;
            *since = halters.contains(player).then(|| since.unwrap_or(self.now));
        }
        if self.is_holding_on() {
            self.waiting.input_since = self.now;
        }
        self.is_paused &= self.pause_due().is_some();
    }

    /// Whether somebody else was seen here to give this player cause to halt.
    fn had_cause(&self, halter: Player) -> bool {
        !((self.delayers | self.late()) - halter).is_empty()
    }

    /// When this player has a reason to halt other than its patience, and whose allowance that
    /// uses up.
    pub(super) fn follow_at(&self) -> Option<(Duration, Option<Player>)> {
        if self.attempt.is_some() {
            return None;
        }
        let me = self.view_changer()?;
        if !self.is_present() {
            // A sleeping device may run for a moment, and would only be dropped a second time.
            let is_asleep = self.away().any(|it| it == (me, Away::Asleep));
            return (!self.is_benched && !is_asleep).then_some((self.now, None));
        }
        let is_voted = self
            .thinker()
            .is_some_and(|thinker| self.is_voted_out(thinker));
        // Of two halters at least one is honest, and to ignore a quorum is to be dropped by it.
        let is_seconded = self.halters(0).len() >= 2;
        if is_voted || is_seconded || !(self.replica.accused() - me).is_empty() {
            return Some((self.now, None));
        }
        let halter = (self.halters(0) - self.barred()).iter().next()?;
        let state = &self.players[halter];
        let allowed_at = state.follows.ready_at(self.halt_rate());
        // A halter who is present can sign no input until it is followed, so it always is.
        Some(if !self.log().present().contains(halter) {
            (allowed_at, Some(halter))
        } else if self.had_cause(halter) {
            (self.now, None)
        } else {
            (allowed_at.min(state.halted_since? + GRACE), Some(halter))
        })
    }

    pub(super) fn follow(&mut self) {
        if let Some((_, Some(halter))) = self.follow_at() {
            let rate = self.halt_rate();
            self.players[halter].follows.spend(rate, 1, self.now);
        }
        self.halt();
    }

    /// A later view for which two others have halted, so that at least one of them had to.
    pub(super) fn view_to_skip_to(&self) -> Option<u32> {
        let attempt = self.view_changer().and(self.attempt)?;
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
        let view = self.view_to_skip_to().unwrap_or(self.replica.next_view());
        if let Some(failed) = self.attempt {
            // An old grudge against a player who does its part would keep the real culprit in.
            for player in self.judge(&failed).iter() {
                self.players[player].strikes = Strikes::default();
            }
        } else {
            self.strike_missing_inputs();
            self.strike_lone_halter();
        }
        let reasons = HaltReasons {
            blames: self.blamed(),
            welcomes: self.welcomes(),
            leaving: false,
        };
        self.replica.halt(view, reasons);
        self.attempt = Some(Attempt::new(view, self.now));
    }

    /// Those whom this player wants to go on without, even if they halt.
    pub(super) fn blamed(&self) -> Players {
        let has_my_vote = |player| {
            let voters = self.replica.voters_against(player);
            self.me().is_some_and(|me| voters.contains(me))
        };
        self.others(self.log().members())
            .filter(|player| self.players[player].strikes.deserve_blame() || has_my_vote(player))
    }

    /// Only a halt beyond its signer's allowance stays unfollowed for this long.
    fn strike_lone_halter(&mut self) {
        let is_old = |since| since + GRACE / 2 <= self.now;
        let lone = self.log().present().filter(|player| {
            self.players[player].halted_since.is_some_and(is_old) && !self.had_cause(player)
        });
        for player in lone.iter() {
            self.players[player].strikes.add_for_halting();
        }
    }

    /// Strikes those who held an attempt up, and gives those who did not.
    fn judge(&mut self, attempt: &Attempt) -> Players {
        self.delayers = Players::NONE;
        if attempt.quorum_at.is_none() {
            return Players::NONE;
        }
        let proposal = self
            .replica
            .proposal()
            .filter(|&(view, _)| view == attempt.view);
        let roster = proposal.map_or(Players::NONE, |(_, log)| log.present());
        // One bad halt can make honest players sign different logs, so then that is nobody's fault.
        let unruly = self.electorate(attempt.view) - attempt.prompt_halters;
        // So can the halt of a player who returns, since a first attempt does not wait for it.
        let returners = attempt.prompt_halters - self.log().present();
        let may_differ = !returners.is_empty() && self.failures(attempt) == 0;
        let suspects = if may_differ {
            roster & returners
        } else {
            roster
        };
        let lagging = if unruly.is_empty() {
            suspects - attempt.prompt_accepters
        } else {
            unruly
        };
        self.delayers = lagging & (self.log().present() | self.halters(0));
        // Or a return that is made to fail could take longer than its allowance takes to refill.
        let rate = self.halt_rate();
        for returner in (self.delayers - self.log().present()).iter() {
            self.players[returner].follows.charge(rate, 1, self.now);
        }
        let prompt = self.log().members() - lagging;
        for player in lagging.iter() {
            self.players[player].strikes.add_for_lagging();
        }
        for player in prompt.iter() {
            self.players[player].strikes.forgive_lagging();
        }
        prompt
    }

    /// Keeps the attempt in step with the replica.
    pub(super) fn observe_attempt(&mut self) {
        let halted_for = self.member().and(self.replica.halted_for());
        let restored = halted_for.map(|view| Attempt::new(view, self.now));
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
            // Once the view has opened, anybody may halt for the next.
            let is_ahead = |view| view > attempt.view && halted_for.is_some();
            let ahead = self.replica.halters(|halt| is_ahead(halt.view()));
            attempt.prompt_halters = attempt.prompt_halters - ahead;
            attempt.prompt_accepters = self.accepters(attempt.view);
        }
        if halted_for.is_some() {
            self.attempt = Some(attempt);
        } else {
            self.judge(&attempt);
            self.raise_patience_after_false_alarm();
            self.renew_vote();
            for player in Player::ALL {
                if self.log().present().contains(player) {
                    self.note_alive(player);
                } else {
                    self.players[player].strikes.forgive_halting();
                }
            }
        }
    }

    /// Starts the attempt's clocks anew, after a time in which this player took no part in it.
    pub(super) fn restart_attempt(&mut self) {
        self.attempt = self.attempt.map(|it| Attempt::new(it.view, self.now));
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
        if self.replica.has_proposed() {
            return None;
        }
        let attempt = self.view_changer().and(self.attempt)?;
        let quorum_at = attempt.quorum_at?;
        let halters = self.halters(attempt.view);
        let mut expected = self.electorate(attempt.view);
        if self.failures(&attempt) == 0 {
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
        let attempt = self.view_changer().and(self.attempt)?;
        Some(attempt.quorum_at? + self.grace(&attempt) * 3)
    }

    /// When the table is to pause, or did, if too few take part now.
    fn pause_due(&self) -> Option<Duration> {
        if let Some(catch_up) = &self.catch_up {
            return self.pause_during(catch_up);
        }
        let attempt = self.attempt.filter(|it| it.quorum_at.is_none())?;
        // A player who only waits to be let back in is not paused while it hears a quorum, and
        // nor is one whose fellow players wait for the last to arrive.
        let enough = if self.is_present() {
            self.halters(attempt.view) | self.waiters()
        } else {
            self.log().present() - self.silent()
        };
        // Others may take a grace to follow a halt.
        (!enough.is_quorum_of(self.log().members())).then(|| attempt.halted_at + GRACE * 3 / 2)
    }

    pub(super) fn pause_at(&self) -> Option<Duration> {
        if self.is_paused {
            None
        } else {
            self.pause_due()
        }
    }

    pub(super) fn pause(&mut self) {
        self.is_paused = true;
        self.outputs.push(Output::Event(Event::Paused));
    }

    /// Those for want of whom the table is paused, if it is.
    pub(super) fn missing(&self) -> Option<Players> {
        let missing = match self.attempt {
            Some(attempt) if self.catch_up.is_none() => {
                self.electorate(attempt.view) - self.halters(attempt.view)
            }
            _ => self.not_caught_up_with(),
        };
        self.is_paused.then_some(missing)
    }
}

impl Attempt {
    const fn new(view: u32, now: Duration) -> Self {
        Self {
            view,
            halted_at: now,
            quorum_at: None,
            prompt_halters: Players::NONE,
            prompt_accepters: Players::NONE,
            tried_with: None,
        }
    }

    pub const fn view(self) -> u32 {
        self.view
    }
}
