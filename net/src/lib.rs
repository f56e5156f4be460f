//! The lobby, the table and the network driver of Cavalcade.
//!
//! A [`Node`] is one program's whole part in a room, as a state machine with no sockets, threads or
//! clock. With the `driver` feature, a `Session` runs one on libp2p. A game against the computer is
//! the same table with no peers:
//!
//! ```
//! use std::time::Duration;
//!
//! use cavalcade_core::{Colour, Game, Identity, Level, Name, Terms};
//! use cavalcade_net::{Node, Output, Preferences, Profile, RoomPlan, SeatPlan};
//!
//! let name = Name::new("An")?;
//! let seats = vec![
//!     (Colour::Red, SeatPlan::Here(name.clone())),
//!     (Colour::Yellow, SeatPlan::Computer(Level::Medium)),
//! ];
//! let plan = RoomPlan::new(Terms::new(Game::PetitsChevaux.rules()), seats);
//! let mut preferences = Preferences::default();
//! preferences.autoplay = Some(Level::Hard);
//! // A real program takes both of these secrets from the operating system.
//! let profile = Profile::new(Identity::from_seed([1; 32]), name, preferences, || [2; 32]);
//!
//! let mut node = Node::host(profile, plan, Duration::ZERO)?;
//! let record = loop {
//!     match node.poll_output() {
//!         Some(Output::Record(record)) => break record,
//!         Some(_) => {}
//!         None => node.handle_time(node.next_deadline().ok_or("the game is stuck")?),
//!     }
//! };
//! assert_eq!(record.log().position().ranking().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
