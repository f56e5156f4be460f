//! The board, the games and their house rules, and the one engine that plays them all.

mod choices;
mod colour;
mod explanations;
mod game;
mod landings;
mod moves;
mod name;
mod packed_horses;
mod place;
mod position;
mod position_setup;
mod road;
mod roll;
mod rule;
mod rule_set;
mod rule_setup;

pub use colour::{ByColour, Colour};
pub use explanations::Obstacle;
pub use game::Game;
pub use moves::{IllegalMove, Move, MoveList, Ply};
pub use name::UnknownName;
pub(crate) use name::named;
pub use packed_horses::Horses;
pub(crate) use packed_horses::PackedHorses;
pub(crate) use place::ARM;
pub use place::Place;
pub use position::Position;
pub(crate) use position::TRIES;
pub(crate) use position_setup::check_sharing;
pub use position_setup::{PositionError, PositionSetup};
pub(crate) use road::Road;
pub use roll::Roll;
pub use rule::{Entry, ExtraRoll, Finish, Lane, Rule, Teams};
pub use rule_set::{Rules, RulesError};
pub use rule_setup::RuleSetup;
