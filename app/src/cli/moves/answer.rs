use std::collections::BTreeMap;

use cavalcade_core::{Colour, IllegalMove, Level, Move, Place, Position, PositionSetup};
use serde::Serialize;

use super::question::Question;

#[derive(Serialize)]
pub struct Answer {
    outcomes: Vec<Outcome>,
    /// Left out unless a level was asked, and null for a lost roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Option<[Place; 2]>>,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(rename = "move")]
    chosen: Option<[Place; 2]>,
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
        let outcome = |chosen| Ok(Outcome::new(chosen, &position.play(rules, *roll, chosen)?));
        Ok(Self {
            outcomes: moves.into_iter().map(outcome).collect::<Result<_, _>>()?,
            choice: level.map(|level| level.choose(rules, position, *roll).map(pair)),
        })
    }
}

impl Outcome {
    fn new(chosen: Option<Move>, after: &Position) -> Self {
        let PositionSetup {
            horses,
            turn,
            misses,
            ..
        } = after.into();
        let horses = horses
            .iter()
            .filter_map(|(colour, places)| Some((colour, places.clone()?)));
        Self {
            chosen: chosen.map(pair),
            horses: horses.collect(),
            turn,
            misses,
        }
    }
}

fn pair(step: Move) -> [Place; 2] {
    [step.from, step.to]
}
