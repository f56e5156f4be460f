use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{CharterError, GameId, Terms};
use crate::computer::{LATEST_VERSION, Level};
use crate::dice::Link;
use crate::hash::Label;
use crate::keys::{Identity, PlayerKey, Signature};
use crate::players::Player;
use crate::rules::{Colour, Position};
use crate::text::Name;

/// A charter that is not yet checked or signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// It is part of the game's id, and fixes how the computer players choose.
    pub version: u32,
    /// The rules, who starts, and the timer.
    pub terms: Terms,
    /// Two to four seats, in turn order from red.
    pub seats: Vec<Seat>,
    /// One to four players. A [`Player`] is a position in this list.
    pub signatories: Vec<Signatory>,
}

/// A colour, and who plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// The colour.
    pub colour: Colour,
    /// Who plays it.
    pub holder: Holder,
}

/// Who plays a colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    /// A person of this name, at this player's screen.
    Person(Player, Name),
    /// The computer, whose moves every player works out alike.
    Computer(Level),
}

/// A player as the charter knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signatory {
    /// What to call the player.
    pub name: Name,
    /// The key that signs the player's inputs.
    pub key: PlayerKey,
    /// The player's commitment to its share of every roll.
    pub anchor: Link,
}

impl Seat {
    /// The player at whose screen this seat is, unless the computer holds it.
    pub const fn player(&self) -> Option<Player> {
        match self.holder {
            Holder::Person(player, _) => Some(player),
            Holder::Computer(_) => None,
        }
    }
}

impl Draft {
    const VERSIONS: RangeInclusive<u32> = 1..=LATEST_VERSION;

    /// A draft of the lowest version in which its computer players are at their best.
    pub fn new(terms: Terms, seats: Vec<Seat>, signatories: Vec<Signatory>) -> Self {
        let has_hard = (seats.iter()).any(|it| it.holder == Holder::Computer(Level::Hard));
        Self {
            version: 1 + u32::from(has_hard && terms.rules.setup().dice == 2),
            terms,
            seats,
            signatories,
        }
    }

    /// The id that the game will have.
    pub fn id(&self) -> GameId {
        Label::Charter.hash(self)
    }

    /// A player's agreement to this very draft.
    pub fn sign(&self, identity: &Identity) -> Signature {
        identity.sign(self.id())
    }

    /// The opening position, if a game can be played under this draft.
    pub fn check(&self) -> Result<Position, CharterError> {
        if !Self::VERSIONS.contains(&self.version) {
            return Err(CharterError::Version(self.version));
        }
        let count = self.signatories.len();
        let mut seated = self.seats.iter().filter_map(Seat::player);
        if !(1..=Player::ALL.len()).contains(&count) || seated.any(|one| one.index() >= count) {
            return Err(CharterError::Players);
        }
        for (index, one) in self.signatories.iter().enumerate() {
            let is_copy = |other: &Signatory| other.key == one.key || other.anchor == one.anchor;
            if self.signatories[..index].iter().any(is_copy) {
                return Err(CharterError::Copied(one.name.clone()));
            }
        }
        let colours: Vec<Colour> = self.seats.iter().map(|seat| seat.colour).collect();
        self.terms.opening(&colours)
    }
}
