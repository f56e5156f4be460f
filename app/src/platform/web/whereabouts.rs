//! Where the player is, written down so that a page which is reloaded or killed goes back there.

use std::io;

use super::database::Database;
use super::{address, spawn};

/// It outlives a session only if the page ends first.
const FILE: &str = "whereabouts";

/// Each is a line of the file, and is empty if there is none.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    /// What follows the `#` in the page's address.
    pub link: String,
    /// The name of the saved room.
    pub room: String,
    /// The name of the latest journal.
    pub journal: String,
    /// Whether the player came to watch, or with companions. Only a saved room knows which.
    pub has_chosen_role: bool,
}

impl Whereabouts {
    pub async fn read(database: &Database) -> Self {
        let bytes = database.read(FILE).await.map(|file| file.bytes);
        let text = String::from_utf8(bytes.unwrap_or_default()).unwrap_or_default();
        let mut lines = text.lines().map(str::to_owned);
        let [link, room, journal, role] = [(); 4].map(|()| lines.next().unwrap_or_default());
        Self {
            link,
            room,
            journal,
            has_chosen_role: !role.is_empty(),
        }
    }

    pub async fn write(&self, database: &Database) -> io::Result<()> {
        let role = if self.has_chosen_role { "chosen" } else { "" };
        let text = format!("{}\n{}\n{}\n{role}\n", self.link, self.room, self.journal);
        database.write(FILE, text.as_bytes()).await
    }

    pub async fn remove(database: Database) {
        // At worst, the next visit opens this room and not Home.
        let _ = database.remove(FILE).await;
    }

    /// The same in the background, and for the link in the page's address too.
    pub fn forget(database: Database) {
        address::show(None);
        spawn(Self::remove(database));
    }
}
