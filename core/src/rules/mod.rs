//! The board, the games and their house rules, and the one engine that plays them all.

mod colour;
mod course;
mod game;
mod moves;
mod name;
mod obstacle;
mod place;
mod position;
mod position_setup;
mod road;
mod roll;
mod rule;
mod rule_set;
mod rule_setup;
mod team;

pub use colour::{ByColour, Colour};
pub use game::Game;
pub use moves::{IllegalMove, Move, MoveList, Ply};
pub use name::UnknownName;
pub(crate) use name::named;
pub use obstacle::Obstacle;
pub(crate) use place::ARM;
pub use place::Place;
pub use position::Position;
pub(crate) use position::TRIES;
pub(crate) use position_setup::check_sharing;
pub use position_setup::{PositionError, PositionSetup};
pub(crate) use road::Road;
pub use roll::Roll;
pub use rule::{Entry, ExtraRoll, Finish, Lane, Rule};
pub use rule_set::{Rules, RulesError};
pub use rule_setup::RuleSetup;
pub use team::Horses;
pub(crate) use team::Team;
