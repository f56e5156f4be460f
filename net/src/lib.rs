//! The lobby, the table and the network driver of Cavalcade.

mod invite;

pub use invite::{Invitation, InviteError, RoomCode};
