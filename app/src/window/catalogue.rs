//! Every record and evening that is kept, each as a summary.
//!
//! Reading a record replays its game, so the summaries are cached in an index. That is only ever a
//! short cut: whatever it lacks, or has for a file that has changed since, is read again.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use cavalcade_core::protocol::Container;
use cavalcade_core::{GameSummary, PlayerKey, Summary};
use jiff::ZonedDateTime;

use super::text::bare;
use crate::platform::{self, FileRef, RecordFile, Shelf, Storage, Stored};

const FILE: &str = "history.index";
/// The release that wrote it, and then for each file its stamp, its names and its summary.
const INDEX: Container = Container {
    magic: b"cavalcade index",
    format: 2,
};
/// Another release may correct a result.
const RELEASE: &[u8] = crate::platform::RELEASE.as_bytes();
/// How many files are read in one go. It starts low, so that the newest are shown soon.
const FIRST_BATCH: usize = 50;
const LARGEST_BATCH: usize = 1000;

pub type Entry = Stored<Indexed>;

pub struct Indexed {
    pub summary: Summary,
    /// Those of its people and of its room, [`bare`].
    pub names: String,
}

#[derive(Clone)]
pub struct Catalogue {
    storage: Storage,
    pub own_keys: Vec<PlayerKey>,
    /// Newest first.
    pub entries: Vec<Arc<Entry>>,
    /// Newest first.
    unread: Vec<(FileRef, ZonedDateTime)>,
    is_saved: bool,
}

impl Catalogue {
    /// All that the index knows, and the newest of the other files.
    pub async fn open(storage: Storage) -> Self {
        let mut files = storage.list(Shelf::Evenings).await;
        files.extend(storage.list(Shelf::Records).await);
        let index = storage.read_named(FILE, Container::MAX_BYTES).await;
        let index = index.unwrap_or_default();
        let mut known = parts_by_stamp(&index);
        let (mut entries, mut unread) = (Vec::new(), Vec::new());
        for Stored { file, modified, .. } in files {
            let parts = known.remove(&stamp(&file, &modified)[..]);
            match parts.and_then(Indexed::from_parts) {
                Some(indexed) => entries.push(Arc::new(Entry {
                    file,
                    modified,
                    content: Ok(indexed),
                })),
                None => unread.push((file, modified)),
            }
        }
        unread.sort_by_key(|(_, modified)| Reverse(modified.timestamp()));
        let catalogue = Self {
            own_keys: storage.own_keys().await,
            storage,
            entries,
            unread,
            // A game that was deleted must not live on in the index.
            is_saved: known.is_empty(),
        };
        drop(known);
        drop(index);
        catalogue.read_more().await
    }

    /// Everything, however long it takes.
    pub async fn whole(storage: Storage) -> Self {
        let mut catalogue = Self::open(storage).await;
        while catalogue.unread() > 0 {
            catalogue = catalogue.read_more().await;
        }
        catalogue
    }

    /// How many files are not among the entries yet.
    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    /// Reads a batch of those, and brings the index up to date.
    pub async fn read_more(mut self) -> Self {
        let batch = self.entries.len().clamp(FIRST_BATCH, LARGEST_BATCH);
        let later = self.unread.split_off(batch.min(self.unread.len()));
        for (file, modified) in std::mem::replace(&mut self.unread, later) {
            let content = self.storage.read_file(&file).await;
            self.is_saved &= content.is_err();
            self.entries.push(Arc::new(Entry {
                file,
                modified,
                content: content.map(|it| Indexed::of(&it)),
            }));
            platform::yield_now().await;
        }
        (self.entries).sort_by_cached_key(|entry| Reverse(entry.modified.timestamp()));
        if !std::mem::replace(&mut self.is_saved, true)
            && let Err(error) = self.storage.write_named(FILE, &self.index()).await
        {
            tracing::info!(%error, "the records will be read again next time");
        }
        self
    }

    /// Newest first. A game that is also in an evening comes twice.
    pub fn games(&self) -> impl Iterator<Item = &GameSummary> {
        self.entries.iter().flat_map(|entry| games_in(entry))
    }

    fn index(&self) -> Vec<u8> {
        let mut parts = vec![RELEASE.to_vec()];
        for entry in &self.entries {
            if let Ok(Indexed { summary, names }) = &entry.content {
                let stamp = stamp(&entry.file, &entry.modified);
                parts.extend([stamp, names.as_bytes().to_vec(), summary.to_bytes()]);
            }
        }
        INDEX.join(&parts)
    }
}

/// A file that cannot be read has none.
pub fn games_in(entry: &Entry) -> &[GameSummary] {
    (entry.content.as_ref()).map_or(&[], |it| it.summary.games())
}

impl Indexed {
    fn of(file: &RecordFile) -> Self {
        let summary = file.summary();
        let people = summary.games().iter().flat_map(|game| &game.people);
        let mut names: BTreeSet<&str> = people.map(|it| it.name.as_str()).collect();
        if let Summary::Evening(evening) = &summary {
            names.extend(evening.heading.name.as_ref().map(|name| name.as_str()));
        }
        let names = bare(&Vec::from_iter(names).join(" "));
        Self { summary, names }
    }

    fn from_parts([names, summary]: [&[u8]; 2]) -> Option<Self> {
        Some(Self {
            summary: Summary::from_bytes(summary).ok()?,
            names: str::from_utf8(names).ok()?.to_owned(),
        })
    }
}

/// What tells one state of one file from any other.
fn stamp(file: &FileRef, modified: &ZonedDateTime) -> Vec<u8> {
    let time = modified.timestamp().as_nanosecond().to_be_bytes();
    [&time[..], file.name().as_bytes()].concat()
}

/// Nothing, if the index is damaged or another release wrote it.
fn parts_by_stamp(index: &[u8]) -> HashMap<&[u8], [&[u8]; 2]> {
    let parts = INDEX.split(index).unwrap_or_default();
    let files = parts.strip_prefix(&[RELEASE]).unwrap_or_default();
    let mut known = HashMap::with_capacity(files.len() / 3);
    for parts in files.chunks_exact(3) {
        known.insert(parts[0], [parts[1], parts[2]]);
    }
    known
}
