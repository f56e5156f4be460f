//! Makes the champion's weights again, by self-play from nothing:
//!
//! ```sh
//! cargo run --release -p cavalcade-core --example train -- core/src/computer/champion/weights
//! ```
//!
//! Names of networks after the folder train only those. The seed is fixed, and the same bytes come out
//! whatever the number of threads: each network is trained on one.

mod learner;
mod self_play;
mod tables;

use std::error::Error;
use std::path::PathBuf;

use cavalcade_core::training::{Family, NeuralNetwork, SeededDice};
use rayon::prelude::*;

use learner::Learner;

const SEED: u64 = 1;
const ROUNDS: usize = 1_200;
/// Positions played with one version of the network, before it learns from them.
const LESSONS_TO_A_ROUND: usize = 20_000;
const LESSONS_TO_A_STEP: usize = 256;
const ROUNDS_TO_A_REPORT: usize = 100;
/// The learning rate at first. It falls in a straight line to nothing.
const RATE: f32 = 0.003;
/// λ at first, when news of the finish has far to travel, and at last, when it would be only noise.
const LAMBDA: (f32, f32) = (0.95, 0.85);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("usage: train FOLDER [NETWORK]...")?);
    let mut families = arguments
        .map(|name| name.parse())
        .collect::<Result<Vec<Family>, _>>()?;
    if families.is_empty() {
        families = Family::ALL.to_vec();
    }
    std::fs::create_dir_all(&folder)?;
    let save =
        |&family: &Family| std::fs::write(folder.join(format!("{family}.bin")), train(family));
    Ok(families.par_iter().try_for_each(save)?)
}

fn train(family: Family) -> Vec<u8> {
    let mut dice = SeededDice::new(SEED, family as u64);
    let mut learner = Learner::new(&mut dice);
    let mut lessons = Vec::new();
    for round in 0..ROUNDS {
        let left = 1.0 - round as f32 / ROUNDS as f32;
        let lambda = LAMBDA.1 + (LAMBDA.0 - LAMBDA.1) * left;
        let network =
            NeuralNetwork::from_bytes(&learner.to_bytes()).expect("the two have one shape");

        // Half of each round's lessons are old ones, which mixes more games into every step.
        lessons.truncate(LESSONS_TO_A_ROUND);
        let wanted = lessons.len() + LESSONS_TO_A_ROUND;
        while lessons.len() < wanted {
            let (rules, start) = tables::draw(family, &mut dice);
            lessons.extend(self_play::play(&network, &rules, start, lambda, &mut dice));
        }
        lessons.sort_by_cached_key(|_| dice.bits());

        let steps = lessons.chunks(LESSONS_TO_A_STEP);
        let squares: f32 = steps.map(|step| learner.learn(step, RATE * left)).sum();
        if (round + 1) % ROUNDS_TO_A_REPORT == 0 {
            let points = 100.0 * (squares / lessons.len() as f32).sqrt();
            eprintln!(
                "{}: round {} of {ROUNDS}, off by {points:.2} points",
                family,
                round + 1
            );
        }
    }
    learner.to_bytes()
}
