//! A player's last word in a view.

use std::sync::Arc;

use cavalcade_core::Player;
use cavalcade_core::protocol::{Claim, HaltClaim, Proof};

use super::Lockstep;
use crate::wire::HaltMessage;

/// A halt that bears out what it claims.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Halt {
    pub message: Arc<HaltMessage>,
    pub claim: HaltClaim,
    pub lockstep: Lockstep,
}

impl Halt {
    /// Checks a message whose signature is genuine.
    pub fn check(message: Arc<HaltMessage>, known: &Lockstep) -> Option<Self> {
        let HaltMessage { signed, evidence } = &*message;
        let Claim::Halt(claim) = signed.claim else {
            return None;
        };
        if claim.evidence != evidence.hash() || evidence.proofs.len() > Player::ALL.len() {
            return None;
        }
        let lockstep = evidence.transcript.replay(known)?;
        let log = lockstep.log();
        let is_borne_out = claim.reached == lockstep.progress()
            && claim.mark() == log.mark()
            && claim.reached.view < signed.view
            && log.find(claim.settled).is_some()
            && evidence
                .proofs
                .iter()
                .all(|proof| proof.offence(log).is_some());
        is_borne_out.then_some(Self {
            message,
            claim,
            lockstep,
        })
    }

    pub fn signer(&self) -> Player {
        self.message.signed.signer
    }

    /// The view that the halter wants to open.
    pub fn view(&self) -> u32 {
        self.message.signed.view
    }

    pub fn proofs(&self) -> &[Proof] {
        &self.message.evidence.proofs
    }

    /// Whether this takes part in the opening of that view.
    pub fn counts_for(&self, view: u32) -> bool {
        self.view() == view || (self.claim.leaving && self.view() < view)
    }
}
