//! Lets a node's outputs through only once what they rest on is safe on disk.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use cavalcade_core::{GameId, Record};

use super::StorageTrouble;
use crate::{JournalWrite, Output};

const RETRY: Duration = Duration::from_secs(1);

/// Where a session keeps things. Its methods are called on the session's thread, and may block.
pub trait Store: Send + 'static {
    /// Writes a journal and syncs it. After a failure the same write is tried again, and must not
    /// then be there twice.
    fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()>;

    /// Removes a journal, if there is one.
    fn remove_journal(&mut self, game: GameId) -> io::Result<()>;

    /// Keeps a record in place of any earlier one of the same game, and says where.
    fn save_record(&mut self, record: &Record) -> io::Result<PathBuf>;

    /// What was last given to [`remember_servers`](Self::remember_servers), in any session.
    fn remembered_servers(&mut self) -> Option<String> {
        None
    }

    /// Keeps a text about the DHT servers that answered. Losing it does no harm.
    fn remember_servers(&mut self, _text: &str) {}
}

pub struct Keeper {
    pub store: Box<dyn Store>,
    pub trouble: Option<StorageTrouble>,
    pub record_path: Option<PathBuf>,
    queue: VecDeque<Output>,
    /// The game that has a journal on disk, which must never fall behind what was signed.
    journalled: Option<GameId>,
    /// The game that is played without one.
    unsaved: Option<GameId>,
    /// A record that is still to be saved. Until it is, its journal stays.
    owed: Option<(Record, Vec<GameId>)>,
    retry_at: Option<Duration>,
}

impl Keeper {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store,
            trouble: None,
            record_path: None,
            queue: VecDeque::new(),
            journalled: None,
            unsaved: None,
            owed: None,
            retry_at: None,
        }
    }

    pub fn resume(&mut self, game: GameId) {
        self.journalled = Some(game);
    }

    /// Whether a journal write has failed, so that nothing may go on.
    pub fn is_holding(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.retry_at
    }

    /// Stores what is to be stored, and gives the other outputs that may now be acted on.
    pub fn pass(&mut self, outputs: impl Iterator<Item = Output>, now: Duration) -> Vec<Output> {
        let was_holding = self.is_holding();
        self.queue.extend(outputs);
        if self.retry_at.take_if(|at| now >= *at).is_some() {
            self.save_record(now);
        } else if was_holding {
            return Vec::new();
        }
        let mut passed = Vec::new();
        while let Some(output) = self.queue.pop_front() {
            match output {
                Output::Journal(game, write) => {
                    let write = self.with_later_writes(game, write);
                    if let Err(error) = self.write_journal(game, &write) {
                        self.trouble = Some(StorageTrouble::Waiting(error.kind()));
                        self.retry_at = Some(now + RETRY);
                        self.queue.push_front(Output::Journal(game, write));
                        break;
                    }
                }
                Output::Record(record) => {
                    let to_forget = self.owed.take().filter(|(old, _)| id(old) == id(&record));
                    self.owed = Some((record, to_forget.map_or_else(Vec::new, |(_, games)| games)));
                    self.record_path = None;
                    self.save_record(now);
                }
                Output::Forget(game) => match &mut self.owed {
                    Some((record, to_forget)) if id(record) == game => to_forget.push(game),
                    _ => self.remove_journal(game),
                },
                other => passed.push(other),
            }
        }
        passed
    }

    /// Writing sooner than asked is safe, and one sync then serves for all.
    fn with_later_writes(&mut self, game: GameId, mut write: JournalWrite) -> JournalWrite {
        self.queue.retain(|output| {
            let (
                Output::Journal(of, later),
                JournalWrite::Replace(bytes) | JournalWrite::Append(bytes),
            ) = (output, &mut write)
            else {
                return true;
            };
            match later {
                _ if *of != game => return true,
                JournalWrite::Append(more) => bytes.extend(more),
                JournalWrite::Replace(_) => write = later.clone(),
            }
            false
        });
        write
    }

    fn write_journal(&mut self, game: GameId, write: &JournalWrite) -> io::Result<()> {
        if self.unsaved == Some(game) {
            return Ok(());
        }
        match self.store.write_journal(game, write) {
            Ok(()) => {
                self.journalled = Some(game);
                (self.trouble).take_if(|trouble| !matches!(trouble, StorageTrouble::NoRecord(_)));
            }
            Err(error) if self.journalled == Some(game) => return Err(error),
            // With no journal, no restart can make this player contradict itself.
            Err(error) => {
                self.remove_journal(game);
                self.unsaved = Some(game);
                self.trouble = Some(StorageTrouble::NotSaved(error.kind()));
            }
        }
        Ok(())
    }

    fn save_record(&mut self, now: Duration) {
        let Some((record, to_forget)) = self.owed.take() else {
            return;
        };
        match self.store.save_record(&record) {
            Ok(path) => {
                self.record_path = Some(path);
                (self.trouble).take_if(|trouble| matches!(trouble, StorageTrouble::NoRecord(_)));
                to_forget
                    .into_iter()
                    .for_each(|game| self.remove_journal(game));
            }
            Err(error) => {
                self.trouble = Some(StorageTrouble::NoRecord(error.kind()));
                self.retry_at = Some(now + RETRY);
                self.owed = Some((record, to_forget));
            }
        }
    }

    fn remove_journal(&mut self, game: GameId) {
        if let Err(error) = self.store.remove_journal(game) {
            tracing::warn!(%error, %game, "a journal could not be removed");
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
    use crate::runtime::tests::Memory;

    fn step(write: JournalWrite, frame: u8) -> [Output; 2] {
        [Output::Journal(Label::Charter.hash(&0), write), send(frame)]
    }

    fn send(frame: u8) -> Output {
        Output::Send(PlayerKey::from_bytes([1; 32]), vec![frame])
    }

    #[test]
    fn nothing_is_sent_before_its_journal_write_has_succeeded() {
        let disk = Memory::default();
        let mut keeper = Keeper::new(Box::new(disk.clone()));
        let mut pass = |outputs: &[Output], now| keeper.pass(outputs.iter().cloned(), now);
        let start = Duration::ZERO;
        assert_eq!(
            pass(&step(JournalWrite::Replace(vec![1]), 1), start),
            [send(1)]
        );

        disk.set_full(true);
        assert_eq!(pass(&step(JournalWrite::Append(vec![2]), 2), start), []);
        assert_eq!(pass(&[send(3)], start), []);
        assert_eq!(pass(&step(JournalWrite::Append(vec![4]), 4), RETRY), []);
        disk.set_full(false);
        assert_eq!(pass(&[], 2 * RETRY), [2, 3, 4].map(send));
        assert_eq!(disk.journal(), [1, 2, 4]);
        assert_eq!(keeper.trouble, None);
    }

    #[test]
    fn a_journal_that_could_not_be_begun_is_never_written_in_part() {
        let disk = Memory::default();
        let mut keeper = Keeper::new(Box::new(disk.clone()));
        for (write, is_full) in [
            (JournalWrite::Replace(vec![1]), true),
            (JournalWrite::Append(vec![2]), false),
        ] {
            disk.set_full(is_full);
            assert_eq!(keeper.pass(step(write, 0).into_iter(), RETRY), [send(0)]);
        }
        assert!(disk.journal().is_empty());
        assert_eq!(
            keeper.trouble,
            Some(StorageTrouble::NotSaved(io::ErrorKind::StorageFull))
        );
    }
}
