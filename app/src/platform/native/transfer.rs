//! The data folder's part in a backup.

use std::fs::File;
use std::io;
use std::time::SystemTime;

use cavalcade_core::{GameId, Hash, Identity, PlayerKey};
use jiff::Timestamp;

use super::Storage;
use super::data_dir::{DataDir, files, identity, journal_path, room_path};
use crate::platform::places::SavedPlaces;
use crate::platform::{FileRef, Keys, StorageError};

impl Storage {
    /// Whether somebody else's code could read what is kept here.
    pub const fn is_of_one_room(&self) -> bool {
        false
    }

    pub async fn keys(&self) -> Result<Keys, StorageError> {
        identity::all(self.folder().path())
    }

    /// Makes it that of the next session. The one before is remembered.
    pub async fn adopt_identity(&self, new: &Identity) -> Result<(), StorageError> {
        identity::adopt(self.folder().path(), new)
    }

    /// Has History count its games as this player's.
    pub async fn remember_identity(&self, earlier: &Identity) -> io::Result<()> {
        identity::remember(self.folder().path(), earlier)
    }

    pub(in crate::platform) async fn places(&self) -> SavedPlaces {
        self.folder().places()
    }

    pub(in crate::platform) fn journal_file(&self, game: GameId, player: PlayerKey) -> FileRef {
        journal_path(self.folder().path(), game, player).into()
    }

    pub(in crate::platform) fn is_being_played(&self, journal: &FileRef) -> bool {
        DataDir::is_in_use(journal.path())
    }

    pub(in crate::platform) fn room_file(&self, room: Hash, player: PlayerKey) -> FileRef {
        room_path(self.folder().path(), room, player).into()
    }

    pub(in crate::platform) async fn write_dated(
        &self,
        file: &FileRef,
        bytes: &[u8],
        modified: Timestamp,
    ) -> io::Result<()> {
        files::replace(file.path(), bytes)?;
        let date = || {
            let time = SystemTime::try_from(modified).map_err(io::Error::other)?;
            File::options()
                .write(true)
                .open(file.path())?
                .set_modified(time)
        };
        if let Err(error) = date() {
            tracing::info!(%error, "an imported file has today's date");
        }
        Ok(())
    }
}
