//! The champion's network in floating point, with the gradient descent (Adam) that fits it.
//!
//! It uses only arithmetic that IEEE 754 fixes exactly, so every machine learns the same weights.

use cavalcade_core::training::{self, FEATURES, ONE, RACES, SeededDice, UNITS};
use cavalcade_core::{ByColour, Colour};

use crate::self_play::Lesson;

type Row = [f32; UNITS];

pub struct Learner {
    weights: Vec<Row>,
    /// The way downhill from the lessons since the last step.
    slope: Vec<Row>,
    /// Running means of the slope, and of its square.
    momentum: Vec<Row>,
    energy: Vec<Row>,
    /// The features of each colour in the lesson at hand.
    features: ByColour<Vec<usize>>,
}

impl Learner {
    pub fn new(dice: &mut SeededDice) -> Self {
        // A little above zero on average, so that every unit starts out alive.
        let mut small = || 0.015 + 0.05 * ((dice.bits() % 2001) as f32 / 1000.0 - 1.0);
        let mut weights: Vec<Row> = (0..FEATURES)
            .map(|_| std::array::from_fn(|_| small()))
            .collect();
        let output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
        weights.extend([output; RACES]);
        weights.iter_mut().for_each(|row| row[0] = 0.0);
        let all = |value| vec![[value; UNITS]; FEATURES + RACES];
        Self {
            weights,
            slope: all(0.0),
            momentum: all(0.0),
            energy: all(1.0),
            features: ByColour::default(),
        }
    }

    /// The weights, rounded as the champion reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rounded = |weight: &f32| (weight * f32::from(ONE)).round() as i16;
        let weights = self.weights.iter().flatten().map(rounded);
        let (low, high): (Vec<u8>, Vec<u8>) = weights.map(|it| it.to_le_bytes().into()).unzip();
        [low, high].concat()
    }

    /// Takes one step down the cross-entropy, and returns the sum of the lessons' squared errors.
    pub fn learn(&mut self, lessons: &[Lesson], rate: f32) -> f32 {
        // Keeps the means of unused features out of the subnormal numbers, which are slow.
        const TINY: f32 = 1e-12;
        let squares = lessons.iter().map(|lesson| self.study(lesson)).sum();
        let means = self
            .momentum
            .as_flattened_mut()
            .iter_mut()
            .zip(self.energy.as_flattened_mut());
        let weights = self
            .weights
            .as_flattened_mut()
            .iter_mut()
            .zip(self.slope.as_flattened_mut());
        for ((weight, slope), (momentum, energy)) in weights.zip(means) {
            let slope = std::mem::take(slope) + TINY;
            *momentum += 0.1 * (slope - *momentum);
            *energy += 0.002 * (slope * slope - *energy);
            *weight += rate * *momentum / (energy.sqrt() + 1e-4);
        }
        squares
    }

    /// Adds one lesson to the slope, and returns its mean squared error.
    fn study(&mut self, lesson: &Lesson) -> f32 {
        let output_row = FEATURES + training::race(&lesson.rules, &lesson.position);
        let output = self.weights[output_row];
        let sums = ByColour::from_fn(|colour| self.sum(lesson, colour));
        let odds = ByColour::from_fn(|colour| {
            sums[colour].map_or(0.0, |sum| power_of_two(rating(&sum, &output)))
        });
        let total: f32 = odds.iter().map(|(_, odds)| odds).sum();
        let (mut squares, mut racers) = (0.0, 0.0);
        for colour in Colour::ALL {
            let Some(sum) = sums[colour] else { continue };
            let error = lesson.chances[colour] - odds[colour] / total;
            let mut effect: Row =
                std::array::from_fn(|unit| activation_slope(sum[unit]) * output[unit]);
            effect[0] = 1.0;
            for &feature in &self.features[colour] {
                add(&mut self.slope[feature], &effect, error);
            }
            let mut activations = sum.map(activation);
            activations[0] = 0.0;
            add(&mut self.slope[output_row], &activations, error);
            squares += error * error;
            racers += 1.0;
        }
        squares / racers
    }

    fn sum(&mut self, lesson: &Lesson, colour: Colour) -> Option<Row> {
        let features = &mut self.features[colour];
        features.clear();
        let races = training::features(&lesson.rules, &lesson.position, colour, |feature| {
            features.push(feature)
        });
        let mut sum = [0.0; UNITS];
        features
            .iter()
            .for_each(|&feature| add(&mut sum, &self.weights[feature], 1.0));
        races.then_some(sum)
    }
}

/// The first unit goes into the rating unchanged.
fn rating(sum: &Row, output: &Row) -> f32 {
    let hidden = sum.iter().zip(output).skip(1);
    sum[0]
        + hidden
            .map(|(&unit, weight)| activation(unit) * weight)
            .sum::<f32>()
}

fn activation(unit: f32) -> f32 {
    let clipped = unit.clamp(0.0, 1.0);
    clipped * clipped
}

fn activation_slope(unit: f32) -> f32 {
    if unit < 1.0 { 2.0 * unit.max(0.0) } else { 0.0 }
}

fn add(sum: &mut Row, row: &Row, times: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += times * weight;
    }
}

/// `f32::exp2` may differ in its last bit from one platform to another, and this may not.
fn power_of_two(exponent: f32) -> f32 {
    let exponent = exponent.clamp(-60.0, 60.0);
    let whole = exponent.floor();
    let rest = (exponent - whole) * std::f32::consts::LN_2;
    let series = (1..=7u8)
        .rev()
        .fold(1.0, |tail, term| 1.0 + rest * tail / f32::from(term));
    series * f32::from_bits(((whole as i32 + 127) as u32) << 23)
}
