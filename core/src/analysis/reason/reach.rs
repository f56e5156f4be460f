//! Facts about who can capture whom afterwards.

use super::Reason;
use super::comparison::{Comparison, Fact, Fates, worth};
use crate::analysis::{Danger, Spot};
use crate::rules::{Colour, Move, Place, Position};

/// A smaller difference in the chance of a capture is not worth a sentence.
const LEAST_CHANCE: f32 = 0.02;
/// The prey moves first, and may get away.
const PREY_STAYS: f32 = 0.6;
/// Roughly the danger from an opponent that is not in reach yet.
const SOME_DAY: f32 = 0.03;
/// Roughly how often a horse that has been passed gets its own back.
const REVENGE: f32 = 0.05;

pub fn facts(moves: &Comparison) -> Vec<Fact> {
    let own = moves.own_side().into_iter();
    let opponents = moves.opponents().into_iter();
    let mut facts = Vec::from_iter(own.filter_map(|horse| danger(moves, horse)));
    facts.extend(opponents.filter_map(|prey| chase(moves, prey)));
    facts.extend(overtaking(moves));
    facts.extend(
        [moves.better.from, moves.other.to]
            .into_iter()
            .flat_map(|it| crowd(moves, it)),
    );
    facts
}

fn danger(moves: &Comparison, horse: Fates) -> Option<Fact> {
    let worse = Danger::of(moves.rules, &moves.after_other, horse.if_other);
    if worse.odds.chance() < LEAST_CHANCE {
        return None;
    }
    let better = Danger::of(moves.rules, &moves.after_better, horse.if_better);
    let more = worse.odds.chance() - better.odds.chance();
    let reason = if horse.if_other.colour != moves.mover {
        Reason::PartnerInReach(worse)
    } else if horse.if_other == horse.if_better {
        Reason::Uncovered(worse)
    } else if horse.if_other.place == horse.before {
        Reason::LeftInReach(worse)
    } else {
        Reason::MovedIntoReach(worse)
    };
    (more >= LEAST_CHANCE).then_some(Fact {
        reason,
        weight: more * worth(horse.if_other.place),
    })
}

fn crowd(moves: &Comparison, place: Place) -> Option<Fact> {
    let colour = moves.mover;
    let count = |position: &Position| {
        let horses = position.packed(colour).places();
        horses.filter(|&it| it == place).count()
    };
    if count(&moves.after_other) <= count(&moves.after_better).max(1) {
        return None;
    }
    let (rules, position) = (moves.rules, &moves.after_other);
    let is_to_come = |other: Colour| {
        let square = place.seen_from(colour.seats_to(other));
        let mut horses = position.packed(other).places();
        rules.are_opponents(colour, other) && horses.any(|it| it < square)
    };
    let is_exposed = place.is_on_ring()
        && !position.is_safe(rules, colour, place)
        && colour.others().into_iter().any(is_to_come);
    let horse = Spot { colour, place };
    is_exposed.then(|| Fact {
        reason: Reason::Crowded(horse),
        weight: worth(place)
            * Danger::of(rules, position, horse)
                .odds
                .chance()
                .max(SOME_DAY),
    })
}

fn chase(moves: &Comparison, prey: Spot) -> Option<Fact> {
    let threat = |position| Danger::from_colours(moves.rules, position, prey, &[moves.mover]);
    let better = threat(&moves.after_better);
    if better.odds.chance() < LEAST_CHANCE {
        return None;
    }
    let more = better.odds.chance() - threat(&moves.after_other).odds.chance();
    (more >= LEAST_CHANCE).then_some(Fact {
        reason: Reason::Chases(better),
        weight: PREY_STAYS * more * worth(prey.place) / moves.rivals(),
    })
}

fn overtaking(moves: &Comparison) -> Option<Fact> {
    let passed_by = |step: Move| {
        let is_passed = |horse: &Spot| {
            let seats = horse.colour.seats_to(moves.mover);
            let square = horse.place.seen_from(seats);
            if square <= step.from || step.to <= square || step.to > Place::FOOT {
                return false;
            }
            // It cannot chase a horse that is beyond its own lane.
            step.to.seen_from(4 - seats) > horse.place
        };
        moves.opponents().into_iter().find(is_passed)
    };
    if passed_by(moves.better).is_some() {
        return None;
    }
    Some(Fact {
        reason: Reason::Overtakes(passed_by(moves.other)?),
        weight: REVENGE * worth(moves.other.to),
    })
}
