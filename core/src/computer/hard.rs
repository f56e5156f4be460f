//! The `hard` level: a fixed formula for a position, averaged over the next roll.
//!
//! Its numbers were fitted to the champion's judgement, and rounded.

use super::Decision;
use super::search::{Evaluation, Scores, Search};
use crate::rules::{ByColour, Colour, Finish, Lane, Move, Place, Position, Rules, Teams};

// What a horse is worth, in tenths of a square. Squares count for more the further on they are,
// because a horse that gets round stops being a target.
const OUT_OF_THE_STABLE: i32 = 100;
const SQUARE: i32 = 10;
const FULL_LAP_BONUS: i32 = 450;
/// Steps count only where each must be climbed: in a free lane, all are one roll from the centre.
const STEP: i32 = 30;
const CENTRE: i32 = 50;
const VICTORY: i32 = 10_000;

// The danger from one horse behind, out of `CERTAIN`.
const CERTAIN: i32 = 256;
const WITHIN_A_ROLL: i32 = 40;
const JUST_BEYOND: i32 = 16;
const FAR_BEHIND: i32 = 5;

/// How much the leading rival counts, in percent, against the mean of all rivals.
const LEADER_SHARE: i32 = 30;

/// How much the partner who is further on counts, in percent of a pair's standing.
const fn leading_partner_share(teams: Teams) -> i32 {
    match teams {
        Teams::Either => 70,
        _ => 40,
    }
}

pub(super) fn choose(decision: &Decision) -> Move {
    let rules = decision.rules;
    let mut search = Search::new(rules, decision.position, Heuristic { rules });
    decision.best_by(|step| search.value(&decision.after(step), 1)[decision.mover])
}

struct Heuristic<'a> {
    rules: &'a Rules,
}

impl Heuristic<'_> {
    fn worth(&self, place: Place) -> i32 {
        let setup = self.rules.setup();
        let lap = i32::from(Place::FOOT.get());
        let squares = i32::from(place.get()).min(lap);
        let steps_count = setup.lane != Lane::Free || setup.finish == Finish::TopSteps;
        let steps = if steps_count {
            i32::from(place.get()) - squares
        } else {
            0
        };
        let progress =
            SQUARE * squares + FULL_LAP_BONUS * squares * squares / (lap * lap) + STEP * steps;
        match place {
            Place::STABLE => 0,
            Place::CENTRE => OUT_OF_THE_STABLE + progress + CENTRE,
            _ => OUT_OF_THE_STABLE + progress,
        }
    }

    /// Roughly how likely a horse is to be captured by those now behind it, or just in front.
    fn danger(&self, position: &Position, colour: Colour, place: Place) -> i32 {
        if !place.is_on_ring() || position.is_safe(self.rules, colour, place) {
            return 0;
        }
        let dice = self.rules.setup().dice;
        let mut danger = 0;
        let others = colour.others().into_iter();
        for opponent in others.filter(|&other| self.rules.are_opponents(colour, other)) {
            let target = place.seen_from(colour.seats_to(opponent));
            let hunters = position.packed(opponent);
            if target == Place::START && hunters.has_horse_on(Place::STABLE) {
                danger += WITHIN_A_ROLL;
            }
            for distance in hunters.distances_behind(target) {
                danger += match distance.saturating_sub(6 * dice) {
                    0 => WITHIN_A_ROLL / i32::from(dice),
                    1..=6 => JUST_BEYOND,
                    _ => FAR_BEHIND,
                };
            }
            if self.rules.setup().back_capture {
                let in_front = hunters.distances_ahead(target, 6 * dice).count() as i32;
                danger += in_front * WITHIN_A_ROLL / i32::from(dice);
            }
        }
        danger.min(CERTAIN)
    }

    /// What a colour's horses are worth, less what it is likely to lose.
    fn standing(&self, position: &Position, colour: Colour) -> i32 {
        let kept = |place| self.worth(place) * (CERTAIN - self.danger(position, colour, place));
        position.packed(colour).places().map(kept).sum::<i32>() / CERTAIN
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
            standing[colour] - mean - (leader - mean) * LEADER_SHARE / 100
        })
    }

    fn won_by(&self, winner: Colour) -> Scores {
        let has_lost = |colour| self.rules.are_opponents(colour, winner);
        ByColour::from_fn(|colour| if has_lost(colour) { -VICTORY } else { VICTORY })
    }
}
