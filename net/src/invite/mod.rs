//! Room codes, links, and the proof that a peer knows the code.

mod code;
mod invitation;

pub use code::{InviteError, RoomCode};
pub use invitation::Invitation;
