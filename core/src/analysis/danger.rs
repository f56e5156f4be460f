//! How likely a horse is to be captured before its owner's next turn.

use super::Odds;
use crate::rules::{ByColour, Colour, Move, MoveList, Place, Position, Rules};

/// Where a horse stands, in the places of its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// The horse's colour.
    pub colour: Colour,
    /// Its place.
    pub place: Place,
}

/// The chance that an opponent who wants to can capture a horse in its next turn.
///
/// Each opponent is counted from the board as it stands. Its extra rolls and its tries count, up to
/// three rolls of one die or two rolls of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Danger {
    /// The horse.
    pub horse: Spot,
    /// The ways in which the opponents' dice let at least one of them capture it.
    pub odds: Odds,
    /// For each colour, a set of its places.
    hunters: ByColour<u64>,
}

impl Danger {
    /// From all of the horse's opponents.
    pub fn of(rules: &Rules, position: &Position, horse: Spot) -> Self {
        Self::from_colours(rules, position, horse, &Colour::ALL)
    }

    /// From these colours alone.
    pub(super) fn from_colours(
        rules: &Rules,
        position: &Position,
        horse: Spot,
        colours: &[Colour],
    ) -> Self {
        let rolls = if rules.setup().dice == 1 { 3 } else { 2 };
        let throws = u64::from(rules.throws()).pow(rolls);
        let (mut all, mut misses) = (1, 1);
        let mut near = ByColour::<u64>::default();
        let mut far = ByColour::<u64>::default();
        for &colour in colours {
            let can_hunt = rules.are_opponents(horse.colour, colour) && position.is_racing(colour);
            if !can_hunt || !horse.place.is_on_ring() {
                continue;
            }
            let mut hunt = Hunt {
                rules,
                colour,
                target: horse.place.seen_from(horse.colour.seats_to(colour)),
                way: Vec::new(),
                near: 0,
                far: 0,
            };
            misses *= throws - hunt.ways(&position.with_turn(colour), rolls);
            all *= throws;
            near[colour] = hunt.near;
            far[colour] = hunt.far;
        }
        let has_near = near != ByColour::default();
        Self {
            horse,
            odds: Odds {
                ways: all - misses,
                of: all,
            },
            hunters: if has_near { near } else { far },
        }
    }

    /// The horses that can capture it in one move or, if none can, those that need more.
    pub fn hunters(&self) -> Vec<Spot> {
        let mut hunters = Vec::new();
        for (colour, &set) in self.hunters.iter() {
            let places = (0..=Place::FOOT.get()).filter_map(Place::new);
            let places = places.filter(|place| set & place.bit() != 0);
            hunters.extend(places.map(|place| Spot { colour, place }));
        }
        hunters
    }
}

/// One colour's turn, played for a capture on one square.
struct Hunt<'a> {
    rules: &'a Rules,
    colour: Colour,
    /// As this colour counts it.
    target: Place,
    /// The moves made so far in the turn.
    way: Vec<Move>,
    /// Where the horses stood that capture with the turn's first move, and with a later one.
    near: u64,
    far: u64,
}

impl Hunt<'_> {
    /// In how many of the ways in which this many rolls can fall the capture is made.
    fn ways(&mut self, position: &Position, rolls: u32) -> u64 {
        if rolls == 0 || position.turn() != Some(self.colour) {
            return 0;
        }
        let (rules, colour) = (self.rules, self.colour);
        let certain = u64::from(rules.throws()).pow(rolls - 1);
        let (mut total, mut moves) = (0, MoveList::default());
        for &(roll, throws) in rules.rolls() {
            position.list_moves(rules, colour, roll, &mut moves);
            let mut best = 0;
            for &step in moves.iter() {
                if step.to == self.target && position.is_capture(rules, colour, step) {
                    self.note_hunter(step);
                    best = certain;
                }
            }
            if best == 0 && rolls > 1 {
                if moves.is_empty() {
                    best = self.ways(&position.after(rules, colour, roll, None), rolls - 1);
                }
                for &step in moves.iter() {
                    self.way.push(step);
                    let next = position.after(rules, colour, roll, Some(step));
                    best = best.max(self.ways(&next, rolls - 1));
                    self.way.pop();
                }
            }
            total += u64::from(throws) * best;
        }
        total
    }

    fn note_hunter(&mut self, capture: Move) {
        let mut origin = capture.from;
        for earlier in self.way.iter().rev() {
            if earlier.to == origin {
                origin = earlier.from;
            }
        }
        if self.way.is_empty() {
            self.near |= origin.bit();
        } else {
            self.far |= origin.bit();
        }
    }
}
