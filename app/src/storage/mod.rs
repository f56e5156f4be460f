//! The data folder: identities, the journals of games in progress, and records.
//!
//! Several copies of the program may share one. Each locks the identity and the journals that it
//! uses, and everything else is replaced atomically.

pub mod files;
mod identity;
mod shelf;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavalcade_core::{Identity, Name, Record, RecordError};
use cavalcade_net::{
    Config, Journal, JournalError, MeetingPoint, Network, Plan, Preferences, Role, Session,
};
use rayon::prelude::*;

use files::Lock;
use shelf::Shelf;

const GAMES: &str = "games";
const RECORDS: &str = "records";
const JOURNAL_EXTENSION: &str = "journal";
/// Only the newest files of a kind are listed, since each is replayed.
const MAX_LISTED: usize = 1000;

/// Where one user's things are kept. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct DataDir(PathBuf);

/// Who sits down at a table, and on which network.
#[derive(Clone, Debug)]
pub struct Sitter {
    pub name: Name,
    pub preferences: Preferences,
    pub network: Network,
    pub meeting_points: Vec<MeetingPoint>,
}

/// A file of the data folder. One that cannot be read is listed with the reason, and kept.
#[derive(Debug)]
pub struct Stored<T> {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub content: Result<T, StorageError>,
}

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("it is in use by another copy of Cavalcade")]
    InUse,
    #[error("this identity is damaged, or needs a newer Cavalcade")]
    Identity,
}

impl DataDir {
    /// The folder that was asked for, or else the platform's own.
    pub fn new(chosen: Option<PathBuf>) -> io::Result<Self> {
        let usual = || directories::ProjectDirs::from("", "", "Cavalcade");
        let path = chosen.or_else(|| Some(usual()?.data_local_dir().to_owned()));
        let path =
            path.ok_or_else(|| io::Error::other("there is no home folder: use --data-dir"))?;
        Ok(Self(std::path::absolute(path)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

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
        let journal = read_journal(path)?;
        let key = journal.identity().key();
        let mut shelf = Shelf::new(self.0.clone(), key, identity::reserve(&self.0, key));
        shelf.adopt(journal.log().charter().id(), path.to_owned(), lock);
        Ok((journal, shelf))
    }

    /// The newest unfinished game that no other copy is playing. If it is damaged it is still the
    /// one, so that an older game is never taken up by surprise.
    pub fn newest_unfinished(&self) -> Option<PathBuf> {
        let newest_first = files::list(&self.0.join(GAMES), JOURNAL_EXTENSION).into_iter();
        let mut paths = newest_first.map(|(_, path)| path);
        paths.find(|path| !matches!(Lock::beside(path), Err(StorageError::InUse)))
    }

    /// The unfinished games, newest first. Each takes some milliseconds to check.
    pub fn unfinished(&self) -> Vec<Stored<Journal>> {
        load(&self.0.join(GAMES), JOURNAL_EXTENSION, read_journal)
    }

    /// The records, newest first. Each takes some milliseconds to check.
    pub fn records(&self) -> Vec<Stored<Record>> {
        load(&self.0.join(RECORDS), Record::EXTENSION, read_record)
    }

    /// Removes an unfinished game, unless another copy is playing it.
    pub fn discard(&self, journal: &Path) -> Result<(), StorageError> {
        Ok(shelf::remove_journal(journal, Lock::beside(journal)?)?)
    }

    /// The identity of `cavalcade relay`, which is in use for as long as the lock is kept.
    pub fn relay_identity(&self) -> Result<(Identity, impl Sized + use<>), StorageError> {
        identity::take(&self.0.join("relay-identity"))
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

/// Reads a record from anywhere, and checks all of it.
pub fn read_record(path: &Path) -> Result<Record, StorageError> {
    Ok(Record::from_bytes(&files::read(path, Record::MAX_BYTES)?)?)
}

fn read_journal(path: &Path) -> Result<Journal, StorageError> {
    Ok(Journal::read(&files::read(path, Journal::MAX_BYTES)?)?)
}

fn load<T: Send>(
    folder: &Path,
    extension: &str,
    read: fn(&Path) -> Result<T, StorageError>,
) -> Vec<Stored<T>> {
    let files = files::list(folder, extension)
        .into_par_iter()
        .take(MAX_LISTED);
    let stored = |(modified, path): (SystemTime, PathBuf)| Stored {
        content: read(&path),
        path,
        modified,
    };
    files.map(stored).collect()
}
