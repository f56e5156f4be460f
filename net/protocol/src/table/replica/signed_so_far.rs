//! The last guard before every signature. Whatever a replica has been led to believe, this alone
//! keeps it from signing two statements that make a [`Proof`](cavalcade_core::protocol::Proof).

use cavalcade_core::protocol::{Claim, Progress, Statement};
use cavalcade_core::{Hash, Log};
use serde::{Deserialize, Serialize};

/// What one key has signed in one game, in brief.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SignedSoFar {
    inputs: LastInputs,
    /// The furthest that a reveal or a move has led. No halt may claim less.
    reached: Progress,
    /// The highest view of a halt, of an acceptance, and of any statement.
    halted_for: u32,
    accepted: u32,
    highest_view: u32,
    has_left: bool,
}

/// The part of [`SignedSoFar`] that the rest of a journal does not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LastInputs {
    /// Where the last reveal or move was made.
    acted: Option<Progress>,
    /// The number of the last link revealed, and the head of the game that it was revealed for.
    last_link: Option<(u32, Hash)>,
}

impl SignedSoFar {
    pub fn after(inputs: LastInputs) -> Self {
        let reached = inputs.acted.unwrap_or_default();
        Self {
            inputs,
            reached,
            highest_view: reached.view,
            ..Self::default()
        }
    }

    pub const fn inputs(&self) -> LastInputs {
        self.inputs
    }

    pub const fn last_link(&self) -> Option<(u32, Hash)> {
        self.inputs.last_link
    }

    pub const fn highest_view(&self) -> u32 {
        self.highest_view
    }

    /// Whether a halt may claim to have stopped at this point.
    pub fn allows_halt_at(&self, reached: Progress) -> bool {
        !self.has_left && reached >= self.reached
    }

    /// Whether a reveal or a move may be made at this point.
    pub fn allows_input(&self, at: Progress) -> bool {
        !self.has_left && at.view >= self.halted_for && Some(at) > self.inputs.acted
    }

    /// Whether this contradicts nothing that was signed before.
    pub fn allows(&self, statement: &Statement) -> bool {
        let view = statement.view;
        match statement.claim {
            _ if self.has_left => false,
            Claim::Reveal(..) | Claim::Move(..) => {
                made_at(statement).is_some_and(|at| self.allows_input(at))
            }
            Claim::Halt(halt) => {
                let is_last = !halt.leaving || view > self.highest_view;
                view > self.halted_for && self.allows_halt_at(halt.reached) && is_last
            }
            Claim::Accept(_) => view > self.accepted,
            Claim::Vote(..) | Claim::WalkedOut(..) => true,
        }
    }

    /// Takes in a statement by this key. `log` tells for which position a link was revealed.
    pub fn note(&mut self, statement: &Statement, log: &Log) {
        let view = statement.view;
        self.highest_view = self.highest_view.max(view);
        self.inputs.acted = self.inputs.acted.max(made_at(statement));
        self.reached = self.reached.max(statement.progress().unwrap_or_default());
        match statement.claim {
            Claim::Reveal(mark, Some(share)) => {
                if self
                    .last_link()
                    .is_none_or(|(last, _)| last <= share.number)
                {
                    let head = log.find(mark).map_or(mark.head, Log::head);
                    self.inputs.last_link = Some((share.number, head));
                }
            }
            Claim::Halt(halt) => {
                self.halted_for = self.halted_for.max(view);
                self.has_left |= halt.leaving;
            }
            Claim::Accept(_) => self.accepted = self.accepted.max(view),
            Claim::Reveal(_, None) | Claim::Move(..) | Claim::Vote(..) | Claim::WalkedOut(..) => {}
        }
    }

    /// Whether a statement by this key goes beyond all that is noted here and all that is `known`
    /// of the game, so that it was signed somewhere else.
    pub fn is_exceeded_by(&self, statement: &Statement, known: Progress) -> bool {
        let view = statement.view;
        match statement.claim {
            Claim::Reveal(..) | Claim::Move(..) => {
                let at = made_at(statement);
                at > self.inputs.acted && at >= Some(known)
            }
            Claim::Halt(_) => view > self.halted_for.max(known.view),
            Claim::Accept(_) => view > self.accepted.max(known.view),
            Claim::Vote(..) | Claim::WalkedOut(..) => false,
        }
    }
}

/// For a reveal or a move, the point in the game at which it was made.
fn made_at(statement: &Statement) -> Option<Progress> {
    let (Claim::Reveal(mark, _) | Claim::Move(mark, _)) = statement.claim else {
        return None;
    };
    Some(Progress {
        view: statement.view,
        steps: mark.steps,
    })
}

#[cfg(test)]
mod tests {
    use cavalcade_core::protocol::{HaltClaim, Proof, Signed};
    use cavalcade_core::{Mark, Move, Place, Players};

    use super::*;
    use crate::simulator::{Chance, World};

    #[test]
    fn no_two_statements_that_it_allows_make_a_proof() {
        let world = World::playing(1, 2);
        let machine = &world.machines[0];
        let mut chance = Chance::new(1);
        let (mut allowed, mut proofs_prevented) = (0, 0);
        for _ in 0..500 {
            let mut guard = SignedSoFar::default();
            let mut signed = Vec::<Signed>::new();
            for _ in 0..12 {
                let statement = machine.sign(chance.below(4) as u32, any_claim(&mut chance));
                let convicts =
                    (signed.iter()).any(|old| Proof::two_stories(old, &statement).is_some());
                proofs_prevented += usize::from(convicts);
                if guard.allows(&statement) {
                    assert!(!convicts, "{statement:?} after {signed:?}");
                    guard.note(&statement, machine.log());
                    signed.push(statement);
                    allowed += 1;
                }
            }
        }
        assert!(allowed > 500 && proofs_prevented > 500);
    }

    fn any_claim(chance: &mut Chance) -> Claim {
        let head = cavalcade_core::protocol::Label::Step.hash(&chance.below(2));
        let view = chance.below(4) as u32;
        let steps = chance.below(3) as u32;
        let mark = Mark { steps, head };
        let from = Place::STABLE;
        let to = Place::START;
        let halt = HaltClaim {
            reached: Progress { view, steps },
            head,
            settled: mark,
            first_secret: 0,
            blames: Players::NONE,
            welcomes: Players::NONE,
            leaving: chance.percent(15),
            evidence: head,
        };
        chance.pick(&[
            Claim::Reveal(mark, None),
            Claim::Move(mark, Move { from, to }),
            Claim::Halt(halt),
            Claim::Accept(mark),
        ])
    }
}
