//! Lets a node's outputs through only once what they rest on is safe on disk.

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use cavalcade_core::{GameId, Record};

use super::StorageTrouble;
use crate::model::{FileId, JournalWrite, Output};

const RETRY: Duration = Duration::from_secs(1);
const KEPT_PATHS: usize = 16;

/// Something for the disk to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiskRequest {
    /// Write and sync. A write that failed is asked for again, and must not then be there twice.
    WriteJournal(GameId, JournalWrite),
    /// Delete it, if it is there.
    RemoveJournal(GameId),
    /// Keep it in place of any earlier record of the same game.
    SaveRecord(Record),
    /// Replace it atomically, and sync it.
    WriteFile(FileId, Vec<u8>),
    /// Delete it, if it is there.
    RemoveFile(FileId),
}

/// A success says where a record went.
pub type DiskResult = Result<Option<PathBuf>, ErrorKind>;

#[derive(Default)]
pub struct WriteBarrier {
    pub trouble: Option<StorageTrouble>,
    /// Where the latest records went, the newest first.
    record_paths: VecDeque<(GameId, PathBuf)>,
    queue: VecDeque<Output>,
    /// What the disk is doing now.
    out: Option<DiskRequest>,
    /// The game whose journal must never fall behind what was signed, and the bytes written to it.
    journal: Option<(GameId, Vec<u8>)>,
    /// The game that is played without one.
    unsaved: Option<GameId>,
    /// A record that could not be saved, and whether its journal is to go once it has been.
    owed: Option<(Record, bool)>,
    retry_at: Option<Duration>,
}

impl WriteBarrier {
    pub fn resume(&mut self, game: GameId) {
        self.journal = Some((game, Vec::new()));
    }

    pub fn extend(&mut self, outputs: impl IntoIterator<Item = Output>) {
        self.queue.extend(outputs);
    }

    pub fn record_paths(&self) -> BTreeMap<GameId, PathBuf> {
        self.record_paths.iter().cloned().collect()
    }

    pub const fn is_writing(&self) -> bool {
        self.out.is_some()
    }

    pub fn is_holding(&self) -> bool {
        self.is_writing() || !self.queue.is_empty()
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        if self.is_writing() {
            None
        } else {
            self.retry_at
        }
    }

    /// The next output, unless the disk has something to do first.
    pub fn poll_output(&mut self) -> Option<Output> {
        while !self.is_writing() {
            match (self.queue.front()?, &mut self.owed) {
                (Output::Journal(game, _), _) if self.unsaved == Some(*game) => {}
                // Until a record is saved, its journal stays.
                (Output::Forget(game), Some((record, forgets))) if id(record) == *game => {
                    *forgets = true;
                }
                (Output::Send(..) | Output::Disconnect(_) | Output::Event(_), _) => {
                    return self.queue.pop_front();
                }
                _ => break,
            }
            self.queue.pop_front();
        }
        None
    }

    /// What the disk is to do, once [`poll_output`](Self::poll_output) has given all it can.
    pub fn poll_disk(&mut self, now: Duration) -> Option<DiskRequest> {
        if self.is_writing() {
            return None;
        }
        if self.retry_at.take_if(|at| now >= *at).is_some()
            && let Some((record, _)) = &self.owed
        {
            self.out = Some(DiskRequest::SaveRecord(record.clone()));
        } else if !self.is_pausing() {
            self.out = Some(match self.queue.pop_front()? {
                Output::Journal(game, write) => {
                    DiskRequest::WriteJournal(game, self.with_later_writes(game, write))
                }
                Output::Record(record) => {
                    self.record_paths.retain(|(game, _)| *game != id(&record));
                    DiskRequest::SaveRecord(record)
                }
                Output::Forget(game) => DiskRequest::RemoveJournal(game),
                Output::WriteFile(file, bytes) => DiskRequest::WriteFile(file, bytes),
                Output::RemoveFile(file) => DiskRequest::RemoveFile(file),
                other => unreachable!("{other:?} was to be polled first"),
            });
        }
        self.out.clone()
    }

    pub fn handle_result(&mut self, result: DiskResult, now: Duration) {
        match (self.out.take(), result) {
            (Some(DiskRequest::WriteJournal(game, write)), Ok(_)) => self.note_written(game, write),
            (Some(DiskRequest::WriteJournal(game, write)), Err(error)) => {
                self.note_unwritten(game, write, error, now);
            }
            (Some(DiskRequest::SaveRecord(record)), result) => {
                self.note_record(record, result, now)
            }
            (Some(DiskRequest::RemoveJournal(game)), Err(error)) => {
                tracing::warn!(%error, %game, "a journal could not be removed");
            }
            // The others hold the room too, and a seat that comes from an older file signs nothing
            // until it has caught up with them. So the room need not wait for the disk.
            (Some(DiskRequest::WriteFile(..)), Err(error)) => {
                self.trouble.get_or_insert(StorageTrouble::NoRoom(error));
            }
            (Some(DiskRequest::WriteFile(..)), Ok(_)) => {
                self.trouble
                    .take_if(|it| matches!(it, StorageTrouble::NoRoom(_)));
            }
            (Some(DiskRequest::RemoveJournal(_) | DiskRequest::RemoveFile(_)) | None, _) => {}
        }
    }

    /// Whether a journal write has failed, and it is too soon to try it again.
    const fn is_pausing(&self) -> bool {
        self.retry_at.is_some() && matches!(self.trouble, Some(StorageTrouble::Waiting(_)))
    }

    /// Writing sooner than asked is safe, and one sync then serves for all.
    fn with_later_writes(&mut self, game: GameId, mut write: JournalWrite) -> JournalWrite {
        self.queue.retain(|output| {
            let (JournalWrite::Replace(bytes) | JournalWrite::Append(bytes)) = &mut write;
            match output {
                Output::Journal(of, _) if *of != game => return true,
                Output::Journal(_, JournalWrite::Append(more)) => bytes.extend(more),
                Output::Journal(_, whole) => write = whole.clone(),
                _ => return true,
            }
            false
        });
        write
    }

    fn note_written(&mut self, game: GameId, write: JournalWrite) {
        match (write, &mut self.journal) {
            (JournalWrite::Append(more), Some((_, bytes))) => bytes.extend(more),
            (JournalWrite::Append(bytes) | JournalWrite::Replace(bytes), journal) => {
                *journal = Some((game, bytes));
            }
        }
        self.trouble
            .take_if(|trouble| !matches!(trouble, StorageTrouble::NoRecord(_)));
    }

    fn note_unwritten(
        &mut self,
        game: GameId,
        write: JournalWrite,
        error: ErrorKind,
        now: Duration,
    ) {
        let journal = self.journal.as_ref().filter(|(of, _)| *of == game);
        let next = match (journal, write) {
            // With no journal, no restart can make this player contradict itself.
            (None, _) => {
                self.unsaved = Some(game);
                self.trouble = Some(StorageTrouble::NotSaved(error));
                Output::Forget(game)
            }
            // Somebody has deleted the file.
            (Some((_, bytes)), JournalWrite::Append(more)) if error == ErrorKind::NotFound => {
                Output::Journal(game, JournalWrite::Replace([&bytes[..], &more].concat()))
            }
            (Some(_), write) => {
                self.trouble = Some(StorageTrouble::Waiting(error));
                self.retry_at = Some(now + RETRY);
                Output::Journal(game, write)
            }
        };
        self.queue.push_front(next);
    }

    fn note_record(&mut self, record: Record, result: DiskResult, now: Duration) {
        let owed = self.owed.take().filter(|(owed, _)| id(owed) == id(&record));
        let forgets = owed.is_some_and(|(_, forgets)| forgets);
        match result {
            Ok(path) => {
                if let Some(path) = path {
                    self.record_paths.push_front((id(&record), path));
                    self.record_paths.truncate(KEPT_PATHS);
                }
                self.trouble
                    .take_if(|trouble| matches!(trouble, StorageTrouble::NoRecord(_)));
                if forgets {
                    self.queue.push_front(Output::Forget(id(&record)));
                }
            }
            Err(error) => {
                self.trouble = Some(StorageTrouble::NoRecord(error));
                self.retry_at = Some(now + RETRY);
                self.owed = Some((record, forgets));
            }
        }
    }
}

fn id(record: &Record) -> GameId {
    record.log().charter().id()
}

#[cfg(test)]
mod tests {
    use cavalcade_core::PlayerKey;
    use cavalcade_core::protocol::Label;

    use super::*;

    /// A barrier over a disk that answers at once.
    #[derive(Default)]
    struct Rig {
        barrier: WriteBarrier,
        journal: Option<Vec<u8>>,
        is_full: bool,
    }

    impl Rig {
        fn pass(&mut self, outputs: &[Output], now: Duration) -> Vec<Output> {
            self.barrier.extend(outputs.iter().cloned());
            let mut passed = Vec::new();
            loop {
                passed.extend(std::iter::from_fn(|| self.barrier.poll_output()));
                let Some(request) = self.barrier.poll_disk(now) else {
                    return passed;
                };
                assert_eq!(self.barrier.poll_output(), None);
                let result = self.carry_out(request).map(|()| None);
                self.barrier.handle_result(result, now);
            }
        }

        fn carry_out(&mut self, request: DiskRequest) -> Result<(), ErrorKind> {
            match request {
                DiskRequest::RemoveJournal(_) => self.journal = None,
                _ if self.is_full => return Err(ErrorKind::StorageFull),
                DiskRequest::WriteJournal(_, JournalWrite::Replace(bytes)) => {
                    self.journal = Some(bytes);
                }
                DiskRequest::WriteJournal(_, JournalWrite::Append(bytes)) => {
                    (self.journal.as_mut().ok_or(ErrorKind::NotFound)?).extend(bytes);
                }
                DiskRequest::SaveRecord(_)
                | DiskRequest::WriteFile(..)
                | DiskRequest::RemoveFile(_) => {}
            }
            Ok(())
        }
    }

    fn step(write: fn(Vec<u8>) -> JournalWrite, number: u8) -> [Output; 2] {
        let game = Label::Charter.hash(&0);
        [Output::Journal(game, write(vec![number])), send(number)]
    }

    fn send(frame: u8) -> Output {
        Output::Send(PlayerKey::from_bytes([1; 32]), vec![frame])
    }

    #[test]
    fn nothing_is_sent_before_its_journal_write_has_succeeded() {
        let (mut rig, start) = (Rig::default(), Duration::ZERO);
        assert_eq!(rig.pass(&step(JournalWrite::Replace, 1), start), [send(1)]);

        rig.is_full = true;
        assert_eq!(rig.pass(&step(JournalWrite::Append, 2), start), []);
        assert_eq!(rig.pass(&[send(3)], start), []);
        assert_eq!(rig.pass(&step(JournalWrite::Append, 4), RETRY), []);
        rig.is_full = false;
        assert_eq!(rig.pass(&[], 2 * RETRY), [2, 3, 4].map(send));
        assert_eq!(rig.journal, Some(vec![1, 2, 4]));
        assert_eq!(rig.barrier.trouble, None);
    }

    #[test]
    fn a_journal_that_could_not_be_begun_is_never_written_in_part() {
        let mut rig = Rig {
            is_full: true,
            ..Rig::default()
        };
        assert_eq!(rig.pass(&step(JournalWrite::Replace, 1), RETRY), [send(1)]);
        rig.is_full = false;
        assert_eq!(rig.pass(&step(JournalWrite::Append, 2), RETRY), [send(2)]);
        assert_eq!(rig.journal, None);
        let trouble = StorageTrouble::NotSaved(ErrorKind::StorageFull);
        assert_eq!(rig.barrier.trouble, Some(trouble));
    }

    #[test]
    fn a_journal_that_was_deleted_is_written_again_whole() {
        let mut rig = Rig::default();
        rig.pass(&step(JournalWrite::Replace, 1), RETRY);
        rig.pass(&step(JournalWrite::Append, 2), RETRY);
        rig.journal = None;
        assert_eq!(rig.pass(&step(JournalWrite::Append, 3), RETRY), [send(3)]);
        assert_eq!(rig.journal, Some(vec![1, 2, 3]));
    }
}
