//! The data folder: identities, saved rooms, the journals of games in progress, records and evenings.
//!
//! Several copies of the program may share one. Each locks the identity, the room and the journals
//! that it uses, and everything else is replaced atomically.

mod file_store;
pub mod files;
pub mod identity;
mod saved_games;
mod saved_rooms;
mod start;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavalcade_core::{Identity, PlayerKey, Record};
use cavalcade_net::Journal;
use jiff::ZonedDateTime;

use crate::platform::{Shelf, StorageError, Stored};
pub use file_store::{journal_path, room_path, save_record};
pub use saved_games::Prospect;

const GAMES: &str = "games";
const RECORDS: &str = "records";
const ROOMS: &str = "rooms";
const EVENINGS: &str = "evenings";
const ROOM_EXTENSION: &str = "room";
const PORT_EXTENSION: &str = "port";
const JOURNAL_EXTENSION: &str = "journal";
const UNANSWERED_EXTENSION: &str = "unanswered";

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

    pub fn own_keys(&self) -> Vec<PlayerKey> {
        identity::keys(&self.0)
    }

    /// Newest first. Each is read and checked only when its turn comes.
    #[cfg(test)]
    pub fn records(&self) -> impl ExactSizeIterator<Item = Stored<Record>> + use<> {
        let files = files::list(&self.shelf(Shelf::Records), Record::EXTENSION);
        (files.into_iter()).map(|file| Stored::read(file, read_record))
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.0.join(match shelf {
            Shelf::Records => RECORDS,
            Shelf::Evenings => EVENINGS,
        })
    }

    /// Gives the next session a new identity. Unfinished games keep the one that they have.
    pub fn renew_identity(&self) -> Result<(), StorageError> {
        identity::retire_first_free(&self.0)
    }

    fn sweep_partial_files(&self) {
        files::sweep(&self.0);
        for folder in [GAMES, RECORDS, ROOMS, EVENINGS].map(|name| self.0.join(name)) {
            files::sweep(&folder);
        }
    }

    /// The identity of `cavalcade relay`, which is in use for as long as the lock is kept.
    pub fn relay_identity(&self) -> Result<(Identity, impl Sized + use<>), StorageError> {
        identity::take(&self.0.join("relay-identity"))
    }
}

fn read_record(path: &Path) -> Result<Record, StorageError> {
    Ok(Record::from_bytes(&files::read(path, Record::MAX_BYTES)?)?)
}

fn read_journal(path: &Path) -> Result<Journal, StorageError> {
    Ok(Journal::read(&files::read(path, Journal::MAX_BYTES)?)?)
}

impl<T> Stored<T> {
    pub(super) fn read(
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
