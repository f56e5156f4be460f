//! The `champion` level: expectimax over a network learned by self-play.

mod calibration;
mod family;
mod features;
mod network;
pub mod training;

use arrayvec::ArrayVec;

use super::Decision;
use super::search::{Evaluation, Scores, Search};
use crate::rules::{ByColour, Move, Position, Rules};
pub(crate) use calibration::RaceProgress;
use family::Family;
use network::{CERTAIN, NetworkEvaluation};

/// No deeper search is begun that could be expected to take the count of evaluations past this.
const NODE_BUDGET: u32 = 2_000;

/// How far behind the best a move may be and still be searched one roll deeper, for each depth.
/// It is divided by the number of horses, since with more of them each move matters less.
const MARGINS: [i32; 3] = [CERTAIN / 12, CERTAIN / 50, CERTAIN / 150];

/// A search with the embedded network that suits these rules.
fn search<'a>(rules: &'a Rules, root: &Position) -> Search<'a, NetworkEvaluation<'a>> {
    Search::new(
        rules,
        root,
        NetworkEvaluation::new(Family::of(rules, root).network(), rules),
    )
}

/// A search's scores as chances from 0 to 1.
fn fractions(scores: Scores) -> ByColour<f32> {
    ByColour::from_fn(|colour| scores[colour] as f32 / CERTAIN as f32)
}

/// Each colour's chance of first place, or with teams its pair's, as the network sees it a little way ahead.
pub fn forecast(rules: &Rules, position: &Position) -> ByColour<f32> {
    if let Some(winner) = rules.winner_among(position.ranking()) {
        return ByColour::from_fn(|colour| f32::from(!rules.are_opponents(colour, winner)));
    }
    // Two rolls of one die can fall in as many ways as one roll of two.
    let depth = 2 / rules.setup().dice;
    fractions(search(rules, position).value(position, depth))
}

pub(super) fn choose(decision: &Decision) -> Move {
    deepen(search(decision.rules, decision.position), decision)
}

/// Deepens the search a roll at a time, keeping only the moves that are still close to the best.
fn deepen(mut search: Search<impl Evaluation>, decision: &Decision) -> Move {
    let mut candidates: ArrayVec<(i32, Move), 12> =
        decision.moves.iter().map(|&step| (0, step)).collect();
    let horses = i32::from(decision.rules.setup().horses);
    let growth = decision.rules.rolls().len() as u32;
    for depth in 0.. {
        let nodes_before = search.nodes();
        for (chance, step) in &mut candidates {
            *chance = search.value(&decision.after(*step), depth)[decision.mover];
        }
        let nodes_each = (search.nodes() - nodes_before) / candidates.len() as u32;
        candidates.sort_unstable_by(|a, b| b.cmp(a));
        let Some(margin) = MARGINS.get(usize::from(depth)) else {
            break;
        };
        let best = candidates[0].0;
        candidates.retain(|(chance, _)| best - *chance <= margin / horses);
        let affordable = NODE_BUDGET.saturating_sub(search.nodes()) / (nodes_each * growth).max(1);
        if candidates.len().min(affordable as usize) < 2 {
            break;
        }
        candidates.truncate(affordable as usize);
    }
    candidates[0].1
}
