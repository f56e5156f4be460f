//! What joins a [`Node`](crate::Node) to a clock, a disk and libp2p.
//!
//! A [`Session`] has two threads. One runs the node and waits for the disk; the other runs the
//! `mesh`, which finds the room's peers and keeps a line to each.

mod mesh;
mod network;
mod open_rooms;
mod relay;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod transport;
mod voice;

pub use network::{MeetingPoint, MeetingPointError, Network};
pub use open_rooms::{OpenRoom, OpenRooms};
pub use relay::{Relay, RelayError, RelayLimits};
pub use session::{
    Config, Failure, Outdated, Plan, Search, Session, SessionView, StorageTrouble, Store,
};
pub use status::{JoinStep, PeerStatus, Reach, Route};
pub use voice::Voice;

/// Secret random bytes from the operating system.
fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("no game can be played without the system's randomness");
    bytes
}
