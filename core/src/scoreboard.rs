//! The standings over several games, from their records alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::charter::{GameId, Holder};
use crate::hash::{Hash, Label};
use crate::keys::PlayerKey;
use crate::log::Standing;
use crate::record::Record;
use crate::text::Name;

/// A share of one, two or three opponents is a whole number of sixths.
const SIXTHS: usize = 6;

/// Finished games, each counted once. The order in which records are added makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    games: BTreeMap<GameId, Counted>,
}

/// How one person has done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The key of the person's screen.
    pub key: PlayerKey,
    /// What the person was called in one of the games.
    pub name: Name,
    /// How many games are counted.
    pub games: usize,
    /// How many of them the person won.
    pub wins: usize,
    sixths: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Counted {
    record: Record,
    scores: Vec<Score>,
    /// Two records of a game have the same one if they give the same scores.
    result: Hash,
}

impl Score {
    /// For each game, the share of the other people at the table whom this one finished ahead of.
    pub fn points(&self) -> f64 {
        self.sixths as f64 / SIXTHS as f64
    }
}

impl Scoreboard {
    /// Counts a record, unless its game is unfinished or a better record of it is counted. Returns
    /// whether it did.
    pub fn add(&mut self, record: Record) -> bool {
        let game = record.log().charter().id();
        let known = self.games.get(&game).map(Counted::weight);
        let counted = Counted::of(record).filter(|it| Some(it.weight()) > known);
        counted.map(|it| self.games.insert(game, it)).is_some()
    }

    /// Everybody's score, best first.
    pub fn scores(&self) -> Vec<Score> {
        self.scores_in(|_| true)
    }

    /// As [`Self::scores`], in some of the games.
    pub fn scores_in(&self, is_chosen: impl Fn(GameId) -> bool) -> Vec<Score> {
        let mut totals: BTreeMap<(PlayerKey, Option<&Name>), Score> = BTreeMap::new();
        for (_, game) in self.games.iter().filter(|&(&id, _)| is_chosen(id)) {
            for score in &game.scores {
                // People at one screen have one key, and only their names tell them apart.
                let shares_key = game.scores.iter().filter(|it| it.key == score.key).count() > 1;
                let name = shares_key.then_some(&score.name);
                let add = |total: &mut Score| {
                    total.games += score.games;
                    total.wins += score.wins;
                    total.sixths += score.sixths;
                };
                (totals.entry((score.key, name)).and_modify(add)).or_insert_with(|| score.clone());
            }
        }
        let mut scores: Vec<Score> = totals.into_values().collect();
        scores.sort_by_key(|it| (Reverse((it.sixths, it.wins)), it.games, it.name.clone()));
        scores
    }

    /// The record that is counted for a game.
    pub fn record(&self, game: GameId) -> Option<&Record> {
        self.games.get(&game).map(|counted| &counted.record)
    }

    /// All the records that are counted.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.games.values().map(|counted| &counted.record)
    }

    /// A hash of the scores that a game gave, by which peers compare their records of it.
    #[doc(hidden)]
    pub fn result(&self, game: GameId) -> Option<Hash> {
        self.games.get(&game).map(|counted| counted.result)
    }
}

impl Counted {
    fn of(record: Record) -> Option<Self> {
        let (outcome, charter) = (record.outcome(), record.log().charter());
        outcome.ended_by?;
        // Those whom a game left unranked are level with each other.
        let unranked = outcome.standings.iter().position(|it| it.rank.is_none());
        let person = |standing: &Standing| {
            let Holder::Person(player, name) = &charter.seat(standing.colour)?.holder else {
                return None;
            };
            let rank = standing.rank.or(unranked.map(|index| index + 1))?;
            Some((charter.signatory(*player)?.key, name, standing.colour, rank))
        };
        let people: Vec<_> = outcome.standings.iter().filter_map(person).collect();
        let score = |&(key, name, colour, rank): &(_, &Name, _, _)| {
            let behind = people.iter().filter(|&&(.., other)| other > rank).count();
            Score {
                key,
                name: name.clone(),
                games: 1,
                wins: outcome.winners.contains(&colour).into(),
                sixths: (SIXTHS * behind).checked_div(people.len() - 1).unwrap_or(0),
            }
        };
        let scores: Vec<Score> = people.iter().map(score).collect();
        Some(Self {
            result: Label::Scores.hash(&scores),
            scores,
            record,
        })
    }

    /// Of two records of one game, the one that more players signed more of is believed.
    fn weight(&self) -> (bool, u32, Hash) {
        let record = &self.record;
        (record.is_confirmed(), record.log().steps(), self.result)
    }
}
