//! The browser's database, as the window sees it.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use cavalcade_core::{Identity, PlayerKey, Record};
use cavalcade_net::{
    Config, Invitation, Journal, JournalSummary, Plan, Role, RoomCode, RoomSummary, Saved,
    SavedRoom, Session,
};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use js_sys::Date;

use super::database::{self, Database, StoredFile, if_there};
use super::page_store::{GAMES, IDENTITY, PageStore, RECORDS, ROOMS, keep_record};
use super::seal::Seal;
use super::settings_file::{self, SETTINGS};
use super::whereabouts::Whereabouts;
use super::{address, loader, unsealed, yield_now};
use crate::platform::places::{SavedPlace, SavedPlaces};
use crate::platform::stored::{PAST_GAMES, is_past_game, record_name_of};
use crate::platform::{FileRef, PlayerConfig, StorageError, Stored};

/// Where one browser keeps its things for this address.
#[derive(Clone, Debug)]
pub struct Storage {
    pub(super) database: Database,
    settings: Option<Arc<[u8]>>,
    /// How many records of other rooms were found in the open, and are now in this room's History.
    pub records_taken_in: usize,
}

impl Storage {
    pub async fn open() -> io::Result<Self> {
        let mut database = Database::open().await?;
        let mut records_taken_in = 0;
        if address::origin().is_player() {
            let link = address::fragment().and_then(|it| it.parse::<Invitation>().ok());
            database.seal = Some(match link {
                Some(link) => Seal::of_room(link.code()),
                None => Seal::of_path(&address::path()),
            });
            records_taken_in = unsealed::seal_all(&database).await?;
        }
        let settings = settings_file::read(&database).await?.map(Arc::from);
        Ok(Self {
            database,
            settings,
            records_taken_in,
        })
    }

    /// Whether all that it holds belongs to the room in the page's address.
    pub const fn is_of_one_room(&self) -> bool {
        self.database.seal.is_some()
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
        settings_file::write(&self.database, &text).await
    }

    /// The link by which the player had come to the room that they were in when the page last ended.
    pub async fn interrupted_link(&self) -> Option<Invitation> {
        address::invitation_in(&Whereabouts::read(&self.database).await.link)
    }

    /// Whether the player had asked for more than a plain seat there.
    pub async fn had_chosen_role(&self) -> bool {
        Whereabouts::read(&self.database).await.has_chosen_role
    }

    /// A reload then leads Home.
    pub fn forget_whereabouts(&self) {
        Whereabouts::forget(self.database.clone());
    }

    /// The game that was on when the page last ended, or else the room that it was in.
    pub async fn interrupted(&self) -> Option<FileRef> {
        let Whereabouts { room, journal, .. } = Whereabouts::read(&self.database).await;
        let places = self.places().await;
        if let Some(game) = places.games.iter().find(|it| key(&it.file) == journal) {
            return Some(game.file.clone());
        }
        let saved = places.rooms.iter().find(|it| key(&it.file) == room)?;
        (saved.content.as_ref().is_ok_and(|it| !it.has_left)).then(|| saved.file.clone())
    }

    /// A plan that leads to a room which is saved here goes back to it, and to its unfinished game.
    pub async fn start(
        &self,
        player: &PlayerConfig,
        plan: Plan,
        wake: impl Fn() + 'static,
    ) -> Result<Session, StorageError> {
        let link = match &plan {
            Plan::Join(invitation, _) => Some(invitation.clone()),
            _ => None,
        };
        if let (Some(seal), Some(link)) = (&self.database.seal, &link)
            && seal.code != Some(link.code())
        {
            // The page starts again, with that room's files.
            address::go_to(link);
            std::future::pending::<()>().await;
        }
        let identity = self.identity().await?;
        for place in self.places().await.for_plan(&plan) {
            // After an import, a room may be saved under a key that is not this player's now.
            if place
                .key_between_games()
                .is_none_or(|it| it == identity.key())
                && let Ok(saved) = self.take_up(&place).await
            {
                let config = player.config(saved.identity());
                let plan = place.plan(saved, Some(&plan));
                return Ok(self.run(config, plan, link, Some(&place), wake).await);
            }
        }
        let config = player.config(identity);
        Ok(self.run(config, plan, link, None, wake).await)
    }

    /// Goes back to one of [`unfinished`](Self::unfinished) or of [`rooms`](Self::rooms).
    pub async fn resume(
        &self,
        player: &PlayerConfig,
        file: &FileRef,
        wake: impl Fn() + 'static,
    ) -> Result<Session, StorageError> {
        let place = self.places().await.of_file(file);
        let saved = self.take_up(&place).await?;
        let link = self.interrupted_link().await;
        let link = link.filter(|it| Some(it.code()) == saved.room_code());
        let config = player.config(saved.identity());
        let plan = place.plan(saved, None);
        Ok(self.run(config, plan, link, Some(&place), wake).await)
    }

    async fn take_up(&self, place: &SavedPlace) -> Result<Saved, StorageError> {
        let room = match &place.room {
            Some(file) => self.read_room(file).await,
            None => Err(io::Error::from(io::ErrorKind::NotFound).into()),
        };
        let Some(file) = &place.journal else {
            return room.map(Saved::room);
        };
        let journal = Journal::read(&self.database.read(&key(file)).await?.bytes)?;
        let game = journal.log().rules().setup().game;
        let mut records = HashMap::new();
        for id in journal.earlier_games() {
            let name = format!("{RECORDS}{}", record_name_of(game, id));
            if let Ok(file) = self.database.read(&name).await {
                records.insert(id, file.bytes);
            }
        }
        let record_of = |id| Record::from_bytes(records.get(&id)?).ok();
        Ok(Saved::game(journal, room.ok(), record_of))
    }

    async fn read_room(&self, file: &FileRef) -> Result<SavedRoom, StorageError> {
        let file = self.database.read(&key(file)).await?;
        Ok(SavedRoom::read(&file.bytes)?)
    }

    async fn run(
        &self,
        mut config: Config,
        plan: Plan,
        link: Option<Invitation>,
        place: Option<&SavedPlace>,
        wake: impl Fn() + 'static,
    ) -> Session {
        address::show(link.as_ref());
        let records = self.database.list(RECORDS).await.unwrap_or_default();
        let needed = records
            .iter()
            .enumerate()
            .filter(|(newer, it)| is_past_game(*newer, &it.bytes));
        for (_, file) in needed.take(PAST_GAMES) {
            config.past_games.extend(Record::from_bytes(&file.bytes));
            yield_now().await;
        }
        let name = |file: Option<&FileRef>| file.map(key).unwrap_or_default();
        let whereabouts = Whereabouts {
            link: link.as_ref().map(Invitation::fragment).unwrap_or_default(),
            room: name(place.and_then(|it| it.room.as_ref())),
            journal: name(place.and_then(|it| it.journal.as_ref())),
            has_chosen_role: matches!(&plan, Plan::Join(_, role) if *role != Role::Play(Vec::new())),
        };
        let store = PageStore::new(self.database.clone(), whereabouts).await;
        Session::start(config, address::origin().by_link(link), plan, store, wake)
    }

    /// Under a seal, each room has its own.
    async fn identity(&self) -> io::Result<Identity> {
        let kept = if_there(self.database.read(IDENTITY).await)?;
        if let Some(seed) = kept.and_then(|it| it.bytes.first_chunk().copied()) {
            return Ok(Identity::from_seed(seed));
        }
        let seed = database::random()?;
        self.database.write(IDENTITY, &seed).await?;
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

    /// All that is saved, once the dead rooms are swept.
    pub(in crate::platform) async fn places(&self) -> SavedPlaces {
        let files = self.database.list(ROOMS).await.unwrap_or_default();
        let mut places = SavedPlaces {
            games: self.unfinished().await,
            rooms: Vec::from_iter(files.into_iter().map(|it| stored(it, RoomSummary::read))),
        };
        let now = Timestamp::from_millisecond(Date::now() as i64).unwrap_or_default();
        for file in places.take_dead(now) {
            // It is tried again the next time.
            let _ = self.database.remove(&key(&file)).await;
        }
        places
    }

    /// The rooms that the player has not left, and has no unfinished game in. Newest first.
    pub async fn rooms(&self) -> Vec<Stored<RoomSummary>> {
        self.places().await.into_rooms_between_games()
    }

    /// Gives up a game or a room. What was played of a game is kept as a record.
    pub async fn discard(&self, file: &FileRef) -> Result<(), StorageError> {
        let place = self.places().await.of_file(file);
        if let Ok(game) = Journal::read(&self.database.read(&key(file)).await?.bytes) {
            keep_record(&self.database, &game.record()).await?;
        }
        if let Some(room) = place.room_of_one_game() {
            self.database.remove(&key(room)).await?;
        }
        Ok(self.database.remove(&key(file)).await?)
    }

    /// Its evenings stay.
    pub async fn forget_room(&self, code: RoomCode) -> Result<(), StorageError> {
        for file in self.places().await.rooms_with(code) {
            self.database.remove(&key(file)).await?;
        }
        Ok(())
    }

    /// Gives the next session a new identity. Unfinished games keep the one that they have.
    pub async fn renew_identity(&self) -> Result<(), StorageError> {
        let Some(old) = self.keys().await?.current else {
            return Ok(());
        };
        let places = self.places().await;
        for room in &places.rooms {
            if places.of_file(&room.file).key_between_games() == Some(old.key()) {
                self.database.remove(&key(&room.file)).await?;
            }
        }
        self.remember_identity(&old).await?;
        Ok(self.database.remove(IDENTITY).await?)
    }

    /// The keys under which games have been played here.
    pub async fn own_keys(&self) -> Vec<PlayerKey> {
        let keys = self.keys().await.unwrap_or_default();
        Vec::from_iter(keys.current.iter().chain(&keys.earlier).map(Identity::key))
    }
}

/// What the database calls a file.
pub(super) fn key(file: &FileRef) -> String {
    file.path().display().to_string()
}

pub(super) fn stored<T, E: Into<StorageError>>(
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
