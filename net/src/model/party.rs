//! A party: who is there, and who was dealt to which table.

use std::ops::RangeInclusive;

use cavalcade_core::{CharterError, Colour, GameId, Level, Name, PlayerKey, Scoreboard, Terms};
use serde::{Deserialize, Serialize};

use super::{LobbySeat, Occupant, Seating};

/// The party that a host opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyPlan {
    /// The rules and the timer of every game.
    pub terms: Terms,
    /// How many rounds are played.
    pub rounds: usize,
    /// With this many people, the host included, rounds are dealt with no
    /// [`Deal`](crate::Command::Deal).
    pub deals_at: Option<usize>,
}

/// All that the host of a party decides. It holds no score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Programme {
    /// Who deals.
    pub host: PlayerKey,
    /// What is played.
    pub plan: PartyPlan,
    /// Those who have come to play, the host first.
    pub people: Vec<(PlayerKey, Name)>,
    /// The tables of each round that has begun.
    pub rounds: Vec<Vec<DealtTable>>,
    /// The tables of the next round, while their players sign.
    pub dealing: Vec<Vec<PlayerKey>>,
    /// Those whose connection is lost.
    pub absent: Vec<PlayerKey>,
    pub(crate) removed: Vec<PlayerKey>,
}

/// One game of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealtTable {
    /// The id of its charter.
    pub game: GameId,
    /// Its people, in turn order.
    pub players: Vec<PlayerKey>,
    /// Whether the host has closed the round without waiting for it.
    pub is_closed: bool,
}

/// A party, as one node sees it. The standings are in [`View::scoreboard`](crate::View::scoreboard).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartyView {
    /// What the host has said.
    pub programme: Programme,
    /// How many rounds are over.
    pub rounds_over: usize,
    /// Whether the host has gone, and nobody has been there to take over.
    pub is_host_gone: bool,
}

impl DealtTable {
    /// Whether the round no longer waits for it.
    pub fn is_over(&self, scoreboard: &Scoreboard) -> bool {
        self.is_closed || scoreboard.record(self.game).is_some()
    }
}

impl PartyView {
    /// Whether the last round is over.
    pub const fn is_over(&self) -> bool {
        self.rounds_over == self.programme.plan.rounds
    }

    /// Whether a round is being played.
    pub const fn is_round_on(&self) -> bool {
        self.programme.rounds.len() > self.rounds_over
    }

    /// How many of its people are connected.
    pub fn present(&self) -> usize {
        let Programme { people, absent, .. } = &self.programme;
        people.iter().filter(|it| !absent.contains(&it.0)).count()
    }

    /// Whether it would end if its host left.
    pub fn needs_its_host(&self) -> bool {
        !self.is_over() && self.present() <= Programme::FEWEST_TO_GO_ON
    }
}

impl PartyPlan {
    /// How many people a party is for.
    pub const PEOPLE: RangeInclusive<usize> = 5..=16;
    /// How many rounds it may have.
    pub const ROUNDS: RangeInclusive<usize> = 1..=12;

    /// A party whose host deals each round by hand.
    pub const fn new(terms: Terms, rounds: usize) -> Self {
        Self {
            terms,
            rounds,
            deals_at: None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), CharterError> {
        self.terms.opening(&Colour::ALL)?;
        let is_sound = Self::ROUNDS.contains(&self.rounds)
            && self.deals_at.is_none_or(|it| Self::PEOPLE.contains(&it))
            && self.terms.origin.is_none();
        is_sound.then_some(()).ok_or(CharterError::Party)
    }
}

impl Programme {
    /// How many people a party needs to go on without its host.
    pub(crate) const FEWEST_TO_GO_ON: usize = 2;

    pub(crate) fn new(host: PlayerKey, name: Name, plan: PartyPlan) -> Self {
        Self {
            host,
            plan,
            people: vec![(host, name)],
            rounds: Vec::new(),
            dealing: Vec::new(),
            absent: Vec::new(),
            removed: Vec::new(),
        }
    }

    /// What one of the people is called.
    pub fn name_of(&self, key: PlayerKey) -> Option<&Name> {
        (self.people.iter()).find_map(|(theirs, name)| (*theirs == key).then_some(name))
    }

    /// The tables of the round that is being played, or was played last.
    pub fn tables(&self) -> &[DealtTable] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = GameId> {
        self.rounds.iter().flatten().map(|table| table.game)
    }

    /// Whether it keeps within every limit, and deals nobody to two tables at once.
    pub(crate) fn is_sound(&self) -> bool {
        let most = *PartyPlan::PEOPLE.end();
        let is_round = |tables: Vec<&Vec<PlayerKey>>| {
            let keys: Vec<_> = tables.iter().copied().flatten().collect();
            tables.iter().all(|table| (2..=4).contains(&table.len()))
                && keys.len() <= most
                && (1..keys.len()).all(|index| !keys[..index].contains(&keys[index]))
        };
        let mut rounds = self.rounds.iter();
        self.plan.check().is_ok()
            && self.people.len().max(self.absent.len()) <= most
            && self.people.first().is_some_and(|it| it.0 == self.host)
            && self.removed.len() <= Seating::MAX_REMOVED
            && self.removed.iter().all(|&key| self.name_of(key).is_none())
            && self.rounds.len() <= self.plan.rounds
            && is_round(self.dealing.iter().collect())
            && rounds.all(|round| is_round(round.iter().map(|it| &it.players).collect()))
    }

    /// The same party, with another of its people as the host.
    pub(crate) fn hosted_by(&self, host: PlayerKey) -> Self {
        let mut next = self.clone();
        (next.host, next.dealing) = (host, Vec::new());
        next.people.sort_by_key(|it| it.0 != host);
        next
    }

    /// Whether it takes back no table of an earlier one. Only another host opens a closed one again.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let keeps = |(new, old): (&DealtTable, &DealtTable)| {
            (new.game, &new.players) == (old.game, &old.players)
                && (new.is_closed >= old.is_closed || self.host != earlier.host)
        };
        let mut rounds = self.rounds.iter().zip(&earlier.rounds);
        self.plan == earlier.plan
            && self.rounds.len() >= earlier.rounds.len()
            && rounds.all(|(new, old)| new.len() == old.len() && new.iter().zip(old).all(keeps))
    }

    /// A table of these people, where the computer makes up three seats, or two pairs.
    pub(crate) fn seating_of(&self, players: &[PlayerKey]) -> Option<Seating> {
        let terms = &self.plan.terms;
        let needs_four = terms.opening(&Colour::ALL[..3]).is_err();
        let colours = &Colour::ALL[..players.len().max(3 + usize::from(needs_four))];
        let seat = |(index, &colour): (usize, &Colour)| {
            let occupant = match players.get(index) {
                Some(&key) => Occupant::Person(key, self.name_of(key)?.clone()),
                None => Occupant::Computer(Level::STAND_IN),
            };
            Some(LobbySeat { colour, occupant })
        };
        let (host, seats) = (*players.first()?, colours.iter().enumerate().map(seat));
        let name = self.name_of(host)?.clone();
        let seats = seats.collect::<Option<_>>()?;
        Some(Seating::new(host, name, terms.clone(), seats))
    }
}
