//! The board as one colour sees it, and the moves that it allows.

use super::course::Course;
use super::place::{ARM, RING};
use super::team::Team;
use super::{Colour, MoveList, Place, Position, Roll, Rules};

const RING_PLACES: u64 = ((1 << RING) - 1) << 1;
const RING_AND_LANE: u64 = !(Place::STABLE.bit() | Place::CENTRE.bit());

/// What stands on the way of one colour's horses. Each `u64` is a set of that colour's places.
pub(crate) struct Road<'a> {
    rules: &'a Rules,
    team: Team,
    /// Places that hold any horse.
    pub(crate) occupied: u64,
    /// Places that may not be gone over.
    pub(crate) walls: u64,
    /// Places that may not be landed on. It has the stable, which stands for "nowhere".
    pub(super) closed: u64,
    /// Places where landing captures.
    prey: u64,
}

impl<'a> Road<'a> {
    /// The road of a team that has the board to itself.
    #[inline(always)]
    pub fn open(rules: &'a Rules, team: Team) -> Self {
        Self {
            rules,
            team,
            occupied: 0,
            walls: 0,
            closed: Place::STABLE.bit(),
            prey: 0,
        }
    }

    #[inline(always)]
    pub fn new(rules: &'a Rules, position: &Position, colour: Colour) -> Self {
        let team = position.team(colour);
        let mut road = Self::open(rules, team);
        let setup = rules.setup();
        let safe = if setup.protected_starts {
            Place::START.bit()
        } else {
            0
        };
        let mut staying = team.occupied() & RING_AND_LANE;
        let mut barrages = 0;
        for seats in 1..4 {
            let opponent = position.team(colour.plus(seats));
            let theirs = opponent.occupied();
            road.prey |= brought_round(theirs & !safe, seats);
            staying |= brought_round(theirs & safe, seats);
            if setup.barrage {
                barrages |= brought_round(opponent.stacked(), seats);
            }
        }
        road.occupied = staying | road.prey;
        road.walls = if setup.passing {
            barrages
        } else {
            road.occupied
        };
        road.closed |= if setup.sharing { barrages } else { staying };
        road
    }

    /// Adds the legal moves to an empty list.
    #[inline(always)]
    pub fn push_legal(&self, moves: &mut MoveList, roll: Roll) {
        self.push_possible(moves, roll);
        if self.rules.setup().compulsory_capture {
            *moves = self.captures_first(*moves);
        }
    }

    /// Adds the moves, in order, before a compulsory capture rules any out.
    #[inline(always)]
    pub(super) fn push_possible(&self, moves: &mut MoveList, roll: Roll) {
        let setup = self.rules.setup();
        let pips = roll.sum();
        let [a, b, c, d] = self.team.slots();
        let enters = (a == Place::STABLE) & self.rules.is_entry_roll(roll);
        moves.push_if(enters & self.is_gate_open(), Place::STABLE, Place::START);

        // Horses on one place have the same moves, so only the first of them counts.
        let horses = [(a, true), (b, b != a), (c, c != b), (d, d != c)];
        if setup.dice == 2 {
            for (from, counts) in horses {
                self.push_two_dice(moves, from, counts, roll);
            }
        } else if setup.bounce || (setup.leap && pips == 1) {
            for (from, counts) in horses {
                self.push_traditional(moves, from, counts, pips);
            }
        } else {
            for (from, counts) in horses {
                self.push_forward(moves, from, counts, pips);
            }
        }
    }

    /// Whether a horse may come out onto the starting square.
    #[inline]
    fn is_gate_open(&self) -> bool {
        let setup = self.rules.setup();
        let spared = if setup.entry_capture | setup.sharing {
            0
        } else {
            self.prey
        };
        (self.closed | spared) & Place::START.bit() == 0
    }

    /// Adds the plain move by `pips` if it is wanted and legal, and says whether it did.
    #[inline(always)]
    fn push_forward(&self, moves: &mut MoveList, from: Place, wanted: bool, pips: u8) -> bool {
        let to = Course::of(self.rules).landing(from, pips);
        let legal = wanted & ((self.walls & between(from, to)) | (self.closed & to.bit()) == 0);
        moves.push_if(legal, from, to);
        legal
    }

    #[inline(always)]
    fn push_two_dice(&self, moves: &mut MoveList, from: Place, counts: bool, roll: Roll) {
        let mut push = |wanted: bool, pips| self.push_forward(moves, from, counts & wanted, pips);
        let (low, high) = roll.low_and_high();
        if from <= Place::FOOT {
            let moved = push(true, low + high);
            push(roll.is_double() & !moved, low);
        } else {
            let moved = push(true, low) | push(!roll.is_double(), high) | push(true, low + high);
            push(roll.is_double() & !moved, 1);
        }
    }

    #[inline(always)]
    fn push_traditional(&self, moves: &mut MoveList, from: Place, counts: bool, pips: u8) {
        let setup = self.rules.setup();
        let is_below_foot = (Place::START..Place::FOOT).contains(&from);
        if setup.bounce && is_below_foot {
            let (_, to) = self.bounce(from, pips);
            moves.push_if(counts & (to != Place::STABLE), from, to);
        } else {
            self.push_forward(moves, from, counts, pips);
        }
        if setup.leap && pips == 1 && is_below_foot {
            let to = next_foot(from);
            let is_free = (self.occupied & between(from, to)) | (self.closed & to.bit()) == 0;
            // From just before a foot, the leap is the ordinary move.
            moves.push_if(counts && is_free && to.0 > from.0 + 1, from, to);
        }
    }

    /// The furthest place that a bouncing horse reaches, and where it ends: the stable if it
    /// cannot move.
    #[inline]
    pub(super) fn bounce(&self, from: Place, pips: u8) -> (Place, Place) {
        let target = from.0 + pips;
        let ahead = (self.occupied & RING_PLACES) >> from.0 >> 1;
        let next_horse = from.0 + 1 + ahead.trailing_zeros() as u8;
        let (furthest, to) = if target <= next_horse.min(RING) {
            let stops_behind = self.team.has_horse_on(Place(target));
            let to = target - u8::from(stops_behind);
            (to, to)
        } else {
            let turn = (next_horse - 1).min(RING);
            (turn, (2 * turn).saturating_sub(target))
        };
        let way_back = if to < from.0 {
            between(Place(to), from)
        } else {
            0
        };
        // The horse's own place is closed, so it cannot end where it began.
        let blocked = (self.occupied & way_back) | (self.closed & Place(to).bit()) != 0;
        (
            Place(furthest),
            if blocked { Place::STABLE } else { Place(to) },
        )
    }

    fn captures_first(&self, moves: MoveList) -> MoveList {
        let mut captures = MoveList::new();
        for step in moves {
            let may_capture = step.from != Place::STABLE || self.rules.setup().entry_capture;
            captures.push_if(
                may_capture && self.prey & step.to.bit() != 0,
                step.from,
                step.to,
            );
        }
        if captures.is_empty() { moves } else { captures }
    }
}

/// The places that a horse goes over on its way forward.
pub(super) const fn between(from: Place, to: Place) -> u64 {
    to.bit().wrapping_sub(from.bit() << 1)
}

/// The foot of the next lane of any colour.
const fn next_foot(from: Place) -> Place {
    Place((from.0 / ARM + 1) * ARM)
}

/// The ring places of the colour `seats` further round, as this colour counts them.
const fn brought_round(theirs: u64, seats: usize) -> u64 {
    let (ring, shift) = (theirs & RING_PLACES, seats as u8 * ARM);
    (ring << shift | ring >> (RING - shift)) & RING_PLACES
}
