//! The data folder, as the window sees it.

use std::io;
use std::path::PathBuf;

use cavalcade_core::PlayerKey;
use cavalcade_net::{JournalSummary, Plan, RoomCode, RoomSummary, Session};

use super::data_dir::{DataDir, files};
use crate::platform::{FileRef, PlayerConfig, StorageError, Stored};

/// Where one user's things are kept.
#[derive(Clone, Debug)]
pub struct Storage(DataDir);

impl Storage {
    /// The folder that was asked for, or else the system's own.
    pub fn new(chosen: Option<PathBuf>) -> io::Result<Self> {
        DataDir::new(chosen).map(Self)
    }

    /// For the command line, which may block.
    pub fn folder(&self) -> &DataDir {
        &self.0
    }

    /// Where a person would look for it.
    pub fn location(&self) -> String {
        self.0.path().display().to_string()
    }

    pub fn settings_location(&self) -> String {
        self.settings_path().display().to_string()
    }

    /// At most one byte more than `limit`. It is read before the first frame, and before a write.
    pub fn read_settings(&self, limit: usize) -> io::Result<Vec<u8>> {
        files::read(&self.settings_path(), limit)
    }

    pub async fn write_settings(&self, text: String) -> io::Result<()> {
        files::replace(&self.settings_path(), text.as_bytes())
    }

    fn settings_path(&self) -> PathBuf {
        self.0.path().join("settings.toml")
    }

    /// A plan that leads to a room which is saved here goes back to it, and to its unfinished game.
    pub async fn start(
        &self,
        player: &PlayerConfig,
        plan: Plan,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Session, StorageError> {
        Ok(self.0.start(player, plan, wake))
    }

    /// Goes back to one of [`unfinished`](Self::unfinished) or of [`rooms`](Self::rooms).
    pub async fn resume(
        &self,
        player: &PlayerConfig,
        file: &FileRef,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Session, StorageError> {
        self.0.resume(player, file.path(), wake)
    }

    /// Newest first.
    pub async fn unfinished(&self) -> Vec<Stored<JournalSummary>> {
        self.0.unfinished()
    }

    /// The rooms that the player has not left, and has no unfinished game in. Newest first.
    pub async fn rooms(&self) -> Vec<Stored<RoomSummary>> {
        self.0.rooms()
    }

    /// Gives up a game or a room. What was played of a game is kept as a record.
    pub async fn discard(&self, file: &FileRef) -> Result<(), StorageError> {
        self.0.discard(file.path()).map(drop)
    }

    /// Its evenings stay.
    pub async fn forget_room(&self, code: RoomCode) -> Result<(), StorageError> {
        self.0.forget_room(code)
    }

    /// Gives the next session a new identity. Unfinished games keep the one that they have.
    pub async fn renew_identity(&self) -> Result<(), StorageError> {
        self.0.renew_identity()
    }

    /// The keys under which games have been played here.
    pub async fn own_keys(&self) -> Vec<PlayerKey> {
        self.0.own_keys()
    }

    /// Only a page goes back to a room by itself.
    pub const fn forget_whereabouts(&self) {}
}
