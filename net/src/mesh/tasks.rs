//! Background tasks and timers, from tokio on a desktop and from the browser on a page.

use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
mod system {
    pub use tokio::time::sleep;

    pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(task);
    }
}

#[cfg(target_family = "wasm")]
mod system {
    pub use wasm_bindgen_futures::spawn_local as spawn;

    /// A browser's timer counts whole milliseconds, and must not end early.
    pub fn sleep(time: super::Duration) -> futures_timer::Delay {
        futures_timer::Delay::new(time + super::Duration::from_millis(1))
    }
}

pub use system::{sleep, spawn};

/// `None` if the time runs out first.
pub async fn timeout<T>(time: Duration, work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        done = work => Some(done),
        () = sleep(time) => None,
    }
}
