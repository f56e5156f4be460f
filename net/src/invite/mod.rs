//! Room codes, links, and the proof that a peer knows the code.

mod addresses;
#[cfg(feature = "driver")]
mod admission;
mod code;
mod invitation;
mod page;
mod peer_id;
mod search;
#[cfg(test)]
mod tests;
mod words;

pub use code::{InviteError, RoomCode};
pub use invitation::Invitation;
pub use page::PageUrl;
pub(crate) use peer_id::{peer_id, player_key};
#[cfg(feature = "driver")]
pub(crate) use {
    addresses::{is_circuit, is_tcp},
    admission::RoomKeys,
};
