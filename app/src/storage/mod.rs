//! The data folder: identities, the journals of games in progress, and records.
//!
//! Several copies of the program may share one. Each locks the identity and the journals that it
//! uses, and everything else is replaced atomically.

pub mod files;
mod identity;
mod shelf;
mod sitter;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavalcade_core::{Identity, Record, RecordError};
use cavalcade_net::{Journal, JournalError};
use rayon::prelude::*;

use files::Lock;
pub use sitter::Sitter;

const GAMES: &str = "games";
const RECORDS: &str = "records";
const JOURNAL_EXTENSION: &str = "journal";
/// Only the newest are listed, since each is replayed.
const MAX_UNFINISHED: usize = 1000;

/// Where one user's things are kept. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct DataDir(PathBuf);

/// A file of the data folder. One that cannot be read is listed with the reason, and kept.
#[derive(Debug)]
pub struct Stored<T> {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub content: Result<T, StorageError>,
}

/// The records, newest first. Each is read and checked only when its turn comes.
pub type Records = Box<dyn ExactSizeIterator<Item = Stored<Record>> + Send>;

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

    /// The newest unfinished game that no other copy is playing. If it is damaged it is still the
    /// one, so that an older game is never taken up by surprise.
    pub fn newest_unfinished(&self) -> Option<PathBuf> {
        let newest_first = files::list(&self.0.join(GAMES), JOURNAL_EXTENSION).into_iter();
        let mut paths = newest_first.map(|(_, path)| path);
        paths.find(|path| !matches!(Lock::beside(path), Err(StorageError::InUse)))
    }

    /// The unfinished games, newest first. Each takes some milliseconds to check.
    pub fn unfinished(&self) -> Vec<Stored<Journal>> {
        let files = files::list(&self.0.join(GAMES), JOURNAL_EXTENSION).into_par_iter();
        let read = |file| Stored::read(file, read_journal);
        files.take(MAX_UNFINISHED).map(read).collect()
    }

    pub fn records(&self) -> Records {
        let files = files::list(&self.0.join(RECORDS), Record::EXTENSION).into_iter();
        Box::new(files.map(|file| Stored::read(file, read_record)))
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

/// What a record's file is called.
pub fn record_name(record: &Record) -> String {
    let (game, id) = (
        record.log().rules().setup().game,
        record.log().charter().id(),
    );
    format!("{game}-{id:.16}.{}", Record::EXTENSION)
}

/// Reads a record from anywhere, and checks all of it.
pub fn read_record(path: &Path) -> Result<Record, StorageError> {
    Ok(Record::from_bytes(&files::read(path, Record::MAX_BYTES)?)?)
}

fn read_journal(path: &Path) -> Result<Journal, StorageError> {
    Ok(Journal::read(&files::read(path, Journal::MAX_BYTES)?)?)
}

impl<T> Stored<T> {
    fn read(
        (modified, path): (SystemTime, PathBuf),
        read: fn(&Path) -> Result<T, StorageError>,
    ) -> Self {
        Self {
            content: read(&path),
            path,
            modified,
        }
    }
}
