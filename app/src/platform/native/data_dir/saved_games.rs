//! The journals of games in progress: listing them, choosing one, and giving one up.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavalcade_net::{Journal, JournalSummary};
use rayon::prelude::*;

use super::files::{self, Lock};
use super::saved_rooms::remove_room;
use super::{DataDir, GAMES, JOURNAL_EXTENSION, UNANSWERED_EXTENSION, file_store, read_journal};
use crate::platform::{StorageError, Stored};

/// Only the newest are listed.
const MAX_LISTED: usize = 10_000;

/// How likely it is that a saved game can go on, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Open,
    /// Nobody came when it was last taken up, at this time.
    Unanswered(SystemTime),
    /// Its record has a result. The journal is kept in case the others sign that, or play on.
    Ended,
}

impl DataDir {
    /// The unfinished games, newest first.
    pub fn unfinished(&self) -> Vec<Stored<JournalSummary>> {
        let files = files::list(&self.0.join(GAMES), JOURNAL_EXTENSION).into_par_iter();
        let read = |file| Stored::read(file, read_summary);
        files.take(MAX_LISTED).map(read).collect()
    }

    /// A damaged one is open, so that an older game is never taken up in its place by surprise.
    pub fn prospect(&self, game: &Stored<JournalSummary>) -> Prospect {
        let summary = game.content.as_ref().ok();
        let record = summary.and_then(|it| file_store::kept_record(&self.0, &it.charter));
        if record.is_some_and(|record| record.outcome().ended_by.is_some()) {
            return Prospect::Ended;
        }
        let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
        let path = game.file.path();
        let marked = modified(&path.with_extension(UNANSWERED_EXTENSION));
        // Whatever is written to the journal afterwards takes the mark back.
        (marked.filter(|&at| Some(at) >= modified(path)))
            .map_or(Prospect::Open, Prospect::Unanswered)
    }

    pub fn mark_unanswered(journal: &Path) -> io::Result<()> {
        File::create(journal.with_extension(UNANSWERED_EXTENSION))?.set_modified(SystemTime::now())
    }

    /// Whether another copy is playing this game, or is in this room.
    pub fn is_in_use(file: &Path) -> bool {
        matches!(Lock::beside(file), Err(StorageError::InUse))
    }

    /// Gives up a game or a room, and says where the game's record is. A damaged game leaves none.
    pub fn discard(&self, file: &Path) -> Result<Option<PathBuf>, StorageError> {
        let file = file.to_owned().into();
        let place = self.places().of_file(&file);
        if place.room.as_ref() == Some(&file) {
            return remove_room(file.path()).map(|()| None);
        }
        let record = self.discard_game(file.path())?;
        if let Some(room) = place.room_of_one_game() {
            // Another copy may be in it. Otherwise it is swept in time.
            let _ = remove_room(room.path());
        }
        Ok(record)
    }

    fn discard_game(&self, journal: &Path) -> Result<Option<PathBuf>, StorageError> {
        let lock = Lock::beside(journal)?;
        let record = match read_journal(journal) {
            Ok(game) => Some(file_store::save_record(&self.0, &game.record())?),
            Err(StorageError::Io(error)) if error.kind() != io::ErrorKind::NotFound => {
                return Err(error.into());
            }
            Err(_) => None,
        };
        file_store::remove_journal(journal, lock)?;
        Ok(record)
    }
}

fn read_summary(path: &Path) -> Result<JournalSummary, StorageError> {
    Ok(JournalSummary::read(&files::read(
        path,
        Journal::MAX_BYTES,
    )?)?)
}
