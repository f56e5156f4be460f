//! The saved rooms: listing them, and removing those that are given up or long dead.

use std::path::Path;

use cavalcade_net::{RoomCode, RoomSummary, SavedRoom};
use jiff::Timestamp;

use super::files::{self, Lock};
use super::{DataDir, ROOM_EXTENSION, ROOMS, file_store};
use crate::platform::places::SavedPlaces;
use crate::platform::{StorageError, Stored};

impl DataDir {
    /// All that is saved, once the dead rooms are swept.
    pub(in crate::platform) fn places(&self) -> SavedPlaces {
        let files = files::list(&self.0.join(ROOMS), ROOM_EXTENSION).into_iter();
        let mut places = SavedPlaces {
            games: self.unfinished(),
            rooms: files.map(|file| Stored::read(file, read_summary)).collect(),
        };
        for file in places.take_dead(Timestamp::now()) {
            if let Err(error) = remove_room(file.path()) {
                tracing::info!(%error, path = ?file.path(), "an old room stays");
            }
        }
        places
    }

    /// The rooms that the player has not left, with no unfinished game and no other copy in them.
    pub fn rooms(&self) -> Vec<Stored<RoomSummary>> {
        let mut rooms = self.places().into_rooms_between_games();
        rooms.retain(|room| !Self::is_in_use(room.file.path()));
        rooms
    }

    pub fn forget_room(&self, code: RoomCode) -> Result<(), StorageError> {
        (self.places().rooms_with(code)).try_for_each(|file| remove_room(file.path()))
    }
}

pub fn remove_room(path: &Path) -> Result<(), StorageError> {
    Ok(file_store::remove_room(path, Lock::beside(path)?)?)
}

pub fn read_room(path: &Path) -> Result<SavedRoom, StorageError> {
    Ok(SavedRoom::read(&files::read(path, SavedRoom::MAX_BYTES)?)?)
}

fn read_summary(path: &Path) -> Result<RoomSummary, StorageError> {
    let bytes = files::read(path, SavedRoom::MAX_BYTES)?;
    Ok(RoomSummary::read(&bytes)?)
}
