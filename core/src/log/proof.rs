use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Log, Mover};
use crate::players::Player;
use crate::signed::{Claim, Signed, Statement};

/// Signed statements that no honest program makes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Proof {
    /// Two statements that cannot both be true.
    TwoStories(Signed, Signed),
    /// A reveal whose link is not in the chain that its signer committed to.
    FalseLink(Signed),
    /// A move that its signer had no right to make.
    BadMove(Signed),
}

/// What a player was proven to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offence {
    /// Signed two things that contradict each other.
    TwoStories,
    /// Revealed a dice link other than the one committed to.
    FalseLink,
    /// Signed a move that the roll did not allow.
    IllegalMove,
    /// Signed a move when it was not theirs to make.
    OutOfTurn,
}

impl Proof {
    /// The proof that these two make, if they contradict each other. Their order does not matter.
    pub fn two_stories(one: &Signed, other: &Signed) -> Option<Self> {
        if !contradict(one, other) {
            return None;
        }
        let mut both = [one.clone(), other.clone()];
        both.sort_by_cached_key(crate::encoding::encode);
        let [first, second] = both;
        Some(Self::TwoStories(first, second))
    }

    /// Whom it accuses.
    pub fn culprit(&self) -> Player {
        let (Self::TwoStories(signed, _) | Self::FalseLink(signed) | Self::BadMove(signed)) = self;
        signed.signer
    }

    /// What it proves, if anything. A bad move is judged by the part of `log` that it names.
    pub fn offence(&self, log: &Log) -> Option<Offence> {
        let charter = log.charter();
        match self {
            Self::TwoStories(one, other) => {
                let genuine = || one.is_genuine(charter) && other.is_genuine(charter);
                (contradict(one, other) && genuine()).then_some(Offence::TwoStories)
            }
            Self::FalseLink(reveal) => {
                let share = reveal.share()?;
                let is_false =
                    reveal.is_genuine(charter) && !log.is_true_link(reveal.signer, share);
                is_false.then_some(Offence::FalseLink)
            }
            Self::BadMove(signed) => {
                let Claim::Move(mark, chosen) = signed.claim else {
                    return None;
                };
                let then = log.find(mark)?;
                if !signed.is_genuine(charter) {
                    return None;
                }
                if then.mover() != Some(Mover::Person(signed.signer)) {
                    return Some(Offence::OutOfTurn);
                }
                then.moved(chosen).is_err().then_some(Offence::IllegalMove)
            }
        }
    }
}

fn contradict(one: &Statement, other: &Statement) -> bool {
    one.signer == other.signer
        && one != other
        && (fill_one_slot(one, other) || breaks_halt(one, other) || breaks_halt(other, one))
}

/// Each view has room for one halt and one acceptance, and each step for one reveal and one move.
fn fill_one_slot(one: &Statement, other: &Statement) -> bool {
    one.view == other.view
        && match (one.claim, other.claim) {
            (Claim::Reveal(a, _), Claim::Reveal(b, _)) | (Claim::Move(a, _), Claim::Move(b, _)) => {
                a.steps == b.steps
            }
            (Claim::Halt(_), Claim::Halt(_)) | (Claim::Accept(_), Claim::Accept(_)) => true,
            _ => false,
        }
}

/// Whether `other` was hidden from `halt`, or made after it in a view that it had closed.
fn breaks_halt(halt: &Statement, other: &Statement) -> bool {
    let Claim::Halt(claim) = halt.claim else {
        return false;
    };
    if other.view >= halt.view {
        claim.leaving
    } else {
        other.progress() > Some(claim.reached)
    }
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TwoStories => "told different players different things",
            Self::FalseLink => "tried to change their share of the dice",
            Self::IllegalMove => "tried a move that the roll did not allow",
            Self::OutOfTurn => "tried to move out of turn",
        })
    }
}
