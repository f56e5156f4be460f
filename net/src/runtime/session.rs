//! The handle through which a window or a headless player sits at a table.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cavalcade_core::{Level, PlayerKey};
use web_time::Instant;

use super::platform::Background;
use crate::client::{Client, MeshEvent, SessionView};
use crate::model::{Command, Event};

/// Inputs that are handled before the outputs of all of them share one sync.
pub(super) const BATCH: usize = 64;

/// One player's part in one room, run on threads of its own. No method but
/// [`close`](Self::close) ever waits for the network or the disk.
///
/// Dropping it keeps an unfinished game for later. To give the game up, send
/// [`Command::Leave`] first.
#[derive(Debug)]
pub struct Session {
    pub(super) background: Background,
    pub(super) shared: Shared,
}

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
    events: VecDeque<Event>,
}

impl Session {
    /// Hands a command to the lobby or the table.
    pub fn send(&self, command: Command) {
        self.background.send(SessionInput::Command(command));
    }

    /// Ends the wait for a quick match: those who are there play, with the computer in the rest
    /// of the seats.
    pub fn fill_with_computers(&self, level: Level) {
        self.background.send(SessionInput::FillWithComputers(level));
    }

    /// Whether a host's room is shown in [`OpenRooms`](crate::OpenRooms) on its network.
    pub fn set_listed(&self, listed: bool) {
        self.background.send(SessionInput::SetListed(listed));
    }

    /// What there is to show. It is at least as new as every event that has been polled.
    pub fn view(&self) -> Arc<SessionView> {
        Arc::clone(&self.shared.lock().view)
    }

    /// The next thing that happened at the table.
    pub fn poll_event(&self) -> Option<Event> {
        self.shared.lock().events.pop_front()
    }

    /// The time on the clock of [`TableView::timer_ends`](crate::TableView::timer_ends).
    pub fn now(&self) -> Duration {
        self.shared.now()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.background.send(SessionInput::Close);
    }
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
        let (view, mut published) = (client.view(), self.lock());
        if view != *published.view || !events.is_empty() {
            published.view = Arc::new(view);
            published.events.extend(events);
            drop(published);
            wake();
        }
    }
}
