//! What the examples `train` and `calibrate` need of the champion. It may change in any release.

pub use super::calibration::RaceProgress;
pub use super::family::Family;
pub use super::features::{FEATURES, RACES, race};
pub use super::forecast;
pub use super::network::{LANES, Network, ONE};
use super::{NetworkEvaluation, features};
use crate::computer::search::Search;
pub use crate::dice::SeededDice;
use crate::rules::{ByColour, Colour, Position, Rules};

/// Reports the features of a colour and returns true, if it is racing in a game that goes on.
pub fn features(
    rules: &Rules,
    position: &Position,
    colour: Colour,
    mut report: impl FnMut(usize),
) -> bool {
    let Some(mover) = position.turn().filter(|_| position.is_racing(colour)) else {
        return false;
    };
    features::of_rules(rules, &mut report);
    features::of_colour(rules, position, mover, colour, report);
    true
}

/// Gives each colour's chance to win from a position, as a network sees it some rolls ahead.
pub fn forecaster<'a>(
    network: &'a Network,
    rules: &'a Rules,
    start: &Position,
) -> impl FnMut(&Position, u8) -> ByColour<f32> + use<'a> {
    let mut search = Search::new(rules, start, NetworkEvaluation::new(network, rules));
    move |position, depth| super::fractions(search.value(position, depth))
}
