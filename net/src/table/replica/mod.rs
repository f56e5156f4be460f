//! All that keeps a table safe, with no notion of time: what a player holds, and what it may sign.
//!
//! The [`Table`](super::Table) around it decides only *when* to act. So the model checker drives
//! this very code, with every timeout a free choice.

mod halt;
mod hearing;
mod lockstep;
mod resume;
mod saved;
mod signing;
mod witness;

use std::sync::Arc;

use cavalcade_core::protocol::{ByPlayer, Claim, Proof, Signed};
use cavalcade_core::{Charter, Log, Player, Players, Record};
use serde::{Deserialize, Serialize};

use halt::{Evidence, Halt, HaltMessage};
pub(crate) use lockstep::{Checkpoint, Lockstep, Transcript};
pub(crate) use saved::Saved;
pub(crate) use signing::{Grounds, Secrets, Vows};
use witness::Witness;

/// What replicas tell each other. Each proves itself, so anyone may forward it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Message {
    Statement(Signed),
    Halt(Arc<HaltMessage>),
    Transcript(Arc<Transcript>),
    Proof(Proof),
}

/// One player's or spectator's copy of a game.
#[derive(Clone, Debug)]
pub(crate) struct Replica {
    /// A spectator has none.
    me: Option<(Player, Secrets)>,
    vows: Vows,
    current: Lockstep,
    settled: Checkpoint,
    /// Each player's halt for the highest view.
    halts: ByPlayer<Option<Halt>>,
    /// The view that this replica is ready to open, and its log.
    proposal: Option<(u32, Log)>,
    accepts: ByPlayer<Option<Signed>>,
    votes: ByPlayer<Option<Signed>>,
    early: ByPlayer<Vec<Signed>>,
    witness: Witness,
    proofs: ByPlayer<Option<Proof>>,
    /// What was signed or first learned here, and has not been passed on yet.
    news: Vec<Message>,
    /// Whether something must reach the journal before any news is passed on.
    unsaved: bool,
}

impl Message {
    /// The player who would have sent this to everybody.
    pub fn author(&self) -> Option<Player> {
        match self {
            Self::Statement(signed) => Some(signed.signer),
            Self::Halt(halt) => Some(halt.signed.signer),
            Self::Transcript(_) | Self::Proof(_) => None,
        }
    }
}

impl Replica {
    pub fn new(charter: Charter, secrets: Option<Secrets>) -> Self {
        let seat = |secrets: Secrets| Some((charter.player_with(secrets.identity.key())?, secrets));
        let me = secrets.and_then(seat);
        let current = Lockstep::new(charter);
        Self {
            unsaved: me.is_some(),
            me,
            vows: Vows::default(),
            settled: current.base().clone(),
            current,
            halts: ByPlayer::default(),
            proposal: None,
            accepts: ByPlayer::default(),
            votes: ByPlayer::default(),
            early: ByPlayer::default(),
            witness: Witness::default(),
            proofs: ByPlayer::default(),
            news: Vec::new(),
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

    /// The record of the game: to its end if it is over here, else up to the last agreed roll.
    pub fn record(&self) -> Record {
        let seals = self.settled.certificate.iter();
        let with_last_word = seals.clone().chain(self.current.reveals().values());
        let to_the_end = (self.log().phase() == cavalcade_core::Phase::Over)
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
    pub fn forget_hearsay(&mut self) {
        let others = self
            .me()
            .map_or(Players::NONE, |me| self.log().charter().players() - me);
        for other in others.iter() {
            (self.halts[other], self.accepts[other]) = (None, None);
        }
        (self.witness, self.early) = Default::default();
    }

    /// What is to be passed on, and what must be written and synced before that.
    pub fn take_news(&mut self) -> (Option<Saved>, Vec<Message>) {
        #[cfg(test)]
        crate::simulator::sabotage::spoil_news(self.me.as_ref(), &self.current, &mut self.news);
        let must_save = std::mem::take(&mut self.unsaved) && self.me.is_some();
        (
            must_save.then(|| self.save()),
            std::mem::take(&mut self.news),
        )
    }
}
