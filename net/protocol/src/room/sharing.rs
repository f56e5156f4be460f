//! How members come to hold the same rounds, records and chat. Whoever sees from a presence that it
//! may lack something sends its index, and is answered with some of what is missing from it.

use std::time::Duration;

use cavalcade_core::protocol::Label;
use cavalcade_core::{Evening, PlayerKey, Record};

use super::Room;
use crate::rate::Rate;
use crate::wire::{Digest, Frame, Items, MAX_FRAME, digest};

/// What one answer holds at most.
const ROUNDS_AT_ONCE: usize = 16;
const RECORDS_AT_ONCE: usize = 4;
const RECORD_BYTES_AT_ONCE: usize = MAX_FRAME / 2;
const LINES_AT_ONCE: usize = 64;
/// How long one peer's answer is waited for before another is asked.
const ANSWER_TIME: Duration = Duration::from_millis(900);
/// How often a peer is asked whose answers teach nothing. Checking them takes time.
const FRUITLESS_ASKS: Rate = Rate {
    burst: 8,
    interval: Duration::from_secs(1),
};

#[derive(Debug, Default)]
pub(super) struct Sharing {
    /// The evening's rounds and then its records, in its own order.
    evening_index: Vec<Digest>,
    pub evening_digest: Digest,
    /// Each answer starts elsewhere, so that what a peer will not take keeps nothing else from it.
    answers: usize,
}

impl Sharing {
    pub fn index_evening(&mut self, evening: &Evening) {
        let rounds = evening.rounds().iter().map(|round| round.id());
        let records = evening.records().map(|(record, _)| record.summary());
        self.evening_index = rounds.chain(records).map(digest).collect();
        self.evening_digest = digest(Label::Room.hash(&self.evening_index));
    }
}

impl Room {
    pub(super) fn ask_for_items(&mut self) {
        let is_waiting = (self.peers.connected())
            .any(|(_, it)| it.owes_items && self.now < it.asked_at + ANSWER_TIME);
        let is_any_worth_asking = self.peers.connected().any(|(_, it)| it.is_worth_asking);
        if is_waiting || !is_any_worth_asking {
            return;
        }
        let own = self.holds();
        let candidates = self.peers.connected().filter(|(_, peer)| {
            // With another lobby, it may be in another evening.
            let differs = (peer.presence.as_ref())
                .is_some_and(|it| it.holds.lobby == own.lobby && it.holds != own);
            differs
                && peer.is_worth_asking
                && peer.fruitless_asks.ready_at(FRUITLESS_ASKS) <= self.now
        });
        let Some((key, _)) = candidates.min_by_key(|(_, peer)| peer.asked_at) else {
            return;
        };
        if let Some(peer) = self.peers.get_mut(key) {
            peer.is_worth_asking = false;
            peer.owes_items = true;
            peer.asked_at = self.now;
        }
        let evening = self.sharing.evening_index.iter().copied();
        let index = evening.chain(self.chat.index()).collect();
        self.send(key, &Frame::Index(index));
    }

    pub(super) fn answer_index(&mut self, from: PlayerKey, index: &[Digest]) {
        if !self.peers.allow_answer(from) {
            return;
        }
        let mut theirs = index.to_vec();
        theirs.sort_unstable();
        let lacks = |item: &Digest| theirs.binary_search(item).is_err();
        let (rounds, records) = (self.sharing.evening_index).split_at(self.evening.rounds().len());
        let rounds = self.evening.rounds().iter().zip(rounds);
        let rounds = rounds.filter(|(_, it)| lacks(it)).map(|(round, _)| round);
        let records = self.evening.records().zip(records);
        let records = records
            .filter(|(_, it)| lacks(it))
            .map(|((_, bytes), _)| bytes);

        self.sharing.answers += 1;
        let rounds = some_of(rounds.collect(), ROUNDS_AT_ONCE, self.sharing.answers);
        let mut items = Items {
            rounds: rounds.cloned().collect(),
            records: Vec::new(),
            lines: self
                .chat
                .lacked(lacks)
                .take(LINES_AT_ONCE)
                .cloned()
                .collect(),
        };
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::KeepMissedChat) {
            items.lines.clear();
        }
        let mut room = RECORD_BYTES_AT_ONCE;
        for record in some_of(records.collect(), RECORDS_AT_ONCE, self.sharing.answers) {
            if let Some(left) = room.checked_sub(record.len()) {
                room = left;
                items.records.push(record.to_vec());
            }
        }
        self.send(from, &Frame::Items(items));
    }

    pub(super) fn hear_items(&mut self, from: PlayerKey, items: Items) {
        let peer = self.peers.get_mut(from);
        if !peer.is_some_and(|peer| std::mem::take(&mut peer.owes_items)) {
            return;
        }
        let mut has_new_round = false;
        for round in items.rounds.into_iter().take(ROUNDS_AT_ONCE) {
            has_new_round |= self.believes(&round, from) && self.add_round(round);
        }
        let mut has_news = has_new_round;
        for bytes in items.records.iter().take(RECORDS_AT_ONCE) {
            match Record::from_bytes(bytes) {
                Ok(record) => has_news |= self.take_record(&record),
                Err(error) => tracing::debug!(?from, %error, "dropped a record"),
            }
        }
        for line in items.lines.into_iter().take(LINES_AT_ONCE) {
            has_news |= self.take_line(from, line);
        }
        if let Some(peer) = self.peers.get_mut(from) {
            let follows = (peer.presence.as_ref()).is_some_and(|it| it.host == Some(self.key));
            peer.has_caught_up |= follows && !has_new_round;
            peer.is_worth_asking |= has_news;
            (peer.fruitless_asks).charge(FRUITLESS_ASKS, u32::from(!has_news), self.now);
        }
    }
}

/// Up to `most` of these. If that is not all, another `turn` gives others.
fn some_of<T>(mut items: Vec<T>, most: usize, turn: usize) -> impl Iterator<Item = T> {
    if items.len() > most {
        let start = turn.wrapping_mul(most) % items.len();
        items.rotate_left(start);
    }
    items.into_iter().take(most)
}
