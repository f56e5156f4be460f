//! All that a host decides. It holds no score, and binds nobody until they sign a deal.

use std::collections::BTreeSet;

use cavalcade_core::protocol::{Draft, Label};
use cavalcade_core::{
    CharterError, Colour, DealtTable, Hash, Name, PlayerKey, Round, RoundDraft, Signatory,
};
use serde::{Deserialize, Serialize};

use super::{Digest, Wishes, digest};
use crate::model::{Format, LobbySeat, Seating};

/// A room, as its host shows it to everybody. It is part of a saved room, too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lobby {
    pub host: PlayerKey,
    /// When it was opened, in milliseconds since 1970, and how often its host has changed since.
    pub opened_at: u64,
    pub handovers: u32,
    pub name: Option<Name>,
    pub format: Format,
    pub starts_with: Option<usize>,
    pub seating: Seating,
    /// In the order in which they came.
    pub members: Vec<Entry>,
    pub removed: Vec<(PlayerKey, Name)>,
    /// The rounds of evenings that were opened before this second do not count.
    pub score_since: u64,
    pub round: Option<LatestRound>,
    pub deal: Option<Deal>,
    /// How many deals have been tried, so that each has dice of its own.
    pub deals: u32,
    pub late: Vec<PlayerKey>,
}

/// One screen in the host's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub key: PlayerKey,
    pub wishes: Wishes,
    pub is_here: bool,
    /// Whether it will be in the next round.
    pub has_place: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LatestRound {
    pub id: Hash,
    pub number: u32,
    /// Whether those who still play are to stop, and share their records.
    pub is_stopped: bool,
    /// Whether its unfinished games count as they stand.
    pub is_closed: bool,
}

/// A round that the host proposes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Deal {
    pub opened_at: u64,
    pub number: u32,
    pub tables: Vec<Vec<LobbySeat>>,
    /// Empty until all its players have offered their dice.
    pub signatories: Vec<Signatory>,
}

impl LatestRound {
    pub const fn of(round: &Round) -> Self {
        Self {
            id: round.id(),
            number: round.number(),
            is_stopped: false,
            is_closed: false,
        }
    }
}

impl Lobby {
    pub const MAX_MEMBERS: usize = 32;
    /// How many of those who were put out are remembered.
    pub const MAX_REMOVED: usize = 64;

    /// A lobby that nobody is in yet.
    pub const fn new(host: PlayerKey, format: Format, seating: Seating) -> Self {
        Self {
            host,
            opened_at: 0,
            handovers: 0,
            name: None,
            format,
            starts_with: None,
            seating,
            members: Vec::new(),
            removed: Vec::new(),
            score_since: Round::UNDATED,
            round: None,
            deal: None,
            deals: 0,
            late: Vec::new(),
        }
    }

    pub fn member(&self, key: PlayerKey) -> Option<&Entry> {
        self.members.iter().find(|member| member.key == key)
    }

    /// Those who will be in the next round.
    pub fn placed(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.members.iter().filter(|member| member.has_place)
    }

    pub fn has_place(&self, key: PlayerKey) -> bool {
        self.placed().any(|member| member.key == key)
    }

    pub fn digest(&self) -> Digest {
        digest(Label::Room.hash(self))
    }

    /// Whether both are members, and the first came earlier.
    pub fn precedes(&self, one: PlayerKey, other: PlayerKey) -> bool {
        let place = |key| self.members.iter().position(|member| member.key == key);
        matches!((place(one), place(other)), (Some(one), Some(other)) if one < other)
    }

    pub fn is_removed(&self, key: PlayerKey) -> bool {
        self.removed.iter().any(|(removed, _)| *removed == key)
    }

    pub fn drop_member(&mut self, key: PlayerKey) {
        self.members.retain(|member| member.key != key);
        self.seating.vacate(key);
    }

    /// The number of the latest round, or 0.
    pub fn dealt(&self) -> u32 {
        self.round.map_or(0, |round| round.number)
    }

    /// The number of the latest round that waits for no game, whatever their records say.
    pub fn closed(&self) -> u32 {
        let is_open = self.round.is_some_and(|round| !round.is_closed);
        self.dealt() - u32::from(is_open)
    }

    /// What a member asks for when it asks for a rematch. New terms need a new answer.
    pub fn next_game(&self) -> Hash {
        Label::Room.hash(&(&self.seating.terms, self.round.map(|round| round.id)))
    }

    pub fn is_next_game(&self, wish: Option<Hash>) -> bool {
        wish.is_some_and(|it| it == self.next_game())
    }

    /// What dice are offered for, while there is a deal.
    pub fn deal_id(&self) -> Option<Hash> {
        let deal = self.deal.as_ref()?;
        let tables = (&self.seating.terms, &deal.tables);
        Some(Label::Room.hash(&(self.host, self.deals, deal.number, tables)))
    }

    /// Each table that is being dealt, with those who sign it. With only the computer in its seats,
    /// that is the host.
    pub fn dealt_tables(&self) -> impl Iterator<Item = (Seating, Vec<PlayerKey>)> {
        self.deal.iter().flat_map(|it| &it.tables).map(|seats| {
            let seating = Seating {
                terms: self.seating.terms.clone(),
                seats: seats.clone(),
            };
            let mut keys = seating.keys();
            if keys.is_empty() {
                keys.push(self.host);
            }
            (seating, keys)
        })
    }

    pub fn dealt_keys(&self) -> Vec<PlayerKey> {
        self.dealt_tables().flat_map(|(_, keys)| keys).collect()
    }

    /// Whether everybody whom the deal seats at this screen is there, and wants to play.
    pub fn deals_as_wished(&self, key: PlayerKey, wishes: &Wishes) -> bool {
        self.dealt_tables().all(|(seating, _)| {
            let mut people = seating.people().filter(|it| it.1 == key);
            people.all(|(.., name)| wishes.plays && wishes.names.contains(name))
        })
    }

    /// What there is to sign, once all the dice are known. Everybody works it out from what is shown.
    pub fn drafts(&self, room: Hash) -> Option<(RoundDraft, Vec<Draft>)> {
        let deal = self.deal.as_ref()?;
        let signatory =
            |key: &PlayerKey| deal.signatories.iter().find(|it| it.key == *key).cloned();
        let mut drafts = Vec::new();
        let mut tables = Vec::new();
        for (seating, keys) in self.dealt_tables() {
            let draft = seating.draft(keys.iter().map(signatory).collect::<Option<_>>()?)?;
            draft.check().ok()?;
            let game = draft.id();
            tables.push(DealtTable { game, keys });
            drafts.push(draft);
        }
        let round = RoundDraft {
            room,
            opened_at: deal.opened_at,
            number: deal.number,
            tables,
        };
        Some((round, drafts))
    }

    /// Whether games can be played with its terms, seats and number of rounds.
    pub fn check_plan(&self) -> Result<(), CharterError> {
        let Seating { terms, seats } = &self.seating;
        let is_party_sound = seats.is_empty() && terms.first.is_none();
        if terms.origin.is_some()
            || (self.format.rounds()).is_some_and(|it| !Format::ROUNDS.contains(&it))
            || (self.format.is_party() && !is_party_sound)
        {
            return Err(CharterError::Party);
        }
        match self.format {
            Format::Table(_) => self.seating.check(),
            Format::Party(_) => terms.opening(&Colour::ALL).map(drop),
        }
    }

    /// Whether it keeps within every limit, and deals nobody to two tables.
    pub fn is_sound(&self) -> bool {
        let is_distinct = |keys: &[PlayerKey]| BTreeSet::from_iter(keys).len() == keys.len();
        let members: Vec<PlayerKey> = self.members.iter().map(|it| it.key).collect();
        let is_deal = |deal: &Deal| {
            deal.tables.len().max(deal.signatories.len()) <= Round::MAX_PEOPLE
                && deal.tables.iter().all(|it| it.len() <= Colour::ALL.len())
        };
        self.check_plan().is_ok()
            && members.len().max(self.late.len()) <= Self::MAX_MEMBERS
            && is_distinct(&members)
            && self.members.iter().all(|member| member.wishes.is_sound())
            && self.removed.len() <= Self::MAX_REMOVED
            // A host must not be able to turn its members against each other.
            && members.iter().all(|&key| !self.is_removed(key))
            && (self.round).is_none_or(|it| (1..=Round::MAX_NUMBER).contains(&it.number))
            && self.deal.as_ref().is_none_or(is_deal)
            && is_distinct(&self.dealt_keys())
    }
}
