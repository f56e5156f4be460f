//! The two voice streams between two desktops.

use std::io;
use std::time::Duration;

use futures::FutureExt;
use libp2p::swarm::ConnectionId;
use tokio::sync::oneshot;
use web_time::Instant;

use crate::mesh::tasks;

const RETRY: Duration = Duration::from_millis(500);

pub struct VoiceStreams {
    speaking: Option<(ConnectionId, Task)>,
    hearing: Option<Task>,
    /// The connection on which a stream has been asked for.
    opening: Option<ConnectionId>,
    next_attempt: Instant,
}

/// A task that ends when it is dropped.
struct Task(oneshot::Sender<()>);

impl Task {
    fn spawn(work: impl Future<Output = io::Result<()>> + Send + 'static) -> Self {
        let (held, dropped) = oneshot::channel();
        tasks::spawn(futures::future::select(work.boxed(), dropped).map(drop));
        Self(held)
    }

    fn has_ended(&self) -> bool {
        self.0.is_closed()
    }
}

impl VoiceStreams {
    pub fn new(now: Instant) -> Self {
        Self {
            speaking: None,
            hearing: None,
            opening: None,
            next_attempt: now,
        }
    }

    /// Follows the connection that voice should take, if any. True if a stream must be opened.
    pub fn follow(&mut self, wanted: Option<ConnectionId>, now: Instant) -> bool {
        self.speaking.take_if(|(used, task)| {
            wanted.is_none() || (Some(*used) == wanted && task.has_ended())
        });
        let used = self.speaking.as_ref().map(|(used, _)| *used);
        let must_open = wanted.is_some() && wanted != used && wanted != self.opening;
        if must_open && now >= self.next_attempt {
            self.opening = wanted;
            self.next_attempt = now + RETRY;
            return true;
        }
        false
    }

    pub fn opening_failed(&mut self) {
        self.opening = None;
    }

    pub fn speak(
        &mut self,
        connection: ConnectionId,
        work: impl Future<Output = io::Result<()>> + Send + 'static,
    ) {
        self.opening = None;
        self.speaking = Some((connection, Task::spawn(work)));
    }

    pub fn hear(&mut self, work: impl Future<Output = io::Result<()>> + Send + 'static) {
        self.hearing = Some(Task::spawn(work));
    }
}
