//! What a session's handle does in the same way on a desktop and on a page.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::Level;
use cavalcade_protocol::{Command, Event, SessionView};

use super::platform::Session;
use super::shared::SessionInput;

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
