//! What a list needs of a game or an evening, in a few hundred bytes for each game. Reading a record
//! replays it, which takes a thousand times as much. A summary proves nothing.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::charter::{GameId, Person};
use crate::computer::Level;
use crate::encoding::{DecodeError, decode, encode};
use crate::evening::{Evening, Heading};
use crate::hash::Hash;
use crate::record::Record;
use crate::rules::{Colour, Game};
use crate::score::{RankBy, Score, standings};
use crate::text::Name;

/// The summary of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Summary {
    /// It is a record.
    Game(GameSummary),
    /// It is an evening or a party.
    Evening(Box<EveningSummary>),
}

/// Who played a game, and where they came.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSummary {
    /// Its id.
    pub id: GameId,
    /// Which of the five it is.
    pub game: Game,
    /// Whether it has a result.
    pub has_ended: bool,
    /// Best first.
    pub people: Vec<Participant>,
    /// The computer's own seats.
    pub computers: Vec<Colour>,
    /// The level that was played against, if one person played the computer alone.
    pub level: Option<Level>,
}

/// One person's part in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// Who it is.
    pub person: Person,
    /// What they were called.
    pub name: Name,
    /// Their place from 1. Those who were still racing in an unfinished game share one.
    pub rank: usize,
    /// False for those who were still racing.
    pub is_placed: bool,
    /// Whether they won.
    pub has_won: bool,
}

/// An evening or a party, without its records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EveningSummary {
    /// The id of its room, unless it has no round.
    pub room: Option<Hash>,
    /// In seconds since 1970, if that is known.
    pub opened_at: Option<u64>,
    /// Its name and its kind.
    pub heading: Heading,
    /// Every game of which it has a record.
    pub games: Vec<GameSummary>,
    /// What each game that counts has given, round by round.
    pub counted: Vec<(GameId, Vec<Score>)>,
    /// Its standings.
    pub scores: Vec<Score>,
}

impl Summary {
    /// Its games.
    pub fn games(&self) -> &[GameSummary] {
        match self {
            Self::Game(game) => std::slice::from_ref(game),
            Self::Evening(evening) => &evening.games,
        }
    }

    /// Bytes for a cache. Their form may change with any release.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        decode(bytes)
    }
}

impl GameSummary {
    /// Takes the places from the record's [outcome](Record::outcome).
    pub fn of(record: &Record) -> Self {
        let charter = record.log().charter();
        let outcome = record.outcome();
        let (mut people, mut computers) = (Vec::new(), Vec::new());
        for standing in &outcome.standings {
            match charter.person_at(standing.colour) {
                Some((person, name)) => people.push(Participant {
                    person,
                    name: name.clone(),
                    rank: standing.rank.unwrap_or(outcome.open_rank()),
                    is_placed: standing.rank.is_some(),
                    has_won: standing.has_won(),
                }),
                None => computers.push(standing.colour),
            }
        }
        Self {
            id: charter.id(),
            game: charter.rules().setup().game,
            has_ended: outcome.ended_by.is_some(),
            people,
            computers,
            level: charter.level_faced(),
        }
    }
}

impl EveningSummary {
    /// The evening as it stands.
    pub fn of(evening: &Evening) -> Self {
        let records = evening.records();
        Self {
            room: evening.room(),
            opened_at: evening.opened_at(),
            heading: evening.heading().clone(),
            games: records.map(|(record, _)| GameSummary::of(record)).collect(),
            counted: evening.counted(evening.heading().dealt),
            scores: evening.scores().to_vec(),
        }
    }

    /// The standings over these evenings, the oldest first, and what ranks them: points if there is
    /// a party among them, and else wins. A game that is in several counts once.
    pub fn running_table(evenings: &[&Self]) -> (Vec<Score>, RankBy) {
        let mut seen = BTreeSet::new();
        let counted = evenings.iter().flat_map(|it| &it.counted);
        let games = counted.filter(|(game, _)| seen.insert(game));
        let games: Vec<&[Score]> = games.map(|(_, scores)| &scores[..]).collect();
        let by = RankBy::of(evenings.iter().any(|it| it.heading.is_party));
        (standings(&games, by), by)
    }
}
