use std::io;
use std::path::PathBuf;

use cavalcade_core::{GameId, Record};
use cavalcade_protocol::{DiskRequest, DiskResult, FileId, JournalWrite};

/// Where a session keeps things. Its methods are called on the session's thread, and may block.
pub trait Store: Send + 'static {
    /// Writes a journal and syncs it. After a failure the same write is tried again, and must not
    /// then be there twice.
    fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()>;

    /// Removes a journal, if there is one.
    fn remove_journal(&mut self, game: GameId) -> io::Result<()>;

    /// Keeps a record in place of any earlier one of the same game, and says where.
    fn save_record(&mut self, record: &Record) -> io::Result<PathBuf>;

    /// Replaces a file atomically, and ends once it is on the disk.
    fn write_file(&mut self, file: FileId, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file, if it is there.
    fn remove_file(&mut self, file: FileId) -> io::Result<()>;

    /// What was last given to [`remember_page_port`](Self::remember_page_port) in this room.
    fn remembered_page_port(&mut self) -> Option<u16> {
        None
    }

    /// Keeps the port on which the room's page is served. Its phones know no other.
    fn remember_page_port(&mut self, _port: u16) {}

    /// What was last given to [`remember_servers`](Self::remember_servers), in any session.
    fn remembered_servers(&mut self) -> Option<String> {
        None
    }

    /// Keeps a text about the DHT servers that answered, and those that links have named.
    fn remember_servers(&mut self, _text: &str) {}
}

pub fn carry_out(store: &mut dyn Store, request: &DiskRequest) -> DiskResult {
    let outcome = match request {
        DiskRequest::WriteJournal(game, write) => store.write_journal(*game, write).map(|()| None),
        DiskRequest::RemoveJournal(game) => store.remove_journal(*game).map(|()| None),
        DiskRequest::SaveRecord(record) => store.save_record(record).map(Some),
        DiskRequest::WriteFile(file, bytes) => store.write_file(*file, bytes).map(|()| None),
        DiskRequest::RemoveFile(file) => store.remove_file(*file).map(|()| None),
    };
    outcome.map_err(|error| error.kind())
}
