//! Everything that a player signs, each behind the guard that keeps it from signing wrongly.

use std::sync::Arc;

use cavalcade_core::protocol::{Chain, Claim, HaltClaim, Share, Signed, Statement};
use cavalcade_core::{Charter, Identity, Move, Mover, Player, Players, Record};

use super::new_view::opening_log;
use super::{Halt, Replica};
#[cfg(test)]
use crate::sabotage::{self, Sabotage};
use crate::wire::{Evidence, HaltMessage, Message};

/// What a player alone knows.
#[derive(Clone, Debug)]
pub(crate) struct Secrets {
    pub identity: Identity,
    pub chain: Chain,
}

/// What a halt says beyond the log.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HaltReasons {
    pub blames: Players,
    pub welcomes: Players,
    pub leaving: bool,
}

impl Replica {
    /// This player, if it plays in the current view and has not halted.
    pub fn active(&self) -> Option<Player> {
        let me = self.me()?;
        let is_active =
            self.log().present().contains(me) && self.halted_for().is_none() && !self.has_left();
        is_active.then_some(me)
    }

    /// Whether this player may act on the end of the log: once, and only when its turn has come.
    pub fn may_act(&self) -> bool {
        let spends_link_once = |me| {
            let is_spent = |(number, _)| number >= self.log().roll_number();
            !self.current.wanted_links().contains(me)
                || !self.signed.last_link().is_some_and(is_spent)
                || self.has_shown_link()
        };
        let is_due = |me| self.current.awaited().contains(me) && spends_link_once(me);
        self.active().is_some_and(is_due) && self.signed.allows_input(self.current.progress())
    }

    /// Whether this player's link for this very roll went out in an earlier view.
    pub fn has_shown_link(&self) -> bool {
        self.signed.last_link() == Some((self.log().roll_number(), self.log().head()))
    }

    /// Signs the log, with the link if the pending roll needs it.
    pub fn reveal(&mut self) {
        let Some((me, secrets)) = &self.me else {
            return;
        };
        if !self.may_act() || self.current.mover().is_some() {
            return;
        }
        let number = self.log().roll_number();
        let is_wanted = self.current.wanted_links().contains(*me);
        let link = if is_wanted {
            secrets.chain.link(number)
        } else {
            None
        };
        let share = link.map(|link| Share { number, link });
        self.say(self.current.view(), Claim::Reveal(self.log().mark(), share));
    }

    /// Signs a move, if it is legal and this player's to make.
    pub fn play(&mut self, chosen: Move) {
        let is_mover = self.current.mover() == self.me().map(Mover::Person);
        if self.may_act() && is_mover && self.log().moved(chosen).is_ok() {
            self.say(self.current.view(), Claim::Move(self.log().mark(), chosen));
        }
    }

    /// Votes to go on without a player.
    pub fn vote(&mut self, idler: Player) {
        if self.active().is_some() {
            self.say(self.current.view(), Claim::Vote(self.log().mark(), idler));
        }
    }

    /// The lowest view for which this player may halt.
    pub fn next_view(&self) -> u32 {
        let highest = self.signed.highest_view().max(self.current.view());
        highest.saturating_add(1)
    }

    /// Whether there is a view left to halt for, and the halt would hide no input.
    pub fn may_halt(&self) -> bool {
        let hides_nothing = self.signed.allows_halt_at(self.current.progress());
        #[cfg(test)]
        let hides_nothing = hides_nothing || sabotage::is_active(Sabotage::TrustAnyCheckpoint);
        self.next_view() < u32::MAX && hides_nothing
    }

    /// Leaves for good.
    pub fn say_farewell(&mut self) {
        let farewell = HaltReasons {
            leaving: true,
            ..HaltReasons::default()
        };
        self.halt(self.next_view(), farewell);
    }

    /// The [record](Self::record), with this player's word that these others walked out.
    pub fn record_naming(&mut self, walked_out: Players) -> Record {
        let record = self.record();
        let (view, mark) = (self.current.view(), record.log().mark());
        let words =
            (walked_out.iter()).filter_map(|it| self.sign(view, Claim::WalkedOut(mark, it)));
        record.with_last_words(words)
    }

    /// Promises to add nothing to any view before this one, and tells all that is held here.
    pub fn halt(&mut self, view: u32, reasons: HaltReasons) {
        if !(self.next_view()..u32::MAX).contains(&view) || self.has_left() {
            return;
        }
        #[cfg(test)]
        let reasons = self.forced_reasons.unwrap_or(reasons);
        let evidence = Evidence {
            transcript: self.current.transcript(),
            proofs: self.proofs().cloned().collect(),
        };
        let claim = HaltClaim {
            reached: self.current.progress(),
            head: self.log().mark().head,
            settled: self.settled().mark(),
            first_secret: self.signed.last_link().map_or(0, |(number, _)| number + 1),
            blames: reasons.blames,
            welcomes: reasons.welcomes,
            leaving: reasons.leaving,
            evidence: evidence.hash(),
        };
        let Some(signed) = self.sign(view, Claim::Halt(claim)) else {
            return;
        };
        let me = signed.signer;
        let message = Arc::new(HaltMessage { signed, evidence });
        self.news.push(Message::Halt(message.clone()));
        self.halts[me] = Some(Halt {
            message,
            claim,
            lockstep: self.current.clone(),
        });
    }

    /// Whether this replica has already worked out the log for the view that it halted for.
    pub fn has_proposed(&self) -> bool {
        let accepted = self.me().and_then(|me| self.accepts[me].as_ref());
        let accepted = accepted.map(|accept| accept.view);
        let proposed = self.proposal().map(|(view, _)| view);
        accepted.max(proposed) >= self.halted_for()
    }

    /// Works out the new view's log from the halts held now, and signs it: once for each view.
    pub fn accept(&mut self) {
        let (Some(me), Some(view)) = (self.me(), self.halted_for()) else {
            return;
        };
        if self.has_proposed() || self.has_left() {
            return;
        }
        let halts: Vec<&Halt> = self.halts().filter(|halt| halt.counts_for(view)).collect();
        let Some(log) = opening_log(&halts).filter(|log| log.find(self.settled().mark()).is_some())
        else {
            return;
        };
        self.proposal = Some((view, log.clone()));
        if log.present().contains(me) {
            self.say(view, Claim::Accept(log.mark()));
        }
        self.open_view_if_accepted();
    }

    fn say(&mut self, view: u32, claim: Claim) {
        if let Some(signed) = self.sign(view, claim) {
            self.take_statement(signed);
        }
    }

    /// The only place where a statement is signed.
    fn sign(&mut self, view: u32, claim: Claim) -> Option<Signed> {
        let &(signer, ref secrets) = self.me.as_ref()?;
        let statement = Statement {
            signer,
            view,
            claim,
        };
        let is_allowed = self.signed.allows(&statement);
        #[cfg(test)]
        let is_allowed = is_allowed || sabotage::is_active(Sabotage::TrustAnyCheckpoint);
        if !is_allowed {
            return None;
        }
        self.signed.note(&statement, self.current.log());
        let signed = statement.sign(self.log().charter().id(), &secrets.identity);
        self.seen.remember(&signed, self.current.view());
        self.unsaved = true;
        Some(signed)
    }
}

impl Secrets {
    /// Grows the dice chain for one game.
    pub fn new(identity: Identity, dice_secret: [u8; 32]) -> Self {
        #[cfg(test)]
        let chain = crate::table::chain_cache::remembered_chain(identity.key(), dice_secret);
        #[cfg(not(test))]
        let chain = Chain::new(identity.key(), dice_secret);
        Self { identity, chain }
    }

    /// Whether this charter has this key with these very dice, and so bears this player's signature.
    pub fn have_signed(&self, charter: &Charter) -> bool {
        let ours = (self.identity.key(), self.chain.anchor());
        charter
            .signatories()
            .any(|(_, signatory)| (signatory.key, signatory.anchor) == ours)
    }
}
