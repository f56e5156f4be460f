//! What storage gives back, on any system.

use std::io;

use cavalcade_core::{Charter, Record, RecordError};
use cavalcade_net::JournalError;
use jiff::ZonedDateTime;

use super::FileRef;

/// A journal or a record. One that cannot be read is listed with the reason, and kept.
#[derive(Debug)]
pub struct Stored<T> {
    pub file: FileRef,
    /// In the player's time zone.
    pub modified: ZonedDateTime,
    pub content: Result<T, StorageError>,
}

/// The records, newest first. Each is read and checked only when its turn comes.
pub type Records = Box<dyn ExactSizeIterator<Item = Stored<Record>> + Send>;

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
    /// Several records are where the player wanted them.
    ExportedAll,
    /// The system has no such dialog.
    Unavailable,
}

/// What a record's file is called.
pub(super) fn record_name(charter: &Charter) -> String {
    let (game, id) = (charter.rules().setup().game, charter.id());
    format!("{game}-{id:.16}.{}", Record::EXTENSION)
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
