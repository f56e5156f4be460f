//! A live game: what the player is asked, and how they answer.

mod alerts;
mod game;
mod narration;
mod picker;
mod prompt;
mod result_overlay;
mod side;
mod skip;
mod statistics;
mod tap;

pub use game::GameScreen;
