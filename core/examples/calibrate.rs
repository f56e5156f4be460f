//! Fits the weights that turn the champion's forecasts into the chances that a review shows:
//!
//! ```sh
//! cargo run --release -p cavalcade-core --example calibrate -- core/src/computer/champion/weights
//! ```
//!
//! Each table's are those that make the results of seeded games between `hard` players likeliest.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;

use cavalcade_core::training::{RaceProgress, forecast};
use cavalcade_core::{ByColour, Colour, Game, Level, Ply, RuleSetup, Rules, Simulation, Teams};
use rayon::prelude::*;

/// The tests check the fit on games from another seed.
const SEED: u64 = 2;
const GAMES: u64 = 5_000;
/// Positions that follow each other tell much the same.
const ROLLS_BETWEEN_SAMPLES: usize = 31;
const NEWTON_STEPS: usize = 8;

struct Sample {
    stage: RaceProgress,
    forecast: ByColour<f32>,
    winner: Colour,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: calibrate FOLDER")?);
    let mut lines = String::new();
    for game in Game::ALL {
        for (colours, teams) in [
            (&[Colour::Red, Colour::Yellow][..], Teams::Off),
            (&Colour::ALL[..3], Teams::Off),
            (&Colour::ALL, Teams::Off),
            (&Colour::ALL, Teams::Either),
            (&Colour::ALL, Teams::Both),
        ] {
            for horses in 1..=4 {
                let mut setup = RuleSetup::of(game);
                setup.horses = horses;
                setup.teams = teams;
                let [first, second] = fit(&samples(&setup.try_into()?, colours)?);
                writeln!(
                    lines,
                    "{game} {} {horses} {teams} {first:.2} {second:.2}",
                    colours.len()
                )?;
            }
            eprintln!("{game} for {} with teams={teams} is fitted", colours.len());
        }
    }
    Ok(std::fs::write(folder.join("calibration.txt"), lines)?)
}

fn samples(rules: &Rules, colours: &[Colour]) -> Result<Vec<Sample>, Box<dyn Error>> {
    let seats: Vec<_> = colours.iter().map(|&each| (each, Level::Hard)).collect();
    let series = Simulation::new(rules, &seats, SEED)?;
    let of_game = |number: u64| {
        let plies: Vec<Ply> = series.game(number).collect();
        let winner = plies[plies.len() - 1].after.winners(rules)[0];
        let first = number as usize % ROLLS_BETWEEN_SAMPLES;
        (plies.into_iter().skip(first).step_by(ROLLS_BETWEEN_SAMPLES)).map(move |ply| Sample {
            stage: RaceProgress::of(rules, &ply.before),
            forecast: forecast(rules, &ply.before),
            winner,
        })
    };
    Ok((0..GAMES).into_par_iter().flat_map_iter(of_game).collect())
}

/// Newton's method on the log-likelihood, which has one peak.
fn fit(samples: &[Sample]) -> [f32; 2] {
    let mut weights = [0.0; 2];
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curve) = ([0.0; 2], [[0.0; 2]; 2]);
        for sample in samples {
            let chances = sample.stage.weigh(sample.forecast, weights);
            let terms = ByColour::from_fn(|it| sample.stage.terms(it, sample.forecast[it]));
            let expect = |value: &dyn Fn([f32; 2]) -> f32| -> f64 {
                let parts = chances.iter().map(|(it, chance)| chance * value(terms[it]));
                (parts.sum::<f32>() / sample.stage.winners()).into()
            };
            let mean = [0, 1].map(|i| expect(&|terms| terms[i]));
            for i in 0..2 {
                slope[i] += f64::from(terms[sample.winner][i]) - mean[i];
                for j in 0..2 {
                    curve[i][j] += expect(&|terms| terms[i] * terms[j]) - mean[i] * mean[j];
                }
            }
        }
        let [[a, b], [c, d]] = curve;
        weights[0] += ((d * slope[0] - b * slope[1]) / (a * d - b * c)) as f32;
        weights[1] += ((a * slope[1] - c * slope[0]) / (a * d - b * c)) as f32;
    }
    weights
}
