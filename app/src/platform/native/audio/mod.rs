//! Sound: the game's effects, and voice chat.

#[cfg(test)]
mod allocations;
mod device;
mod effects;
mod pacer;
pub mod voice;

pub use effects::Effects;
