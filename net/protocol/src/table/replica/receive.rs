//! How a replica takes in what others say. Nothing is believed without its signatures.

use std::sync::Arc;

use cavalcade_core::Log;
use cavalcade_core::protocol::{Claim, Proof, Signed};

use super::lockstep::InputResult;
use super::{Checkpoint, Halt, Lockstep, Replica};
#[cfg(test)]
use crate::sabotage::{self, Sabotage};
use crate::wire::{HaltMessage, Message};

/// Inputs kept for each player until what they rest on arrives.
const MAX_EARLY: usize = 8;

/// A sender has settled, or is playing, a game that contradicts what is settled here.
#[derive(Debug)]
pub(crate) struct Fork;

impl Replica {
    pub fn receive(&mut self, message: Message) -> Result<(), Fork> {
        #[cfg(test)]
        if self.forced_reasons.is_some() && message.author() == self.me() {
            return Ok(());
        }
        match message {
            Message::Statement(signed) => {
                if self.verify_and_remember(&signed) {
                    self.take_statement(signed);
                }
            }
            Message::Halt(halt) => return self.take_halt(halt),
            Message::Transcript(transcript) => {
                if let Some(theirs) = transcript.replay(&self.current) {
                    return self.absorb(&theirs);
                }
            }
            Message::Proof(proof) => self.accuse(proof),
        }
        Ok(())
    }

    /// What to show the other side of a [`Fork`], so that it finds the cheater who made it.
    pub fn fork_evidence(&self) -> impl Iterator<Item = Message> {
        self.seen.furthest().cloned().map(Message::Statement)
    }

    /// Whether the statement is genuine. If so, it is held against its signer from now on.
    fn verify_and_remember(&mut self, signed: &Signed) -> bool {
        if self.seen.recall(signed.signer).any(|known| known == signed) {
            return true;
        }
        let is_genuine = signed.is_genuine(self.log().charter());
        if is_genuine {
            self.check_against_seen(signed, &self.log().clone());
        }
        is_genuine
    }

    /// `log` is the longest that is known to its sender.
    fn check_against_seen(&mut self, signed: &Signed, log: &Log) {
        let known = self.current.base().progress();
        if Some(signed.signer) == self.me() && self.signed.is_exceeded_by(signed, known) {
            self.signed.note(signed, log);
            self.has_signed_elsewhere = true;
            self.unsaved = true;
        }
        let mut known = self
            .seen
            .recall(signed.signer)
            .chain(self.current.statements());
        let proof = known.find_map(|earlier| Proof::two_stories(earlier, signed));
        drop(known);
        self.seen.remember(signed, self.current.view());
        if let Some(proof) = proof {
            self.accuse(proof);
        }
    }

    fn accuse(&mut self, proof: Proof) {
        let culprit = proof.culprit();
        if self.proofs[culprit].is_none() && proof.offence(self.log()).is_some() {
            self.news.push(Message::Proof(proof.clone()));
            self.proofs[culprit] = Some(proof);
            self.unsaved = true;
        }
    }

    /// Takes a statement that is known to be genuine.
    pub(super) fn take_statement(&mut self, signed: Signed) {
        let signer = signed.signer;
        match signed.claim {
            Claim::Reveal(..) | Claim::Move(..) => {
                let before = self.current.progress();
                self.take_input(signed);
                if self.current.progress() != before {
                    // The others save as they reveal. The roller, who may now stop, signs nothing yet.
                    self.unsaved |= self.me().is_some() && self.log().closer() == self.me();
                    self.retry_early();
                }
            }
            Claim::Accept(_) => {
                let held = self.accepts[signer].as_ref();
                if signed.view > held.map_or(0, |accept| accept.view) {
                    self.news.push(Message::Statement(signed.clone()));
                    self.accepts[signer] = Some(signed);
                    self.open_view_if_accepted();
                }
            }
            Claim::Vote(..) => {
                let has_voted = self.votes().any(|vote| vote.signer == signer);
                if !has_voted && self.is_live_vote(&signed) {
                    self.news.push(Message::Statement(signed.clone()));
                    self.votes[signer] = Some(signed);
                }
            }
            // Without its evidence a halt counts only against its signer.
            Claim::Halt(_) | Claim::WalkedOut(..) => {}
        }
    }

    fn take_input(&mut self, input: Signed) {
        match self.current.apply(&input) {
            InputResult::Applied => {
                self.note_settled();
                self.news.push(Message::Statement(input));
            }
            InputResult::Early => {
                let early = &mut self.early[input.signer];
                if !early.contains(&input) {
                    if early.len() == MAX_EARLY {
                        early.remove(0);
                    }
                    early.push(input);
                }
            }
            InputResult::Cheating(proof) => self.accuse(proof),
            InputResult::Ignored => {}
        }
    }

    fn retry_early(&mut self) {
        let mut waiting = Vec::new();
        for player in self.log().charter().players().iter() {
            waiting.append(&mut self.early[player]);
        }
        // A move comes before the reveals that it leads to.
        waiting.sort_by_key(|input| (input.progress(), input.revealed_at().is_some()));
        for input in waiting {
            self.take_input(input);
        }
    }

    fn note_settled(&mut self) {
        let base = self.current.base();
        if base.is_settled() && base.progress() >= self.settled.progress() {
            self.settled.clone_from(base);
            // The others' last signatures may be lost with the record, and never come again.
            self.unsaved |= self.current.is_complete();
        }
    }

    fn take_halt(&mut self, message: Arc<HaltMessage>) -> Result<(), Fork> {
        let signer = message.signed.signer;
        let view = message.signed.view;
        let is_superseded = |held: &Halt| held.view() >= view || held.claim.leaving;
        if !self.verify_and_remember(&message.signed)
            || self.halts[signer].as_ref().is_some_and(is_superseded)
        {
            return Ok(());
        }
        let Some(halt) = Halt::check(message, &self.current) else {
            return Ok(());
        };
        let outcome = self.absorb(&halt.lockstep);
        for proof in halt.proofs() {
            self.accuse(proof.clone());
        }
        self.news.push(Message::Halt(halt.message.clone()));
        self.halts[signer] = Some(halt);
        outcome
    }

    /// Learns all that a checked lockstep holds.
    fn absorb(&mut self, theirs: &Lockstep) -> Result<(), Fork> {
        for signed in theirs.statements() {
            if !self.seen.recall(signed.signer).any(|known| known == signed) {
                self.check_against_seen(signed, theirs.log());
            }
        }
        let base = theirs.base();
        if base.progress() > self.current.base().progress() {
            base.log.find(self.settled().mark()).ok_or(Fork)?;
            // A view has one roster. Another would take back what this player has signed in it.
            let is_other_roster =
                base.view == self.current.view() && base.log.present() != self.log().present();
            #[cfg(test)]
            let is_other_roster =
                is_other_roster && !sabotage::is_active(Sabotage::TrustAnyCheckpoint);
            if is_other_roster {
                return Err(Fork);
            }
            self.adopt(theirs.clone());
        } else if base.is_settled() && base.log.steps() <= self.settled().steps() {
            self.settled().find(base.log.mark()).ok_or(Fork)?;
        }
        for signed in theirs.statements() {
            self.take_statement(signed.clone());
        }
        Ok(())
    }

    pub(super) fn open_view_if_accepted(&mut self) {
        let Some((view, log)) = self.proposal.clone() else {
            return;
        };
        let certificate = log
            .present()
            .iter()
            .filter_map(|player| self.accepts[player].clone());
        let certificate = certificate.collect();
        let is_wanted = view > self.current.view() && log.find(self.settled().mark()).is_some();
        let checkpoint = Checkpoint {
            view,
            log,
            certificate,
        };
        if is_wanted && let Some(opened) = Lockstep::from_checkpoint(checkpoint) {
            self.news
                .push(Message::Transcript(Arc::new(opened.transcript())));
            self.adopt(opened);
        }
    }

    fn adopt(&mut self, lockstep: Lockstep) {
        self.current = lockstep;
        self.note_settled();
        // A bad move made in a log that has been given up can no longer be shown to anyone.
        for culprit in self.proofs.holders().iter() {
            let log = self.current.log();
            self.proofs[culprit].take_if(|proof| proof.offence(log).is_none());
        }
        self.retry_early();
    }
}
