//! The computer players.
//!
//! Every peer computes a computer seat's moves for itself, so each level is a pure function of the
//! rules, the position and the roll, in integers. Changing what any of them plays needs a new
//! version of the charter, since a saved game is opened by working their moves out again.

pub(crate) mod champion;
mod hard;
pub(crate) mod search;
mod simple;

use serde::{Deserialize, Serialize};

use crate::rules::{Colour, Move, Position, Roll, Rules, named};

/// The latest version of a charter. In version 1, `hard` has other weights for two dice.
pub(crate) const LATEST_VERSION: u32 = 2;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Any legal move.
    Random,
    /// A beginner, who races its leader and never looks for a capture.
    Easy,
    /// The fixed yardstick: captures, else lets a horse out, else moves its leader.
    Medium,
    /// Weighs progress, captures and danger against what the next player could roll.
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
    /// Who plays for an absent person. It is no better than most people, so going away gains nothing.
    pub const STAND_IN: Self = Self::Medium;

    /// The move that this level makes, or `None` if the roll allows none. The same arguments give
    /// the same move on every machine.
    pub fn choose(self, rules: &Rules, position: &Position, roll: Roll) -> Option<Move> {
        self.choose_in(LATEST_VERSION, rules, position, roll)
    }

    /// The same under a charter of this version.
    pub(crate) fn choose_in(
        self,
        version: u32,
        rules: &Rules,
        position: &Position,
        roll: Roll,
    ) -> Option<Move> {
        self.pick(&Decision {
            version,
            rules,
            position,
            mover: position.turn()?,
            roll,
            moves: &position.legal_moves(rules, roll),
        })
    }

    #[inline(always)]
    pub(crate) fn pick(self, decision: &Decision) -> Option<Move> {
        match self {
            _ if decision.moves.is_empty() => None,
            Self::Random => Some(simple::random(decision)),
            _ if decision.moves.len() == 1 => Some(decision.moves[0]),
            Self::Easy => Some(simple::easy(decision)),
            Self::Medium => Some(simple::medium(decision)),
            Self::Hard => Some(hard::choose(decision)),
            Self::Champion => Some(champion::choose(decision)),
        }
    }
}

/// A roll that has fallen, and the moves that it allows.
pub(crate) struct Decision<'a> {
    /// That of the game's charter.
    pub version: u32,
    pub rules: &'a Rules,
    pub position: &'a Position,
    pub mover: Colour,
    pub roll: Roll,
    pub moves: &'a [Move],
}

impl Decision<'_> {
    pub fn after(&self, chosen: Move) -> Position {
        self.position
            .after(self.rules, self.mover, self.roll, Some(chosen))
    }

    /// The move with the highest score: the last of them, which is the leader's, in a tie.
    fn best_by<K: Ord>(&self, mut score: impl FnMut(Move) -> K) -> Move {
        let best = self.moves.iter().copied().max_by_key(|&step| score(step));
        best.expect("a level is only asked when there is a move")
    }
}
