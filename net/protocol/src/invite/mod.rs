//! Room codes, links, and the proof that a peer knows the code.

mod addresses;
mod admission;
mod code;
mod invitation;
mod page;
mod peer_id;
mod search;
#[cfg(test)]
mod tests;
mod words;

pub use addresses::{is_circuit, is_tcp};
pub use admission::RoomKeys;
pub use code::{InviteError, RoomCode};
pub use invitation::Invitation;
pub use page::PageUrl;
pub use peer_id::{peer_id, player_key};
