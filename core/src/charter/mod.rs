//! The agreement that starts a game: its terms, its seats, and each player's key and dice anchor.

mod draft;
mod person;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use draft::{Draft, Holder, Seat, Signatory};
pub use person::Person;
pub use terms::{Origin, Terms};

use crate::encoding::NEEDS_UPDATE;
use crate::hash::Hash;
use crate::keys::{PlayerKey, Signature};
use crate::players::{Player, Players};
use crate::rules::{Colour, Position, PositionError, Rules};
use crate::text::Name;

/// The hash of a game's charter.
pub type GameId = Hash;

/// A valid charter that every player has signed. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(Draft, Vec<Signature>)")]
pub struct Charter(Arc<SignedDraft>);

#[derive(Debug, PartialEq, Eq, Serialize)]
struct SignedDraft {
    draft: Draft,
    signatures: Vec<Signature>,
    #[serde(skip)]
    id: GameId,
    #[serde(skip)]
    opening: Position,
}

/// Why no game can be played under a charter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum CharterError {
    #[error("the game uses protocol version {0}{NEEDS_UPDATE}")]
    Version(u32),
    #[error("a game needs two to four seats of different colours, in turn order")]
    Seats,
    #[error("a game needs one to four players, the host included, and each seat needs one of them")]
    Players,
    #[error("{0} is to start, but has no seat")]
    FirstHasNoSeat(Colour),
    #[error("a turn timer goes from 1 to {max} seconds, not {0}", max = Terms::MAX_TIMER_SECONDS)]
    Timer(u32),
    #[error("{0} has copied another player's key or dice commitment")]
    Copied(Name),
    #[error("not every player has signed the charter")]
    Unsigned,
    #[error("the opening position is impossible: {0}")]
    Position(#[from] PositionError),
    #[error(
        "a room plays 1 to 12 rounds, each from the start of a game, and a party draws its seats and who starts"
    )]
    Party,
}

impl TryFrom<(Draft, Vec<Signature>)> for Charter {
    type Error = CharterError;

    fn try_from((draft, signatures): (Draft, Vec<Signature>)) -> Result<Self, CharterError> {
        let opening = draft.check()?;
        let id = draft.id();
        let mut pairs = draft.signatories.iter().zip(&signatures);
        if signatures.len() != draft.signatories.len()
            || !pairs.all(|(signer, &signature)| signer.key.has_signed(id, signature))
        {
            return Err(CharterError::Unsigned);
        }
        Ok(Self(Arc::new(SignedDraft {
            draft,
            signatures,
            id,
            opening,
        })))
    }
}

impl Charter {
    pub(crate) fn version(&self) -> u32 {
        self.0.draft.version
    }

    /// The game's id.
    pub fn id(&self) -> GameId {
        self.0.id
    }

    /// The rules, who starts, and the timer.
    pub fn terms(&self) -> &Terms {
        &self.0.draft.terms
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.terms().rules
    }

    /// The seats, in turn order from red.
    pub fn seats(&self) -> &[Seat] {
        &self.0.draft.seats
    }

    /// The seat of this colour, if it plays.
    pub fn seat(&self, colour: Colour) -> Option<&Seat> {
        self.seats().iter().find(|seat| seat.colour == colour)
    }

    /// The colours that a player holds.
    pub fn colours_of(&self, player: Player) -> impl Iterator<Item = Colour> {
        let is_theirs = move |seat: &&Seat| seat.player() == Some(player);
        self.seats()
            .iter()
            .filter(is_theirs)
            .map(|seat| seat.colour)
    }

    /// Everybody who signed.
    pub fn players(&self) -> Players {
        self.signatories().map(|(player, _)| player).collect()
    }

    /// Everybody who signed, with their name, key and anchor.
    pub fn signatories(&self) -> impl Iterator<Item = (Player, &Signatory)> {
        Player::ALL.into_iter().zip(&self.0.draft.signatories)
    }

    /// A player's name, key and anchor, if there is such a player.
    pub fn signatory(&self, player: Player) -> Option<&Signatory> {
        self.0.draft.signatories.get(player.index())
    }

    /// The name, key and anchor of the player who holds this colour, unless the computer does.
    pub fn signatory_of(&self, colour: Colour) -> Option<&Signatory> {
        self.signatory(self.seat(colour)?.player()?)
    }

    /// Those who signed and hold no seat. They have a hand in the dice and a vote like any other.
    pub fn seatless(&self) -> Players {
        let seated = self.seats().iter().filter_map(Seat::player);
        self.players() - seated.collect::<Players>()
    }

    /// The player with this key.
    pub fn player_with(&self, key: PlayerKey) -> Option<Player> {
        let mut signatories = self.signatories();
        signatories.find_map(|(player, signer)| (signer.key == key).then_some(player))
    }

    pub(crate) fn opening(&self) -> Position {
        self.0.opening
    }
}
