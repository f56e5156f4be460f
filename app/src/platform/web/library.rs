//! The records and evenings of the browser's database, as History reads them.

use std::io;
use std::path::PathBuf;

use cavalcade_core::Record;

use super::Storage;
use super::page_store::{EVENINGS, RECORDS, keep_record};
use super::storage::{key, stored};
use crate::platform::{FileRef, Shelf, StorageError, Stored};

/// How the names on a shelf start.
const fn start_of(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Records => RECORDS,
        Shelf::Evenings => EVENINGS,
    }
}

impl Storage {
    /// Newest first. Nothing is checked.
    pub async fn list(&self, shelf: Shelf) -> Vec<Stored<()>> {
        let files = self.database.list(start_of(shelf)).await;
        let unread = |file| stored(file, |_| Ok::<_, StorageError>(()));
        files.unwrap_or_default().into_iter().map(unread).collect()
    }

    /// Whether a file is one of History's own.
    pub fn holds(&self, file: &FileRef) -> bool {
        file.bytes.is_none()
    }

    pub(in crate::platform) fn file_on(&self, shelf: Shelf, name: &str) -> FileRef {
        PathBuf::from(format!("{}{name}", start_of(shelf))).into()
    }

    pub async fn read_bytes(&self, file: &FileRef) -> io::Result<Vec<u8>> {
        match &file.bytes {
            Some(bytes) => Ok(bytes.to_vec()),
            None => Ok(self.database.read(&key(file)).await?.bytes),
        }
    }

    pub(in crate::platform) async fn write_bytes(
        &self,
        file: &FileRef,
        bytes: &[u8],
    ) -> io::Result<()> {
        self.database.write(&key(file), bytes).await
    }

    pub(in crate::platform) async fn keep_record(&self, record: &Record) -> io::Result<()> {
        keep_record(&self.database, record).await.map(drop)
    }

    pub async fn delete_record(&self, file: &FileRef) -> Result<(), StorageError> {
        Ok(self.database.remove(&key(file)).await?)
    }

    /// A file outside the shelves. At most one byte more than `limit`.
    pub async fn read_named(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = self.database.read(name).await?.bytes;
        bytes.truncate(limit + 1);
        Ok(bytes)
    }

    pub async fn write_named(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.database.write(name, bytes).await
    }
}
