//! A deterministic world in which real clients play, from one seed, over a network that misbehaves.

mod chance;
mod cheating;
mod disk;
mod machine;
mod model;
mod network;
mod promises;
pub(crate) mod sabotage;
mod shell;
mod storm;
mod tests;
mod world;

use std::cell::RefCell;
use std::collections::HashMap;

use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::Chain;

pub(crate) use chance::Chance;
pub(crate) use world::World;

/// Growing a chain takes longer than a short game, so each thread keeps those that it has grown.
pub(crate) fn remembered_chain(owner: PlayerKey, secret: [u8; 32]) -> Chain {
    thread_local! {
        static CHAINS: RefCell<HashMap<(PlayerKey, [u8; 32]), Chain>> = RefCell::default();
    }
    CHAINS.with_borrow_mut(|chains| {
        let grow = || Chain::new(owner, secret);
        chains.entry((owner, secret)).or_insert_with(grow).clone()
    })
}
