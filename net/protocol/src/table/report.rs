//! What a table tells the world: journal writes, settled events, and at the end the record.

use std::time::Duration;

use cavalcade_core::{Hash, Log, Outcome, Phase, Players, Record};

use super::Table;
use super::journal::JournalWriter;
use crate::model::{Event, Output};

/// The longest that a player stays after its last word, to see it delivered.
const LINGER: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub(super) struct Report {
    journal_writer: JournalWriter,
    note: Vec<u8>,
    is_note_saved: bool,
    /// How many steps of the log have been told as events.
    told: u32,
    withdrawal: Option<Withdrawal>,
    ending: Option<Ending>,
    /// The head of an unconfirmed end that was shown before a restart. It is shown again at once,
    /// and told once the others have had a new chance to confirm it.
    earlier_end: Option<Hash>,
    /// That of the last record handed over.
    pub outcome: Option<Outcome>,
    /// The whole game, if its end came from the room and not from the table.
    pub conclusion: Option<Log>,
}

/// A way to stop taking part with no farewell to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Withdrawal {
    /// For good. If these players held the game up, it was ended because of them.
    ForGood(Players),
    /// Another copy plays this seat. The journal stays, and there is no record.
    StandingBack,
}

#[derive(Clone, Copy, Debug)]
struct Ending {
    at: Duration,
    /// The last head and whether everybody signed it; `None` for a game that goes on without us.
    result: Option<(Hash, bool)>,
    /// Until this, the journal is kept: an unconfirmed game may yet be confirmed, or go on.
    is_final: bool,
    has_lingered: bool,
}

impl Report {
    pub fn new(note: Vec<u8>) -> Self {
        Self {
            journal_writer: JournalWriter::default(),
            note,
            is_note_saved: true,
            told: 0,
            withdrawal: None,
            ending: None,
            earlier_end: None,
            outcome: None,
            conclusion: None,
        }
    }

    /// Whether the game was finished here, and if so whether everybody present signed its end.
    pub fn confirmed(&self) -> Option<bool> {
        let told = self.ending.and_then(|ending| ending.result);
        (told.map(|(_, confirmed)| confirmed)).or(self.earlier_end.map(|_| false))
    }

    pub fn withdraw(&mut self, held_up_by: Players) {
        self.withdrawal
            .get_or_insert(Withdrawal::ForGood(held_up_by));
    }

    pub const fn has_withdrawn(&self) -> bool {
        self.withdrawal.is_some()
    }

    pub const fn has_ended_game(&self) -> bool {
        !self.walked_out().is_empty()
    }

    pub fn stands_back(&self) -> bool {
        self.withdrawal == Some(Withdrawal::StandingBack)
    }

    const fn walked_out(&self) -> Players {
        match self.withdrawal {
            Some(Withdrawal::ForGood(players)) => players,
            _ => Players::NONE,
        }
    }

    pub fn is_final(&self) -> bool {
        self.ending.is_some_and(|ending| ending.is_final)
    }
}

impl Table {
    pub fn set_note(&mut self, note: Vec<u8>) {
        if note != self.report.note {
            self.report.note = note;
            self.report.is_note_saved = false;
            self.report.journal_writer = JournalWriter::default();
        }
    }

    /// Whether this node has ended its part, and nobody needs anything more from it.
    pub fn is_done(&self) -> bool {
        self.report.stands_back() || self.report.ending.is_some_and(|it| it.has_lingered)
    }

    /// Whether play is over for this screen, and its record has been handed over.
    pub fn has_ended(&self) -> bool {
        self.report.ending.is_some() || self.report.earlier_end.is_some() || self.stands_back()
    }

    pub fn stands_back(&self) -> bool {
        self.report.stands_back()
    }

    pub fn has_journal(&self) -> bool {
        self.me().is_some() && !self.report.is_final()
    }

    /// Whether a record from elsewhere could tell more. A last word is delivered first.
    pub fn lacks_result(&self) -> bool {
        self.report.confirmed() != Some(true) && !self.stands_back() && !self.owes_farewell()
    }

    pub fn has_told_result(&self) -> bool {
        self.report.ending.is_some_and(|it| it.result.is_some())
    }

    /// Ends with another player's record of this game, unless it is no result beside what is held here.
    pub fn conclude(&mut self, record: &Record) {
        let record = record.merged(&self.replica.record());
        if !record.is_confirmed() || !has_ended(&record) {
            return;
        }
        let had_journal = self.has_journal();
        self.report.withdraw(Players::NONE);
        self.report.conclusion = Some(record.log().clone());
        let result = self.tell_record(record, true);
        if had_journal {
            self.outputs.push(Output::Forget(self.charter().id()));
        }
        self.report.ending = Some(Ending {
            at: self.now,
            result,
            is_final: true,
            has_lingered: true,
        });
    }

    /// Takes the record that was kept of this game before a restart.
    pub fn recall(&mut self, record: &Record) {
        let head = self.log().head();
        if !record.is_confirmed() && record.log().head() == head {
            self.report.earlier_end = Some(head);
            self.report.outcome = Some(record.outcome());
        }
    }

    /// Ends the game as it stands, since its round is closed.
    pub fn stop(&mut self) {
        if self.member().is_some() {
            self.outputs.push(Output::Event(Event::RoundClosed));
        }
        self.give_up();
    }

    /// Whether the others never sat down to this game, and say that they will not.
    pub fn is_deserted_at_start(&self) -> bool {
        let others = self.others(self.charter().players());
        self.log().steps() == 0 && !others.is_empty() && (others - self.moved_on()).is_empty()
    }

    pub fn give_up(&mut self) {
        self.report.withdraw(Players::NONE);
    }

    pub fn owes_farewell(&self) -> bool {
        (self.report.ending.is_some() || self.is_about_to_leave()) && !self.is_done()
    }

    pub(super) fn stand_back(&mut self) {
        self.report.withdrawal = Some(Withdrawal::StandingBack);
        let stands_back = true;
        self.outputs
            .push(Output::Event(Event::OtherCopy { stands_back }));
        self.send_heartbeats();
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
    pub(super) fn flush(&mut self) {
        let (mut snapshot, news) = self.replica.take_news();
        if !std::mem::replace(&mut self.report.is_note_saved, true) {
            snapshot = snapshot.or_else(|| Some(self.replica.save()));
        }
        let mut outputs = Vec::new();
        if let (Some(snapshot), Some(secrets)) = (snapshot, self.replica.secrets())
            && !self.report.is_final()
        {
            let charter = self.replica.log().charter();
            let report = &mut self.report;
            let write = report
                .journal_writer
                .write(charter, secrets, &report.note, &snapshot);
            outputs.push(Output::Journal(charter.id(), write));
        }
        outputs.extend(news.into_iter().flat_map(|message| self.spread(message)));
        #[cfg(test)]
        crate::table::sabotage::spoil_outputs(&mut outputs);
        self.tell(&self.replica.settled().clone());
        self.flushed.append(&mut outputs);
        self.flushed.append(&mut self.outputs);
    }

    fn tell(&mut self, log: &Log) {
        let events = log
            .since(self.report.told)
            .into_iter()
            .flat_map(Event::of_last_step);
        self.outputs.extend(events.map(Output::Event));
        self.report.told = self.report.told.max(log.steps());
    }

    pub(super) fn is_part_over(&self) -> bool {
        // Once every player has gone, nobody is left to sign an end for those who watch.
        let is_deserted = self.me().is_none() && self.electorate(u32::MAX).is_empty();
        self.replica.current().is_complete()
            || is_deserted
            || self.replica.has_left()
            || matches!(self.report.withdrawal, Some(Withdrawal::ForGood(_)))
    }

    pub(super) fn finish_at(&self) -> Option<Duration> {
        if self.is_part_over() {
            return (!self.report.is_final()).then_some(self.now);
        }
        // A claim worth keeping is one signed move after a roll that everybody agreed on.
        let is_claimed = self.log().position().turn().is_none()
            && self.log().steps() == self.replica.settled().steps() + 2
            && !self.replica.current().revealed().is_empty();
        let gives_up_at = self.waiting.game_since + self.preferences.patience * 3;
        (is_claimed && self.report.ending.is_none() && !self.report.stands_back())
            .then_some(gives_up_at)
    }

    pub(super) fn finish(&mut self) {
        // What was signed last must be on its way before the journal that holds it goes.
        self.flush();
        let record = self.replica.record_naming(self.report.walked_out());
        let is_over =
            record.log().phase() == Phase::Over || (has_ended(&record) && !self.replica.has_left());
        let result = self.tell_record(record, is_over);
        self.tell_of(self.report.walked_out(), Event::WalkedOut);
        let is_final = self.is_part_over();
        if is_final && self.me().is_some() {
            self.outputs.push(Output::Forget(self.charter().id()));
        }
        self.report.ending = Some(Ending {
            at: self.now,
            result,
            is_final,
            has_lingered: false,
        });
        self.send_heartbeats();
    }

    /// Hands over the record. Of a game that is over it tells the end, once, and gives the result.
    fn tell_record(&mut self, record: Record, is_over: bool) -> Option<(Hash, bool)> {
        let head = record.log().head();
        let confirmed = record.is_confirmed();
        let told = self.report.ending.and_then(|ending| ending.result);
        let outcome = record.outcome();
        self.report.outcome = Some(outcome.clone());
        self.report.earlier_end = None;
        if is_over {
            self.tell(&record.log_as_seen());
        }
        self.outputs.push(Output::Record(record));
        if is_over && told.is_none_or(|(told, _)| told != head) {
            self.outputs.push(Output::Event(Event::Finished {
                game: self.charter().id(),
                outcome,
                head,
                confirmed,
            }));
        }
        is_over.then_some((head, confirmed))
    }

    /// For a game that a next one replaces before it has ended: its record stays, its journal goes.
    pub fn leave_behind(&mut self) -> Vec<Output> {
        if self.me().is_none() || self.report.is_final() {
            return Vec::new();
        }
        let walked_out = self.held_up_by();
        vec![
            Output::Record(self.replica.record_naming(walked_out)),
            Output::Forget(self.charter().id()),
        ]
    }

    /// Takes the game up again if it turns out that the others never saw the ending seen here.
    pub(super) fn withdraw_false_ending(&mut self) {
        let claimed = self
            .report
            .ending
            .filter(|ending| !ending.is_final)
            .and_then(|it| it.result);
        let claimed = claimed.map(|(head, _)| head).or(self.report.earlier_end);
        if claimed.is_some_and(|head| head != self.log().head()) {
            self.report.earlier_end = None;
            self.report.ending = None;
            self.report.outcome = None;
            self.report.told = self.report.told.min(self.replica.settled().steps());
        }
    }

    pub(super) fn linger_ends(&self) -> Option<Duration> {
        let ending = self.report.ending.filter(|ending| !ending.has_lingered)?;
        let is_needed =
            self.me().is_some() && !self.report.has_withdrawn() && !self.is_last_word_heard();
        Some(if is_needed {
            ending.at + LINGER
        } else {
            self.now
        })
    }

    /// Whoever resigned and stayed to watch gets the result, in place of an unfinished record.
    pub(super) fn tell_late_result(&mut self) {
        let has_lingered = self.report.ending.is_some_and(|it| it.has_lingered);
        if has_lingered && self.replica.current().is_complete() && self.log().is_decided() {
            self.tell_leavers_result();
        }
    }

    fn tell_leavers_result(&mut self) {
        if !self.replica.has_left() || self.report.confirmed().is_some() {
            return;
        }
        let record = self.replica.record();
        if has_ended(&record) {
            let result = self.tell_record(record, true);
            self.report.ending = self.report.ending.map(|ending| Ending { result, ..ending });
        }
    }

    pub(super) fn stop_lingering(&mut self) {
        // By now the others may have signed the end that this player's farewell made.
        self.tell_leavers_result();
        if let Some(ending) = &mut self.report.ending {
            ending.has_lingered = true;
        }
    }
}

fn has_ended(record: &Record) -> bool {
    record.outcome().ended_by.is_some()
}
