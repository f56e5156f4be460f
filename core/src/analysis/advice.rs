use super::{Appraisal, Reason};
use crate::computer::Level;
use crate::rules::{Move, Position, Roll, Rules};

/// The champion's move, and why it is better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The position in which the dice were rolled.
    pub position: Position,
    /// The roll.
    pub roll: Roll,
    /// The champion's move.
    pub best: Move,
    /// The move with which it is compared: itself, if it is the only one.
    pub other: Move,
    /// What tells them apart.
    pub reason: Reason,
}

impl Advice {
    /// A hint, unless the roll allows no move.
    pub fn hint(rules: &Rules, position: &Position, roll: Roll) -> Option<Self> {
        if let Some(appraisal) = Appraisal::of(rules, position, roll) {
            return Some(Self::of(&appraisal, appraisal.best));
        }
        // The move is forced, or is played for a lower place, of which no chances are known.
        let best = Level::Champion.choose(rules, position, roll)?;
        let mut moves = position.legal_moves(rules, roll).into_iter();
        let other = moves.find(|&step| step != best);
        let reason = match other {
            Some(other) => Reason::find(rules, position, roll, best, other),
            None => Some(Reason::OnlyMove),
        };
        Some(Self {
            position: *position,
            roll,
            best,
            other: other.unwrap_or(best),
            reason: reason.unwrap_or(Reason::Better),
        })
    }

    /// For somebody who chose this legal move. If it is the champion's own, it is compared with
    /// the move that tempts most: the obvious one, or else the next best.
    pub fn of(appraisal: &Appraisal, chosen: Move) -> Self {
        let mut rivals = [chosen, appraisal.move_of(Level::Medium)].into_iter();
        let other = rivals.find(|&step| step != appraisal.best);
        let other = other.unwrap_or_else(|| appraisal.runner_up());
        Self {
            position: appraisal.position,
            roll: appraisal.roll,
            best: appraisal.best,
            other,
            reason: appraisal.reason_against(other),
        }
    }
}
