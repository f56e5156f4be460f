//! Runs Cavalcade's protocol with a real clock, disk and network.
//!
//! A [`Session`] is one program's part in a room. Every decision is made by the state machines of
//! `cavalcade-protocol`, whose types are exported from here too.

mod mesh;
mod random;
#[cfg(not(target_family = "wasm"))]
mod relay;
mod runtime;

pub use cavalcade_protocol::*;
#[cfg(target_family = "wasm")]
pub use mesh::PageOrigin;
pub use mesh::{MeetingPoint, Neighbour, Network, StunServer, VoiceChannel};
pub use runtime::{Config, Session, Store, check_connection};
#[cfg(not(target_family = "wasm"))]
pub use {
    mesh::{OpenRooms, OpusFrame, PageFiles, PageServer, RelayLimits},
    relay::{Relay, RelayError},
};
