use super::{Change, Offence};
use crate::computer::Level;
use crate::dice::Toss;
use crate::players::{Player, Players};
use crate::rules::{Colour, Move, Roll};
use crate::signed::Signed;

/// One entry of a [`Log`](super::Log).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The shared dice drew who starts.
    Drew {
        /// Who starts.
        first: Colour,
        /// How the draw was made.
        toss: Toss,
    },
    /// A seat rolled.
    Rolled {
        /// Whose roll it was.
        colour: Colour,
        /// The dice.
        roll: Roll,
        /// Whether it allowed no move, so that none follows.
        lost: bool,
        /// How the roll was made.
        toss: Toss,
    },
    /// A seat moved a horse.
    Moved {
        /// Whose horse it was.
        colour: Colour,
        /// The roll that allowed the move.
        roll: Roll,
        /// The move.
        chosen: Move,
        /// Who chose it.
        by: Mover,
    },
    /// Players went or came back.
    Changed(Box<RosterChange>),
}

/// What a log is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The draw for who starts.
    Draw,
    /// A roll by the colour whose turn it is.
    Roll,
    /// A move with this roll.
    Move(Roll),
    /// Nothing: the game is won, or the dice chains have run out.
    Over,
}

/// Who chooses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mover {
    /// The person in the seat, at this player's screen.
    Person(Player),
    /// The computer, in its own seat or for a player who is away.
    Computer(Level),
}

/// Who went or came back, and what that did to the roll that was pending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterChange {
    /// Those whom the table went on without, a leaver who owed a link and a cheater included.
    pub dropped: Players,
    /// Those who left for good of their own accord.
    pub left: Players,
    /// Those put out for good, with what the record proves against them.
    pub expelled: Vec<(Player, Offence)>,
    /// Those who came back.
    pub returned: Players,
    /// What became of the pending roll.
    pub pending: Pending,
    pub(super) change: Change,
}

impl RosterChange {
    /// What those who left signed.
    pub fn farewells(&self) -> &[Signed] {
        &self.change.farewells
    }
}

/// What a roster change does to the roll that was pending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    /// Nothing: it stands, or the very same roll is still owed.
    Kept,
    /// The roller went without revealing, so this colour loses its turn.
    LostTurn(Colour),
    /// Somebody else went without revealing, so the seat rolls again.
    Void,
}
