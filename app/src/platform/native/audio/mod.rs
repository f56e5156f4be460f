//! Sound: the game's effects, and voice chat.

#[cfg(test)]
mod allocations;
mod device;
mod effects;
mod pacer;
#[cfg(target_os = "linux")]
mod pipewire;
pub mod voice;

pub use effects::Effects;
