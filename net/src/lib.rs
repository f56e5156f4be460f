//! The lobby, the table and the network driver of Cavalcade.

mod command;
mod invite;
mod journal;
mod lobby;
mod node;
mod output;
mod rate;
#[cfg(test)]
mod simulator;
mod table;
mod view;
mod wire;

pub use command::{Command, Preferences};
pub use invite::{Invitation, InviteError, RoomCode};
pub use journal::{Journal, JournalError};
pub use lobby::{LobbySeat, Occupant, Refusal, Seating};
pub use node::{Chat, ChatLine, Node, Phrase, Profile, Role, RoomPlan, SeatPlan, Sequel};
pub use output::{Event, JournalWrite, Output};
pub use view::{Prompt, Stage, TableView, View};
pub use wire::MAX_FRAME;
