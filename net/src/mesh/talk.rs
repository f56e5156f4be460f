use std::io;
use std::time::{Duration, Instant};

use libp2p::swarm::ConnectionId;
use tokio::task::JoinHandle;

const RETRY: Duration = Duration::from_millis(500);

/// The two voice streams of one peer.
pub struct Talk {
    speaking: Option<(ConnectionId, Task)>,
    hearing: Option<Task>,
    /// The connection on which a stream has been asked for.
    opening: Option<ConnectionId>,
    next_attempt: Instant,
}

/// A task that ends when it is dropped.
struct Task(JoinHandle<io::Result<()>>);

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Talk {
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
            wanted.is_none() || (Some(*used) == wanted && task.0.is_finished())
        });
        let used = self.speaking.as_ref().map(|(used, _)| *used);
        let must_open = wanted.is_some() && wanted != used && wanted != self.opening;
        if must_open && now >= self.next_attempt {
            (self.opening, self.next_attempt) = (wanted, now + RETRY);
            return true;
        }
        false
    }

    pub fn opening_failed(&mut self) {
        self.opening = None;
    }

    pub fn speak(&mut self, connection: ConnectionId, task: JoinHandle<io::Result<()>>) {
        self.opening = None;
        self.speaking = Some((connection, Task(task)));
    }

    pub fn hear(&mut self, task: JoinHandle<io::Result<()>>) {
        self.hearing = Some(Task(task));
    }
}
