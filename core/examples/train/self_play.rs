//! Games of the network against itself, and what they teach.
//!
//! The targets are TD(λ) returns with the luck taken out. Each step's error is the mean over all
//! the rolls that could have come, and not the one that did, so the dice add almost no noise.

use cavalcade_core::training::{NeuralNetwork, SeededDice, forecaster};
use cavalcade_core::{ByColour, Position, Rules};

/// One move in this many is random, so that the network also learns the positions of weak play.
const EXPLORATION: u64 = 12;
/// A game is given up after this many rolls, as the untrained network can drag one out.
const MAX_ROLLS: usize = 3_000;

/// A position, and the winning chances that the network should have given.
pub struct Lesson {
    pub rules: Rules,
    pub position: Position,
    pub chances: ByColour<f32>,
}

/// Plays one game and returns its lessons.
pub fn play(
    network: &NeuralNetwork,
    rules: &Rules,
    start: Position,
    lambda: f32,
    dice: &mut SeededDice,
) -> Vec<Lesson> {
    let mut forecast = forecaster(network, rules, &start);
    let mut steps = Vec::new();
    let mut position = start;
    while steps.len() < MAX_ROLLS
        && let Some(mover) = position.turn()
    {
        let (glance, ahead) = (forecast(&position, 0), forecast(&position, 1));
        let roll = dice.roll(rules);
        let moves = position.legal_moves(rules, roll);
        let after = |chosen| {
            position
                .play(rules, roll, chosen)
                .expect("the move is legal")
        };
        let next = if moves.len() < 2 {
            after(moves.first().copied())
        } else if dice.bits().is_multiple_of(EXPLORATION) {
            after(Some(moves[dice.bits() as usize % moves.len()]))
        } else {
            let options = moves.iter().map(|&step| after(Some(step)));
            let rated = options.map(|next| (forecast(&next, 0)[mover], next));
            rated
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .expect("there are moves")
                .1
        };
        steps.push((position, glance, ahead));
        position = next;
    }

    let mut lessons = Vec::with_capacity(steps.len());
    let mut later_error = ByColour::<f32>::default();
    for (position, glance, ahead) in steps.into_iter().rev() {
        let target = ByColour::from_fn(|colour| ahead[colour] + lambda * later_error[colour]);
        later_error = ByColour::from_fn(|colour| target[colour] - glance[colour]);
        // No rating is low enough for a chance below zero, and chasing one would never end.
        let total: f32 = target.iter().map(|(_, chance)| chance.max(0.0)).sum();
        let chances = ByColour::from_fn(|colour| target[colour].max(0.0) / total);
        lessons.push(Lesson {
            rules: *rules,
            position,
            chances,
        });
    }
    lessons
}
