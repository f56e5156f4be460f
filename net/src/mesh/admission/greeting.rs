//! The first exchange on a stream, whose form never changes: four bytes of protocol version, and
//! the proof of knowing the room's code. A stranger is answered with zeros and learns nothing.
//! Whoever knows the code is told the version, so that the older of two programs asks for an update.

use std::io;
use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_protocol::{RoomKeys, WIRE_VERSION};
use futures::{AsyncReadExt, AsyncWriteExt};
use libp2p::Stream;
use libp2p::core::upgrade::NegotiationError;

use crate::mesh::tasks;

const TIMEOUT: Duration = Duration::from_secs(5);
const LENGTH: usize = 4 + 32;

/// What a greeting showed about the peer.
pub enum GreetingResult {
    Admitted(Stream),
    /// It knows the code, but speaks this other version.
    OtherVersion(u32),
    /// It is in another room, or is some other libp2p program.
    Stranger,
    /// It did not answer.
    Silent,
}

pub struct Greeting {
    pub room: RoomKeys,
    /// The two network keys.
    pub me: PlayerKey,
    pub them: PlayerKey,
    /// Whoever opened the stream speaks first.
    pub speaks_first: bool,
}

impl Greeting {
    pub async fn exchange(self, stream: Stream) -> GreetingResult {
        match tasks::timeout(TIMEOUT, self.talk(stream)).await {
            Some(Ok(result)) => result,
            Some(Err(error)) if is_refusal(&error) => GreetingResult::Stranger,
            Some(Err(_)) | None => GreetingResult::Silent,
        }
    }

    async fn talk(&self, mut stream: Stream) -> io::Result<GreetingResult> {
        let proof = self.room.proof(self.me, self.them);
        let ours = [&WIRE_VERSION.to_be_bytes()[..], &proof].concat();
        if self.speaks_first {
            stream.write_all(&ours).await?;
            stream.flush().await?;
        }
        let (mut version, mut proof) = ([0; 4], [0; 32]);
        stream.read_exact(&mut version).await?;
        stream.read_exact(&mut proof).await?;
        let knows_code = self.room.accepts(self.them, self.me, &proof);
        if !self.speaks_first {
            let answer: &[u8] = if knows_code { &ours } else { &[0; LENGTH] };
            stream.write_all(answer).await?;
            stream.flush().await?;
        }
        let result = match u32::from_be_bytes(version) {
            _ if !knows_code => GreetingResult::Stranger,
            WIRE_VERSION => return Ok(GreetingResult::Admitted(stream)),
            other => GreetingResult::OtherVersion(other),
        };
        // The result stands even if the peer has hung up first.
        let _ = stream.close().await;
        Ok(result)
    }
}

fn is_refusal(error: &io::Error) -> bool {
    let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(NegotiationError::Failed))
}
