//! The lobby, the table and the network driver of Cavalcade.

mod command;
#[cfg(feature = "driver")]
mod driver;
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
#[cfg(feature = "driver")]
pub use driver::{
    Config, Failure, JoinStep, MeetingPoint, MeetingPointError, Network, OpenRoom, OpenRooms,
    Outdated, PeerStatus, Plan, Reach, Relay, RelayError, RelayLimits, Route, Search, Session,
    SessionView, StorageTrouble, Store, Voice,
};
pub use invite::{Invitation, InviteError, RoomCode};
pub use journal::{Journal, JournalError};
pub use lobby::{LobbySeat, Occupant, Refusal, Seating};
pub use multiaddr::{Multiaddr, PeerId};
pub use node::{Chat, ChatLine, Node, Phrase, Profile, Role, RoomPlan, SeatPlan, Sequel};
pub use output::{Event, JournalWrite, Output};
pub use view::{Prompt, Stage, TableView, View};
pub use wire::MAX_FRAME;
