//! Checks the connection by opening a room that nobody knows, under a key that is then forgotten.

use std::sync::mpsc;
use std::time::Instant;

use cavalcade_core::Identity;
use cavalcade_protocol::{Check, Failure, Findings, MeshCommand, MeshEvent, RoomCode, Venue};

use super::SessionInput;
use super::mesh_thread::MeshThread;
use crate::mesh::{Identities, MeetingPoint, Network, Setup, VoiceChannel};
use crate::random::random;

/// Finds out whether friends in other homes could join a room that is opened here. It takes up to
/// fifteen seconds. With no meeting points, it tries the built-in ones.
pub fn check_connection(network: Network, own: &[MeetingPoint]) -> Result<Findings, Failure> {
    if network != Network::Internet {
        return Ok(Findings::KEPT_NEARBY);
    }
    let setup = Setup {
        identities: Identities::only(Identity::from_seed(random())),
        is_among_strangers: false,
        network,
        meeting_points: MeetingPoint::or_built_in(own),
        stun_servers: Vec::new(),
        voice: VoiceChannel::new(),
        page: None,
    };
    let (started, (inputs, received)) = (Instant::now(), mpsc::channel());
    let mesh = MeshThread::start(setup, inputs);
    let room = Venue::Room(RoomCode::from_random(random()));
    mesh.send(MeshCommand::Enter(room, Vec::new()));

    let mut check = Check::default();
    while let Some(left) = check.deadline().checked_sub(started.elapsed())
        && let Ok(SessionInput::Mesh(event)) = received.recv_timeout(left)
    {
        match event {
            MeshEvent::Status(status) => check.observe(status.observed, started.elapsed()),
            MeshEvent::Failed(error) => return Err(Failure::Network(error)),
            MeshEvent::Crashed => return Err(Failure::Crashed),
            _ => {}
        }
    }
    mesh.close();
    Ok(check.findings())
}
