//! Ending a session, on any system.

use std::time::Duration;

use cavalcade_net::Command;

use super::{Session, system};

/// The longest that the others are given to take note of a farewell.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const POLL_EVERY: Duration = Duration::from_millis(20);

/// Ends a session once its last words have gone out. A player who `leaves` gives up their place.
pub async fn end_session(session: Session, leaves: bool) {
    if leaves {
        session.send(Command::Leave);
        let deadline = session.now() + LONGEST_WAIT;
        while !session.view().is_done && session.now() < deadline {
            system::sleep(POLL_EVERY).await;
        }
    }
    system::close(session).await;
}
