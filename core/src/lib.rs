//! The rules, dice, records and computer players of Cavalcade.

mod computer;
mod rules;

pub use computer::Level;
pub use rules::{
    ByColour, Colour, Entry, ExtraRoll, Finish, Game, Horses, IllegalMove, Lane, Move, MoveList,
    Obstacle, Place, Ply, Position, PositionError, PositionSetup, Roll, Rule, RuleSetup, Rules,
    RulesError, UnknownName,
};
