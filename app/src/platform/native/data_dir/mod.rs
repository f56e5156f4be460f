//! The data folder: identities, the journals of games in progress, and records.
//!
//! Several copies of the program may share one. Each locks the identity and the journals that it
//! uses, and everything else is replaced atomically.

mod file_store;
pub mod files;
mod identity;
mod start;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavalcade_core::{Identity, Record};
use cavalcade_net::Journal;
use jiff::ZonedDateTime;
use rayon::prelude::*;

use crate::platform::{Records, StorageError, Stored};
use files::Lock;

const GAMES: &str = "games";
const RECORDS: &str = "records";
const JOURNAL_EXTENSION: &str = "journal";
/// Only the newest are listed, since each is replayed.
const MAX_UNFINISHED: usize = 1000;

/// Where one user's things are kept. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct DataDir(PathBuf);

impl DataDir {
    /// The folder that was asked for, or else the system's own.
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
        Ok(file_store::remove_journal(journal, Lock::beside(journal)?)?)
    }

    /// The identity of `cavalcade relay`, which is in use for as long as the lock is kept.
    pub fn relay_identity(&self) -> Result<(Identity, impl Sized + use<>), StorageError> {
        identity::take(&self.0.join("relay-identity"))
    }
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
            file: path.into(),
            modified: ZonedDateTime::try_from(modified).unwrap_or_default(),
        }
    }
}
