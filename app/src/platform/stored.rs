//! What storage gives back, on any system.

use std::io;

use cavalcade_core::{Charter, EveningError, Game, GameId, Hash, Identity, Record, RecordError};
use cavalcade_net::{Config, JournalError, RoomError};
use jiff::ZonedDateTime;

use super::FileRef;

/// A file in storage. One that cannot be read is listed with the reason, and kept.
#[derive(Debug)]
pub struct Stored<T> {
    pub file: FileRef,
    /// In the player's time zone.
    pub modified: ZonedDateTime,
    pub content: Result<T, StorageError>,
}

/// The secret keys under which games have been played here.
#[derive(Default)]
pub struct Keys {
    /// That of the next game, unless none has been needed yet.
    pub current: Option<Identity>,
    pub earlier: Vec<Identity>,
}

/// A kind of file that History lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Records,
    Evenings,
}

#[derive(Debug, thiserror::Error)]
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a page locks no file")
)]
pub enum StorageError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Room(#[from] RoomError),
    #[error(transparent)]
    Evening(#[from] EveningError),
    #[error("it is in use by another copy of Cavalcade")]
    InUse,
    #[error("this identity is damaged, or needs a newer Cavalcade")]
    Identity,
}

/// How a dialog that opens or exports a record has ended.
pub enum DialogOutcome {
    Cancelled,
    Chosen(FileRef),
    /// Where the record was to go, and whether it is there.
    Exported(String, io::Result<()>),
    /// The system has no such dialog.
    Unavailable,
}

/// What a record's file is called.
pub(super) fn record_name(charter: &Charter) -> String {
    record_name_of(charter.rules().setup().game, charter.id())
}

pub(super) fn record_name_of(game: Game, id: GameId) -> String {
    format!("{game}-{id:.16}.{}", Record::EXTENSION)
}

/// What an evening's file is called in storage.
pub(super) fn evening_name(id: Hash) -> String {
    format!("{id:.16}.{}", Record::EXTENSION)
}

/// The most records that a session takes along: the latest, and as many from before those.
pub(super) const PAST_GAMES: usize = 2 * Config::PAST_GAMES;

/// Whether a session needs this record, which has so many newer ones. An old game matters only if
/// one of its players may lack its result.
pub(super) fn is_past_game(newer: usize, file: &[u8]) -> bool {
    newer < Config::PAST_GAMES || Record::is_end_missed(file)
}

/// What to store for a game, unless what is kept says it all. A stale journal, or a copy that left
/// early, knows less than a record that is there already.
pub(super) fn to_store(new: &Record, kept: Option<Record>) -> Option<Record> {
    let Some(kept) = kept else {
        return Some(new.clone());
    };
    let merged = kept.merged(new);
    (merged != kept).then_some(merged)
}
