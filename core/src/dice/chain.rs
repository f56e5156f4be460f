use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::hash::{Hash, Label};
use crate::keys::PlayerKey;

/// The links in a chain, and so the most rolls in a game.
pub const CHAIN_LENGTH: u32 = 1 << 16;

/// One link of a player's dice chain, or its anchor. It displays as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link(Hash);

impl Link {
    /// The link before this one, which has this `index`. Before link 0 comes the anchor.
    #[must_use]
    pub(crate) fn previous(self, owner: &PlayerKey, index: u32) -> Self {
        let parts = [owner.as_bytes(), &index.to_be_bytes()[..], self.as_bytes()];
        Self(Label::Link.hash_bytes(&parts))
    }

    /// This link, which has this `index`, then each earlier one, and last the anchor.
    pub(crate) fn back_to_anchor(self, owner: PlayerKey, index: u32) -> impl Iterator<Item = Self> {
        let earlier = (0..=index).rev().scan(self, move |link, index| {
            *link = link.previous(&owner, index);
            Some(*link)
        });
        std::iter::once(self).chain(earlier)
    }

    pub(crate) const fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player's whole chain for one game: secret, but for the links revealed so far. Cheap to clone.
#[derive(Clone)]
pub struct Chain {
    secret: [u8; 32],
    /// From the last link back to link 0, then the anchor.
    backwards: Arc<[Link]>,
}

impl Chain {
    /// Grows the chain from 32 random bytes, which must never serve for another game.
    pub fn new(owner: PlayerKey, secret: [u8; 32]) -> Self {
        let last = Link(Label::Secret.hash_bytes(&[&secret]));
        let backwards = last.back_to_anchor(owner, CHAIN_LENGTH - 1).collect();
        Self { secret, backwards }
    }

    /// The bytes from which the chain can be grown again.
    pub const fn secret(&self) -> [u8; 32] {
        self.secret
    }

    /// The commitment to every link.
    pub fn anchor(&self) -> Link {
        self.backwards[CHAIN_LENGTH as usize]
    }

    /// The link for the roll with this number, unless the chain has run out.
    pub fn link(&self, number: u32) -> Option<Link> {
        let from_last = (CHAIN_LENGTH - 1).checked_sub(number)?;
        Some(self.backwards[from_last as usize])
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chain({:?})", self.anchor())
    }
}
