//! What a client knows of its mesh, which may lag behind what it was told.

use super::backlog::Input;
use super::{Expected, Failure, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, Place, Request};

#[derive(Default)]
pub struct MeshState {
    status: MeshStatus,
    /// What it was last told to expect.
    expected: Expected,
    /// Places that it has been told to enter, and has not yet.
    places_ahead: usize,
    is_running: bool,
}

impl MeshState {
    pub const fn status(&self) -> &MeshStatus {
        &self.status
    }

    pub fn enter(&mut self, place: Place, peers: Vec<PeerAddresses>) -> MeshCommand {
        self.places_ahead += 1;
        (self.status, self.is_running) = (MeshStatus::default(), true);
        MeshCommand::Enter(place, peers)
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

    /// Notes what is about the mesh itself, and gives what is about a peer of the current place.
    pub fn take_in(&mut self, event: MeshEvent) -> Result<Option<Input>, Failure> {
        match event {
            MeshEvent::Failed(error) => return Err(Failure::Network(error)),
            MeshEvent::Crashed => return Err(Failure::Crashed),
            MeshEvent::Entered => self.places_ahead -= 1,
            MeshEvent::Servers(_) => {}
            _ if self.places_ahead > 0 => {}
            MeshEvent::Status(status) => self.status = status,
            MeshEvent::Connected(peer) => return Ok(Some(Input::Connected(peer))),
            MeshEvent::Disconnected(peer) => return Ok(Some(Input::Disconnected(peer))),
            MeshEvent::Frame(peer, bytes, _permit) => return Ok(Some(Input::Frame(peer, bytes))),
        }
        Ok(None)
    }
}
