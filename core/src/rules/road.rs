//! The board as one colour sees it, and the moves that it allows.

use super::landings::Landings;
use super::packed_horses::PackedHorses;
use super::place::{ARM, RING};
use super::{Colour, Move, MoveList, Place, Position, Roll, Rules};

const RING_PLACES: u64 = ((1 << RING) - 1) << 1;
const RING_AND_LANE: u64 = !(Place::STABLE.bit() | Place::CENTRE.bit());

/// What stands on the way of one colour's horses. Each `u64` is a set of that colour's places.
pub(crate) struct Road<'a> {
    rules: &'a Rules,
    own: PackedHorses,
    /// Places that hold a horse of this colour, or of its partner.
    friends: u64,
    /// Places that hold any horse.
    pub(crate) occupied: u64,
    /// Places that may not be gone over.
    pub(crate) walls: u64,
    /// Places that may not be landed on. It has the stable, which stands for "nowhere".
    pub(super) closed: u64,
    /// Places where landing captures.
    capturable: u64,
}

impl<'a> Road<'a> {
    /// The road of a colour that has the board to itself.
    #[inline(always)]
    pub fn open(rules: &'a Rules, own: PackedHorses) -> Self {
        Self {
            rules,
            own,
            friends: 0,
            occupied: 0,
            walls: 0,
            closed: Place::STABLE.bit(),
            capturable: 0,
        }
    }

    #[inline(always)]
    pub fn new(rules: &'a Rules, position: &Position, colour: Colour) -> Self {
        let own = position.packed(colour);
        let mut road = Self::open(rules, own);
        let setup = rules.setup();
        let safe = if setup.protected_starts {
            Place::START.bit()
        } else {
            0
        };
        road.friends = own.occupied() & RING_AND_LANE;
        let (mut protected, mut barrages) = (0, 0);
        for seats in 1..4 {
            let other = position.packed(colour.plus(seats));
            let theirs = other.occupied();
            if seats == 2 && rules.has_teams() {
                road.friends |= rotated(theirs, seats);
                continue;
            }
            road.capturable |= rotated(theirs & !safe, seats);
            protected |= rotated(theirs & safe, seats);
            if setup.barrage {
                barrages |= rotated(other.stacked(), seats);
            }
        }
        let staying = road.friends | protected;
        road.occupied = staying | road.capturable;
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
        let setup = self.rules.setup();
        if setup.compulsory_capture {
            moves.keep_if_any(|step| self.captures(step));
        }
        if setup.compulsory_entry {
            moves.keep_if_any(|step| step.from == Place::STABLE);
        }
    }

    /// Adds the moves, in order, before a compulsory capture or entry rules any out.
    #[inline(always)]
    pub(super) fn push_possible(&self, moves: &mut MoveList, roll: Roll) {
        self.push_forward_moves(moves, roll);
        if self.rules.setup().back_capture {
            self.add_back_captures(moves, roll.sum());
        }
    }

    /// Adds the entry and the moves that set off forward, in order.
    #[inline(always)]
    pub(super) fn push_forward_moves(&self, moves: &mut MoveList, roll: Roll) {
        let setup = self.rules.setup();
        let pips = roll.sum();
        let [a, b, c, d] = self.own.slots();
        let enters = (a == Place::STABLE) & self.rules.is_entry_roll(roll);
        moves.push_if(enters & self.may_enter(), Place::STABLE, Place::START);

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
    fn may_enter(&self) -> bool {
        let setup = self.rules.setup();
        let spared = if setup.entry_capture | setup.sharing {
            0
        } else {
            self.capturable
        };
        (self.closed | spared) & Place::START.bit() == 0
    }

    /// Adds the plain move by `pips` if it is wanted and legal, and says whether it did.
    #[inline(always)]
    fn push_forward(&self, moves: &mut MoveList, from: Place, wanted: bool, pips: u8) -> bool {
        let to = Landings::of(self.rules).landing(from, pips);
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
            let stops_behind = self.friends & Place(target).bit() != 0;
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

    fn add_back_captures(&self, moves: &mut MoveList, pips: u8) {
        let open_to_capture = self.capturable & !self.closed;
        let mut landings = ((self.own.occupied() & RING_PLACES) >> pips) & open_to_capture;
        while landings != 0 {
            let to = Place(landings.trailing_zeros() as u8);
            landings &= landings - 1;
            let from = Place(to.0 + pips);
            moves.push_if(self.walls & between(to, from) == 0, from, to);
            moves.sort();
        }
    }

    /// Whether a possible move captures.
    pub(super) fn captures(&self, step: Move) -> bool {
        let may_capture = step.from != Place::STABLE || self.rules.setup().entry_capture;
        may_capture && self.capturable & step.to.bit() != 0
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
const fn rotated(theirs: u64, seats: usize) -> u64 {
    let (ring, shift) = (theirs & RING_PLACES, seats as u8 * ARM);
    (ring << shift | ring >> (RING - shift)) & RING_PLACES
}
