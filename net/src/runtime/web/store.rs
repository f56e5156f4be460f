use std::io;
use std::path::PathBuf;

use cavalcade_core::{GameId, Record};
use cavalcade_protocol::{DiskRequest, DiskResult, FileId, JournalWrite};

/// Where a page's session keeps things.
#[expect(async_fn_in_trait, reason = "a page has one thread")]
pub trait Store: 'static {
    /// Ends once the journal is on the disk. After a failure the same write is tried again, and
    /// must not then be there twice.
    async fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()>;

    /// Removes a journal, if there is one.
    async fn remove_journal(&mut self, game: GameId) -> io::Result<()>;

    /// Keeps a record in place of any earlier one of the same game, and says where.
    async fn save_record(&mut self, record: &Record) -> io::Result<PathBuf>;

    /// Replaces a file atomically, and ends once it is on the disk.
    async fn write_file(&mut self, file: FileId, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file, if it is there.
    async fn remove_file(&mut self, file: FileId) -> io::Result<()>;
}

pub async fn carry_out(store: &mut impl Store, request: &DiskRequest) -> DiskResult {
    let outcome = match request {
        DiskRequest::WriteJournal(game, write) => {
            store.write_journal(*game, write).await.map(|()| None)
        }
        DiskRequest::RemoveJournal(game) => store.remove_journal(*game).await.map(|()| None),
        DiskRequest::SaveRecord(record) => store.save_record(record).await.map(Some),
        DiskRequest::WriteFile(file, bytes) => store.write_file(*file, bytes).await.map(|()| None),
        DiskRequest::RemoveFile(file) => store.remove_file(*file).await.map(|()| None),
    };
    outcome.map_err(|error| error.kind())
}
