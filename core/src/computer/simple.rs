//! The levels that do not look ahead.

use super::Decision;
use crate::rules::{Colour, Move, Place};

#[inline(always)]
pub(super) fn random(decision: &Decision) -> Move {
    let draw = whim(decision) >> 32;
    decision.moves[((draw * decision.moves.len() as u64) >> 32) as usize]
}

/// Overlooks captures, entries and its leader on about half of its rolls.
pub(super) fn easy(decision: &Decision) -> Move {
    let is_looking = whim(decision) & 1 == 0;
    if is_looking {
        medium(decision)
    } else {
        random(decision)
    }
}

/// The yardstick of every strength figure, which must therefore never change.
pub(super) fn medium(decision: &Decision) -> Move {
    decision.best_by(|step| {
        let captures = decision
            .position
            .is_capture(decision.rules, decision.mover, step);
        (
            captures,
            step.from == Place::STABLE,
            step.from <= Place::FOOT,
        )
    })
}

/// Bits that look random, yet follow from the board and the roll, so that every peer draws the same.
#[inline(always)]
fn whim(decision: &Decision) -> u64 {
    let [red, green, yellow, blue] =
        Colour::ALL.map(|colour| u64::from(decision.position.team(colour).word()));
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
