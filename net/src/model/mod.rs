//! The words that every layer shares: commands, outputs and views. It imports nothing of this crate.

mod chat;
mod command;
mod output;
mod party;
mod refusal;
mod seating;
mod sequel;
mod view;

pub use chat::{Chat, ChatLine, Phrase};
pub use command::{Away, Command, Preferences};
pub use output::{Event, JournalWrite, Output};
pub use party::{DealtTable, PartyPlan, PartyView, Programme};
pub use refusal::Refusal;
pub use seating::{LobbySeat, Occupant, Seating};
pub use sequel::Sequel;
pub use view::{LobbyView, Prompt, Stage, TableView, View};
