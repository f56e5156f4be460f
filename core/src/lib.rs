//! The rules, dice, records and computer players of Cavalcade.

mod computer;
mod review;
mod rules;
mod simulation;
mod solver;

pub use computer::Level;
#[doc(hidden)]
pub use computer::champion::training;
pub use review::{Account, Mistake, Review};
pub use rules::{
    ByColour, Colour, Entry, ExtraRoll, Finish, Game, Horses, IllegalMove, Lane, Move, MoveList,
    Obstacle, Place, Ply, Position, PositionError, PositionSetup, Roll, Rule, RuleSetup, Rules,
    RulesError, UnknownName,
};
pub use simulation::{Simulation, Tally};
pub use solver::{Grade, Solution, TooLarge};
