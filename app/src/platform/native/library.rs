//! The records and evenings of the data folder, as History reads them.

use std::io;
use std::path::Path;

use cavalcade_core::{Evening, Record};

use super::Storage;
use super::data_dir::{self, files};
use crate::platform::{FileRef, RecordFile, Shelf, StorageError, Stored};

/// Reads a record or an evening from anywhere, and checks all of it.
pub fn read_file(path: &Path) -> Result<RecordFile, StorageError> {
    RecordFile::from_bytes(&files::read(path, Evening::MAX_BYTES)?)
}

impl Storage {
    /// Newest first. Nothing is read.
    pub async fn list(&self, shelf: Shelf) -> Vec<Stored<()>> {
        let files = files::list(&self.folder().shelf(shelf), Record::EXTENSION).into_iter();
        files.map(|file| Stored::read(file, |_| Ok(()))).collect()
    }

    /// Whether a file is one of History's own.
    pub fn holds(&self, file: &FileRef) -> bool {
        let shelves = [Shelf::Records, Shelf::Evenings].map(|it| self.folder().shelf(it));
        shelves.iter().any(|it| file.path().parent() == Some(it))
    }

    pub(in crate::platform) fn file_on(&self, shelf: Shelf, name: &str) -> FileRef {
        self.folder().shelf(shelf).join(name).into()
    }

    pub async fn read_bytes(&self, file: &FileRef) -> io::Result<Vec<u8>> {
        files::read(file.path(), Evening::MAX_BYTES)
    }

    pub(in crate::platform) async fn write_bytes(
        &self,
        file: &FileRef,
        bytes: &[u8],
    ) -> io::Result<()> {
        files::replace(file.path(), bytes)
    }

    pub(in crate::platform) async fn keep_record(&self, record: &Record) -> io::Result<()> {
        data_dir::save_record(self.folder().path(), record).map(drop)
    }

    pub async fn delete_record(&self, file: &FileRef) -> Result<(), StorageError> {
        Ok(std::fs::remove_file(file.path())?)
    }

    /// A file outside the shelves. At most one byte more than `limit`.
    pub async fn read_named(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        files::read(&self.folder().path().join(name), limit)
    }

    pub async fn write_named(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        files::replace(&self.folder().path().join(name), bytes)
    }
}
