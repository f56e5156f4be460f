//! From packets to the speakers: even out their arrival, decode them, mix the talkers.

mod jitter;
mod limiter;
mod mixer;
mod speakers;
mod talker;
mod transit;

pub use mixer::Mixer;
pub use speakers::Speakers;
