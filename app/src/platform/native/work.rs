//! Work in the background, each piece on a thread of its own.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use cavalcade_net::Session;

/// What may be handed to the background: here, whatever can go to another thread.
pub trait Work: Send + 'static {}

impl<T: Send + 'static> Work for T {}

/// Work under way. It goes on if this is dropped.
pub struct Worker(Option<JoinHandle<()>>);

/// Work that panics, or that no thread can be found for, is dropped.
pub fn spawn(work: impl Future<Output = ()> + Work) -> Worker {
    let thread = thread::Builder::new().spawn(|| pollster::block_on(work));
    Worker(thread.inspect_err(|error| tracing::warn!(%error)).ok())
}

impl Worker {
    /// For a program that is about to exit.
    pub fn wait(self) {
        // A panic there has been printed already.
        drop(self.0.map(JoinHandle::join));
    }
}

/// Lets the window draw, which on a desktop it always can.
pub async fn yield_now() {}

pub async fn sleep(time: Duration) {
    thread::sleep(time);
}

pub async fn close(session: Session) {
    session.close();
}
