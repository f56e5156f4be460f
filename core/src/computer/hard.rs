//! The `hard` level: a hand-written evaluation, averaged over the next roll.

use super::Decision;
use super::search::{Evaluation, Scores, Search};
use crate::rules::{ByColour, Colour, Finish, Lane, Move, Place, Position, Rules};

pub(super) fn choose(decision: &Decision) -> Move {
    let mut search = Search::new(
        decision.rules,
        decision.position,
        Judgement {
            rules: decision.rules,
        },
    );
    decision.best_by(|step| search.value(&decision.after(step), 1)[decision.mover])
}

const P: [i32; 11] = [200, 10, 8, 250, 5, 20, 40, 10, 2, 30, 60];

/// Counts in tenths of a square.
struct Judgement<'a> {
    rules: &'a Rules,
}

/// Chances of capture are counted out of this.
const CERTAIN: i32 = 256;

impl Judgement<'_> {
    fn worth(&self, place: Place) -> i32 {
        let p = &P;
        let setup = self.rules.setup();
        let squares = i32::from(place.min(Place::FOOT).get());
        let steps = i32::from(place.get()) - squares;
        let on_ring = p[0] + p[1] * squares + p[2] * squares * squares / 56;
        let per_step = if setup.lane == Lane::Free && setup.finish == Finish::Centre {
            p[4]
        } else {
            p[10]
        };
        match place {
            Place::STABLE => 0,
            Place::CENTRE => on_ring + p[3] + per_step * steps + p[5] * 5,
            _ if steps > 0 => on_ring + p[3] + per_step * steps,
            _ => on_ring,
        }
    }

    /// Roughly how likely a horse is to be captured by those now behind it.
    fn danger(&self, position: &Position, colour: Colour, place: Place) -> i32 {
        let p = &P;
        if !place.is_on_ring() || position.is_safe(self.rules, colour, place) {
            return 0;
        }
        let reach = 6 * self.rules.setup().dice;
        let mut danger = 0;
        for opponent in colour.others() {
            let target = place.seen_from(colour.seats_to(opponent));
            let mut previous = None;
            for hunter in position
                .team(opponent)
                .places()
                .filter(|&hunter| hunter < target)
            {
                if previous.replace(hunter) == Some(hunter) {
                    continue;
                }
                danger += match target.get() - hunter.get() {
                    1 if hunter == Place::STABLE => p[6],
                    _ if hunter == Place::STABLE => 0,
                    gap if gap <= reach => p[6] / i32::from(self.rules.setup().dice),
                    gap if gap <= reach + 6 => p[7],
                    _ => p[8],
                };
            }
        }
        danger.min(CERTAIN)
    }
}

impl Evaluation for Judgement<'_> {
    fn evaluate(&self, position: &Position, _mover: Colour) -> Scores {
        let standing = ByColour::from_fn(|colour| -> i32 {
            let at_risk = |place| {
                self.worth(place) * (CERTAIN - self.danger(position, colour, place)) / CERTAIN
            };
            position.team(colour).places().map(at_risk).sum()
        });
        ByColour::from_fn(|colour| {
            let rivals = colour
                .others()
                .into_iter()
                .filter(|&other| position.is_racing(other));
            let (count, total, best) = rivals.fold((0, 0, 0), |(count, total, best), rival| {
                (
                    count + 1,
                    total + standing[rival],
                    standing[rival].max(best),
                )
            });
            standing[colour] - (total / count.max(1) * (100 - P[9]) + best * P[9]) / 100
        })
    }

    fn won_by(&self, winner: Colour) -> Scores {
        const DECISIVE: i32 = 10_000;
        ByColour::from_fn(|colour| {
            if colour == winner {
                DECISIVE
            } else {
                -DECISIVE
            }
        })
    }
}
