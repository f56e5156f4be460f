use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::named;

/// A player's colour. Colours take their turns in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// Starts on square 0.
    Red,
    /// Starts on square 14.
    Green,
    /// Starts on square 28.
    Yellow,
    /// Starts on square 42.
    Blue,
}

named!(Colour, "colour", { Red => "red", Green => "green", Yellow => "yellow", Blue => "blue" });

impl Colour {
    /// The next colour round the board, whether or not it plays.
    #[must_use]
    pub const fn next(self) -> Self {
        self.plus(1)
    }

    /// The colour that sits `seats` further round the board.
    pub(crate) const fn plus(self, seats: usize) -> Self {
        match (self as usize + seats) % 4 {
            0 => Self::Red,
            1 => Self::Green,
            2 => Self::Yellow,
            _ => Self::Blue,
        }
    }

    /// How many seats further round the board `other` sits, from 0 to 3.
    pub(crate) const fn seats_to(self, other: Self) -> usize {
        (other as usize + 4 - self as usize) % 4
    }

    /// The three other colours, in the order in which they would play after this one.
    pub(crate) const fn others(self) -> [Self; 3] {
        [self.plus(1), self.plus(2), self.plus(3)]
    }
}

/// One value for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByColour<T>([T; 4]);

impl<T> ByColour<T> {
    /// Asks `value` for each colour's value, in turn order.
    #[inline]
    pub fn from_fn(value: impl FnMut(Colour) -> T) -> Self {
        Self(Colour::ALL.map(value))
    }

    /// Each colour with its value, in turn order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Colour, &T)> + Clone {
        Colour::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Index<Colour> for ByColour<T> {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for ByColour<T> {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}
