//! What games give the people who played them, from their records alone.

mod chances;
mod totals;

use serde::{Deserialize, Serialize};

pub use totals::{RankBy, standings};

use crate::charter::Person;
use crate::log::Standing;
use crate::record::Record;
use crate::rules::{ByColour, Rules};
use crate::text::Name;

/// The points for first place. The last place has none, so a seat is worth half of this.
const FIRST_PLACE: u32 = 6;

/// How one person has done, in one game or in several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Who it is.
    pub person: Person,
    /// What they were called in their last game.
    pub name: Name,
    /// Their place from 1, which people who are level share. In one game it is that of their seat.
    pub rank: usize,
    /// How many games are counted, the abandoned ones too.
    pub games: usize,
    /// How many of them the person won.
    pub wins: usize,
    /// The points for their places.
    pub points: u32,
    /// How many of the games have no result.
    pub abandoned: usize,
}

impl Record {
    /// What this game gives each person who signed a roll of it, best first. A game that goes on
    /// from another gives nothing. An unfinished one is played out many times, so keep the answer.
    pub fn scores(&self) -> Vec<Score> {
        let (log, outcome) = (self.log(), self.outcome());
        let charter = log.charter();
        if charter.terms().origin.is_some() {
            return Vec::new();
        }
        let is_abandoned = outcome.ended_by.is_none();
        let points = if is_abandoned {
            chances::expected_points(self)
        } else {
            points_for(log.rules(), &outcome.standings)
        };

        let mut scores: Vec<Score> = Vec::new();
        for standing in &outcome.standings {
            let Some((person, name)) = charter.person_at(standing.colour) else {
                continue;
            };
            let player = charter.player_with(person.key);
            let has_signed = log.last_reveals().any(|it| Some(it.signer) == player);
            // Somebody who holds two colours has played one game.
            if has_signed && scores.iter().all(|score| score.person != person) {
                scores.push(Score {
                    person,
                    name: name.clone(),
                    rank: standing.rank.unwrap_or(outcome.open_rank()),
                    games: 1,
                    wins: standing.has_won().into(),
                    points: points[standing.colour],
                    abandoned: is_abandoned.into(),
                });
            }
        }
        scores
    }
}

/// The points for the places of a game that has ended.
fn points_for(rules: &Rules, standings: &[Standing]) -> ByColour<u32> {
    let last = if rules.has_teams() {
        2
    } else {
        standings.len()
    };
    let mut points = ByColour::default();
    for standing in standings {
        if let (Some(rank), None) = (standing.rank, standing.forfeit) {
            points[standing.colour] = FIRST_PLACE * (last - rank) as u32 / (last - 1) as u32;
        }
    }
    points
}
