//! From the network's chances to chances that match how often such positions are won.
//!
//! The network ranks moves well, and is right near the finish, but early in a long race it rates a
//! lead too low. Two weights for each table correct that, and fade as the race is run. No move
//! depends on them, so they can be fitted again without a new protocol version.

use std::sync::LazyLock;

use super::family::Family;
use crate::rules::{ByColour, Colour, Game, Place, Position, Rules};

/// Written by `examples/calibrate.rs`. A line has a game, its players, their horses and the weights.
const FITTED: &str = include_str!("weights/calibration.txt");

type Table = (Game, usize, u8);

/// How far a race has come.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    table: Table,
    /// The share of the whole way that each colour's horses have covered.
    progress: ByColour<f32>,
    /// The share that the furthest colour has still to cover.
    left: f32,
}

impl Stage {
    /// The stage of a position in which nobody has finished.
    pub fn of(rules: &Rules, position: &Position) -> Self {
        let horses = rules.setup().horses;
        let progress = ByColour::from_fn(|colour| {
            let places = position.team(colour).places();
            let covered: f32 = places.map(|place| f32::from(place.get())).sum();
            covered / f32::from(horses * Place::CENTRE.get())
        });
        Self {
            table: (
                Family::of(rules, position).game(),
                position.racers(),
                horses,
            ),
            progress,
            left: 1.0 - progress.iter().fold(0.0, |most, (_, &each)| each.max(most)),
        }
    }

    /// What each weight adds to the logarithm of a colour's odds.
    pub fn terms(&self, colour: Colour, forecast: f32) -> [f32; 2] {
        const NEXT_TO_NOTHING: f32 = 1e-6;
        [forecast.max(NEXT_TO_NOTHING).ln(), self.progress[colour]].map(|term| term * self.left)
    }

    /// A forecast, corrected with these weights.
    pub fn weigh(&self, forecast: ByColour<f32>, weights: [f32; 2]) -> ByColour<f32> {
        let odds = ByColour::from_fn(|colour| {
            let terms = self.terms(colour, forecast[colour]);
            forecast[colour] * (weights[0] * terms[0] + weights[1] * terms[1]).exp()
        });
        let total: f32 = odds.iter().map(|(_, odds)| odds).sum();
        ByColour::from_fn(|colour| odds[colour] / total)
    }

    /// A forecast, corrected with the weights of this table.
    pub(crate) fn correct(&self, forecast: ByColour<f32>) -> ByColour<f32> {
        static WEIGHTS: LazyLock<Vec<(Table, [f32; 2])>> =
            LazyLock::new(|| FITTED.lines().filter_map(read_line).collect());
        let fitted = WEIGHTS.iter().find(|(table, _)| *table == self.table);
        self.weigh(forecast, fitted.expect("every table is fitted").1)
    }
}

fn read_line(line: &str) -> Option<(Table, [f32; 2])> {
    let [game, players, horses, first, second] = Vec::from_iter(line.split(' '))[..] else {
        return None;
    };
    let table = (
        game.parse().ok()?,
        players.parse().ok()?,
        horses.parse().ok()?,
    );
    Some((table, [first.parse().ok()?, second.parse().ok()?]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_fitted() {
        let fitted: Vec<Table> = FITTED
            .lines()
            .map(|line| read_line(line).unwrap().0)
            .collect();
        for game in Game::ALL {
            for players in 2..=4 {
                assert!((1..=4).all(|horses| fitted.contains(&(game, players, horses))));
            }
        }
    }
}
