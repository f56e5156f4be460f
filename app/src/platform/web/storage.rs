//! The browser's database, as the window sees it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use cavalcade_core::{Identity, PlayerKey, Record};
use cavalcade_net::{Journal, JournalSummary, Plan, Role, RoomCode, Session};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use js_sys::Date;

use super::database::{self, Database, StoredFile};
use super::page_store::{CURRENT_GAME, CURRENT_ROOM, GAMES, PageStore, RECORDS, keep_record};
use super::{address, loader, yield_now};
use crate::platform::{FileRef, PlayerConfig, Records, StorageError, Stored};

const SETTINGS: &str = "settings.toml";
/// A key's 32 bytes and, if it is for one room only, that room's code.
const IDENTITY: &str = "identity";

/// Where one browser keeps its things for this address.
#[derive(Clone, Debug)]
pub struct Storage {
    database: Database,
    settings: Option<Arc<[u8]>>,
}

impl Storage {
    pub async fn open() -> io::Result<Self> {
        let database = Database::open().await?;
        let settings = if_there(database.read(SETTINGS).await)?;
        let settings = settings.map(|file| file.bytes.into());
        Ok(Self { database, settings })
    }

    /// Where a person would look for it.
    pub fn location(&self) -> String {
        loader::window().location().host().unwrap_or_default()
    }

    pub fn settings_location(&self) -> String {
        SETTINGS.to_owned()
    }

    /// At most one byte more than `limit`, as they were when the page opened.
    pub fn read_settings(&self, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.settings.as_ref().ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes.iter().copied().take(limit + 1).collect())
    }

    pub async fn write_settings(&self, text: String) -> io::Result<()> {
        self.database.write(SETTINGS, text.as_bytes()).await
    }

    /// The game that was on when the page last ended.
    pub async fn interrupted_game(&self) -> Option<FileRef> {
        let journal = self.database.read(&self.text(CURRENT_GAME).await?).await;
        Some(PathBuf::from(journal.ok()?.name).into())
    }

    /// The room that the player was a guest of when the page last ended.
    pub async fn interrupted_room(&self) -> Option<RoomCode> {
        self.text(CURRENT_ROOM).await?.parse().ok()
    }

    async fn text(&self, name: &str) -> Option<String> {
        String::from_utf8(self.database.read(name).await.ok()?.bytes).ok()
    }

    /// Joining a room in which this player has an unfinished game goes back to that game.
    pub async fn start(
        &self,
        player: &PlayerConfig,
        plan: Plan,
        wake: impl Fn() + 'static,
    ) -> Result<Session, StorageError> {
        let Plan::Join(invitation, role) = &plan else {
            return Ok(self.run(player, self.identity(None).await?, plan, wake));
        };
        let code = invitation.code();
        address::show(Some(invitation));
        let room = code.to_string();
        self.database.write(CURRENT_ROOM, room.as_bytes()).await?;
        if let Role::Play(_) = role {
            for game in self.unfinished().await {
                if game.content.is_ok_and(|it| it.room_code() == Some(code)) {
                    return self.resume(player, &game.file, wake).await;
                }
            }
        }
        Ok(self.run(player, self.identity(Some(code)).await?, plan, wake))
    }

    pub async fn resume(
        &self,
        player: &PlayerConfig,
        journal: &FileRef,
        wake: impl Fn() + 'static,
    ) -> Result<Session, StorageError> {
        let journal = Journal::read(&self.database.read(&key(journal)).await?.bytes)?;
        let identity = journal.identity().clone();
        Ok(self.run(player, identity, Plan::Resume(Box::new(journal)), wake))
    }

    fn run(
        &self,
        player: &PlayerConfig,
        identity: Identity,
        plan: Plan,
        wake: impl Fn() + 'static,
    ) -> Session {
        let store = PageStore::new(self.database.clone());
        Session::start(
            player.config(identity),
            address::origin(),
            plan,
            store,
            wake,
        )
    }

    /// Whoever next serves a page at a player's address can read what is kept for it, so there a
    /// key serves for one room only.
    async fn identity(&self, room: Option<RoomCode>) -> Result<Identity, StorageError> {
        let purpose = match (address::origin().is_player(), room) {
            (false, _) => String::new(),
            (true, Some(code)) => code.to_string(),
            (true, None) => return Ok(Identity::from_seed(database::random()?)),
        };
        let kept = if_there(self.database.read(IDENTITY).await)?;
        let kept = kept.as_ref().and_then(|it| it.bytes.split_first_chunk());
        if let Some((seed, _)) = kept.filter(|(_, rest)| *rest == purpose.as_bytes()) {
            return Ok(Identity::from_seed(*seed));
        }
        let seed = database::random()?;
        let bytes = [&seed, purpose.as_bytes()].concat();
        self.database.write(IDENTITY, &bytes).await?;
        Ok(Identity::from_seed(seed))
    }

    /// Newest first.
    pub async fn unfinished(&self) -> Vec<Stored<JournalSummary>> {
        let mut games = Vec::new();
        for file in self.database.list(GAMES).await.unwrap_or_default() {
            games.push(stored(file, JournalSummary::read));
            yield_now().await;
        }
        games
    }

    /// What was played of it is kept as a record.
    pub async fn discard(&self, journal: &FileRef) -> Result<(), StorageError> {
        if let Ok(game) = Journal::read(&self.database.read(&key(journal)).await?.bytes) {
            keep_record(&self.database, &game.record()).await?;
        }
        Ok(self.database.remove(&key(journal)).await?)
    }

    /// Gives the next session a new identity. Unfinished games keep the one that they have.
    pub async fn renew_identity(&self) -> Result<(), StorageError> {
        Ok(self.database.remove(IDENTITY).await?)
    }

    pub async fn records(&self) -> Records {
        let files = self.database.list(RECORDS).await.unwrap_or_default();
        Box::new((files.into_iter()).map(|file| stored(file, Record::from_bytes)))
    }

    pub async fn delete_record(&self, file: &FileRef) -> Result<(), StorageError> {
        Ok(self.database.remove(&key(file)).await?)
    }

    /// A page keeps only its latest key.
    pub async fn own_keys(&self) -> Vec<PlayerKey> {
        let file = self.database.read(IDENTITY).await.ok();
        let seed = file.and_then(|file| file.bytes.first_chunk().copied());
        Vec::from_iter(seed.map(|seed| Identity::from_seed(seed).key()))
    }

    pub async fn read_record(&self, file: &FileRef) -> Result<Record, StorageError> {
        Ok(match &file.bytes {
            Some(bytes) => Record::from_bytes(bytes)?,
            None => Record::from_bytes(&self.database.read(&key(file)).await?.bytes)?,
        })
    }
}

/// What the database calls a file.
fn key(file: &FileRef) -> String {
    file.path().display().to_string()
}

fn if_there(read: io::Result<StoredFile>) -> io::Result<Option<StoredFile>> {
    match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn stored<T, E: Into<StorageError>>(
    file: StoredFile,
    read: fn(&[u8]) -> Result<T, E>,
) -> Stored<T> {
    Stored {
        content: read(&file.bytes).map_err(Into::into),
        modified: local_time(file.modified).unwrap_or_default(),
        file: PathBuf::from(file.name).into(),
    }
}

/// The browser knows the time zones, so the page need not carry them.
fn local_time(milliseconds: f64) -> Option<ZonedDateTime> {
    let minutes_behind = Date::new(&milliseconds.into()).get_timezone_offset();
    let offset = Offset::from_seconds((-60.0 * minutes_behind) as i32).ok()?;
    let time = Timestamp::from_millisecond(milliseconds as i64).ok()?;
    Some(ZonedDateTime::new(time, TimeZone::fixed(offset)))
}
