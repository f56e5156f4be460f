//! What lies between a node and the network, with no I/O.

mod mesh;
mod status;

pub use mesh::{Expected, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, Place, ReadPermit};
pub use status::{JoinStep, PeerStatus, Reach, Route};
