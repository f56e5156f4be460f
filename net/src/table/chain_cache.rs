//! Tests only: growing a dice chain takes longer than a short game.

use std::cell::RefCell;
use std::collections::HashMap;

use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::Chain;

/// Each thread keeps the chains that it has grown.
pub(crate) fn remembered_chain(owner: PlayerKey, secret: [u8; 32]) -> Chain {
    thread_local! {
        static CHAINS: RefCell<HashMap<(PlayerKey, [u8; 32]), Chain>> = RefCell::default();
    }
    CHAINS.with_borrow_mut(|chains| {
        let grow = || Chain::new(owner, secret);
        chains.entry((owner, secret)).or_insert_with(grow).clone()
    })
}
