//! The words that every layer shares: commands, outputs and views. It imports nothing of this crate.

mod action;
mod chat;
mod command;
mod output;
mod plan;
mod refusal;
mod seating;
mod table_view;
mod view;

pub use action::Action;
pub use chat::{Chat, ChatLine, Phrase};
pub use command::{Away, Command, Preferences};
pub use output::{Event, FileId, JournalWrite, Output};
pub use plan::{Format, Role, RoomPlan, SeatPlan};
pub use refusal::{Reason, Refusal};
pub use seating::{LobbySeat, Occupant, Seating};
pub use table_view::{Attendance, Prompt, TableView};
pub use view::{
    Faces, Hearing, LeftOut, LinkMaker, Member, Part, RoomView, Stage, TableSummary, View,
};
