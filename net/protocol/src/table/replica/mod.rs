//! All that keeps a table safe, with no notion of time: what a player holds, and what it may sign.
//!
//! The [`Table`](super::Table) around it decides only *when* to act. So the model checker drives
//! this very code, with every timeout a free choice.

mod halt;
mod lockstep;
mod new_view;
mod receive;
mod seen;
mod signed_so_far;
mod signing;
mod snapshot;

use cavalcade_core::protocol::{ByPlayer, Claim, Proof, Signed};
use cavalcade_core::{Charter, Log, Player, Players, Record, Step};

use halt::Halt;
pub(crate) use lockstep::{Checkpoint, Lockstep};
use seen::SeenStatements;
use signed_so_far::SignedSoFar;
pub(crate) use signing::{HaltReasons, Secrets};
pub(crate) use snapshot::Snapshot;

use crate::wire::{Holdings, Message};

/// One player's or spectator's copy of a game.
#[derive(Clone, Debug)]
pub(crate) struct Replica {
    /// A spectator has none.
    me: Option<(Player, Secrets)>,
    signed: SignedSoFar,
    current: Lockstep,
    settled: Checkpoint,
    /// Each player's halt for the highest view.
    halts: ByPlayer<Option<Halt>>,
    /// The view that this replica is ready to open, and its log.
    proposal: Option<(u32, Log)>,
    accepts: ByPlayer<Option<Signed>>,
    votes: ByPlayer<Option<Signed>>,
    early: ByPlayer<Vec<Signed>>,
    seen: SeenStatements,
    proofs: ByPlayer<Option<Proof>>,
    /// What was signed or first learned here, and has not been passed on yet.
    news: Vec<Message>,
    /// Whether something must reach the journal before any news is passed on.
    unsaved: bool,
    /// Whether a statement has come that this player's key signed, but not here.
    has_signed_elsewhere: bool,
    /// Makes this a cheater's replica, which halts with these reasons whatever it has seen.
    #[cfg(test)]
    pub forced_reasons: Option<HaltReasons>,
}

impl Replica {
    pub fn new(charter: Charter, secrets: Option<Secrets>) -> Self {
        let seat = |secrets: Secrets| Some((charter.player_with(secrets.identity.key())?, secrets));
        let me = secrets.and_then(seat);
        let current = Lockstep::new(charter);
        Self {
            unsaved: me.is_some(),
            me,
            signed: SignedSoFar::default(),
            settled: current.base().clone(),
            current,
            halts: ByPlayer::default(),
            proposal: None,
            accepts: ByPlayer::default(),
            votes: ByPlayer::default(),
            early: ByPlayer::default(),
            seen: SeenStatements::default(),
            proofs: ByPlayer::default(),
            news: Vec::new(),
            has_signed_elsewhere: false,
            #[cfg(test)]
            forced_reasons: None,
        }
    }

    pub fn me(&self) -> Option<Player> {
        self.me.as_ref().map(|&(me, _)| me)
    }

    pub fn secrets(&self) -> Option<&Secrets> {
        self.me.as_ref().map(|(_, secrets)| secrets)
    }

    pub const fn current(&self) -> &Lockstep {
        &self.current
    }

    /// The log as far as it is known here. Its last few steps may still be taken back.
    pub const fn log(&self) -> &Log {
        self.current.log()
    }

    /// The part of the log that no honest player will ever take back.
    pub const fn settled(&self) -> &Log {
        &self.settled.log
    }

    /// The view for which this replica has halted, until that view or a later one opens.
    pub fn halted_for(&self) -> Option<u32> {
        let view = self.halts[self.me()?].as_ref()?.view();
        (view > self.current.view()).then_some(view)
    }

    pub fn has_left(&self) -> bool {
        let own_halt = self.me().and_then(|me| self.halts[me].as_ref());
        own_halt.is_some_and(|halt| halt.claim.leaving)
    }

    /// The halts that still matter: those of members in good standing, for a view to come or for
    /// good.
    pub fn halts(&self) -> impl Iterator<Item = &Halt> {
        let trusted = self.log().members() - self.accused();
        self.halts.values().filter(move |halt| {
            trusted.contains(halt.signer())
                && (halt.view() > self.current.view() || halt.claim.leaving)
        })
    }

    /// The signers of those [`halts`](Self::halts) that pass a test.
    pub fn halters(&self, keep: impl Fn(&Halt) -> bool) -> Players {
        let kept = self.halts().filter(|halt| keep(halt));
        kept.map(Halt::signer).collect()
    }

    /// Those present whose latest halt does not welcome this player back.
    pub fn unwelcoming(&self, player: Player) -> Players {
        let objects = |halt: &Halt| !halt.claim.leaving && !halt.claim.welcomes.contains(player);
        (self.log().present()).filter(|other| self.halts[other].as_ref().is_some_and(objects))
    }

    /// Whether, since this was last asked, this player's key was found to have signed elsewhere.
    pub fn take_signed_elsewhere(&mut self) -> bool {
        std::mem::take(&mut self.has_signed_elsewhere)
    }

    /// Whether all is known here that a peer with these holdings knows, of the game and of what
    /// this player has signed.
    pub fn has_caught_up_with(&self, theirs: &Holdings) -> bool {
        let Some(me) = self.me() else {
            return true;
        };
        let reached = self.current.progress();
        let view = self.current.view();
        let accepted = self.accepts[me].as_ref().map_or(0, |accept| accept.view);
        let has_revealed = |revealed: Players| revealed.contains(me);
        (theirs.reached, has_revealed(theirs.revealed))
            <= (reached, has_revealed(self.current.revealed()))
            && theirs.halts[me] <= self.halted_for().unwrap_or(view)
            && theirs.accepts[me] <= accepted.max(view)
    }

    /// The members against whom there is a proof that is not in the log yet.
    pub fn accused(&self) -> Players {
        self.proofs.holders() & self.log().members()
    }

    pub fn proofs(&self) -> impl Iterator<Item = &Proof> {
        self.accused()
            .iter()
            .filter_map(|player| self.proofs[player].as_ref())
    }

    pub fn proposal(&self) -> Option<(u32, &Log)> {
        self.proposal.as_ref().map(|(view, log)| (*view, log))
    }

    /// Each player's acceptance for the highest view.
    pub fn accepts(&self) -> impl Iterator<Item = &Signed> {
        self.accepts.values()
    }

    /// The votes about the decision that is awaited now.
    pub fn votes(&self) -> impl Iterator<Item = &Signed> {
        self.votes.values().filter(|vote| self.is_live_vote(vote))
    }

    /// Those who have voted to go on without this player.
    pub fn voters_against(&self, idler: Player) -> Players {
        let is_against = |vote: &&Signed| matches!(vote.claim, Claim::Vote(_, on) if on == idler);
        self.votes()
            .filter(is_against)
            .map(|vote| vote.signer)
            .collect()
    }

    fn is_live_vote(&self, vote: &Signed) -> bool {
        vote.view == self.current.view()
            && matches!(vote.claim, Claim::Vote(mark, _) if mark == self.log().mark())
    }

    /// The record of the game, with the move and the farewells that its log does not hold yet.
    pub fn record(&self) -> Record {
        let unsettled = self.log().since(self.settled().steps());
        let changes = unsettled.iter().filter_map(|log| match log.last() {
            Some(Step::Changed(change)) => Some(change),
            _ => None,
        });
        let halts = self.halts.values().map(|halt| &halt.message.signed);
        let words = (changes.flat_map(|change| change.farewells()))
            .chain(halts)
            .chain(self.current.chosen());
        self.agreed_record().with_last_words(words.cloned())
    }

    /// The game to its end if it is over here, else up to the last agreed roll.
    fn agreed_record(&self) -> Record {
        let seals = self.settled.certificate.iter();
        let with_last_word = seals.clone().chain(self.current.reveals().values());
        let to_the_end = self
            .current
            .is_over()
            .then(|| Record::new(self.log().clone(), with_last_word.cloned().collect()).ok());
        to_the_end.flatten().unwrap_or_else(|| {
            let mut reveals = ByPlayer::default();
            for reveal in seals.clone() {
                reveals[reveal.signer] = Some(reveal.clone());
            }
            let log = self.settled().rolled(&reveals);
            let log = log.unwrap_or_else(|_| self.settled().clone());
            Record::new(log, seals.cloned().collect()).expect("a settled log is signed")
        })
    }

    #[cfg(test)]
    pub fn forget_others_statements(&mut self) {
        let others = self
            .me()
            .map_or(Players::NONE, |me| self.log().charter().players() - me);
        for other in others.iter() {
            self.halts[other] = None;
            self.accepts[other] = None;
        }
        self.seen = Default::default();
        self.early = Default::default();
    }

    /// What is to be passed on, and what must be written and synced before that.
    pub fn take_news(&mut self) -> (Option<Snapshot>, Vec<Message>) {
        #[cfg(test)]
        crate::table::sabotage::spoil_news(self.me.as_ref(), &self.current, &mut self.news);
        let must_save = std::mem::take(&mut self.unsaved) && self.me.is_some();
        (
            must_save.then(|| self.save()),
            std::mem::take(&mut self.news),
        )
    }
}
