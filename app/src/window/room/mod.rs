//! A room away from its board: the way in, the lobby, its people and their chat.
//!
//! Nothing here decides anything. A control is shown if the view offers its action.

mod acquaintances;
pub mod beside_table;
mod chat;
mod dialogs;
mod faces;
mod handle;
mod invite;
pub mod joining;
mod layout;
mod lobby;
mod names;
pub mod next_step;
mod page_servers;
mod people;
mod person_row;
mod qr_code;
pub mod reactions;
mod rounds;
mod scores;
mod seats;
pub mod status;
mod steady;
mod television;
mod terms;

pub use dialogs::OpenDialog;
pub use handle::{RoomDialog, RoomHandle};
pub use lobby::Lobby;
pub use names::names_of;
pub use people::People;
