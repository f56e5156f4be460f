//! The learned evaluation, in integers.
//!
//! One small network rates each colour from that colour's own point of view, and a softmax of the
//! ratings gives the winning chances. The rows of the features that hold are added up; the first
//! unit of the sum goes straight into the rating, and the others through a squared clipped ReLU.

use super::features::{self, FEATURES, RACES};
use crate::computer::search::{Evaluation, Scores};
use crate::rules::{ByColour, Colour, Position, Rules, Teams};

/// Units in a row of weights.
pub const UNITS: usize = 48;
/// The weight that stands for 1.
pub const ONE: i16 = 2048;
/// The chance that stands for 1.
pub const CERTAIN: i32 = 1 << 24;

/// A rating is a base-2 logarithm of odds, with this many bits after the point.
const RATING_BITS: u32 = 16;

type Row = [i16; UNITS];

/// A row of weights for each feature, and then, for each kind of race, one that turns the units
/// into a rating.
#[derive(Clone)]
pub struct NeuralNetwork {
    rows: Box<[Row; FEATURES + RACES]>,
}

impl NeuralNetwork {
    /// Reads the low byte of every weight, and then the high ones, if there are just enough. They
    /// compress better apart.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (low, high) = bytes.split_at(bytes.len() / 2);
        if low.len() != high.len() {
            return None;
        }
        let weight = |(&low, &high)| i16::from_le_bytes([low, high]);
        let weights: Vec<i16> = low.iter().zip(high).map(weight).collect();
        let (rows, []) = weights.as_chunks() else {
            return None;
        };
        Some(Self {
            rows: rows.to_vec().try_into().ok()?,
        })
    }

    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    fn add(&self, sum: &mut Row, feature: usize) {
        for (unit, weight) in sum.iter_mut().zip(&self.rows[feature]) {
            *unit = unit.saturating_add(*weight);
        }
    }

    /// The same, eight units at a time. In a build for size, the compiler does not do that itself.
    #[cfg(target_family = "wasm")]
    #[target_feature(enable = "simd128")]
    fn add(&self, sum: &mut Row, feature: usize) {
        use bytemuck::cast;
        let (weights, _) = self.rows[feature].as_chunks::<8>();
        for (units, &weights) in sum.as_chunks_mut::<8>().0.iter_mut().zip(weights) {
            *units = cast(std::arch::wasm32::i16x8_add_sat(
                cast(*units),
                cast(weights),
            ));
        }
    }

    fn rating(&self, sum: &Row, race: usize) -> i32 {
        // Scaled so that a unit of ONE squares to ONE / 2 in the high half of a 16-bit product.
        let squares = sum.map(|unit| {
            let clipped = i32::from(unit.clamp(0, ONE) << 2);
            ((clipped * clipped) >> 16) as i16
        });
        let products = squares
            .iter()
            .zip(&self.rows[FEATURES + race])
            .map(|(&square, &weight)| i32::from(square) * i32::from(weight));
        (products.fold(0, i32::wrapping_add) >> 5) + (i32::from(sum[0]) << 5)
    }
}

/// A network made ready for one rule set.
pub(crate) struct NetworkEvaluation<'a> {
    network: &'a NeuralNetwork,
    rules: &'a Rules,
    bias: Row,
}

impl<'a> NetworkEvaluation<'a> {
    pub fn new(network: &'a NeuralNetwork, rules: &'a Rules) -> Self {
        let mut bias = [0; UNITS];
        features::of_rules(rules, |feature| network.add(&mut bias, feature));
        Self {
            network,
            rules,
            bias,
        }
    }

    fn rate(&self, position: &Position, mover: Colour, colour: Colour, race: usize) -> i32 {
        let mut sum = self.bias;
        features::of_colour(self.rules, position, mover, colour, |feature| {
            self.network.add(&mut sum, feature)
        });
        self.network.rating(&sum, race)
    }

    /// The rating of each colour that is still racing.
    #[inline(always)]
    pub fn ratings(&self, position: &Position, mover: Colour) -> ByColour<Option<i32>> {
        let race = features::race(self.rules, position);
        ByColour::from_fn(|colour| {
            position
                .is_racing(colour)
                .then(|| self.rate(position, mover, colour, race))
        })
    }
}

impl Evaluation for NetworkEvaluation<'_> {
    fn evaluate(&self, position: &Position, mover: Colour) -> Scores {
        let ratings = self.ratings(position, mover);
        match self.rules.setup().teams {
            Teams::Off => shares(ratings),
            Teams::Either => {
                let first = shares(ratings);
                ByColour::from_fn(|colour| first[colour] + first[colour.plus(2)])
            }
            // The pair of the last to finish loses, and the lower a rating the likelier that is.
            Teams::Both => {
                let last = shares(ByColour::from_fn(|colour| {
                    ratings[colour].map(|rating| -rating)
                }));
                ByColour::from_fn(|colour| last[colour.plus(1)] + last[colour.plus(3)])
            }
        }
    }

    fn won_by(&self, winner: Colour) -> Scores {
        let has_lost = |colour| self.rules.are_opponents(colour, winner);
        ByColour::from_fn(|colour| if has_lost(colour) { 0 } else { CERTAIN })
    }
}

/// The softmax of the ratings that there are.
#[inline(always)]
pub fn shares(ratings: ByColour<Option<i32>>) -> Scores {
    let best = ratings
        .iter()
        .filter_map(|(_, &rating)| rating)
        .max()
        .unwrap_or(0);
    let odds = ByColour::from_fn(|colour| {
        ratings[colour].map_or(0, |rating| halved(best.abs_diff(rating)))
    });
    let total: u64 = odds.iter().map(|(_, odds)| odds).sum();
    ByColour::from_fn(|colour| (odds[colour] * CERTAIN as u64 / total) as i32)
}

/// 2^30 halved a fractional number of times, from the first terms of the exponential series.
fn halved(times: u32) -> u64 {
    const WHOLE: u64 = 1 << 30;
    const LN_2: u64 = 744_261_118;
    let fraction = u64::from(times % (1 << RATING_BITS));
    let exponent = (fraction * LN_2) >> RATING_BITS;
    let power = (1..=6)
        .rev()
        .fold(WHOLE, |tail, term| WHOLE - exponent * tail / WHOLE / term);
    power.checked_shr(times >> RATING_BITS).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_follows_the_real_curve() {
        for times in (0..10 << RATING_BITS).step_by(997) {
            let exact = 2f64.powf(30.0 - f64::from(times) / f64::from(1 << RATING_BITS));
            assert!((halved(times) as f64 / exact - 1.0).abs() < 1e-4, "{times}");
        }
        assert_eq!(halved(u32::MAX), 0);
    }

    #[test]
    fn weights_of_another_size_are_refused() {
        let size = (FEATURES + RACES) * UNITS * 2;
        assert!(NeuralNetwork::from_bytes(&vec![0; size]).is_some());
        for wrong in [0, size - 1, size + 2, size + 2 * UNITS] {
            assert!(NeuralNetwork::from_bytes(&vec![0; wrong]).is_none());
        }
    }
}
