//! The database's part in a backup.

use std::io;
use std::path::PathBuf;

use cavalcade_core::{GameId, Hash, Identity, PlayerKey};
use cavalcade_net::FileId;
use jiff::Timestamp;

use super::database::if_there;
use super::page_store::{IDENTITY, file_name, journal_name};
use super::storage::key;
use super::{Storage, loader};
use crate::platform::{FileRef, Keys, StorageError};

/// 32 bytes for each.
const EARLIER_IDENTITIES: &str = "earlier-identities";

impl Storage {
    pub async fn keys(&self) -> Result<Keys, StorageError> {
        let current = self.identities_in(IDENTITY).await?.into_iter().next();
        let mut earlier = self.identities_in(EARLIER_IDENTITIES).await?;
        earlier.retain(|it| Some(it.key()) != current.as_ref().map(Identity::key));
        Ok(Keys { current, earlier })
    }

    /// Makes it that of the next session. The one before is remembered.
    pub async fn adopt_identity(&self, new: &Identity) -> Result<(), StorageError> {
        loader::persist_storage();
        if let Some(old) = self.keys().await?.current {
            self.remember_identity(&old).await?;
        }
        Ok(self.database.write(IDENTITY, &new.seed()).await?)
    }

    /// Has History count its games as this player's.
    pub async fn remember_identity(&self, earlier: &Identity) -> io::Result<()> {
        let known = self.identities_in(EARLIER_IDENTITIES).await?;
        let mut seeds = Vec::from_iter(known.iter().map(Identity::seed));
        if seeds.contains(&earlier.seed()) {
            return Ok(());
        }
        seeds.push(earlier.seed());
        self.database
            .write(EARLIER_IDENTITIES, seeds.as_flattened())
            .await
    }

    async fn identities_in(&self, name: &str) -> io::Result<Vec<Identity>> {
        let file = if_there(self.database.read(name).await)?;
        let bytes = file.map(|it| it.bytes).unwrap_or_default();
        let (seeds, _) = bytes.as_chunks();
        Ok(seeds.iter().copied().map(Identity::from_seed).collect())
    }

    pub(in crate::platform) fn journal_file(&self, game: GameId, _: PlayerKey) -> FileRef {
        PathBuf::from(journal_name(game)).into()
    }

    /// One tab has the database, and it opens no backup in a room.
    pub(in crate::platform) const fn is_being_played(&self, _: &FileRef) -> bool {
        false
    }

    pub(in crate::platform) fn room_file(&self, room: Hash, _: PlayerKey) -> FileRef {
        PathBuf::from(file_name(FileId::Room(room))).into()
    }

    pub(in crate::platform) async fn write_dated(
        &self,
        file: &FileRef,
        bytes: &[u8],
        modified: Timestamp,
    ) -> io::Result<()> {
        let modified = modified.as_millisecond() as f64;
        self.database.write_dated(&key(file), bytes, modified).await
    }
}
