//! What passes between a session's handle and its background.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cavalcade_core::{Level, PlayerKey};
use cavalcade_protocol::{Client, Command, Event, MeshEvent, SessionView};
use web_time::Instant;

/// Inputs that are handled before the outputs of all of them share one sync.
pub(super) const BATCH: usize = 64;

pub(super) enum SessionInput {
    Command(Command),
    FillWithComputers(Level),
    SetListed(bool),
    Mesh(MeshEvent),
    Close,
}

/// What the handle and the background both hold.
#[derive(Clone, Debug)]
pub(super) struct Shared {
    published: Arc<Mutex<Published>>,
    started: Instant,
}

#[derive(Debug)]
pub(super) struct Published {
    pub view: Arc<SessionView>,
    pub events: VecDeque<Event>,
}

impl SessionInput {
    pub fn hand_to(self, client: &mut Client, now: Duration) {
        match self {
            Self::Command(command) => client.handle_command(command, now),
            Self::FillWithComputers(level) => client.fill_with_computers(level, now),
            Self::SetListed(is_listed) => client.set_listed(is_listed),
            Self::Mesh(event) => client.handle_mesh(event, now),
            Self::Close => client.close(now),
        }
    }
}

impl Shared {
    pub fn new(key: PlayerKey) -> Self {
        let published = Published {
            view: Arc::new(SessionView::opening(key)),
            events: VecDeque::new(),
        };
        Self {
            published: Arc::new(Mutex::new(published)),
            started: Instant::now(),
        }
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn lock(&self) -> MutexGuard<'_, Published> {
        (self.published.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `wake` if there is anything new.
    pub fn publish(&self, client: &Client, events: Vec<Event>, wake: &dyn Fn()) {
        let mut view = client.view();
        let mut published = self.lock();
        // The shell knows this, and not the client.
        view.lost_page_port = published.view.lost_page_port;
        if view != *published.view || !events.is_empty() {
            published.view = Arc::new(view);
            published.events.extend(events);
            drop(published);
            wake();
        }
    }
}
