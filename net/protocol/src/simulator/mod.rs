//! A deterministic world in which real clients play, from one seed, over a network that misbehaves.

mod chance;
mod cheating;
mod disk;
mod machine;
mod model;
mod network;
mod people;
mod promises;
mod room_storm;
mod shell;
mod storm;
mod tests;
mod world;

pub(crate) use chance::Chance;
pub(crate) use world::World;
