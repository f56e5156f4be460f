//! One session's share of the data folder.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use cavalcade_core::{Charter, GameId, Hash, PlayerKey, Record};
use cavalcade_net::{FileId, JournalWrite, Store};

use super::files::{self, Lock};
use super::{
    EVENINGS, GAMES, JOURNAL_EXTENSION, PORT_EXTENSION, RECORDS, ROOM_EXTENSION, ROOMS,
    StorageError, UNANSWERED_EXTENSION, read_record,
};
use crate::platform::native::text::decode_text;
use crate::platform::stored::{evening_name, record_name, to_store};

const SERVERS: &str = "servers.txt";
const MAX_SERVERS_BYTES: usize = 64 * 1024;

pub struct FileStore {
    folder: PathBuf,
    player: PlayerKey,
    journals: HashMap<GameId, OpenJournal>,
    /// The saved room, once there is one.
    room: Option<(PathBuf, Lock)>,
    /// Where this session serves the page.
    page_port: Option<u16>,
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
            room: None,
            page_port: None,
            _identity: identity,
        }
    }

    pub fn adopt_room(&mut self, path: PathBuf, lock: Lock) {
        self.room = Some((path, lock));
    }

    fn write_room(&mut self, id: Hash, bytes: &[u8]) -> io::Result<()> {
        if let Some((path, _)) = &self.room {
            return files::replace(path, bytes);
        }
        let path = room_path(&self.folder, id, self.player);
        let lock = claim(&path)?;
        files::replace(&path, bytes)?;
        self.room = Some((path, lock));
        self.write_page_port();
        Ok(())
    }

    fn write_page_port(&self) {
        if let (Some((room, _)), Some(port)) = (&self.room, self.page_port)
            && let Err(error) =
                std::fs::write(room.with_extension(PORT_EXTENSION), port.to_string())
        {
            tracing::info!(%error, "the page's port is not remembered");
        }
    }

    fn evening_path(&self, id: Hash) -> PathBuf {
        self.folder.join(EVENINGS).join(evening_name(id))
    }

    pub fn adopt_journal(&mut self, game: GameId, path: PathBuf, lock: Lock) {
        let length = None;
        self.journals
            .insert(game, OpenJournal { path, lock, length });
    }

    fn journal(&mut self, game: GameId) -> io::Result<&mut OpenJournal> {
        let vacant = match self.journals.entry(game) {
            Entry::Occupied(open) => return Ok(open.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let path = journal_path(&self.folder, game, self.player);
        let lock = claim(&path)?;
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

    fn write_file(&mut self, file: FileId, bytes: &[u8]) -> io::Result<()> {
        match file {
            FileId::Room(id) => self.write_room(id, bytes),
            FileId::Evening(id) => files::replace(&self.evening_path(id), bytes),
        }
    }

    fn remove_file(&mut self, file: FileId) -> io::Result<()> {
        match file {
            FileId::Room(_) => match self.room.take() {
                Some((path, lock)) => remove_room(&path, lock),
                None => Ok(()),
            },
            FileId::Evening(id) => std::fs::remove_file(self.evening_path(id)),
        }
    }

    fn remembered_page_port(&mut self) -> Option<u16> {
        let (room, _) = self.room.as_ref()?;
        let path = Some(room.with_extension(PORT_EXTENSION)).filter(|path| path.is_file())?;
        let bytes = files::read(&path, "65535".len()).ok()?;
        str::from_utf8(&bytes).ok()?.trim().parse().ok()
    }

    fn remember_page_port(&mut self, port: u16) {
        self.page_port = Some(port);
        self.write_page_port();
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

/// Two players of one game may share the folder.
pub fn journal_path(folder: &Path, game: GameId, player: PlayerKey) -> PathBuf {
    let name = format!("{game:.16}-{player:.8}.{JOURNAL_EXTENSION}");
    folder.join(GAMES).join(name)
}

pub fn room_path(folder: &Path, room: Hash, player: PlayerKey) -> PathBuf {
    let name = format!("{room:.16}-{player:.8}.{ROOM_EXTENSION}");
    folder.join(ROOMS).join(name)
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

pub fn remove_journal(path: &Path, lock: Lock) -> io::Result<()> {
    files::remove_locked(path, lock, UNANSWERED_EXTENSION)
}

pub fn remove_room(path: &Path, lock: Lock) -> io::Result<()> {
    files::remove_locked(path, lock, PORT_EXTENSION)
}

/// Claims a file that is about to be written.
fn claim(path: &Path) -> io::Result<Lock> {
    files::make_folder_of(path)?;
    Lock::beside(path).map_err(|error| match error {
        StorageError::Io(error) => error,
        _ => io::ErrorKind::ResourceBusy.into(),
    })
}
