//! Starting a session with its share of the data folder.

use std::io;
use std::path::Path;

use cavalcade_core::Identity;
use cavalcade_net::{Config, Journal, JournalSummary, Plan, Role, Session};

use super::file_store::{self, FileStore};
use super::files::Lock;
use super::{DataDir, StorageError, identity, read_journal};
use crate::platform::PlayerConfig;
use crate::platform::native::page::page_files;

impl DataDir {
    /// Starts a session under the first identity that no other copy is using. Joining a room in
    /// which this player has an unfinished game goes back to that game.
    pub fn start(
        &self,
        player: &PlayerConfig,
        plan: Plan,
        wake: impl Fn() + Send + 'static,
    ) -> Session {
        self.sweep_partial_files();
        if let Plan::Join(invitation, Role::Play(_)) = &plan {
            let is_its =
                |game: &JournalSummary| invitation.codes().any(|it| game.room_code() == Some(it));
            let games = self.unfinished().into_iter();
            let mut own = games.filter(|game| game.content.as_ref().is_ok_and(is_its));
            if let Some((journal, store)) = own.find_map(|game| self.take_up(game.file.path()).ok())
            {
                return resume(player, journal, store, wake);
            }
        }
        let (identity, lock) = identity::first_free(&self.0);
        let store = FileStore::new(self.0.clone(), identity.key(), lock);
        Session::start(config(player, identity), plan, store, wake)
    }

    /// Goes back to the unfinished game in this journal.
    pub fn resume(
        &self,
        player: &PlayerConfig,
        journal: &Path,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Session, StorageError> {
        self.sweep_partial_files();
        let (journal, store) = self.take_up(journal)?;
        Ok(resume(player, journal, store, wake))
    }

    /// The lock comes first, so that what is read is the last word of whoever held it.
    fn take_up(&self, path: &Path) -> Result<(Journal, FileStore), StorageError> {
        let lock = Lock::beside(path)?;
        if !path.try_exists()? {
            // Another copy has finished the game, and this lock is all that is left of it.
            file_store::remove_journal(path, lock)?;
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        }
        let journal = read_journal(path)?;
        let key = journal.identity().key();
        let mut store = FileStore::new(self.0.clone(), key, identity::reserve(&self.0, key));
        store.adopt(journal.log().charter().id(), path.to_owned(), lock);
        Ok((journal, store))
    }
}

fn resume(
    player: &PlayerConfig,
    journal: Journal,
    store: FileStore,
    wake: impl Fn() + Send + 'static,
) -> Session {
    let config = config(player, journal.identity().clone());
    Session::start(config, Plan::Resume(Box::new(journal)), store, wake)
}

fn config(player: &PlayerConfig, identity: Identity) -> Config {
    let mut config = player.config(identity);
    config.page = page_files().ok();
    config
}
