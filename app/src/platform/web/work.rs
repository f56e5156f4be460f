//! Work in the background, on the page's one thread.

use std::cell::Cell;
use std::time::Duration;

use cavalcade_net::{Command, Session};
use futures_timer::Delay;
use web_time::Instant;

/// The longest that the others are given to take note of a farewell.
const FAREWELL: Duration = Duration::from_secs(5);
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
        Delay::new(Duration::ZERO).await;
        RESUMED.set(Some(Instant::now()));
    }
}

/// Ends a session once its last words have gone out. A player who `leaves` gives up their place.
pub async fn end_session(session: Session, leaves: bool) {
    if leaves {
        session.send(Command::Leave);
        let deadline = Instant::now() + FAREWELL;
        while !session.view().is_done && Instant::now() < deadline {
            Delay::new(Duration::from_millis(20)).await;
        }
    }
    session.close().await;
}
