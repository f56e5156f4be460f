//! What stands on the computer players: simulations, exact solutions, the review of a game, and
//! the coach with its reasons, its puzzles and its measure of skill.

mod advice;
mod appraisal;
mod danger;
mod odds;
mod puzzle;
mod reason;
mod review;
mod simulation;
mod skill;
mod solver;

pub use advice::Advice;
pub use appraisal::Appraisal;
pub use danger::{Danger, Spot};
pub use odds::Odds;
pub use puzzle::PuzzleSearch;
pub use reason::{Reason, Topic};
pub use review::{Account, Mistake, Review, Reviewer};
pub use simulation::{Simulation, Tally};
pub use skill::Skill;
pub use solver::{Solution, TooLarge};
