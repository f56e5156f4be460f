//! Tests only: growing a dice chain takes longer than a short game.

use std::collections::BTreeMap;
use std::sync::Mutex;

use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::Chain;

pub(crate) fn remembered_chain(owner: PlayerKey, secret: [u8; 32]) -> Chain {
    static CHAINS: Mutex<BTreeMap<(PlayerKey, [u8; 32]), Chain>> = Mutex::new(BTreeMap::new());
    let mut chains = CHAINS.lock().unwrap();
    let grow = || Chain::new(owner, secret);
    chains.entry((owner, secret)).or_insert_with(grow).clone()
}
