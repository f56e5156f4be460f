//! One session's share of the data folder.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use cavalcade_core::{Charter, GameId, PlayerKey, Record};
use cavalcade_net::{JournalWrite, Store};

use super::files::{self, Lock};
use super::{GAMES, JOURNAL_EXTENSION, RECORDS, StorageError, UNANSWERED_EXTENSION, read_record};
use crate::platform::native::text::decode_text;
use crate::platform::stored::{record_name, to_store};

const SERVERS: &str = "servers.txt";
const MAX_SERVERS_BYTES: usize = 64 * 1024;

pub struct FileStore {
    folder: PathBuf,
    player: PlayerKey,
    journals: HashMap<GameId, OpenJournal>,
    _identity: Option<Lock>,
}

struct OpenJournal {
    path: PathBuf,
    lock: Lock,
    /// How much of the file is known to be good. A session's first write is of the whole file.
    length: Option<u64>,
}

impl FileStore {
    pub fn new(folder: PathBuf, player: PlayerKey, identity: Option<Lock>) -> Self {
        Self {
            folder,
            player,
            journals: HashMap::new(),
            _identity: identity,
        }
    }

    pub fn adopt(&mut self, game: GameId, path: PathBuf, lock: Lock) {
        let length = None;
        self.journals
            .insert(game, OpenJournal { path, lock, length });
    }

    fn journal(&mut self, game: GameId) -> io::Result<&mut OpenJournal> {
        let vacant = match self.journals.entry(game) {
            Entry::Occupied(open) => return Ok(open.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        // Two players of one game may share the folder.
        let name = format!("{game:.16}-{:.8}.{JOURNAL_EXTENSION}", self.player);
        let path = self.folder.join(GAMES).join(name);
        files::make_folder_of(&path)?;
        let lock = Lock::beside(&path).map_err(|error| match error {
            StorageError::Io(error) => error,
            _ => io::ErrorKind::ResourceBusy.into(),
        })?;
        let length = None;
        Ok(vacant.insert(OpenJournal { path, lock, length }))
    }
}

impl Store for FileStore {
    fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()> {
        let journal = self.journal(game)?;
        journal.length = Some(match write {
            JournalWrite::Replace(bytes) => {
                files::replace(&journal.path, bytes)?;
                bytes.len() as u64
            }
            JournalWrite::Append(bytes) => {
                let length = journal.length.ok_or(io::ErrorKind::InvalidInput)?;
                // Whatever a failed attempt left is overwritten by the same bytes.
                let mut file = File::options().write(true).open(&journal.path)?;
                file.seek(SeekFrom::Start(length))?;
                file.write_all(bytes)?;
                file.sync_data()?;
                length + bytes.len() as u64
            }
        });
        Ok(())
    }

    fn remove_journal(&mut self, game: GameId) -> io::Result<()> {
        let journal = self.journals.remove(&game);
        journal.map_or(Ok(()), |journal| {
            remove_journal(&journal.path, journal.lock)
        })
    }

    fn save_record(&mut self, record: &Record) -> io::Result<PathBuf> {
        save_record(&self.folder, record)
    }

    fn remembered_servers(&mut self) -> Option<String> {
        let path = Some(self.folder.join(SERVERS)).filter(|path| path.is_file())?;
        let (text, _) = decode_text(&files::read(&path, MAX_SERVERS_BYTES).ok()?);
        Some(text)
    }

    fn remember_servers(&mut self, text: &str) {
        if let Err(error) = files::replace(&self.folder.join(SERVERS), text.as_bytes()) {
            tracing::info!(%error, "the servers that answered are not remembered");
        }
    }
}

/// The record of this game in a data folder, if there is a valid one.
pub fn kept_record(folder: &Path, charter: &Charter) -> Option<Record> {
    let path = folder.join(RECORDS).join(record_name(charter));
    read_record(&Some(path).filter(|path| path.is_file())?).ok()
}

pub fn save_record(folder: &Path, record: &Record) -> io::Result<PathBuf> {
    let charter = record.log().charter();
    let path = folder.join(RECORDS).join(record_name(charter));
    if let Some(record) = to_store(record, kept_record(folder, charter)) {
        files::replace(&path, &record.to_bytes())?;
    }
    Ok(path)
}

/// The journal goes before its lock, so that whoever takes the lock next finds nothing to play.
pub fn remove_journal(path: &Path, lock: Lock) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => drop(lock),
    }
    // Few journals have one.
    let _ = fs::remove_file(path.with_extension(UNANSWERED_EXTENSION));
    fs::remove_file(Lock::path_beside(path))
}
