//! The room and the table of Cavalcade.
//!
//! A [`Node`] is one program's whole part in a room, as a state machine with no sockets, threads or
//! clock. `cavalcade-net` runs one on libp2p. A game against the computer is
//! the same table with no peers:
//!
//! ```
//! use std::time::Duration;
//!
//! use cavalcade_core::{Colour, Game, Identity, Level, Name, Terms};
//! use cavalcade_protocol::{Node, Output, Preferences, Profile, RoomPlan, SeatPlan};
//!
//! let name = Name::new("An")?;
//! let seats = vec![
//!     (Colour::Red, SeatPlan::Here(name.clone())),
//!     (Colour::Yellow, SeatPlan::Computer(Level::Medium)),
//! ];
//! let plan = RoomPlan::new(Terms::new(Game::PetitsChevaux.rules()), seats);
//! let mut preferences = Preferences::default();
//! preferences.autoplay = Some(Level::Hard);
//! // A real program takes these secrets, and the date, from the operating system.
//! let identity = Identity::from_seed([1; 32]);
//! let profile = Profile::new(identity, name, preferences, || [2; 32], |now| now);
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

mod client;
mod invite;
mod model;
mod node;
mod rate;
mod room;
#[cfg(test)]
mod sabotage;
#[cfg(test)]
mod simulator;
mod table;
mod wire;

pub use client::{
    Check, Client, Codes, DiskRequest, DiskResult, Expected, Failure, Findings, Hindrance,
    JoinStep, Listing, MeshCommand, MeshEvent, MeshStatus, Observed, Offer, Outdated,
    PeerAddresses, PeerStatus, Plan, Reach, ReadPermit, Request, Route, Saved, Search, SessionView,
    StorageTrouble, Venue, Verdict,
};
pub use invite::{
    Invitation, InviteError, PageUrl, RoomCode, RoomKeys, is_circuit, is_tcp, peer_id, player_key,
};
pub use model::{
    Action, Attendance, Away, Chat, ChatLine, Command, Event, Faces, FileId, Format, Hearing,
    JournalWrite, LeftOut, LinkMaker, LobbySeat, Member, Occupant, Output, Part, Phrase,
    Preferences, Prompt, Reason, Refusal, Role, RoomPlan, RoomView, SeatPlan, Seating, Stage,
    TableSummary, TableView, View,
};
pub use multiaddr::{Multiaddr, PeerId};
pub use node::Node;
pub use rate::{Allowance, Rate};
pub use room::{Profile, RoomError, RoomSummary, SavedRoom};
pub use table::{Journal, JournalError, JournalSummary};
pub use wire::{MAX_FRAME, WIRE_VERSION};
