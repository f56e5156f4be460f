//! What the network is told about one colour: a few dozen facts out of a thousand possible ones.
//!
//! The weights are stored in the order of these blocks, so any change here means training again.

use crate::rules::{
    ARM, Colour, Entry, ExtraRoll, Finish, Lane, Place, Position, Road, Roll, Rules,
};

/// A block of features, one for each combination of `N` small numbers.
struct Block<const N: usize> {
    start: usize,
    sides: [usize; N],
}

impl<const N: usize> Block<N> {
    const fn end(&self) -> usize {
        let (mut size, mut side) = (1, 0);
        while side < N {
            size *= self.sides[side];
            side += 1;
        }
        self.start + size
    }

    const fn then<const M: usize>(&self, sides: [usize; M]) -> Block<M> {
        Block {
            start: self.end(),
            sides,
        }
    }

    #[inline(always)]
    fn at(&self, numbers: [usize; N]) -> usize {
        self.start + (0..N).fold(0, |index, side| index * self.sides[side] + numbers[side])
    }
}

const ZONES: usize = 9;
/// The furthest that a roll can carry.
const REACH: usize = 12;

/// The rules that are switched on.
const RULE: Block<1> = Block {
    start: 0,
    sides: [15],
};
/// Horses to a colour, and opponents still racing.
const FIELD: Block<2> = RULE.then([4, 3]);
/// Seats from this colour to the mover, and the mover's misses.
const TURN: Block<2> = FIELD.then([4, 3]);
/// Seats to a colour (0 for this one), and how many horses it has in the stable.
const STABLE: Block<2> = TURN.then([4, 5]);
/// Seats to a colour, and the place of one of its horses that is out.
const HORSE: Block<2> = STABLE.then([4, 64]);
/// The set of steps that this colour holds.
const LANE: Block<1> = HORSE.then([64]);
/// A horse's zone, an opponent's distance behind it, and which [`Threat`] that is.
const HUNTER: Block<3> = LANE.then([ZONES, 17, 3]);
/// A horse's zone, its distance from the stable of an opponent with a horse in it, and who rolls first.
const GATE: Block<3> = HUNTER.then([ZONES, 5, 2]);
/// The foot of a lane on which a horse can be captured by a leap, and who rolls first.
const LEAP: Block<2> = GATE.then([4, 2]);
/// A horse's arm of the board, the distance to the first wall ahead, and whether that is its own.
const WALL: Block<3> = LEAP.then([4, REACH, 2]);
/// The zone of a horse that stands on another of its colour.
const STACK: Block<1> = WALL.then([ZONES]);

/// The number of possible features.
pub const FEATURES: usize = STACK.end();

/// The number of kinds of race: one for each count of horses and of colours still racing.
pub const RACES: usize = 4 * 3;

/// The kind of race in a position whose game goes on.
pub fn race(rules: &Rules, position: &Position) -> usize {
    usize::from(rules.setup().horses - 1) * 3 + position.racers() - 2
}

#[derive(Clone, Copy)]
enum Threat {
    RollsFirst,
    RollsLater,
    BehindWall,
}

/// Reports the features that hold throughout a game.
pub fn of_rules(rules: &Rules, mut report: impl FnMut(usize)) {
    let setup = rules.setup();
    let switches: [bool; RULE.sides[0]] = [
        setup.entry == Entry::OneOrSix && setup.dice == 1,
        setup.extra_roll == ExtraRoll::Off,
        rules.earns_extra_roll(Roll::one(1)),
        setup.three_tries,
        setup.passing,
        setup.sharing,
        !setup.entry_capture,
        setup.protected_starts,
        setup.compulsory_capture,
        setup.capture_rolls_again,
        setup.barrage,
        setup.finish == Finish::TopSteps,
        setup.lane == Lane::NumberedSkip,
        setup.leap,
        true,
    ];
    (0..switches.len())
        .filter(|&switch| switches[switch])
        .for_each(|switch| report(RULE.at([switch])));
}

/// Reports the features of a colour that is still racing, when `mover` is about to roll.
#[inline(always)]
pub fn of_colour(
    rules: &Rules,
    position: &Position,
    mover: Colour,
    colour: Colour,
    mut report: impl FnMut(usize),
) {
    let mut racers = 0;
    for seats in (0..4).filter(|&seats| position.is_racing(colour.plus(seats))) {
        let mut stabled = 0;
        for place in position.packed(colour.plus(seats)).places() {
            match place {
                Place::STABLE => stabled += 1,
                _ => report(HORSE.at([seats, place.get().into()])),
            }
        }
        report(STABLE.at([seats, stabled]));
        racers += 1;
    }
    report(FIELD.at([usize::from(rules.setup().horses) - 1, racers - 2]));
    report(TURN.at([colour.seats_to(mover), position.misses().into()]));

    let horses = position.packed(colour);
    let own = horses.occupied();
    report(LANE.at([(own >> (Place::FOOT.get() + 1)) as usize % 64]));

    let walls = if rules.has_open_road() {
        0
    } else {
        Road::new(rules, position, colour).walls
    };
    let mut previous = Place::STABLE;
    for place in horses.places().filter(|place| place.is_on_ring()) {
        if std::mem::replace(&mut previous, place) == place {
            report(STACK.at([zone(place)]));
        }
        let gap = (walls >> place.get() >> 1).trailing_zeros() as usize;
        if gap < REACH {
            let is_own = (own >> place.get() >> 1 >> gap) as usize % 2;
            report(WALL.at([arm(place), gap, is_own]));
        }
        if !position.is_safe(rules, colour, place) {
            let victim = Victim {
                colour,
                place,
                clear_behind: clear_behind(rules, walls, place),
                clear_ahead: gap as u8 + 1,
            };
            victim.report_threats(rules, position, mover, &mut report);
        }
    }
}

/// A horse on the ring that could be captured.
struct Victim {
    colour: Colour,
    place: Place,
    /// The greatest distance from which an opponent reaches it without going over a wall.
    clear_behind: u8,
    /// The same from in front.
    clear_ahead: u8,
}

impl Victim {
    #[inline(always)]
    fn report_threats(
        &self,
        rules: &Rules,
        position: &Position,
        mover: Colour,
        report: &mut impl FnMut(usize),
    ) {
        let zone = zone(self.place);
        let can_be_leapt_on = rules.setup().leap && self.place.get().is_multiple_of(ARM);
        for seats in 1..4 {
            let opponent = self.colour.plus(seats);
            if !rules.are_opponents(self.colour, opponent) {
                continue;
            }
            let target = self.place.seen_from(seats);
            let rolls_first = mover.seats_to(opponent) < mover.seats_to(self.colour);
            let order = if rolls_first {
                Threat::RollsFirst
            } else {
                Threat::RollsLater
            };
            let hunters = position.packed(opponent);
            if hunters.slots()[0] == Place::STABLE {
                report(GATE.at([
                    zone,
                    GATE_BANDS[usize::from(target.get())].into(),
                    order as usize,
                ]));
            }
            for distance in hunters.distances_behind(target) {
                let is_clear = distance <= self.clear_behind;
                let threat = if is_clear { order } else { Threat::BehindWall };
                report(HUNTER.at([
                    zone,
                    HUNTER_BANDS[usize::from(distance)].into(),
                    threat as usize,
                ]));
                if can_be_leapt_on && is_clear && distance <= ARM {
                    report(LEAP.at([arm(self.place), order as usize]));
                }
            }
            // No network was trained with `back_capture`. A hunter in front needs the same roll as
            // one as far behind, so it is told of as that.
            let reach = if rules.setup().back_capture {
                6 * rules.setup().dice
            } else {
                0
            };
            for distance in hunters.distances_ahead(target, reach) {
                if distance <= self.clear_ahead {
                    let band = HUNTER_BANDS[usize::from(distance)].into();
                    report(HUNTER.at([zone, band, order as usize]));
                }
            }
        }
    }
}

/// The distance to the nearest wall behind a horse, round the ring.
#[inline(always)]
fn clear_behind(rules: &Rules, walls: u64, place: Place) -> u8 {
    if rules.setup().passing {
        return u8::MAX;
    }
    // Two laps of the ring, with the square just behind the horse in the highest bit.
    let ring = walls << 7 & !0xff;
    let nearest_first = (u128::from(ring) << 64 | u128::from(ring) << 8) << (57 - place.get());
    nearest_first.leading_zeros() as u8 + 1
}

/// Half an arm of the board; the foot of the lane, where a horse may wait long, is a zone alone.
fn zone(place: Place) -> usize {
    if place == Place::FOOT {
        ZONES - 1
    } else {
        usize::from((place.get() - 1) / (ARM / 2))
    }
}

fn arm(place: Place) -> usize {
    usize::from((place.get() - 1) / ARM)
}

static HUNTER_BANDS: [u8; 64] = bands(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 19, 25, 35]);
static GATE_BANDS: [u8; 64] = bands(&[1, 7, 14, 28]);

/// For each distance, how many of these limits it exceeds.
const fn bands(limits: &[usize]) -> [u8; 64] {
    let (mut bands, mut band, mut distance) = ([0; 64], 0, 0);
    while distance < 64 {
        if band < limits.len() && distance > limits[band] {
            band += 1;
        }
        bands[distance] = band as u8;
        distance += 1;
    }
    bands
}
