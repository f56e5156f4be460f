//! Facts about who stands in whose way afterwards.

use super::Reason;
use super::comparison::{Comparison, Fact, Fates};
use crate::analysis::{Odds, Spot};
use crate::rules::{ByColour, PackedHorses, Place, Position, Roll, RuleSetup, Rules};

/// What it costs a horse to be held up on every throw, in squares. It tends to last.
const HELD_UP: f32 = 8.0;

pub fn facts(moves: &Comparison) -> Vec<Fact> {
    // A horse that must leave the roll to another is not held up.
    let setup = RuleSetup {
        compulsory_capture: false,
        compulsory_entry: false,
        back_capture: false,
        ..*moves.rules.setup()
    };
    let rules = Rules::try_from(setup).expect("no rule needs those");
    if rules.has_open_road() {
        return Vec::new();
    }
    let mut facts = Vec::new();
    for horse in moves.opponents() {
        let odds = held_up(&rules, &moves.after_better, horse);
        let more = odds.chance() - held_up(&rules, &moves.after_other, horse).chance();
        facts.push(Fact {
            reason: Reason::Blocks(horse, odds),
            weight: HELD_UP * more / moves.rivals(),
        });
    }
    for Fates {
        if_better,
        if_other,
        ..
    } in moves.own_side()
    {
        // In the lane, a horse may be held up by one that is home, and rightly.
        if if_better.place.max(if_other.place) > Place::FOOT {
            continue;
        }
        let odds = held_up(&rules, &moves.after_other, if_other);
        let more = odds.chance() - held_up(&rules, &moves.after_better, if_better).chance();
        let reason = if if_other.colour == moves.mover {
            Reason::OwnRoad(if_other, odds)
        } else {
            Reason::PartnerRoad(if_other, odds)
        };
        facts.push(Fact {
            reason,
            weight: HELD_UP * more / 2.0,
        });
    }
    facts
}

/// The throws on which a horse gets less far than it would on an empty board.
fn held_up(rules: &Rules, position: &Position, horse: Spot) -> Odds {
    let mut board = ByColour::from_fn(|_| PackedHorses::ABSENT);
    board[horse.colour] = PackedHorses::new([horse.place]);
    let alone = Position::from_parts(board, Some(horse.colour), 0, &[]);
    let position = position.with_turn(horse.colour);
    let furthest = |position: &Position, roll: Roll| {
        let moves = position.legal_moves(rules, roll).into_iter();
        let own = moves.filter(|step| step.from == horse.place);
        own.map(|step| step.to).max().unwrap_or(horse.place)
    };
    Odds::of_roll(rules, |roll| {
        furthest(&position, roll) < furthest(&alone, roll)
    })
}
