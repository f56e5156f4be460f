use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Colour, PositionError};

/// Where a horse is, counted from its own stable: 0 is the stable, 1 to 56 the ring, 57 to 62 the
/// steps of its lane and 63 the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Place(pub(crate) u8);

/// Squares in the ring.
pub(crate) const RING: u8 = 56;
/// Squares from one colour's start to the next.
pub(crate) const ARM: u8 = RING / 4;

impl Place {
    /// Where a horse begins, and goes back to when it is captured.
    pub const STABLE: Self = Self(0);
    /// The horse's starting square.
    pub const START: Self = Self(1);
    /// The foot of the horse's lane: its last square on the ring.
    pub const FOOT: Self = Self(RING);
    /// The highest step of the lane.
    pub(crate) const TOP_STEP: Self = Self(62);
    /// The centre of the board.
    pub const CENTRE: Self = Self(63);

    /// The place with this number, if it is from 0 to 63.
    pub const fn new(place: u8) -> Option<Self> {
        if place <= Self::CENTRE.0 {
            Some(Self(place))
        } else {
            None
        }
    }

    /// The place's number, from 0 to 63.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The square of the ring, from 0 (red's start) to 55, for a horse of this colour.
    pub const fn square(self, colour: Colour) -> Option<u8> {
        if self.is_on_ring() {
            Some((ARM * colour as u8 + self.0 - 1) % RING)
        } else {
            None
        }
    }

    /// The step of the lane, from 1 to 6.
    pub const fn step(self) -> Option<u8> {
        if self.0 > RING && self.0 <= Self::TOP_STEP.0 {
            Some(self.0 - RING)
        } else {
            None
        }
    }

    pub(crate) const fn is_on_ring(self) -> bool {
        self.0 >= Self::START.0 && self.0 <= RING
    }

    /// This square of the ring as the colour `seats` further round counts it.
    pub(crate) const fn seen_from(self, seats: usize) -> Self {
        Self((self.0 - 1 + RING - ARM * seats as u8) % RING + 1)
    }

    /// This place in a set of places, which is a `u64` with one bit for each.
    pub(crate) const fn bit(self) -> u64 {
        1u64.wrapping_shl(self.0 as u32)
    }
}

impl TryFrom<u8> for Place {
    type Error = PositionError;

    fn try_from(place: u8) -> Result<Self, PositionError> {
        Self::new(place).ok_or(PositionError::NoSuchPlace(place))
    }
}

impl From<Place> for u8 {
    fn from(place: Place) -> Self {
        place.0
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
