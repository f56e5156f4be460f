//! The shells that join a client to a clock, a disk and the mesh. They decide nothing.

mod config;
#[cfg(not(target_family = "wasm"))]
mod native;
mod session;
mod shared;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use native as platform;
#[cfg(target_family = "wasm")]
use web as platform;

pub use config::Config;
pub use platform::{Session, Store, check_connection};
