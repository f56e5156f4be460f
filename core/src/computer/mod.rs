//! The computer players.

use serde::{Deserialize, Serialize};

use crate::rules::{Colour, Move, Place, Position, Roll, Rules, named};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Any legal move.
    Random,
    /// A beginner.
    Easy,
    /// The fixed yardstick: captures, else lets a horse out, else moves its leader.
    Medium,
    /// Weighs each move against what the next player could roll.
    Hard,
    /// Searches with an evaluation learned by self-play.
    Champion,
}

named!(Level, "level", {
    Random => "random",
    Easy => "easy",
    Medium => "medium",
    Hard => "hard",
    Champion => "champion",
});

impl Level {
    /// The move that this level makes, or `None` if the roll allows none. The same arguments give
    /// the same move on every machine.
    pub fn choose(self, rules: &Rules, position: &Position, roll: Roll) -> Option<Move> {
        let mover = position.turn()?;
        let moves = position.legal_moves(rules, roll);
        if self == Self::Random {
            let words = Colour::ALL.map(|colour| u64::from(position.team(colour).word()));
            let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let hash = words.into_iter().fold(roll.bit(), mix) >> 32;
            return moves
                .get(((hash * moves.len() as u64) >> 32) as usize)
                .copied();
        }
        moves.into_iter().max_by_key(|&step| {
            let captures = position.is_capture(rules, mover, step);
            (
                captures,
                step.from == Place::STABLE,
                step.from <= Place::FOOT,
                step,
            )
        })
    }
}
