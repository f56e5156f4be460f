//! A measure of choices alone, which the dice and the result do not enter.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::Appraisal;
use crate::computer::Level;
use crate::rules::Move;

/// The levels between the two ends of the scale.
const YARDSTICKS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

/// What some decisions gave away, beside what other ways of playing would have on the same ones.
/// Those of several decisions or games are added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    decisions: u32,
    /// What the moves that were made gave away.
    lost: f32,
    /// What moves at random give away on average.
    stake: f32,
    /// What each of the [`YARDSTICKS`] gives away.
    lost_by_level: [f32; 3],
    /// The sums of `lost²`, `lost × stake` and `stake²` over the decisions.
    products: [f32; 3],
}

impl Skill {
    /// That of one legal move. It is nothing if all the moves are as good as each other.
    pub fn of(appraisal: &Appraisal, chosen: Move) -> Self {
        if appraisal.moves().all(|step| appraisal.is_right(step)) {
            return Self::default();
        }
        let costs: f32 = appraisal.moves().map(|step| appraisal.cost(step)).sum();
        let mean_cost = costs / appraisal.moves().len() as f32;
        // A decision weighs as the root of what is at stake. Otherwise the few great chances that
        // the dice happen to offer would drown all the rest.
        let weighed = |step| appraisal.cost(step) / mean_cost.sqrt();
        let (lost, stake) = (weighed(chosen), mean_cost.sqrt());
        Self {
            decisions: 1,
            lost,
            stake,
            lost_by_level: YARDSTICKS.map(|level| weighed(appraisal.move_of(level))),
            products: [lost * lost, lost * stake, stake * stake],
        }
    }

    /// 0 for moving at random and 100 for the champion's moves. Moves that are worse than chance
    /// go below 0. `None` if there was no real choice.
    pub fn figure(&self) -> Option<f32> {
        (self.decisions > 0).then(|| 100.0 * (1.0 - self.lost / self.stake))
    }

    /// Half the width of the 95% interval of the figure of these games, taken together.
    pub fn margin(games: &[Self]) -> Option<f32> {
        let whole: Self = games.iter().copied().sum();
        let (ratio, [lost, both, stake]) = (1.0 - whole.figure()? / 100.0, whole.products);
        let scatter = (lost - 2.0 * ratio * both + ratio * ratio * stake).max(0.0);
        // A few good moves have no scatter, and prove little. So one doubtful decision is added.
        let between_decisions = scatter + stake / whole.decisions as f32;

        // A mistake is often repeated within a game, which only the spread between games shows.
        let count = games.iter().filter(|it| it.decisions > 0).count() as f32;
        let squares = games.iter().map(|it| (it.lost - ratio * it.stake).powi(2));
        let between_games = squares.sum::<f32>() * count / (count - 1.0).max(1.0);

        // Student's t, within 3%. With very few games, the decisions are evidence enough to cap it.
        let freedom = (count - 1.0).max(3.0);
        let t = 1.96 + 2.4 / freedom + 3.0 / (freedom * freedom);
        Some(100.0 * t * between_decisions.max(between_games).sqrt() / whole.stake)
    }

    /// The level whose figure on the same decisions is nearest.
    pub fn plays_like(&self) -> Option<Level> {
        self.figure()?;
        let ends = [(Level::Champion, 0.0), (Level::Random, self.stake)];
        let levels = ends
            .into_iter()
            .chain(YARDSTICKS.into_iter().zip(self.lost_by_level));
        let distance = |&(_, lost): &(Level, f32)| (lost - self.lost).abs();
        let nearest = levels.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|(level, _)| level)
    }
}

impl Add for Skill {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let each = |a: [f32; 3], b: [f32; 3]| std::array::from_fn(|index| a[index] + b[index]);
        Self {
            decisions: self.decisions + other.decisions,
            lost: self.lost + other.lost,
            stake: self.stake + other.stake,
            lost_by_level: each(self.lost_by_level, other.lost_by_level),
            products: each(self.products, other.products),
        }
    }
}

impl Sum for Skill {
    fn sum<I: Iterator<Item = Self>>(skills: I) -> Self {
        skills.fold(Self::default(), Add::add)
    }
}
