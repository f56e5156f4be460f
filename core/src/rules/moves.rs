use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Place, Position, Roll};

/// One horse's move, in the places of its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Move {
    /// Where the horse stood.
    pub from: Place,
    /// Where it lands.
    pub to: Place,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from, self.to)
    }
}

/// The legal moves for a roll, each once, sorted. Derefs to a slice.
#[derive(Clone, Copy)]
pub struct MoveList {
    moves: [Move; Self::CAPACITY],
    len: usize,
}

impl MoveList {
    /// Four horses have at most three moves each. A power of two spares `push_if` a bounds check.
    const CAPACITY: usize = 16;

    pub(super) const fn new() -> Self {
        Self {
            moves: [Move {
                from: Place::STABLE,
                to: Place::STABLE,
            }; Self::CAPACITY],
            len: 0,
        }
    }

    pub(super) const fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a move if it is legal, without a branch: the processor cannot guess what dice allow.
    #[inline]
    pub(super) fn push_if(&mut self, legal: bool, from: Place, to: Place) {
        self.moves[self.len % Self::CAPACITY] = Move { from, to };
        self.len += usize::from(legal);
    }

    /// Keeps only the moves of a kind that is compulsory, if there are any.
    pub(super) fn keep_if_any(&mut self, is_compulsory: impl Fn(Move) -> bool) {
        let mut kept = Self::new();
        for &step in self.iter() {
            kept.push_if(is_compulsory(step), step.from, step.to);
        }
        if !kept.is_empty() {
            *self = kept;
        }
    }

    pub(super) fn sort(&mut self) {
        self.moves[..self.len].sort_unstable();
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len % Self::CAPACITY]
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = std::iter::Take<std::array::IntoIter<Move, { Self::CAPACITY }>>;

    fn into_iter(self) -> Self::IntoIter {
        self.moves.into_iter().take(self.len)
    }
}

impl Default for MoveList {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// Why a roll and a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// Nobody is left to roll.
    #[error("the game is over")]
    GameOver,
    /// The roll has one die where the rules have two, or two where they have one.
    #[error("the roll has the wrong number of dice")]
    WrongDice,
    /// No move was made, though one is legal.
    #[error("a legal move must be made")]
    MustMove,
    /// The roll does not allow this move.
    #[error("the roll does not allow a move from {0}")]
    NotAllowed(Move),
}

/// One roll of a game, and what was done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ply {
    /// The position in which the dice were rolled.
    pub before: Position,
    /// The roll.
    pub roll: Roll,
    /// The move, or `None` where the roll was lost.
    pub chosen: Option<Move>,
    /// The position that followed.
    pub after: Position,
}
