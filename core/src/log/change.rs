//! Changes of who is present, and what they do to the pending roll.

use serde::{Deserialize, Serialize};

use super::{Log, LogError, Mover, Pending, Proof, RosterChange, State, Step};
use crate::players::{ByPlayer, Players};
use crate::signed::{Claim, Signed};

/// How often a player may come back without the agreement of all those present.
pub const MAX_RETURNS: u8 = 3;

/// The most roll numbers that one change may skip, so that nobody can use up the others' chains.
pub const MAX_LEAP: u32 = 64;

/// A change of who is present, with the signatures that justify it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// Who is present afterwards.
    pub present: Players,
    /// The last halt of each player who leaves.
    pub farewells: Vec<Signed>,
    /// The proof against each player who is expelled.
    pub proofs: Vec<Proof>,
    /// What those who go had revealed for the pending roll.
    pub carried: Vec<Signed>,
    /// The next roll to open has at least this number.
    pub floor: u32,
}

impl Log {
    /// The log after this change.
    pub fn changed(&self, change: Change) -> Result<Self, LogError> {
        let before = &self.0.state;
        let mut state = before.clone();
        let left = self.leavers(&change)?;
        state.members = state.members - left;
        let mut expelled = Vec::new();
        for proof in &change.proofs {
            let culprit = proof.culprit();
            let offence = state.members.contains(culprit).then(|| proof.offence(self));
            expelled.push((culprit, offence.flatten().ok_or(LogError::BadProof)?));
            state.members = state.members - culprit;
        }

        state.present = change.present;
        if !(state.present - state.members).is_empty() || !state.present.is_quorum_of(state.members)
        {
            return Err(LogError::NoQuorum);
        }
        let is_idle = (state.present, state.members) == (before.present, before.members);
        if is_idle || change.floor > before.number + MAX_LEAP {
            return Err(LogError::BadChange);
        }
        state.floor = state.floor.max(change.floor);
        let returned = state.present - before.present;
        for player in returned.iter() {
            state.returns[player] = state.returns[player].saturating_add(1);
        }

        self.carry_links(&change, &mut state.carried)?;
        let withheld = self.link_owners() - state.present - state.carried.holders();
        let pending = self.decide_pending_roll(withheld, &mut state);
        let roster = RosterChange {
            dropped: before.present - state.present - (left - withheld),
            left,
            expelled,
            returned,
            pending,
            change,
        };
        Ok(self.followed_by(Step::Changed(Box::new(roster)), state))
    }

    /// Whether a farewell belongs at the end of this log, which must hold all that the leaver saw,
    /// or those who stay could erase its last move. Only what an absent player had not settled may
    /// have been given up.
    pub fn fits_farewell(&self, farewell: &Signed) -> bool {
        let Claim::Halt(halt) = farewell.claim else {
            return false;
        };
        let is_present = self.present().contains(farewell.signer);
        halt.leaving
            && self
                .find(if is_present {
                    halt.mark()
                } else {
                    halt.settled
                })
                .is_some()
    }

    fn leavers(&self, change: &Change) -> Result<Players, LogError> {
        let mut left = Players::NONE;
        for farewell in &change.farewells {
            let is_valid = self.fits_farewell(farewell)
                && (self.members() - left).contains(farewell.signer)
                && farewell.is_genuine(self.charter());
            if !is_valid {
                return Err(LogError::BadSignature);
            }
            left = left | farewell.signer;
        }
        Ok(left)
    }

    fn carry_links(
        &self,
        change: &Change,
        carried: &mut ByPlayer<Option<Signed>>,
    ) -> Result<(), LogError> {
        for reveal in &change.carried {
            let going = self.link_owners() - change.present - carried.holders();
            if !going.contains(reveal.signer) || !reveal.is_genuine(self.charter()) {
                return Err(LogError::BadSignature);
            }
            self.link_in(reveal)?;
            carried[reveal.signer] = Some(reveal.clone());
        }
        Ok(())
    }

    /// A roll is given up only if one of its links went away with its owner.
    fn decide_pending_roll(&self, withheld: Players, state: &mut State) -> Pending {
        if withheld.is_empty() {
            return Pending::Kept;
        }
        let pending = match (self.chooser(), state.position.turn()) {
            (Some(Mover::Person(roller)), Some(colour)) if withheld.contains(roller) => {
                state.position = state.position.forfeit_turn();
                Pending::LostTurn(colour)
            }
            _ => Pending::Void,
        };
        state.open(state.phase, self.steps() + 1);
        pending
    }
}
