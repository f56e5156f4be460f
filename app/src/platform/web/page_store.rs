//! One session's share of the database.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use cavalcade_core::{GameId, Record};
use cavalcade_net::{FileId, JournalWrite, Store};

use super::database::Database;
use super::loader;
use super::whereabouts::Whereabouts;
use crate::platform::stored::{evening_name, record_name, to_store};

/// A key's 32 bytes.
pub const IDENTITY: &str = "identity";
pub const GAMES: &str = "games/";
pub const RECORDS: &str = "records/";
pub const ROOMS: &str = "rooms/";
pub const EVENINGS: &str = "evenings/";

pub struct PageStore {
    database: Database,
    whereabouts: Whereabouts,
    /// What each journal holds, since a write is of the whole file.
    journals: HashMap<GameId, Vec<u8>>,
}

impl PageStore {
    pub async fn new(database: Database, whereabouts: Whereabouts) -> Self {
        loader::keep_awake(true);
        loader::persist_storage();
        // The session tells of a database that cannot be written.
        let _ = whereabouts.write(&database).await;
        Self {
            database,
            whereabouts,
            journals: HashMap::new(),
        }
    }
}

impl Store for PageStore {
    async fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()> {
        let name = journal_name(game);
        let written = self.journals.get(&game);
        let whole = match (write, written) {
            (JournalWrite::Replace(bytes), _) => bytes.clone(),
            (JournalWrite::Append(more), Some(bytes)) => [&bytes[..], more].concat(),
            (JournalWrite::Append(_), None) => return Err(io::ErrorKind::NotFound.into()),
        };
        if written.is_none() {
            self.whereabouts.journal.clone_from(&name);
            self.whereabouts.write(&self.database).await?;
        }
        self.database.write(&name, &whole).await?;
        self.journals.insert(game, whole);
        Ok(())
    }

    async fn remove_journal(&mut self, game: GameId) -> io::Result<()> {
        self.journals.remove(&game);
        self.database.remove(&journal_name(game)).await
    }

    async fn save_record(&mut self, record: &Record) -> io::Result<PathBuf> {
        keep_record(&self.database, record).await.map(PathBuf::from)
    }

    async fn write_file(&mut self, file: FileId, bytes: &[u8]) -> io::Result<()> {
        let name = file_name(file);
        self.database.write(&name, bytes).await?;
        if matches!(file, FileId::Room(_)) && self.whereabouts.room != name {
            self.whereabouts.room = name;
            self.whereabouts.write(&self.database).await?;
        }
        Ok(())
    }

    async fn remove_file(&mut self, file: FileId) -> io::Result<()> {
        self.database.remove(&file_name(file)).await
    }
}

impl Drop for PageStore {
    fn drop(&mut self) {
        loader::keep_awake(false);
        Whereabouts::forget(self.database.clone());
    }
}

/// Gives the name of its file.
pub async fn keep_record(database: &Database, record: &Record) -> io::Result<String> {
    let name = format!("{RECORDS}{}", record_name(record.log().charter()));
    let kept = database.read(&name).await.ok();
    let kept = kept.and_then(|file| Record::from_bytes(&file.bytes).ok());
    if let Some(record) = to_store(record, kept) {
        database.write(&name, &record.to_bytes()).await?;
    }
    Ok(name)
}

pub fn journal_name(game: GameId) -> String {
    format!("{GAMES}{game:.16}.journal")
}

pub fn file_name(file: FileId) -> String {
    match file {
        FileId::Room(id) => format!("{ROOMS}{id:.16}.room"),
        FileId::Evening(id) => format!("{EVENINGS}{}", evening_name(id)),
    }
}
