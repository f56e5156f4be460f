//! The computer's levels, measured against perfect play.

use rayon::prelude::*;

use super::{PLAYERS, Solution};
use crate::analysis::Simulation;
use crate::computer::Level;
use crate::rules::{Move, Ply};

/// How much winning chance a level gives away when it has a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// The rolls with more than one move on which it was tried.
    pub decisions: usize,
    /// The mean chance lost on one of them, from 0 to 1.
    pub mean_loss: f64,
}

impl Solution {
    /// Tries a level on every decision in some seeded games of random play. With one horse, most
    /// games have no decision, and lose nothing.
    pub fn grade(&self, level: Level, games: u64, seed: u64) -> Grade {
        let seats = PLAYERS.map(|colour| (colour, Level::Random));
        let series = Simulation::new(&self.rules, &seats, seed).expect("two colours can play");
        let losses_in = |game| series.game(game).filter_map(|ply| self.loss(level, &ply));
        let losses: Vec<f64> = (0..games)
            .into_par_iter()
            .flat_map_iter(losses_in)
            .collect();
        let total = losses.iter().fold(0.0, |total, loss| total + loss);
        Grade {
            decisions: losses.len(),
            mean_loss: total / losses.len().max(1) as f64,
        }
    }

    fn loss(&self, level: Level, &Ply { before, roll, .. }: &Ply) -> Option<f64> {
        let moves = before.legal_moves(&self.rules, roll);
        if moves.len() < 2 {
            return None;
        }
        let mover = before.turn()?;
        let chance = |step: Move| {
            self.values
                .chance(&before.after(&self.rules, mover, roll, Some(step)), mover)
        };
        let best = moves.into_iter().map(chance).fold(0.0, f64::max);
        Some(best - chance(level.choose(&self.rules, &before, roll)?))
    }
}
