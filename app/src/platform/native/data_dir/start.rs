//! Starting a session with its share of the data folder.

use std::io;
use std::path::Path;

use cavalcade_core::{Identity, Record};
use cavalcade_net::{Config, Journal, Plan, Saved, SavedRoom, Session};
use rayon::prelude::*;

use super::file_store::{self, FileStore};
use super::files::{self, Lock};
use super::saved_rooms::read_room;
use super::{DataDir, RECORDS, StorageError, identity, read_journal, read_record};
use crate::platform::native::page::page_files;
use crate::platform::places::SavedPlace;
use crate::platform::stored::{PAST_GAMES, is_past_game, record_name_of};
use crate::platform::{FileRef, PlayerConfig};

impl DataDir {
    /// Goes back to the plan's room if it is saved here, and to its unfinished game. Otherwise it
    /// starts a session under the first identity that no other copy is using.
    pub fn start(
        &self,
        player: &PlayerConfig,
        plan: Plan,
        wake: impl Fn() + Send + 'static,
    ) -> Session {
        self.sweep_partial_files();
        for place in self.places().for_plan(&plan) {
            let key = place.key_between_games();
            if !key.is_some_and(|key| identity::is_retired(&self.0, key))
                && let Ok((saved, store)) = self.take_up(&place)
            {
                let config = self.config(player, saved.identity(), true);
                return Session::start(config, place.plan(saved, Some(&plan)), store, wake);
            }
        }
        let (identity, lock) = identity::first_free(&self.0);
        let store = FileStore::new(self.0.clone(), identity.key(), lock);
        let has_room = !matches!(plan, Plan::Alone(_));
        Session::start(self.config(player, identity, has_room), plan, store, wake)
    }

    /// Goes back to this journal's game or to this saved room.
    pub fn resume(
        &self,
        player: &PlayerConfig,
        file: &Path,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Session, StorageError> {
        self.sweep_partial_files();
        let place = self.places().of_file(&file.to_owned().into());
        let (saved, store) = self.take_up(&place)?;
        let config = self.config(player, saved.identity(), saved.room_code().is_some());
        Ok(Session::start(config, place.plan(saved, None), store, wake))
    }

    /// The locks come first, so that what is read is the last word of whoever held them.
    fn take_up(&self, place: &SavedPlace) -> Result<(Saved, FileStore), StorageError> {
        let journal = place.journal.as_ref().map(lock).transpose()?;
        let room = match place.room.as_ref().map(lock).transpose() {
            // A game goes on without its room.
            Err(StorageError::Io(_)) if journal.is_some() => None,
            room => room?,
        };
        let saved = match (&journal, &room) {
            (Some((journal, _)), room) => {
                let room = room.as_ref().and_then(|(path, _)| read_room(path).ok());
                self.game(read_journal(journal)?, room)
            }
            (None, Some((room, _))) => Saved::room(read_room(room)?),
            (None, None) => return Err(io::Error::from(io::ErrorKind::NotFound).into()),
        };
        let key = saved.identity().key();
        let mut store = FileStore::new(self.0.clone(), key, identity::reserve(&self.0, key));
        if let (Some((path, lock)), Some(game)) = (journal, saved.journal()) {
            store.adopt_journal(game.log().charter().id(), path.to_owned(), lock);
        }
        if let Some((path, lock)) = room {
            store.adopt_room(path.to_owned(), lock);
        }
        Ok((saved, store))
    }

    fn config(&self, player: &PlayerConfig, identity: Identity, has_room: bool) -> Config {
        let mut config = player.config(identity);
        config.page = page_files().ok();
        if has_room {
            config.past_games = self.past_games();
        }
        config
    }

    pub(super) fn past_games(&self) -> Vec<Record> {
        let files = files::list(&self.0.join(RECORDS), Record::EXTENSION).into_par_iter();
        let needed = files.enumerate().filter_map(|(newer, (_, path))| {
            let bytes = files::read(&path, Record::MAX_BYTES).ok()?;
            is_past_game(newer, &bytes).then_some(bytes)
        });
        let needed = needed.collect::<Vec<_>>().into_par_iter().take(PAST_GAMES);
        needed
            .filter_map(|it| Record::from_bytes(&it).ok())
            .collect()
    }

    fn game(&self, journal: Journal, room: Option<SavedRoom>) -> Saved {
        let game = journal.log().rules().setup().game;
        let records = self.0.join(RECORDS);
        let record_of = |id| read_record(&records.join(record_name_of(game, id))).ok();
        Saved::game(journal, room, record_of)
    }
}

fn lock(file: &FileRef) -> Result<(&Path, Lock), StorageError> {
    let path = file.path();
    let lock = Lock::beside(path)?;
    if !path.try_exists()? {
        // Another copy has finished with it, and this lock is all that is left.
        file_store::remove_journal(path, lock)?;
        return Err(io::Error::from(io::ErrorKind::NotFound).into());
    }
    Ok((path, lock))
}
