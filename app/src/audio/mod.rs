//! Sound: the game's effects, and voice chat.

mod device;
mod effects;

pub use effects::{Effect, Effects};
