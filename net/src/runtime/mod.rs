//! What joins a [`Node`](crate::Node) to a clock, a disk and the mesh.

mod native;
#[cfg(test)]
mod tests;

pub use native::{
    Config, Failure, Outdated, Plan, Search, Session, SessionView, StorageTrouble, Store,
};
