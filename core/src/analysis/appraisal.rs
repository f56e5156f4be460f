//! What each move of a roll is worth.

use super::Reason;
use crate::computer::{Level, champion};
use crate::rules::{ByColour, Colour, Move, Position, Roll, Rules};

/// A smaller difference between two moves is within the champion's own error.
pub(super) const LEAST_MISTAKE: f32 = 0.0005;

/// A choice that bears on first place, as the champion sees it.
///
/// Its chances are the network's own, without the review's correction. They come from integers, and
/// so are the same on every machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// The rules.
    pub rules: Rules,
    /// The position in which the dice were rolled.
    pub position: Position,
    /// The roll.
    pub roll: Roll,
    /// Who is to move.
    pub colour: Colour,
    /// The champion's move.
    pub best: Move,
    /// Each legal move, with everybody's chances after it.
    forecasts: Vec<(Move, ByColour<f32>)>,
}

impl Appraisal {
    /// `None` if the roll leaves no choice, or first place is taken.
    pub fn of(rules: &Rules, position: &Position, roll: Roll) -> Option<Self> {
        let colour = position.turn()?;
        let moves = position.legal_moves(rules, roll);
        if moves.len() < 2 || !position.winners(rules).is_empty() {
            return None;
        }
        let forecast = |step| {
            let after = position.after(rules, colour, roll, Some(step));
            (step, champion::forecast(rules, &after))
        };
        Some(Self {
            rules: *rules,
            position: *position,
            roll,
            colour,
            best: Level::Champion.choose(rules, position, roll)?,
            forecasts: moves.into_iter().map(forecast).collect(),
        })
    }

    /// The legal moves.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.forecasts.iter().map(|&(step, _)| step)
    }

    /// The chance that a legal move gives up, beside the champion's.
    pub fn cost(&self, chosen: Move) -> f32 {
        (self.forecast(self.best)[self.colour] - self.forecast(chosen)[self.colour]).max(0.0)
    }

    /// Whether a legal move is the champion's, or as good.
    pub fn is_right(&self, chosen: Move) -> bool {
        self.cost(chosen) < LEAST_MISTAKE
    }

    /// Why the champion's move is better than this other one.
    pub fn reason_against(&self, other: Move) -> Reason {
        let fact = Reason::find(&self.rules, &self.position, self.roll, self.best, other);
        fact.unwrap_or_else(|| Reason::without_fact(self.cost(other)))
    }

    /// The best of the moves that the champion does not make.
    pub(super) fn runner_up(&self) -> Move {
        let others = self.moves().filter(|&step| step != self.best);
        let cheapest = others.min_by(|&a, &b| self.cost(a).total_cmp(&self.cost(b)));
        cheapest.expect("there is a choice")
    }

    /// The move that this level makes.
    pub(super) fn move_of(&self, level: Level) -> Move {
        let chosen = level.choose(&self.rules, &self.position, self.roll);
        chosen.expect("there are moves")
    }

    pub(super) fn forecast(&self, chosen: Move) -> ByColour<f32> {
        let found = self.forecasts.iter().find(|&&(step, _)| step == chosen);
        found.expect("only legal moves are asked about").1
    }
}
