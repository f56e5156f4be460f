//! One session's share of the database.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use cavalcade_core::{GameId, Record};
use cavalcade_net::{JournalWrite, Store};

use super::database::Database;
use super::{address, loader};
use crate::platform::stored::{record_name, to_store};

pub const GAMES: &str = "games/";
pub const RECORDS: &str = "records/";
/// These two outlive a session only if the page ends first. They hold a journal's name and a code.
pub const CURRENT_GAME: &str = "current-game";
pub const CURRENT_ROOM: &str = "current-room";

pub struct PageStore {
    database: Database,
    /// What each journal holds, since a write is of the whole file.
    journals: HashMap<GameId, Vec<u8>>,
}

impl PageStore {
    pub fn new(database: Database) -> Self {
        loader::keep_awake(true);
        let journals = HashMap::new();
        Self { database, journals }
    }
}

impl Store for PageStore {
    async fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()> {
        let (name, written) = (journal_name(game), self.journals.get(&game));
        let whole = match (write, written) {
            (JournalWrite::Replace(bytes), _) => bytes.clone(),
            (JournalWrite::Append(more), Some(bytes)) => [&bytes[..], more].concat(),
            (JournalWrite::Append(_), None) => return Err(io::ErrorKind::NotFound.into()),
        };
        if written.is_none() {
            self.database.write(CURRENT_GAME, name.as_bytes()).await?;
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
}

impl Drop for PageStore {
    fn drop(&mut self) {
        loader::keep_awake(false);
        address::show(None);
        for name in [CURRENT_GAME, CURRENT_ROOM] {
            let database = self.database.clone();
            // At worst, the next visit opens this game and not Home.
            super::spawn(async move { drop(database.remove(name).await) });
        }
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

fn journal_name(game: GameId) -> String {
    format!("{GAMES}{game:.16}.journal")
}
