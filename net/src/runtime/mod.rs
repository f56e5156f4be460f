//! The shells that join a client to a clock, a disk and the mesh. They decide nothing.

mod config;
mod native;
mod servers;
mod store;
#[cfg(test)]
mod tests;

pub use config::Config;
pub use native::Session;
pub use store::Store;
