//! The levels that do not look ahead.

use super::Decision;
use crate::rules::{Colour, Move, Place};

#[inline(always)]
pub(super) fn random(decision: &Decision) -> Move {
    let draw = board_hash(decision) >> 32;
    decision.moves[((draw * decision.moves.len() as u64) >> 32) as usize]
}

/// Races its leader with no glance at the other horses, so it captures only by accident.
pub(super) fn easy(decision: &Decision) -> Move {
    unless_stalled(decision, decision.best_by(eagerness))
}

/// The yardstick of every strength figure, which must therefore never change.
pub(super) fn medium(decision: &Decision) -> Move {
    let Decision {
        rules,
        position,
        mover,
        ..
    } = *decision;
    let captures = |step| position.is_capture(rules, mover, step);
    let best = decision.best_by(|step| (captures(step), eagerness(step)));
    if captures(best) {
        best
    } else {
        unless_stalled(decision, best)
    }
}

/// Letting a horse out comes first, then the ring, then the lane.
fn eagerness(step: Move) -> (bool, bool) {
    (step.from == Place::STABLE, step.from <= Place::FOOT)
}

/// Climbs the lane sooner than bounce behind its own horse at the foot. A horse that bounces there
/// always has a move, so the lane would never clear, and two such players would never finish.
fn unless_stalled(decision: &Decision, preferred: Move) -> Move {
    let Move { from, to } = preferred;
    let bounces =
        (Place::START..Place::FOOT).contains(&from) && to.get() < from.get() + decision.roll.sum();
    let is_stalled = decision.rules.setup().bounce
        && bounces
        && decision
            .position
            .packed(decision.mover)
            .has_horse_on(Place::FOOT);
    let climb = decision
        .moves
        .last()
        .filter(|step| is_stalled && step.from > Place::FOOT);
    climb.copied().unwrap_or(preferred)
}

/// Bits that look random, yet follow from the board and the roll, so that every peer draws the same.
#[inline(always)]
fn board_hash(decision: &Decision) -> u64 {
    let [red, green, yellow, blue] =
        Colour::ALL.map(|colour| u64::from(decision.position.packed(colour).word()));
    let throw = u64::from(decision.roll.sum()) << 2 | decision.mover as u64;
    let board = folded_product(
        (red << 32 | green) ^ 0xa076_1d64_78bd_642f,
        (yellow << 32 | blue) ^ 0xe703_7ed1_a0b4_28db,
    );
    folded_product(board ^ throw, 0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
const fn folded_product(left: u64, right: u64) -> u64 {
    let product = left as u128 * right as u128;
    product as u64 ^ (product >> 64) as u64
}
