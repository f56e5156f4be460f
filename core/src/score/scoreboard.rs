//! The finished games of a room, and their standings.

use std::collections::BTreeMap;

use super::{RankBy, Score, standings};
use crate::charter::GameId;
use crate::hash::Hash;
use crate::record::Record;

/// Finished games, each counted once. The order in which records are added makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    games: BTreeMap<GameId, (Record, Vec<Score>)>,
}

impl Scoreboard {
    /// Counts a record, unless its game is unfinished or it tells nothing new. Returns whether it did.
    pub fn add(&mut self, record: Record) -> bool {
        let game = record.log().charter().id();
        let record = match self.record(game) {
            Some(known) => known.merged(&record),
            None => record,
        };
        if record.outcome().ended_by.is_none() || self.result(game) == Some(record.summary()) {
            return false;
        }
        let scores = record.scores();
        self.games.insert(game, (record, scores));
        true
    }

    /// Everybody's score, best first.
    pub fn scores(&self) -> Vec<Score> {
        self.scores_in(|_| true)
    }

    /// As [`Self::scores`], in some of the games.
    pub fn scores_in(&self, is_chosen: impl Fn(GameId) -> bool) -> Vec<Score> {
        let chosen = self.games.iter().filter(|&(&game, _)| is_chosen(game));
        let games: Vec<&[Score]> = chosen.map(|(_, (_, scores))| &scores[..]).collect();
        standings(&games, RankBy::Points)
    }

    /// The record that is counted for a game.
    pub fn record(&self, game: GameId) -> Option<&Record> {
        self.games.get(&game).map(|(record, _)| record)
    }

    /// All the records that are counted.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.games.values().map(|(record, _)| record)
    }

    /// The hash by which peers compare their records of a game.
    pub fn result(&self, game: GameId) -> Option<Hash> {
        self.record(game).map(Record::summary)
    }
}
