//! The horses of one colour.

use std::ops::Deref;

use super::Place;

/// The places of one colour's horses, sorted, a byte each in one word so that they are compared
/// and changed together. Slots beyond the game's count of horses hold [`PackedHorses::NO_HORSE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedHorses(u32);

/// Multiplying a byte by this repeats it in every slot.
const EACH_SLOT: u32 = 0x0101_0101;

impl PackedHorses {
    /// What an unused slot holds. It sorts after every place.
    pub const NO_HORSE: Place = Place(64);
    /// A colour that does not play.
    pub const ABSENT: Self = Self(Self::NO_HORSE.0 as u32 * EACH_SLOT);

    /// Up to four horses, given in any order.
    pub fn new(places: impl IntoIterator<Item = Place>) -> Self {
        let mut slots = [Self::NO_HORSE.0; 4];
        for (slot, place) in slots.iter_mut().zip(places) {
            *slot = place.0;
        }
        slots.sort_unstable();
        Self(u32::from_le_bytes(slots))
    }

    /// All four slots, the unused ones included.
    #[inline]
    pub const fn slots(self) -> [Place; 4] {
        let [a, b, c, d] = self.0.to_le_bytes();
        [Place(a), Place(b), Place(c), Place(d)]
    }

    /// The places of the horses, from the last to the leader.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = Place> {
        self.slots()
            .into_iter()
            .take_while(|&place| place != Self::NO_HORSE)
    }

    pub const fn word(self) -> u32 {
        self.0
    }

    pub const fn is_all_in_stable(self) -> bool {
        self.0 & !Self::ABSENT.0 == 0
    }

    pub const fn has_horse_on(self, place: Place) -> bool {
        let differences = self.0 ^ (place.0 as u32 * EACH_SLOT);
        differences.wrapping_sub(EACH_SLOT) & (0x80 * EACH_SLOT) != 0
    }

    /// The set of places that hold a horse. Whether it has the stable means nothing.
    pub const fn occupied(self) -> u64 {
        let [a, b, c, d] = self.slots();
        a.bit() | b.bit() | c.bit() | d.bit()
    }

    /// The set of places that hold several horses. Whether it has the stable means nothing.
    pub const fn stacked(self) -> u64 {
        let [a, b, c, d] = self.slots();
        (a.bit() & b.bit()) | (b.bit() & c.bit()) | (c.bit() & d.bit())
    }

    /// How far behind a square each square with a horse is, of those that have yet to pass it.
    #[inline]
    pub fn distances_behind(self, target: Place) -> impl Iterator<Item = u8> {
        let mut behind = self.occupied() & (target.bit() - Place::START.bit());
        std::iter::from_fn(move || {
            let hindmost = (behind != 0).then(|| behind.trailing_zeros() as u8)?;
            behind &= behind - 1;
            Some(target.0 - hindmost)
        })
    }

    /// How far in front of a square each square with a horse is, of those within `reach` of it.
    pub fn distances_ahead(self, target: Place, reach: u8) -> impl Iterator<Item = u8> {
        let ahead = self.occupied() >> target.0;
        (1..=reach.min(Place::FOOT.0 - target.0)).filter(move |distance| ahead >> distance & 1 != 0)
    }

    /// The horses after one of those on `from` has gone to `to`.
    #[inline]
    pub const fn moved(self, from: Place, to: Place) -> Self {
        let behind = self.slots_below(from);
        let rest = Self((self.0 & behind) | (self.0 >> 8 & !behind) | (Self::ABSENT.0 << 24));
        let behind = rest.slots_below(to);
        let behind_and_own = behind << 8 | 0xff;
        let horse = (to.0 as u32 * EACH_SLOT) & behind_and_own & !behind;
        Self((rest.0 & behind) | horse | (rest.0 << 8 & !behind_and_own))
    }

    /// The horses after all those on `place` have been captured.
    pub const fn captured_on(mut self, place: Place) -> Self {
        while self.has_horse_on(place) {
            self = self.moved(place, Place::STABLE);
        }
        self
    }

    /// A mask of the slots whose horses are behind `place`.
    const fn slots_below(self, place: Place) -> u32 {
        let high_bits = 0x80 * EACH_SLOT;
        let below = !((self.0 | high_bits) - place.0 as u32 * EACH_SLOT) & high_bits;
        (below >> 7) * 0xff
    }
}

/// The sorted places of one colour's horses. Derefs to a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horses {
    slots: [Place; 4],
    count: usize,
}

impl Horses {
    pub(super) fn new(packed: PackedHorses, count: u8) -> Self {
        Self {
            slots: packed.slots(),
            count: packed.places().take(count.into()).count(),
        }
    }
}

impl Deref for Horses {
    type Target = [Place];

    fn deref(&self) -> &[Place] {
        &self.slots[..self.count]
    }
}

impl IntoIterator for Horses {
    type Item = Place;
    type IntoIter = std::iter::Take<std::array::IntoIter<Place, 4>>;

    fn into_iter(self) -> Self::IntoIter {
        self.slots.into_iter().take(self.count)
    }
}
