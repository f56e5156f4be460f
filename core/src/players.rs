use std::fmt;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// One of the up to four programs that signed a charter. It may hold several seats, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Player(u8);

/// A set of players.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Players(u8);

/// One value for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByPlayer<T>([T; 4]);

impl Player {
    /// Every possible player, in the charter's order.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for Player {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        let player = Self::ALL.get(usize::from(index));
        player.copied().ok_or("a game has at most four players")
    }
}

impl Players {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether this player is in the set.
    pub const fn contains(self, player: Player) -> bool {
        self.0 & (1 << player.0) != 0
    }

    /// How many players there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The players, in the charter's order.
    pub fn iter(self) -> impl Iterator<Item = Player> + Clone {
        let is_in = move |player: &Player| self.contains(*player);
        Player::ALL.into_iter().filter(is_in)
    }

    /// Those for whom `keep` holds.
    #[must_use]
    pub fn filter(self, mut keep: impl FnMut(Player) -> bool) -> Self {
        self.iter().filter(|&player| keep(player)).collect()
    }

    /// Whether more than half of `members` are in this set.
    pub fn is_quorum_of(self, members: Self) -> bool {
        2 * (self & members).len() > members.len()
    }
}

impl TryFrom<u8> for Players {
    type Error = &'static str;

    fn try_from(bits: u8) -> Result<Self, Self::Error> {
        let players = (bits < 1 << Player::ALL.len()).then_some(Self(bits));
        players.ok_or("a game has at most four players")
    }
}

impl From<Player> for Players {
    fn from(player: Player) -> Self {
        Self(1 << player.0)
    }
}

impl FromIterator<Player> for Players {
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> Self {
        players.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<T: Into<Self>> BitOr<T> for Players {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for Players {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> Sub<T> for Players {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl fmt::Debug for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set()
            .entries(self.iter().map(Player::index))
            .finish()
    }
}

impl<T> ByPlayer<T> {
    /// Asks `value` for each player's value.
    pub fn from_fn(value: impl FnMut(Player) -> T) -> Self {
        Self(Player::ALL.map(value))
    }
}

impl<T> ByPlayer<Option<T>> {
    /// Each player that has a value, with it.
    pub fn filled(&self) -> impl Iterator<Item = (Player, &T)> + Clone {
        let all = Player::ALL.into_iter().zip(&self.0);
        all.filter_map(|(player, value)| Some((player, value.as_ref()?)))
    }

    /// The values that there are.
    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter().flatten()
    }

    /// The players that have a value.
    pub fn holders(&self) -> Players {
        self.filled().map(|(player, _)| player).collect()
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player.index()]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player.index()]
    }
}
