//! The room, the table and the network driver of Cavalcade.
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

#[cfg_attr(
    not(feature = "driver"),
    allow(dead_code, unused_imports, reason = "its shells need the feature")
)]
mod client;
mod invite;
#[cfg(feature = "driver")]
mod mesh;
mod model;
mod node;
#[cfg(feature = "driver")]
mod random;
mod rate;
#[cfg(all(feature = "driver", not(target_family = "wasm")))]
mod relay;
mod room;
#[cfg(feature = "driver")]
mod runtime;
#[cfg(test)]
mod sabotage;
#[cfg(test)]
mod simulator;
mod table;
mod wire;

#[cfg(any(test, feature = "driver"))]
pub use client::{
    Failure, Findings, Hindrance, JoinStep, Listing, Offer, Outdated, PeerStatus, Plan, Reach,
    Route, Saved, Search, SessionView, StorageTrouble, Verdict,
};
pub use invite::{Invitation, InviteError, PageUrl, RoomCode};
#[cfg(all(feature = "driver", target_family = "wasm"))]
pub use mesh::PageOrigin;
pub use model::{
    Action, Away, Chat, ChatLine, Command, Event, Faces, FileId, Format, Hearing, JournalWrite,
    LeftOut, LinkMaker, LobbySeat, Member, Occupant, Output, Part, Phrase, Preferences, Prompt,
    Reason, Refusal, Role, RoomPlan, RoomView, SeatPlan, Seating, Stage, TableSummary, TableView,
    View,
};
pub use multiaddr::{Multiaddr, PeerId};
pub use node::Node;
pub use room::{Profile, RoomError, RoomSummary, SavedRoom};
pub use table::{Journal, JournalError, JournalSummary};
#[cfg(feature = "driver")]
pub use {
    mesh::{MeetingPoint, Neighbour, Network, StunServer, Voice},
    runtime::{Config, Session, Store, check_connection},
};
#[cfg(all(feature = "driver", not(target_family = "wasm")))]
pub use {
    mesh::{OpenRooms, OpusFrame, PageFiles, PageServer, RelayLimits},
    relay::{Relay, RelayError},
};
