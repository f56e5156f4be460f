//! What a player is shown about a move: the way that it goes, or why there is none.

use super::landings::{Landings, number_needed};
use super::road::{Road, between};
use super::{Lane, Move, MoveList, Place, Position, Roll, Rules};

/// Why a horse cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// It is in the stable, and this roll lets no horse out.
    NeedsEntryRoll,
    /// A horse that it may not go over or land on stands at this place, counted as its own.
    Blocked(Place),
    /// It would go past the end of its lane.
    Overshoots,
    /// It must stop at the foot of its lane, and would go past it.
    MustStopAtFoot,
    /// The next step of its lane needs a roll of this number.
    NeedsNumber(u8),
    /// It would bounce back to where it began, or behind its starting square.
    BouncesNowhere,
    /// Another move captures, and a capture is compulsory.
    CaptureIsCompulsory,
    /// A horse can come out, and that is compulsory.
    EntryIsCompulsory,
    /// It has gone as far as it ever will.
    AlreadyHome,
}

impl Position {
    /// Each place that the horse touches in a legal move, the last included and the first not.
    /// A bounce goes out and back; a leap touches only its landing.
    pub fn path(&self, rules: &Rules, roll: Roll, chosen: Move) -> Vec<Place> {
        let Move { from, to } = chosen;
        let leaps = rules.setup().leap && roll.sum() == 1;
        let furthest = match self.turn() {
            _ if leaps => return vec![to],
            Some(mover) if bounces(rules, from) => {
                Road::new(rules, self, mover).bounce(from, roll.sum()).0
            }
            _ => from.max(to),
        };
        (from.0 + 1..=furthest.0)
            .chain((to.0..furthest.0).rev())
            .map(Place)
            .collect()
    }

    /// Why the horse on `from` cannot move with this roll. `None` if it can, or if the colour to
    /// roll has no horse there.
    pub fn obstacle(&self, rules: &Rules, roll: Roll, from: Place) -> Option<Obstacle> {
        let mover = self
            .turn()
            .filter(|&mover| self.packed(mover).has_horse_on(from))?;
        if !rules.fits(roll) {
            return None;
        }
        let road = Road::new(rules, self, mover);
        let moves_it = |moves: &[Move]| moves.iter().any(|step| step.from == from);
        let legal = self.legal_moves(rules, roll);
        if moves_it(&legal) {
            return None;
        }
        let must_capture =
            rules.setup().compulsory_capture && legal.iter().any(|&step| road.captures(step));
        let mut possible = MoveList::new();
        road.push_possible(&mut possible, roll);
        let could_capture = possible
            .iter()
            .any(|&step| step.from == from && road.captures(step));
        let home = rules.home().places().filter(|&place| place >= from);
        let settled = home.eq(self.packed(mover).places().filter(|&place| place >= from));
        Some(match from {
            _ if must_capture && moves_it(&possible) && !could_capture => {
                Obstacle::CaptureIsCompulsory
            }
            _ if moves_it(&possible) => Obstacle::EntryIsCompulsory,
            Place::STABLE if rules.is_entry_roll(roll) => Obstacle::Blocked(Place::START),
            Place::STABLE => Obstacle::NeedsEntryRoll,
            _ if settled || from == Place::CENTRE => Obstacle::AlreadyHome,
            _ if bounces(rules, from) => bounce_reason(&road, from, roll.sum()),
            _ => forward_reason(rules, &road, from, shortest_way(from, roll)),
        })
    }
}

fn bounces(rules: &Rules, from: Place) -> bool {
    rules.setup().bounce && from != Place::STABLE && from < Place::FOOT
}

/// The fewest pips that the horse may use of this roll.
fn shortest_way(from: Place, roll: Roll) -> u8 {
    let lowest_die = roll.faces().iter().copied().fold(u8::MAX, u8::min);
    match (from > Place::FOOT, roll.is_double()) {
        (true, true) => 1,
        (false, false) => roll.sum(),
        _ => lowest_die,
    }
}

fn forward_reason(rules: &Rules, road: &Road, from: Place, pips: u8) -> Obstacle {
    match Landings::of(rules).landing(from, pips) {
        Place::STABLE if rules.setup().lane == Lane::Free => Obstacle::Overshoots,
        Place::STABLE if from < Place::FOOT => Obstacle::MustStopAtFoot,
        Place::STABLE => Obstacle::NeedsNumber(number_needed(from)),
        to => {
            let in_the_way = (road.walls & between(from, to)) | to.bit();
            Obstacle::Blocked(Place(in_the_way.trailing_zeros() as u8))
        }
    }
}

fn bounce_reason(road: &Road, from: Place, pips: u8) -> Obstacle {
    let ahead = (from.0 + 1..=Place::FOOT.0).take(pips.into()).map(Place);
    let mut horses_ahead = ahead.filter(|place| road.occupied & place.bit() != 0);
    horses_ahead
        .next()
        .map_or(Obstacle::BouncesNowhere, Obstacle::Blocked)
}
