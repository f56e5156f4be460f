use std::io::ErrorKind;
use std::ops::Range;
use std::time::Duration;

use super::chance::Chance;
use super::machine::Machine;
use crate::JournalWrite;
use crate::client::{DiskRequest, DiskResult};

/// How a machine's disk behaves. What is on it is in the [`Machine`].
#[derive(Default)]
pub struct Disk {
    /// How long a request takes. With an empty range it is done before anything else happens.
    pub delay_ms: Range<usize>,
    pub is_full: bool,
    /// The request that is being worked on, and when it will be done.
    pub busy: Option<(Duration, DiskRequest)>,
}

impl Machine {
    pub fn complete(&mut self, request: DiskRequest) -> DiskResult {
        match request {
            // A machine's one journal is by now that of the next game.
            DiskRequest::RemoveJournal(game) if self.journal_of != Some(game) => {}
            // Its program is about to end anyway, so no crash lies in wait for it any more.
            DiskRequest::RemoveJournal(_) => {
                self.journal = None;
                self.outputs_until_crash = None;
            }
            DiskRequest::RemoveFile(file) => drop(self.files.remove(&file)),
            _ if self.disk.is_full => return Err(ErrorKind::StorageFull),
            DiskRequest::WriteFile(file, bytes) => drop(self.files.insert(file, bytes)),
            DiskRequest::WriteJournal(game, JournalWrite::Replace(bytes)) => {
                self.journal = Some(bytes);
                self.journal_of = Some(game);
                self.games.insert(game);
            }
            DiskRequest::WriteJournal(_, JournalWrite::Append(bytes)) => {
                (self.journal.as_mut().ok_or(ErrorKind::NotFound)?).extend(bytes);
            }
            DiskRequest::SaveRecord(record) => {
                self.records
                    .insert(record.log().charter().id(), record.clone());
                self.record = Some(record);
            }
        }
        Ok(None)
    }

    /// A request that a crash interrupts is lost, but an append may be torn or even whole.
    pub fn interrupt_disk(&mut self, chance: &mut Chance) {
        if let Some((_, DiskRequest::WriteJournal(_, JournalWrite::Append(bytes)))) =
            self.disk.busy.take()
            && !self.disk.is_full
            && let Some(journal) = &mut self.journal
        {
            let is_whole = chance.percent(20);
            let written = if is_whole {
                bytes.len()
            } else {
                chance.below(bytes.len())
            };
            journal.extend(&bytes[..written]);
        }
    }
}
