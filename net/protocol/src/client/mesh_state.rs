//! What a client knows of its mesh, which may lag behind what it was told.

use super::backlog::NodeInput;
use super::{Expected, Failure, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, Request, Venue};

#[derive(Default)]
pub struct MeshState {
    status: MeshStatus,
    /// What it was last told to expect.
    expected: Expected,
    /// Venues that it has been told to enter, and has not yet.
    venues_ahead: usize,
    is_running: bool,
}

impl MeshState {
    pub const fn status(&self) -> &MeshStatus {
        &self.status
    }

    pub fn enter(&mut self, venue: Venue, peers: Vec<PeerAddresses>) -> MeshCommand {
        self.venues_ahead += 1;
        self.status = MeshStatus::default();
        self.is_running = true;
        MeshCommand::Enter(venue, peers)
    }

    /// What the mesh must be told, if this is news to it.
    pub fn expect(&mut self, expected: Expected, is_over: bool) -> Option<Request> {
        if !self.is_running {
            None
        } else if is_over {
            self.is_running = false;
            Some(Request::HangUp)
        } else if expected == self.expected {
            None
        } else {
            self.expected = expected.clone();
            Some(Request::Mesh(MeshCommand::Expect(expected)))
        }
    }

    /// Notes what is about the mesh itself, and gives what is about a peer of the current venue.
    pub fn take_in(&mut self, event: MeshEvent) -> Result<Option<NodeInput>, Failure> {
        match event {
            MeshEvent::Failed(error) => return Err(Failure::Network(error)),
            MeshEvent::Crashed => return Err(Failure::Crashed),
            MeshEvent::Entered => self.venues_ahead -= 1,
            MeshEvent::Servers(_) => {}
            _ if self.venues_ahead > 0 => {}
            MeshEvent::Status(status) => self.status = status,
            MeshEvent::Connected(peer) => return Ok(Some(NodeInput::Connected(peer))),
            MeshEvent::Disconnected(peer) => return Ok(Some(NodeInput::Disconnected(peer))),
            MeshEvent::Frame(peer, bytes, _permit) => {
                return Ok(Some(NodeInput::Frame(peer, bytes)));
            }
        }
        Ok(None)
    }
}
