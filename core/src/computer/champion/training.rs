//! What the examples `train` and `calibrate`, and the tests, need of the champion.

pub use super::calibration::RaceProgress;
pub use super::family::Family;
pub use super::features::{FEATURES, RACES, race};
pub use super::forecast;
use super::network::{CERTAIN, shares};
pub use super::network::{NeuralNetwork, ONE, UNITS};
use super::{NetworkEvaluation, features};
use crate::computer::search::{Evaluation, Scores, Search};
use crate::computer::{Decision, LATEST_VERSION};
pub use crate::dice::SeededDice;
use crate::rules::{ByColour, Colour, Move, Position, Roll, Rules};

/// Reports the features of a colour and returns true, if it is racing in a game that goes on.
pub fn features(
    rules: &Rules,
    position: &Position,
    colour: Colour,
    mut report: impl FnMut(usize),
) -> bool {
    if !position.is_racing(colour) {
        return false;
    }
    let Some(mover) = position.turn() else {
        return false;
    };
    features::of_rules(rules, &mut report);
    features::of_colour(rules, position, mover, colour, report);
    true
}

/// Gives each colour's chance to win from a position, as a network sees it some rolls ahead.
pub fn forecaster<'a>(
    network: &'a NeuralNetwork,
    rules: &'a Rules,
    start: &Position,
) -> impl FnMut(&Position, u8) -> ByColour<f32> + use<'a> {
    let mut search = Search::new(rules, start, NetworkEvaluation::new(network, rules));
    move |position, depth| super::fractions(search.value(position, depth))
}

/// The yardstick of play in pairs: a champion that knows the rules, and cares only to finish next.
pub fn selfish_choice(rules: &Rules, position: &Position, roll: Roll) -> Option<Move> {
    let moves = position.legal_moves(rules, roll);
    if moves.len() < 2 {
        return moves.first().copied();
    }
    let mover = position.turn()?;
    let network = NetworkEvaluation::new(Family::of(rules, position).network(), rules);
    let decision = Decision {
        version: LATEST_VERSION,
        rules,
        position,
        mover,
        roll,
        moves: &moves,
    };
    Some(super::deepen(
        Search::new(rules, position, Selfish(network)),
        &decision,
    ))
}

struct Selfish<'a>(NetworkEvaluation<'a>);

impl Evaluation for Selfish<'_> {
    fn evaluate(&self, position: &Position, mover: Colour) -> Scores {
        let next = shares(self.0.ratings(position, mover));
        ByColour::from_fn(|colour| {
            if position.is_racing(colour) {
                next[colour]
            } else {
                CERTAIN
            }
        })
    }

    fn won_by(&self, winner: Colour) -> Scores {
        ByColour::from_fn(|colour| if colour == winner { CERTAIN } else { 0 })
    }
}
