use std::collections::BTreeMap;

use cavalcade_core::{Colour, IllegalMove, Level, Move, Place, Position};
use serde::Serialize;

use super::question::Question;
use crate::cli::json::{horses, places};

#[derive(Serialize)]
pub struct Answer {
    outcomes: Vec<Successor>,
    /// Left out unless a level was asked, and null for a lost roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Option<[u8; 2]>>,
}

#[derive(Serialize)]
struct Successor {
    #[serde(rename = "move")]
    chosen: Option<[u8; 2]>,
    horses: BTreeMap<Colour, Vec<Place>>,
    turn: Option<Colour>,
    misses: u8,
}

impl Answer {
    pub fn to(question: &Question, level: Option<Level>) -> Result<Self, IllegalMove> {
        let Question {
            rules,
            position,
            roll,
        } = question;
        let mut moves: Vec<_> = position
            .legal_moves(rules, *roll)
            .into_iter()
            .map(Some)
            .collect();
        if moves.is_empty() {
            moves.push(None);
        }
        let outcome = |chosen| {
            Ok(Successor::new(
                chosen,
                &position.play(rules, *roll, chosen)?,
            ))
        };
        Ok(Self {
            outcomes: moves.into_iter().map(outcome).collect::<Result<_, _>>()?,
            choice: level.map(|level| level.choose(rules, position, *roll).map(places)),
        })
    }
}

impl Successor {
    fn new(chosen: Option<Move>, after: &Position) -> Self {
        Self {
            chosen: chosen.map(places),
            horses: horses(after),
            turn: after.turn(),
            misses: after.misses(),
        }
    }
}
