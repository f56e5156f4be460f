//! What a table tells the world: journal writes, settled events, and at the end the record.

use std::time::Duration;

use cavalcade_core::{Log, Phase};

use super::Table;
use crate::journal::Scribe;
use crate::output::{Event, Output};

/// The longest that a player stays after its last word, to see it delivered.
const LINGER: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub(super) struct Report {
    scribe: Scribe,
    note: Vec<u8>,
    is_note_saved: bool,
    /// How many steps of the log have been told as events.
    told: u32,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
struct Ending {
    at: Duration,
    /// `None` if this player left a game that goes on.
    confirmed: Option<bool>,
    has_lingered: bool,
}

impl Report {
    pub fn new(note: Vec<u8>) -> Self {
        Self {
            scribe: Scribe::default(),
            note,
            is_note_saved: true,
            told: 0,
            ending: None,
        }
    }

    /// Whether the game was finished here, and if so whether everybody present signed its end.
    pub fn confirmed(&self) -> Option<bool> {
        self.ending?.confirmed
    }
}

impl Table {
    pub fn set_note(&mut self, note: Vec<u8>) {
        if note != self.report.note {
            self.report.note = note;
            self.report.is_note_saved = false;
            self.report.scribe = Scribe::default();
        }
    }

    /// Whether this node has ended its part, and nobody needs anything more from it.
    pub fn is_done(&self) -> bool {
        let is_done = |ending: Ending| ending.has_lingered;
        self.report.ending.is_some_and(is_done)
    }

    pub(super) fn announce_start(&mut self) {
        let colours = self
            .me()
            .into_iter()
            .flat_map(|me| self.charter().colours_of(me));
        self.outputs.push(Output::Event(Event::Started {
            id: self.charter().id(),
            colours: colours.collect(),
        }));
    }

    /// The journal write comes first: nothing signed may leave before it is safe on disk.
    pub(super) fn flush(&mut self) -> Vec<Output> {
        let (mut saved, news) = self.replica.take_news();
        if !std::mem::replace(&mut self.report.is_note_saved, true) {
            saved = saved.or_else(|| Some(self.replica.save()));
        }
        let mut outputs = Vec::new();
        if let (Some(saved), Some(secrets), None) =
            (saved, self.replica.secrets(), self.report.ending)
        {
            let charter = self.replica.log().charter();
            let write = self
                .report
                .scribe
                .write(charter, secrets, &self.report.note, &saved);
            outputs.push(Output::Journal(charter.id(), write));
        }
        outputs.extend(news.into_iter().flat_map(|message| self.spread(message)));
        #[cfg(test)]
        crate::simulator::sabotage::spoil_outputs(&mut outputs);
        self.tell(&self.replica.settled().clone());
        outputs.append(&mut self.outputs);
        outputs
    }

    fn tell(&mut self, log: &Log) {
        let events = log
            .since(self.report.told)
            .into_iter()
            .flat_map(Event::of_last_step);
        self.outputs.extend(events.map(Output::Event));
        self.report.told = self.report.told.max(log.steps());
    }

    pub(super) fn finish_at(&self) -> Option<Duration> {
        let is_complete = self.replica.current().is_complete();
        match self.report.ending {
            Some(ending) => (is_complete && ending.confirmed == Some(false)).then_some(self.now),
            None if is_complete || self.replica.has_left() => Some(self.now),
            // Without a signature on the last move there is not even a claim to keep.
            None if !self.is_over() || self.replica.current().revealed().is_empty() => None,
            None => Some(self.waiting.game_since + self.preferences.patience * 3),
        }
    }

    pub(super) fn finish(&mut self) {
        // What was signed last must be on its way before the journal that holds it goes.
        self.outputs = self.flush();
        let record = self.replica.record();
        let (log, is_confirmed) = (record.log().clone(), record.is_confirmed());
        let confirmed = (log.phase() == Phase::Over).then_some(is_confirmed);
        let is_first_ending = self.report.ending.is_none();
        if confirmed.is_some() {
            self.tell(&log);
        }
        self.outputs.push(Output::Record(record));
        if is_first_ending {
            let finished = confirmed.map(|confirmed| Event::Finished {
                ranking: log.position().ranking().to_vec(),
                head: log.head(),
                confirmed,
            });
            self.outputs.extend(finished.map(Output::Event));
            self.outputs
                .extend(self.me().map(|_| Output::Forget(log.charter().id())));
        }
        self.report.ending = Some(Ending {
            at: self.now,
            confirmed,
            has_lingered: false,
        });
        self.send_heartbeats();
    }

    pub(super) fn linger_ends(&self) -> Option<Duration> {
        let ending = self.report.ending.filter(|ending| !ending.has_lingered)?;
        let is_needed = self.me().is_some() && !self.is_last_word_heard();
        Some(if is_needed {
            ending.at + LINGER
        } else {
            self.now
        })
    }

    pub(super) fn stop_lingering(&mut self) {
        if let Some(ending) = &mut self.report.ending {
            ending.has_lingered = true;
        }
    }

    /// A spectator, or a player who is out for good, has no farewell to sign.
    pub(super) fn walk_away(&mut self) {
        if self.report.ending.is_none() {
            self.finish();
        }
    }
}
