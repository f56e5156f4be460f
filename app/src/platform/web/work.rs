//! Work in the background, on the page's one thread.

use std::cell::Cell;
use std::time::Duration;

use cavalcade_net::Session;
use futures_timer::Delay;
use web_time::Instant;

/// How long work goes on before the page may draw.
const SLICE: Duration = Duration::from_millis(10);

/// What may be handed to the background: here, anything.
pub trait Work: 'static {}

impl<T: 'static> Work for T {}

/// Work under way. It goes on if this is dropped.
pub struct Worker;

pub fn spawn(work: impl Future<Output = ()> + Work) -> Worker {
    wasm_bindgen_futures::spawn_local(work);
    Worker
}

impl Worker {
    /// A page cannot wait, and never exits.
    pub fn wait(self) {}
}

/// Lets the window draw, if it has been kept waiting.
pub async fn yield_now() {
    thread_local!(static RESUMED: Cell<Option<Instant>> = const { Cell::new(None) });
    if RESUMED.get().is_none_or(|at| at.elapsed() > SLICE) {
        sleep(Duration::ZERO).await;
        RESUMED.set(Some(Instant::now()));
    }
}

pub async fn sleep(time: Duration) {
    Delay::new(time).await;
}

pub async fn close(session: Session) {
    session.close().await;
}
