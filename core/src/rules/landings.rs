//! Where a roll takes a horse that has the board to itself.

use super::{Finish, Lane, Place, Rules};

/// The landing place for each count of pips and each place, or the stable where there is none.
/// Its sides are powers of two so that a masked index needs no bounds check.
pub(crate) struct Landings([[Place; 128]; 16]);

static LANDINGS: [[Landings; 2]; 3] = [
    Landings::both(Lane::Free),
    Landings::both(Lane::Numbered),
    Landings::both(Lane::NumberedSkip),
];

impl Landings {
    #[inline]
    pub fn of(rules: &Rules) -> &'static Self {
        &LANDINGS[rules.setup().lane as usize][rules.setup().finish as usize]
    }

    /// Where a horse on the board lands, or the stable if it cannot go `pips` forward.
    #[inline]
    pub fn landing(&self, from: Place, pips: u8) -> Place {
        self.0[usize::from(pips % 16)][usize::from(from.0 % 128)]
    }

    const fn both(lane: Lane) -> [Self; 2] {
        [
            Self::new(lane, Finish::Centre),
            Self::new(lane, Finish::TopSteps),
        ]
    }

    const fn new(lane: Lane, finish: Finish) -> Self {
        let mut table = [[Place::STABLE; 128]; 16];
        let last = finish.last_place().0;
        let mut pips = 1;
        while pips <= 12 {
            let mut from = Place::START.0;
            while from < last {
                let to = forward(lane, from, pips);
                if to <= last {
                    table[pips as usize][from as usize] = Place(to);
                }
                from += 1;
            }
            pips += 1;
        }
        Self(table)
    }
}

/// The roll that takes a horse one step up a numbered lane from the foot or from a step.
pub(super) const fn number_needed(from: Place) -> u8 {
    if from.0 == Place::TOP_STEP.0 {
        6
    } else {
        from.0 - Place::FOOT.0 + 1
    }
}

const fn forward(lane: Lane, from: u8, pips: u8) -> u8 {
    const FOOT: u8 = Place::FOOT.0;
    match (lane, from) {
        (Lane::Free, _) | (Lane::NumberedSkip, FOOT) => from + pips,
        (_, ..FOOT) if from + pips <= FOOT => from + pips,
        (_, FOOT..) if pips == number_needed(Place(from)) => from + 1,
        _ => Place::STABLE.0,
    }
}
