//! Facts about the lane, and the numbers that it needs.

use super::Reason;
use super::comparison::{Comparison, Fact};
use crate::analysis::Odds;
use crate::rules::{Lane, Move, Place, Position};

// What each fact is worth, in squares.
const SAFE: f32 = 12.0;
const HOME: f32 = 10.0;
const ON_THE_FOOT: f32 = 8.0;
/// For each roll that a horse would expect to wait for another such number.
const WAIT: f32 = 1.2;
/// If every throw were lost.
const LOST_ROLL: f32 = 6.0;

pub fn facts(moves: &Comparison) -> impl Iterator<Item = Fact> {
    let facts = [
        arrival(moves),
        ways_home(moves),
        rare_number(moves),
        saved_number(moves),
    ];
    facts.into_iter().flatten()
}

fn arrival(moves: &Comparison) -> Option<Fact> {
    let enters = |step: Move| step.from <= Place::FOOT && step.to > Place::FOOT;
    let is_numbered = moves.rules.setup().lane != Lane::Free;
    let goes_home = |step| is_homecoming(moves, moves.position, step);
    let (reason, weight) = if goes_home(moves.better) && !goes_home(moves.other) {
        (Reason::GoesHome, HOME)
    } else if enters(moves.better) && !enters(moves.other) {
        (Reason::SafeInLane, SAFE)
    } else if is_numbered && moves.better.to == Place::FOOT && moves.other.to != Place::FOOT {
        (Reason::ReachesFoot, ON_THE_FOOT)
    } else {
        return None;
    };
    Some(Fact { reason, weight })
}

/// Whether a move takes its horse to the centre, or to the highest step that is not taken for good.
fn is_homecoming(moves: &Comparison, position: &Position, step: Move) -> bool {
    let horses = position.packed(moves.mover);
    let free = moves
        .rules
        .home()
        .places()
        .filter(|&it| !horses.has_horse_on(it));
    step.to == Place::CENTRE || free.max() == Some(step.to)
}

fn ways_home(moves: &Comparison) -> Option<Fact> {
    if !moves.after_better.is_racing(moves.mover) {
        return None;
    }
    let ways = |position: &Position| {
        let position = position.with_turn(moves.mover);
        Odds::of_roll(moves.rules, |roll| {
            let legal = position.legal_moves(moves.rules, roll);
            (legal.iter()).any(|&step| is_homecoming(moves, &position, step))
        })
    };
    let odds = ways(&moves.after_better);
    Some(Fact {
        reason: Reason::MoreWaysHome(odds),
        weight: HOME * (odds.chance() - ways(&moves.after_other).chance()),
    })
}

fn rare_number(moves: &Comparison) -> Option<Fact> {
    let (rules, from) = (moves.rules, moves.better.from);
    let throws_for = |from| {
        Odds::of_roll(rules, |roll| {
            let legal = moves.position.legal_moves(rules, roll);
            legal.iter().any(|step| step.from == from)
        })
    };
    if from <= Place::FOOT {
        return None;
    }
    let odds = throws_for(from);
    let is_rarer = moves.other.from <= Place::FOOT || odds.ways < throws_for(moves.other.from).ways;
    (2 * odds.ways <= odds.of && is_rarer).then_some(Fact {
        reason: Reason::RareNumber(odds),
        weight: WAIT / odds.chance(),
    })
}

fn saved_number(moves: &Comparison) -> Option<Fact> {
    if !moves.after_better.is_racing(moves.mover) {
        return None;
    }
    let lost = |position: &Position| {
        let position = position.with_turn(moves.mover);
        Odds::of_roll(moves.rules, |roll| {
            position.legal_moves(moves.rules, roll).is_empty()
        })
    };
    let odds = lost(&moves.after_other);
    Some(Fact {
        reason: Reason::SavesNumber(odds),
        weight: LOST_ROLL * (odds.chance() - lost(&moves.after_better).chance()),
    })
}
