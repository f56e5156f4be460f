//! How a player's files leave storage as they are, and come into another.

use std::io;

use cavalcade_core::{Log, Record};
use cavalcade_net::{Journal, RoomSummary, SavedRoom};
use jiff::Timestamp;

use super::stored::{evening_name, record_name};
use super::{FileRef, RecordFile, Shelf, Storage, StorageError, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Record,
    Evening,
    /// A journal.
    Game,
    Room,
}

impl FileKind {
    pub const ALL: [Self; 4] = [Self::Record, Self::Evening, Self::Game, Self::Room];
}

/// A file that has not been checked.
pub struct RawFile {
    pub kind: FileKind,
    pub modified: Timestamp,
    pub bytes: Vec<u8>,
}

impl Storage {
    pub async fn list_all(&self) -> Vec<(FileKind, Stored<()>)> {
        fn of_kind<T>(kind: FileKind, files: Vec<Stored<T>>) -> Vec<(FileKind, Stored<()>)> {
            let unread = |it: Stored<T>| Stored {
                file: it.file,
                modified: it.modified,
                content: Ok(()),
            };
            files.into_iter().map(|it| (kind, unread(it))).collect()
        }
        let places = self.places().await;
        let mut files = of_kind(FileKind::Game, places.games);
        files.extend(of_kind(FileKind::Room, places.rooms));
        files.extend(of_kind(FileKind::Evening, self.list(Shelf::Evenings).await));
        files.extend(of_kind(FileKind::Record, self.list(Shelf::Records).await));
        files
    }

    /// Checks a file and keeps it, with its date. Tells whether it brought anything new.
    pub async fn take_in(&self, new: &RawFile) -> Result<bool, StorageError> {
        let file = match new.kind {
            FileKind::Record | FileKind::Evening => return self.take_into_history(new).await,
            FileKind::Game => {
                let journal = Journal::read(&new.bytes)?;
                if let Some(earlier) = self.earlier_copy(journal.log()).await {
                    self.write_dated(&earlier, &new.bytes, new.modified).await?;
                    return Ok(true);
                }
                if self.knows_game(&journal).await {
                    return Ok(false);
                }
                self.journal_file(journal.log().charter().id(), journal.identity().key())
            }
            FileKind::Room => {
                SavedRoom::read(&new.bytes)?;
                let room = RoomSummary::read(&new.bytes)?;
                self.room_file(room.id, room.key)
            }
        };
        // What is here may have signed more than the copy, and is never written over.
        match self.read_bytes(&file).await {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.write_dated(&file, &new.bytes, new.modified).await?;
                Ok(true)
            }
            read => Ok(read.map(|_| false)?),
        }
    }

    /// The journal of a game on one device, if this log has gone on from it somewhere else.
    async fn earlier_copy(&self, log: &Log) -> Option<FileRef> {
        let charter = log.charter();
        let (_, signatory) = charter.signatories().next()?;
        let file = self.journal_file(charter.id(), signatory.key);
        let kept = Journal::read(&self.read_bytes(&file).await.ok()?).ok()?;
        let has_gone_on = kept.log().steps() < log.steps() && log.find(kept.log().mark()).is_some();
        let is_replaceable = charter.players().len() == 1 && !self.is_being_played(&file);
        (is_replaceable && has_gone_on).then_some(file)
    }

    /// Whether the game is saved here, or has been played to its end.
    async fn knows_game(&self, journal: &Journal) -> bool {
        let charter = journal.log().charter();
        let record = self
            .read_record(&self.file_on(Shelf::Records, &record_name(charter)))
            .await;
        let has_ended = |record: Record| record.outcome().ended_by.is_some();
        let saved = self.unfinished().await.into_iter();
        record.is_ok_and(has_ended)
            || (saved.filter_map(|it| it.content.ok()))
                .any(|it| it.charter.id() == charter.id() && it.player == journal.player())
    }

    async fn take_into_history(&self, new: &RawFile) -> Result<bool, StorageError> {
        let content = RecordFile::from_bytes(&new.bytes)?;
        let file = match &content {
            RecordFile::Game(it) => self.file_on(Shelf::Records, &record_name(it.log().charter())),
            RecordFile::Evening(it) => match it.id() {
                Some(id) => self.file_on(Shelf::Evenings, &evening_name(id)),
                // It has no round.
                None => return Ok(false),
            },
        };
        let (kept, merged) = match (self.read_file(&file).await, &content) {
            (Ok(RecordFile::Game(kept)), RecordFile::Game(it)) => {
                (kept.to_bytes(), kept.merged(it).to_bytes())
            }
            (Ok(RecordFile::Evening(kept)), RecordFile::Evening(it)) => {
                (kept.to_bytes(), kept.merged(it).to_bytes())
            }
            (Err(StorageError::Io(error)), _) if error.kind() != io::ErrorKind::NotFound => {
                return Err(error.into());
            }
            _ => (Vec::new(), new.bytes.clone()),
        };
        if merged != kept {
            self.write_dated(&file, &merged, new.modified).await?;
        }
        if let RecordFile::Game(record) = &content
            && record.outcome().ended_by.is_some()
            && let Some(earlier) = self.earlier_copy(record.log()).await
        {
            self.discard(&earlier).await?;
        }
        Ok(merged != kept)
    }
}
