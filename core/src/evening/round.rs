//! The games that a room deals at one time, signed by everybody who sits in them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::charter::GameId;
use crate::hash::{Hash, Label};
use crate::keys::{PlayerKey, Signature};
use crate::players::Player;

/// One game of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealtTable {
    /// The id of its charter. That covers fresh dice, so it cannot be an earlier game's.
    pub game: GameId,
    /// Its players, in the charter's order.
    pub keys: Vec<PlayerKey>,
}

/// A round that is not yet signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundDraft {
    /// The room's id, which follows from its code and does not give the code away.
    pub room: Hash,
    /// When its evening was opened, in seconds since 1970, or [`Round::UNDATED`].
    pub opened_at: u64,
    /// Its place in the evening, from 1.
    pub number: u32,
    /// Its games.
    pub tables: Vec<DealtTable>,
}

/// A round with the signatures of all its players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(RoundDraft, Vec<Signature>)")]
pub struct Round {
    draft: RoundDraft,
    signatures: Vec<Signature>,
    #[serde(skip)]
    id: Hash,
}

impl RoundDraft {
    /// What its players sign.
    pub fn id(&self) -> Hash {
        Label::Round.hash(self)
    }

    /// The players of all its tables.
    pub fn keys(&self) -> impl Iterator<Item = PlayerKey> + Clone {
        (self.tables.iter()).flat_map(|table| table.keys.iter().copied())
    }
}

impl TryFrom<(RoundDraft, Vec<Signature>)> for Round {
    type Error = &'static str;

    fn try_from((draft, signatures): (RoundDraft, Vec<Signature>)) -> Result<Self, Self::Error> {
        let count = draft.keys().count();
        let is_table = |table: &DealtTable| (1..=Player::ALL.len()).contains(&table.keys.len());
        if !(1..=Self::MAX_PEOPLE).contains(&count)
            || !(1..=Self::MAX_NUMBER).contains(&draft.number)
            || !draft.tables.iter().all(is_table)
            || draft.keys().collect::<BTreeSet<_>>().len() != count
        {
            return Err("a round seats one to sixteen players, each at one table");
        }
        let id = draft.id();
        let is_signed = signatures.len() == count
            && (draft.keys().zip(&signatures)).all(|(key, &it)| key.has_signed(id, it));
        let is_from_journal = draft.opened_at == Self::UNDATED && signatures.is_empty();
        if !is_signed && !is_from_journal {
            return Err("not every player has signed the round");
        }
        Ok(Self {
            draft,
            signatures,
            id,
        })
    }
}

impl Round {
    /// The most people that one round seats.
    pub const MAX_PEOPLE: usize = 16;
    /// The most rounds that one evening plays.
    pub const MAX_NUMBER: u32 = 256;
    /// The opening of an evening that is known from a journal alone. A journal holds no signatures
    /// of rounds, so these need none.
    pub const UNDATED: u64 = 0;

    /// Its hash.
    pub const fn id(&self) -> Hash {
        self.id
    }

    /// What was signed.
    pub const fn draft(&self) -> &RoundDraft {
        &self.draft
    }

    /// Its place in the evening, from 1.
    pub const fn number(&self) -> u32 {
        self.draft.number
    }

    /// Its games.
    pub fn tables(&self) -> &[DealtTable] {
        &self.draft.tables
    }

    /// The players of all its tables.
    pub fn keys(&self) -> impl Iterator<Item = PlayerKey> + Clone {
        self.draft.keys()
    }

    /// Whether this key plays in it.
    pub fn seats(&self, key: PlayerKey) -> bool {
        self.keys().any(|it| it == key)
    }

    /// Whether more than half of these keys play in it.
    pub fn seats_most_of(&self, keys: impl Iterator<Item = PlayerKey> + Clone) -> bool {
        2 * keys.clone().filter(|&key| self.seats(key)).count() > keys.count()
    }

    /// The player who made it alone, if no other had a hand in it.
    pub fn sole_key(&self) -> Option<PlayerKey> {
        match self.tables() {
            [table] if table.keys.len() == 1 => Some(table.keys[0]),
            _ => None,
        }
    }
}
