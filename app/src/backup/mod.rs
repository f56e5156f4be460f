//! All that a player has, as one file that another browser or the program can take in.

mod file;
#[cfg(test)]
mod tests;

use std::io;

use cavalcade_core::protocol::Container;
use cavalcade_core::{ContainerError, Identity, PlayerKey};

use crate::notes::Notebook;
use crate::platform::{self, FileKind, Keys, RawFile, Storage, StorageError};
use crate::settings::Settings;

/// It holds secret keys, so it has no `Debug`.
#[derive(Default)]
pub struct Backup {
    keys: Keys,
    pub settings: Settings,
    notes: String,
    files: Vec<RawFile>,
    /// Parts of a kind that a later release has added.
    unknown_parts: usize,
}

/// Whose key and name a device has after an import.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayAs {
    Backup,
    Before,
}

/// What became of a backup's records, evenings, saved games and rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: usize,
    /// They were here already.
    pub known: usize,
    /// They are damaged, or need a newer Cavalcade.
    pub skipped: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("this is not a Cavalcade backup")]
    NotABackup,
    #[error("this backup has format {0}: it is damaged, or needs a newer Cavalcade")]
    Format(u16),
    #[error("this backup is damaged or cut short: export it again")]
    Damaged,
    #[error("a backup holds at most {} MiB", Backup::MAX_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Storage(#[from] StorageError),
}

impl Backup {
    pub const MAX_BYTES: usize = Container::MAX_BYTES;
    /// What its file is called, unless the player chooses.
    pub const NAME: &str = "private-backup.cavalcade";

    /// Files are taken as they are, so one that is damaged does not keep the others from being saved.
    pub async fn of(
        notebook: &Notebook,
        storage: &Storage,
        settings: Settings,
    ) -> Result<Self, BackupError> {
        let (mut files, mut size) = (Vec::new(), 0);
        for (kind, stored) in storage.list_all().await {
            let bytes = match storage.read_bytes(&stored.file).await {
                // Another window has just finished that game.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                read => read?,
            };
            size += bytes.len();
            if size > Self::MAX_BYTES {
                return Err(BackupError::TooLarge);
            }
            let modified = stored.modified.timestamp();
            files.push(RawFile {
                kind,
                modified,
                bytes,
            });
        }
        Ok(Self {
            keys: storage.keys().await?,
            settings,
            notes: notebook.to_text().await?,
            files,
            unknown_parts: 0,
        })
    }

    /// That of its player, who has none before their first game.
    pub fn key(&self) -> Option<PlayerKey> {
        self.keys.current.as_ref().map(Identity::key)
    }

    pub fn count(&self, kind: FileKind) -> usize {
        self.files.iter().filter(|file| file.kind == kind).count()
    }

    /// Adds all but [the settings](Self::add_settings_to), and removes nothing. So it can be cut off
    /// and done again.
    pub async fn import(
        &self,
        notebook: &Notebook,
        storage: &Storage,
        play_as: PlayAs,
    ) -> Result<Imported, BackupError> {
        if let (Some(identity), PlayAs::Backup) = (&self.keys.current, play_as) {
            storage.adopt_identity(identity).await?;
        }
        for identity in self.keys.current.iter().chain(&self.keys.earlier) {
            storage.remember_identity(identity).await?;
        }
        let mut imported = Imported {
            skipped: self.unknown_parts,
            ..Imported::default()
        };
        // A saved game goes in before the backup's own record of it could make it look stale.
        let (games, others): (Vec<_>, Vec<_>) =
            (self.files.iter()).partition(|it| it.kind == FileKind::Game);
        for file in games.into_iter().chain(others) {
            match storage.take_in(file).await {
                Ok(true) => imported.added += 1,
                Ok(false) => imported.known += 1,
                Err(StorageError::Io(error)) => return Err(error.into()),
                Err(_) => imported.skipped += 1,
            }
            platform::yield_now().await;
        }
        notebook.take_in(&self.notes).await?;
        Ok(imported)
    }

    /// The window's size, the sound devices and the network belong to the device, and stay.
    pub fn add_settings_to(&self, settings: &mut Settings, play_as: PlayAs) {
        let theirs = self.settings.clone();
        for room in theirs.rooms {
            if !settings.rooms.iter().any(|it| it.code == room.code) {
                settings.rooms.push(room);
            }
        }
        if play_as == PlayAs::Before {
            return;
        }
        if !theirs.name.trim().is_empty() {
            settings.name = theirs.name;
            settings.face = theirs.face;
        }
        let of_device = (settings.window.size, settings.window.text_size);
        settings.window = theirs.window;
        settings.table = theirs.table;
        (settings.window.size, settings.window.text_size) = of_device;
    }
}

impl From<io::Error> for BackupError {
    fn from(error: io::Error) -> Self {
        Self::Storage(error.into())
    }
}

impl From<ContainerError> for BackupError {
    fn from(error: ContainerError) -> Self {
        match error {
            ContainerError::OtherKind => Self::NotABackup,
            ContainerError::Format(format) => Self::Format(format),
            ContainerError::TooLarge => Self::TooLarge,
            ContainerError::Damaged => Self::Damaged,
        }
    }
}
