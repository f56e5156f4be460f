//! From the network's chances to chances that match how often such positions are won.
//!
//! The network ranks moves well, and is right near the finish, but early in a long race it rates a
//! lead too low. Two weights for each table correct that, and fade as the race is run. No move
//! depends on them, so they can be fitted again without a new protocol version.

use std::sync::LazyLock;

use super::family::Family;
use crate::rules::{ByColour, Colour, Game, Place, Position, RuleSetup, Rules, Teams};

/// Written by `examples/calibrate.rs`. A line has a game, its players, their horses, its
/// `teams` and the weights.
const FITTED: &str = include_str!("weights/calibration.txt");

type TableKind = (Game, usize, u8, Teams);

/// How far a race has come.
#[derive(Clone, Copy, Debug)]
pub struct RaceProgress {
    table: TableKind,
    /// The share of the whole way that each colour's horses have covered, or with teams its pair's.
    progress: ByColour<f32>,
    /// The share that the furthest side has still to cover.
    left: f32,
    /// How far the forecast itself is in doubt, from 0 to 1.
    doubt: f32,
}

impl RaceProgress {
    /// The progress in a position whose race is not yet won.
    pub fn of(rules: &Rules, position: &Position) -> Self {
        let RuleSetup { horses, teams, .. } = *rules.setup();
        let own = ByColour::from_fn(|colour| {
            let places = position.packed(colour).places();
            let covered: f32 = places.map(|place| f32::from(place.get())).sum();
            covered / f32::from(horses * Place::CENTRE.get())
        });
        let progress = ByColour::from_fn(|colour| match rules.partner(colour) {
            Some(partner) if teams == Teams::Either => own[colour].max(own[partner]),
            Some(partner) => own[colour].midpoint(own[partner]),
            None => own[colour],
        });
        let left = 1.0 - progress.iter().fold(0.0, |most, (_, &each)| each.max(most));
        // The network was taught who finishes first. It is too sure of who finishes last, until
        // only two are racing.
        let doubt = match teams {
            Teams::Both => (position.racers() - 2) as f32 / 2.0,
            Teams::Off | Teams::Either => left,
        };
        Self {
            table: (
                Family::of(rules, position).game(),
                position.racers() + position.ranking().len(),
                horses,
                teams,
            ),
            progress,
            left,
            doubt,
        }
    }

    /// What each weight adds to the logarithm of a colour's odds.
    pub fn terms(&self, colour: Colour, forecast: f32) -> [f32; 2] {
        const NEXT_TO_NOTHING: f32 = 1e-6;
        [
            forecast.max(NEXT_TO_NOTHING).ln() * self.doubt,
            self.progress[colour] * self.left,
        ]
    }

    /// How many colours win together, which is what their chances add up to.
    pub fn winners(&self) -> f32 {
        let (.., teams) = self.table;
        if teams == Teams::Off { 1.0 } else { 2.0 }
    }

    /// A forecast, corrected with these weights.
    pub fn weigh(&self, forecast: ByColour<f32>, weights: [f32; 2]) -> ByColour<f32> {
        let odds = ByColour::from_fn(|colour| {
            let terms = self.terms(colour, forecast[colour]);
            forecast[colour] * (weights[0] * terms[0] + weights[1] * terms[1]).exp()
        });
        let sum: f32 = odds.iter().map(|(_, odds)| odds).sum();
        let total = sum / self.winners();
        ByColour::from_fn(|colour| odds[colour] / total)
    }

    /// A forecast, corrected with the weights of this table.
    pub(crate) fn correct(&self, forecast: ByColour<f32>) -> ByColour<f32> {
        static WEIGHTS: LazyLock<Vec<(TableKind, [f32; 2])>> =
            LazyLock::new(|| FITTED.lines().filter_map(read_line).collect());
        let fitted = WEIGHTS.iter().find(|(table, _)| *table == self.table);
        self.weigh(forecast, fitted.expect("every table is fitted").1)
    }
}

fn read_line(line: &str) -> Option<(TableKind, [f32; 2])> {
    let [game, players, horses, teams, first, second] = Vec::from_iter(line.split(' '))[..] else {
        return None;
    };
    let table = (
        game.parse().ok()?,
        players.parse().ok()?,
        horses.parse().ok()?,
        teams.parse().ok()?,
    );
    Some((table, [first.parse().ok()?, second.parse().ok()?]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A weight of -1 or less could turn the better of two moves into the worse.
    #[test]
    fn a_higher_forecast_is_always_a_higher_chance() {
        for line in FITTED.lines() {
            assert!(read_line(line).unwrap().1[0] > -1.0, "{line}");
        }
    }

    #[test]
    fn every_table_is_fitted() {
        let fitted: Vec<TableKind> = FITTED
            .lines()
            .map(|line| read_line(line).unwrap().0)
            .collect();
        for game in Game::ALL {
            let alone = [2, 3].map(|players| (players, Teams::Off));
            for (players, teams) in Teams::ALL.iter().map(|&teams| (4, teams)).chain(alone) {
                assert!((1..=4).all(|horses| fitted.contains(&(game, players, horses, teams))));
            }
        }
    }
}
