//! Room codes, links, and the proof that a peer knows the code.

#[cfg(feature = "driver")]
mod admission;
mod code;
mod invitation;

#[cfg(feature = "driver")]
pub(crate) use admission::RoomKeys;
pub use code::{InviteError, RoomCode};
pub use invitation::Invitation;
