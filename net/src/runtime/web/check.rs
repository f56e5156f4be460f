//! Checks the connection by opening a room that nobody knows, under a key that is then forgotten.

use cavalcade_core::Identity;
use cavalcade_protocol::{
    Check, Failure, Findings, MeshCommand, MeshEvent, Observed, RoomCode, Venue,
};
use tokio::sync::mpsc;
use web_time::Instant;

use crate::mesh::{
    self, Identities, MeetingPoint, PageOrigin, Setup, StunServer, VoiceChannel, tasks,
};
use crate::random::random;

/// Finds out whether friends in other homes could join a room that is opened here. It takes up to
/// fifteen seconds. With no servers of a kind, it tries the built-in ones.
pub async fn check_connection(
    origin: PageOrigin,
    meeting_points: &[MeetingPoint],
    stun_servers: &[StunServer],
) -> Result<Findings, Failure> {
    let setup = Setup {
        identities: Identities::only(Identity::from_seed(random())),
        is_among_strangers: false,
        origin,
        meeting_points: meeting_points.to_vec(),
        stun_servers: Vec::new(),
        voice: VoiceChannel::default(),
    };
    let (commands, for_mesh) = mpsc::unbounded_channel();
    let (events, mut received) = mpsc::unbounded_channel();
    let room = Venue::Room(RoomCode::from_random(random()));
    // The mesh holds the other end, and leaves when this one is dropped.
    let _ = commands.send(MeshCommand::Enter(room, Vec::new()));
    tasks::spawn(mesh::run(setup, for_mesh, move |it| drop(events.send(it))));

    let (started, mut check) = (Instant::now(), Check::default());
    let udp = Some(mesh::finds_outer_address(stun_servers).await);
    while let Some(left) = check.deadline().checked_sub(started.elapsed())
        && let Some(Some(event)) = tasks::timeout(left, received.recv()).await
    {
        match event {
            MeshEvent::Status(status) => {
                let seen = Observed {
                    udp,
                    ..status.observed
                };
                check.observe(seen, started.elapsed());
            }
            MeshEvent::Failed(error) => return Err(Failure::Network(error)),
            _ => {}
        }
    }
    Ok(check.findings())
}
