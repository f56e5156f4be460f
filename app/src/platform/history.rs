//! How records and evenings are read from History, and put into it.

use std::io;

use cavalcade_core::Record;

use super::stored::evening_name;
use super::{FileRef, RecordFile, Shelf, Storage, StorageError};

impl Storage {
    pub async fn read_file(&self, file: &FileRef) -> Result<RecordFile, StorageError> {
        RecordFile::from_bytes(&self.read_bytes(file).await?)
    }

    pub async fn read_record(&self, file: &FileRef) -> Result<Record, StorageError> {
        Ok(Record::from_bytes(&self.read_bytes(file).await?)?)
    }

    /// Puts it into History. If a copy is there already, nothing that it knows is lost.
    pub async fn keep(&self, new: &RecordFile) -> io::Result<()> {
        let evening = match new {
            RecordFile::Game(record) => return self.keep_record(record).await,
            RecordFile::Evening(evening) => evening,
        };
        let id = evening.id().ok_or(io::ErrorKind::InvalidData)?;
        let file = self.file_on(Shelf::Evenings, &evening_name(id));
        let bytes = match self.read_file(&file).await {
            Ok(RecordFile::Evening(kept)) => kept.merged(evening).to_bytes(),
            _ => evening.to_bytes(),
        };
        self.write_bytes(&file, &bytes).await
    }
}
