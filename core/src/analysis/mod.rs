//! What stands on the computer players: simulations, exact solutions and the review of a game.

mod review;
mod simulation;
mod solver;

pub use review::{Account, Mistake, Review, Reviewer};
pub use simulation::{Simulation, Tally};
pub use solver::{Solution, TooLarge};
