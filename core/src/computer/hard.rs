//! The `hard` level: a fixed formula for a position, averaged over the next roll.
//!
//! Its numbers were fitted to the champion's judgement, and rounded.

use super::Decision;
use super::search::{Evaluation, Scores, Search};
use crate::rules::{ByColour, Colour, Finish, Lane, Move, Place, Position, Rules, Teams};

/// The numbers of the formula.
struct Weights {
    // What a horse is worth, in tenths of a square. With one die, squares count for more the further
    // on they are, because a horse that gets round stops being a target.
    out_of_the_stable: i32,
    full_lap_bonus: i32,
    /// Steps count only where each must be climbed: in a free lane, all are one roll from the centre.
    step: i32,
    centre: i32,
    /// Taken off for each square of the longest roll that another horse is in the way of.
    blocked: i32,

    // The danger from one opponent's horse, out of `CERTAIN`.
    from_the_stable: i32,
    within_a_roll: i32,
    just_beyond: i32,
    far_behind: i32,

    /// How much the leading rival counts, in percent, against the mean of all rivals.
    leader_share: i32,
}

const ONE_DIE: Weights = Weights {
    out_of_the_stable: 100,
    full_lap_bonus: 450,
    step: 30,
    centre: 50,
    blocked: 0,
    from_the_stable: 40,
    within_a_roll: 40,
    just_beyond: 16,
    far_behind: 5,
    leader_share: 30,
};

/// With two dice, a horse that is out is worth far more than any ground that it has covered.
const TWO_DICE: Weights = Weights {
    out_of_the_stable: 1600,
    full_lap_bonus: -200,
    step: 20,
    centre: 50,
    blocked: 16,
    from_the_stable: 56,
    within_a_roll: 18,
    just_beyond: 12,
    far_behind: 6,
    leader_share: 15,
};

const FIRST_TWO_DICE: Weights = Weights {
    within_a_roll: 20,
    ..ONE_DIE
};

const SQUARE: i32 = 10;
const VICTORY: i32 = 10_000;
const CERTAIN: i32 = 256;

/// How much the partner who is further on counts, in percent of a pair's standing.
const fn leading_partner_share(teams: Teams) -> i32 {
    match teams {
        Teams::Either => 70,
        _ => 40,
    }
}

pub(super) fn choose(decision: &Decision) -> Move {
    match (decision.rules.setup().dice, decision.version) {
        (1, _) => choose_by(&ONE_DIE, decision),
        (_, 1) => choose_by(&FIRST_TWO_DICE, decision),
        _ => choose_by(&TWO_DICE, decision),
    }
}

fn choose_by(weights: &Weights, decision: &Decision) -> Move {
    let rules = decision.rules;
    let mut search = Search::new(rules, decision.position, Heuristic { rules, weights });
    decision.best_by(|step| search.value(&decision.after(step), 1)[decision.mover])
}

struct Heuristic<'a> {
    rules: &'a Rules,
    weights: &'a Weights,
}

impl Heuristic<'_> {
    fn worth(&self, place: Place) -> i32 {
        let (setup, weights) = (self.rules.setup(), self.weights);
        let lap = i32::from(Place::FOOT.get());
        let squares = i32::from(place.get()).min(lap);
        let steps_count = setup.lane != Lane::Free || setup.finish == Finish::TopSteps;
        let steps = if steps_count {
            i32::from(place.get()) - squares
        } else {
            0
        };
        let progress = SQUARE * squares
            + weights.full_lap_bonus * squares * squares / (lap * lap)
            + weights.step * steps;
        match place {
            Place::STABLE => 0,
            Place::CENTRE => weights.out_of_the_stable + progress + weights.centre,
            _ => weights.out_of_the_stable + progress,
        }
    }

    /// Roughly how likely a horse is to be captured by those now behind it, or just in front.
    fn danger(&self, position: &Position, colour: Colour, place: Place) -> i32 {
        if !place.is_on_ring() || position.is_safe(self.rules, colour, place) {
            return 0;
        }
        let (dice, weights) = (self.rules.setup().dice, self.weights);
        let mut danger = 0;
        let others = colour.others().into_iter();
        for opponent in others.filter(|&other| self.rules.are_opponents(colour, other)) {
            let target = place.seen_from(colour.seats_to(opponent));
            let hunters = position.packed(opponent);
            if target == Place::START && hunters.has_horse_on(Place::STABLE) {
                danger += weights.from_the_stable;
            }
            for distance in hunters.distances_behind(target) {
                danger += match distance.saturating_sub(6 * dice) {
                    0 => weights.within_a_roll,
                    1..=6 => weights.just_beyond,
                    _ => weights.far_behind,
                };
            }
            if self.rules.setup().back_capture {
                let in_front = hunters.distances_ahead(target, 6 * dice).count() as i32;
                danger += in_front * weights.within_a_roll;
            }
        }
        danger.min(CERTAIN)
    }

    /// How much of the longest roll a horse lacks room for.
    fn lack_of_room(&self, position: &Position, colour: Colour, place: Place) -> i32 {
        let setup = self.rules.setup();
        if setup.passing || !place.is_on_ring() {
            return 0;
        }
        let longest = 6 * setup.dice;
        let gaps = Colour::ALL.into_iter().flat_map(|other| {
            let from = place.seen_from(colour.seats_to(other));
            position.packed(other).distances_ahead(from, longest)
        });
        gaps.min().map_or(0, |gap| i32::from(longest - gap))
    }

    /// What a colour's horses are worth, less what it is likely to lose.
    fn standing(&self, position: &Position, colour: Colour) -> i32 {
        let kept = |place| self.worth(place) * (CERTAIN - self.danger(position, colour, place));
        let places = || position.packed(colour).places();
        let mut standing = places().map(kept).sum::<i32>() / CERTAIN;
        if self.weights.blocked > 0 {
            let lack = places().map(|place| self.lack_of_room(position, colour, place));
            standing -= self.weights.blocked * lack.sum::<i32>();
        }
        standing
    }

    /// How far each colour's pair stands ahead of the other.
    fn between_pairs(&self, standing: &Scores) -> Scores {
        let share = leading_partner_share(self.rules.setup().teams);
        let pair = |colour: Colour| {
            let (one, other) = (standing[colour], standing[colour.plus(2)]);
            (share * one.max(other) + (100 - share) * one.min(other)) / 100
        };
        ByColour::from_fn(|colour| pair(colour) - pair(colour.next()))
    }
}

impl Evaluation for Heuristic<'_> {
    fn evaluate(&self, position: &Position, _mover: Colour) -> Scores {
        let standing = ByColour::from_fn(|colour| self.standing(position, colour));
        if self.rules.has_teams() {
            return self.between_pairs(&standing);
        }
        let is_racing = ByColour::from_fn(|colour| position.is_racing(colour));
        ByColour::from_fn(|colour| {
            let others = colour.others().into_iter();
            let rivals = others
                .filter(|&other| is_racing[other])
                .map(|rival| standing[rival]);
            let mean = rivals.clone().sum::<i32>() / rivals.clone().count() as i32;
            let leader = rivals.max().unwrap_or(mean);
            standing[colour] - mean - (leader - mean) * self.weights.leader_share / 100
        })
    }

    fn won_by(&self, winner: Colour) -> Scores {
        let has_lost = |colour| self.rules.are_opponents(colour, winner);
        ByColour::from_fn(|colour| if has_lost(colour) { -VICTORY } else { VICTORY })
    }
}
