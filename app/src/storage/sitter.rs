//! Starting a session with its share of the data folder.

use std::io;
use std::path::Path;

use cavalcade_core::{Identity, Name};
use cavalcade_net::{Config, Journal, MeetingPoint, Network, Plan, Preferences, Role, Session};

use super::files::Lock;
use super::shelf::{self, Shelf};
use super::{DataDir, StorageError, identity, read_journal};

/// Who sits down at a table, and on which network.
#[derive(Clone, Debug)]
pub struct Sitter {
    pub name: Name,
    pub preferences: Preferences,
    pub network: Network,
    pub meeting_points: Vec<MeetingPoint>,
}

impl DataDir {
    /// Starts a session under the first identity that no other copy is using. Joining a room in
    /// which this player has an unfinished game goes back to that game.
    pub fn start(&self, sitter: &Sitter, plan: Plan, wake: impl Fn() + Send + 'static) -> Session {
        if let Plan::Join(invitation, Role::Play(_)) = &plan {
            let is_its = |journal: &Journal| journal.room_code() == Some(invitation.code());
            let games = self.unfinished().into_iter();
            let mut own = games.filter(|game| game.content.as_ref().is_ok_and(is_its));
            if let Some((journal, shelf)) = own.find_map(|game| self.take_up(&game.path).ok()) {
                return resume(sitter, journal, shelf, wake);
            }
        }
        let (identity, lock) = identity::first_free(&self.0);
        let shelf = Shelf::new(self.0.clone(), identity.key(), lock);
        Session::start(sitter.config(identity), plan, shelf, wake)
    }

    /// Goes back to the unfinished game in this journal.
    pub fn resume(
        &self,
        sitter: &Sitter,
        journal: &Path,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Session, StorageError> {
        let (journal, shelf) = self.take_up(journal)?;
        Ok(resume(sitter, journal, shelf, wake))
    }

    /// The lock comes first, so that what is read is the last word of whoever held it.
    fn take_up(&self, path: &Path) -> Result<(Journal, Shelf), StorageError> {
        let lock = Lock::beside(path)?;
        if !path.try_exists()? {
            // Another copy has finished the game, and this lock is all that is left of it.
            shelf::remove_journal(path, lock)?;
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        }
        let journal = read_journal(path)?;
        let key = journal.identity().key();
        let mut shelf = Shelf::new(self.0.clone(), key, identity::reserve(&self.0, key));
        shelf.adopt(journal.log().charter().id(), path.to_owned(), lock);
        Ok((journal, shelf))
    }
}

impl Sitter {
    fn config(&self, identity: Identity) -> Config {
        let mut config = Config::new(identity, self.name.clone(), self.network);
        config.preferences = self.preferences;
        config.meeting_points.clone_from(&self.meeting_points);
        config
    }
}

fn resume(
    sitter: &Sitter,
    journal: Journal,
    shelf: Shelf,
    wake: impl Fn() + Send + 'static,
) -> Session {
    let config = sitter.config(journal.identity().clone());
    Session::start(config, Plan::Resume(Box::new(journal)), shelf, wake)
}
