//! The games of one evening or party, and the score that follows from them.

mod file;
mod round;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use file::EveningError;
pub use round::{DealtTable, Round, RoundDraft};

use crate::charter::GameId;
use crate::hash::Hash;
use crate::record::Record;
use crate::text::Name;
use crate::{RankBy, Score, standings};

/// Rounds, and the records of their games. The order in which they are added makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evening {
    heading: Heading,
    /// By number, and of those with one number the largest first.
    rounds: Vec<Round>,
    games: BTreeMap<GameId, Game>,
    scores: Vec<Score>,
}

/// What the score depends on besides the rounds and the records.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// The name under which its room is kept.
    pub name: Option<Name>,
    /// A party counts points, and one game for each person in each round. An evening counts wins.
    pub is_party: bool,
    /// The number of the latest round that counts.
    pub dealt: u32,
    /// Up to the round with this number, a game with no confirmed result counts as it stands.
    pub closed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Game {
    record: Record,
    bytes: Vec<u8>,
    scores: Vec<Score>,
    is_decided: bool,
}

impl Evening {
    /// The most rounds that are held. The two sides of a split each deal their own.
    pub const MAX_ROUNDS: usize = 2 * Round::MAX_NUMBER as usize;
    /// The most bytes that all its records take together.
    const MAX_RECORD_BYTES: usize = 16 << 20;

    /// Its name, its kind, and how far it has come.
    pub const fn heading(&self) -> &Heading {
        &self.heading
    }

    /// Changes the heading, and with it the score.
    pub fn set_heading(&mut self, heading: Heading) {
        self.heading = heading;
        self.count();
    }

    /// The rounds, by number.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The round with this id.
    pub fn round(&self, id: Hash) -> Option<&Round> {
        self.rounds.iter().find(|round| round.id() == id)
    }

    /// The round that dealt this game.
    pub fn round_of(&self, game: GameId) -> Option<&Round> {
        let lists = |round: &&Round| round.tables().iter().any(|table| table.game == game);
        self.rounds.iter().find(lists)
    }

    /// The tables of the rounds with this number.
    pub fn tables(&self, number: u32) -> impl Iterator<Item = &DealtTable> {
        let rounds = self.rounds.iter().filter(move |it| it.number() == number);
        rounds.flat_map(Round::tables)
    }

    /// The record that is believed for a game.
    pub fn record(&self, game: GameId) -> Option<&Record> {
        self.games.get(&game).map(|it| &it.record)
    }

    /// All the records, each with the bytes of its file.
    pub fn records(&self) -> impl Iterator<Item = (&Record, &[u8])> {
        self.games.values().map(|it| (&it.record, &it.bytes[..]))
    }

    /// Whether a game has a result that its players have confirmed.
    pub fn is_decided(&self, game: GameId) -> bool {
        self.games.get(&game).is_some_and(|it| it.is_decided)
    }

    /// Everybody's score, best first.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// Returns whether the round is new, and there was room for it.
    pub fn add_round(&mut self, round: Round) -> bool {
        if self.round(round.id()).is_some() || self.rounds.len() == Self::MAX_ROUNDS {
            return false;
        }
        self.rounds.push(round);
        self.rounds
            .sort_by_key(|it| (it.number(), Reverse(it.keys().count()), it.id()));
        self.count();
        true
    }

    /// Drops the other rounds, and their records.
    pub fn retain_rounds(&mut self, keep: impl Fn(&Round) -> bool) {
        self.rounds.retain(keep);
        let tables = self.rounds.iter().flat_map(Round::tables);
        let listed: BTreeSet<GameId> = tables.map(|table| table.game).collect();
        self.games.retain(|game, _| listed.contains(game));
        self.count();
    }

    /// Takes a record, if all its players signed a round that lists it. Returns whether it told
    /// anything new.
    pub fn add_record(&mut self, record: &Record) -> bool {
        let charter = record.log().charter();
        let table = DealtTable {
            game: charter.id(),
            keys: charter.signatories().map(|(_, it)| it.key).collect(),
        };
        if !self.rounds.iter().any(|it| it.tables().contains(&table)) {
            return false;
        }
        let known = self.record(table.game);
        let record = known.map_or_else(|| record.clone(), |known| known.merged(record));
        let held: usize = self.games.values().map(|it| it.bytes.len()).sum();
        let is_known = known.is_some_and(|known| known.summary() == record.summary());
        if is_known || held > Self::MAX_RECORD_BYTES {
            return false;
        }
        let game = Game {
            bytes: record.to_bytes(),
            scores: record.scores(),
            is_decided: record.is_confirmed() && record.outcome().ended_by.is_some(),
            record,
        };
        self.games.insert(table.game, game);
        self.count();
        true
    }

    /// The standings after the round with this number.
    pub fn scores_after(&self, number: u32) -> Vec<Score> {
        let games = self.counted(number);
        let games: Vec<&[Score]> = games.iter().map(|(_, scores)| &scores[..]).collect();
        standings(&games, RankBy::of(self.heading.is_party))
    }

    /// What each game up to the round with this number gives.
    pub fn counted(&self, number: u32) -> Vec<(GameId, Vec<Score>)> {
        // One program alone can deal itself any number of wins, so those count only while it is alone.
        let has_company = self.rounds.iter().any(|it| it.sole_key().is_none());
        let mut games = BTreeSet::new();
        let mut people = BTreeSet::new();
        let mut counted = Vec::new();
        for round in &self.rounds {
            if round.number() > number || (has_company && round.sole_key().is_some()) {
                continue;
            }
            for table in round.tables() {
                if let Some(game) = self.games.get(&table.game)
                    && (game.is_decided || round.number() <= self.heading.closed)
                    && games.insert(table.game)
                {
                    let mut scores = game.scores.clone();
                    if self.heading.is_party {
                        scores.retain(|it| people.insert((round.number(), it.person.clone())));
                    }
                    counted.push((table.game, scores));
                }
            }
        }
        counted
    }

    fn count(&mut self) {
        self.scores = self.scores_after(self.heading.dealt);
    }
}
