//! Value iteration, in an order that needs few sweeps.
//!
//! A horse in its lane never comes back, so the boards fall into stages by the number of such
//! horses, each solved before the one that leads to it. Within a stage a sweep goes from the boards
//! furthest on to the earliest, so that every move reads a fresh value unless it captures or
//! bounces. Boards that are equally far on are worked out in parallel.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::PLAYERS;
use super::values::{Values, board, progress};
use crate::rules::{MoveList, PackedHorses, Place, Position, Rules, TRIES, check_sharing};

/// A stage is solved when no chance moves by more than this in a sweep.
const TOLERANCE: f64 = 1e-8;

/// The most positions on one board: either player to roll, with each count of misses.
const STATES: usize = 2 * TRIES as usize;

/// Red's placement and yellow's. Its mirror image has the same values, and is left out.
type Board = (PackedHorses, PackedHorses);
/// Boards that are equally far on.
type Layer = Vec<Board>;

/// Fills in the values, and returns the number of positions.
pub(super) fn solve(rules: &Rules, values: &mut Values, mut report: impl FnMut(f64)) -> u64 {
    let stages = stages(rules, values.placements());
    let size = |layers: &[Layer]| layers.iter().map(Vec::len).sum::<usize>() as f64;
    let total: f64 = stages.iter().map(|layers| size(layers)).sum();
    let (mut positions, mut done) = (0, 0.0);
    for layers in &stages {
        loop {
            let (change, count) = sweep(rules, values, layers);
            let digits = (change.ln() / TOLERANCE.ln()).clamp(0.0, 1.0);
            report((done + digits * size(layers)) / total);
            if change <= TOLERANCE {
                positions += count;
                break;
            }
        }
        done += size(layers);
    }
    positions
}

fn stages(rules: &Rules, placements: &[PackedHorses]) -> Vec<Vec<Layer>> {
    let in_lane = |placement: PackedHorses| {
        placement
            .places()
            .filter(|&place| place > Place::FOOT)
            .count()
    };
    let racing: Vec<PackedHorses> = placements
        .iter()
        .copied()
        .filter(|&placement| placement != rules.home())
        .collect();
    let mut stages = BTreeMap::<usize, BTreeMap<usize, Layer>>::new();
    for (number, &red) in racing.iter().enumerate() {
        for &yellow in &racing[number..] {
            if check_sharing(rules, &board(red, yellow)).is_ok() {
                let stage = stages.entry(in_lane(red) + in_lane(yellow)).or_default();
                stage
                    .entry(progress(red) + progress(yellow))
                    .or_default()
                    .push((red, yellow));
            }
        }
    }
    stages
        .into_values()
        .rev()
        .map(|layers| layers.into_values().rev().collect())
        .collect()
}

/// Returns the greatest change of a chance, and the number of positions.
fn sweep(rules: &Rules, values: &mut Values, layers: &[Layer]) -> (f64, u64) {
    const BOARDS_TO_A_TASK: usize = 256;
    let (mut change, mut positions) = (0.0, 0);
    for layer in layers {
        let work_out = |boards: &[Board]| {
            let mut updates = Vec::with_capacity(2 * boards.len());
            boards
                .iter()
                .for_each(|&board| work_out(rules, values, board, &mut updates));
            updates
        };
        let updates: Vec<Vec<(usize, f64)>> =
            layer.par_chunks(BOARDS_TO_A_TASK).map(work_out).collect();
        for (index, chance) in updates.into_iter().flatten() {
            change = values.replace(index, chance).max(change);
            positions += 1;
        }
    }
    (change, positions)
}

/// A position's chance in terms of the others on its board, which lost rolls lead to.
struct Equation {
    constant: f64,
    factors: [f64; STATES],
}

/// Adds the new chance of each position on a board to `updates`.
fn work_out(rules: &Rules, values: &Values, (red, yellow): Board, updates: &mut Vec<(usize, f64)>) {
    let mut states = ArrayVec::<Position, STATES>::new();
    let red_to_roll = Position::from_parts(board(red, yellow), Some(PLAYERS[0]), 0, &[]);
    states.extend([red_to_roll, red_to_roll.forfeit_turn()]);
    let mut equations = ArrayVec::<Equation, STATES>::new();
    // Writing an equation may find another state: one more miss.
    while let Some(&position) = states.get(equations.len()) {
        equations.push(equation(rules, values, &position, &mut states));
    }
    eliminate(&mut equations);
    for (position, equation) in states.iter().zip(&equations) {
        let mover = position
            .turn()
            .filter(|&mover| red != yellow || mover == PLAYERS[0]);
        updates.extend(mover.map(|mover| (values.index(position, mover), equation.constant)));
    }
}

fn equation(
    rules: &Rules,
    values: &Values,
    position: &Position,
    states: &mut ArrayVec<Position, STATES>,
) -> Equation {
    let mover = position.turn().expect("nobody has finished on this board");
    let mut equation = Equation {
        constant: 0.0,
        factors: [0.0; STATES],
    };
    let one_way = 1.0 / f64::from(rules.throws());
    let mut moves = MoveList::default();
    for &(roll, ways) in rules.rolls() {
        let odds = f64::from(ways) * one_way;
        position.list_moves(rules, mover, roll, &mut moves);
        if moves.is_empty() {
            let mut next = *position;
            next.advance(rules, mover, roll, None);
            let is_next =
                |state: &Position| (state.turn(), state.misses()) == (next.turn(), next.misses());
            let state = states.iter().position(is_next).unwrap_or_else(|| {
                states.push(next);
                states.len() - 1
            });
            if next.turn() == Some(mover) {
                equation.factors[state] += odds;
            } else {
                equation.constant += odds;
                equation.factors[state] -= odds;
            }
        } else {
            let chance = |&step| {
                let mut next = *position;
                next.advance(rules, mover, roll, Some(step));
                values.chance(&next, mover)
            };
            equation.constant += odds * moves.iter().map(chance).fold(0.0, f64::max);
        }
    }
    equation
}

/// Gauss-Jordan elimination, after which each equation's constant is its position's chance.
fn eliminate(equations: &mut [Equation]) {
    if equations
        .iter()
        .all(|equation| equation.factors == [0.0; STATES])
    {
        return;
    }
    for state in 0..equations.len() {
        // Somebody can always move, so a state never leads only back to itself.
        let scale = 1.0 / (1.0 - std::mem::take(&mut equations[state].factors[state]));
        let constant = equations[state].constant * scale;
        let factors = equations[state].factors.map(|factor| factor * scale);
        equations[state] = Equation { constant, factors };
        for other in equations.iter_mut() {
            let share = std::mem::take(&mut other.factors[state]);
            other.constant += share * constant;
            for (sum, factor) in other.factors.iter_mut().zip(factors) {
                *sum += share * factor;
            }
        }
    }
}
