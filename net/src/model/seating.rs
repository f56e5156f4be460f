use cavalcade_core::protocol::Draft;
use cavalcade_core::{
    Charter, CharterError, Colour, Holder, Level, Link, Name, Player, PlayerKey, Seat, Signatory,
    Terms,
};
use serde::{Deserialize, Serialize};

/// A lobby, as its host shows it to everybody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    /// Who runs the lobby.
    pub host: PlayerKey,
    /// What the host is called.
    pub host_name: Name,
    /// The rules, which the host may change until the game starts.
    pub terms: Terms,
    /// Two to four seats, in turn order from red.
    pub seats: Vec<LobbySeat>,
    /// Whether the charter is out for signing.
    pub starting: bool,
    /// Those whom the host has put out, and to whom nobody else listens either.
    pub(crate) removed: Vec<PlayerKey>,
}

/// A colour, and who is to play it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbySeat {
    /// The colour.
    pub colour: Colour,
    /// Who is to play it.
    pub occupant: Occupant,
}

/// Who is in a seat before the game starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// Nobody yet.
    Open,
    /// The computer.
    Computer(Level),
    /// A person of this name, at the screen with this key.
    Person(PlayerKey, Name),
}

impl Seating {
    /// How many of those who were put out are remembered.
    pub(crate) const MAX_REMOVED: usize = 64;

    pub(crate) const fn new(
        host: PlayerKey,
        host_name: Name,
        terms: Terms,
        seats: Vec<LobbySeat>,
    ) -> Self {
        Self {
            host,
            host_name,
            terms,
            seats,
            starting: false,
            removed: Vec::new(),
        }
    }

    /// The lobby with the terms and the seats of a game, if this host signed it.
    pub(crate) fn after(charter: &Charter, host: PlayerKey) -> Option<Self> {
        let seat = |seat: &Seat| {
            let occupant = match &seat.holder {
                Holder::Computer(level) => Occupant::Computer(*level),
                Holder::Person(player, name) => {
                    Occupant::Person(charter.signatory(*player)?.key, name.clone())
                }
            };
            let colour = seat.colour;
            Some(LobbySeat { colour, occupant })
        };
        let seats = charter.seats().iter().map(seat).collect::<Option<_>>()?;
        let name = charter.signatory(charter.player_with(host)?)?.name.clone();
        Some(Self::new(host, name, Self::terms_after(charter), seats))
    }

    /// The next game starts afresh, even if this one went on from another.
    pub(crate) fn terms_after(charter: &Charter) -> Terms {
        let mut terms = charter.terms().clone();
        terms.origin = None;
        terms
    }

    /// Adds to a list of those who were put out, and forgets the oldest if it is full.
    pub(crate) fn note_removal(removed: &mut Vec<PlayerKey>, key: PlayerKey) {
        if removed.len() == Self::MAX_REMOVED {
            removed.remove(0);
        }
        removed.push(key);
    }

    pub(crate) fn colours(seats: usize, side_by_side: bool) -> Option<&'static [Colour]> {
        match seats {
            2 if !side_by_side => Some(&[Colour::Red, Colour::Yellow]),
            2..=4 => Some(&Colour::ALL[..seats]),
            _ => None,
        }
    }

    /// How many seats are still open.
    pub fn open_seats(&self) -> usize {
        self.seats
            .iter()
            .filter(|seat| seat.occupant == Occupant::Open)
            .count()
    }

    pub(crate) fn computer_colours(&self) -> Vec<Colour> {
        let is_computer = |seat: &&LobbySeat| matches!(seat.occupant, Occupant::Computer(_));
        Vec::from_iter(self.seats.iter().filter(is_computer).map(|it| it.colour))
    }

    /// Whether the host has no seat.
    pub fn has_seatless_host(&self) -> bool {
        self.people().all(|(key, _)| key != self.host)
    }

    /// The name by which a player is known: that of its first seat, or the host's.
    pub(crate) fn name_of(&self, key: PlayerKey) -> Option<&Name> {
        let unseated = (key == self.host).then_some(&self.host_name);
        self.names_of(key).next().or(unseated)
    }

    /// The people who are seated at one screen.
    pub(crate) fn names_of(&self, key: PlayerKey) -> impl Iterator<Item = &Name> {
        (self.people()).filter_map(move |(theirs, name)| (theirs == key).then_some(name))
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = (PlayerKey, &Name)> {
        self.seats.iter().filter_map(|seat| match &seat.occupant {
            Occupant::Person(key, name) => Some((*key, name)),
            _ => None,
        })
    }

    pub(crate) fn occupant(&self, colour: Colour) -> Option<&Occupant> {
        let seat = self.seats.iter().find(|seat| seat.colour == colour)?;
        Some(&seat.occupant)
    }

    pub(crate) fn key_at(&self, colour: Colour) -> Option<PlayerKey> {
        match self.occupant(colour)? {
            Occupant::Person(key, _) => Some(*key),
            Occupant::Open | Occupant::Computer(_) => None,
        }
    }

    /// With no occupant, the colour does not play.
    pub(crate) fn put(&mut self, colour: Colour, occupant: Option<Occupant>) {
        self.seats.retain(|seat| seat.colour != colour);
        self.seats
            .extend(occupant.map(|occupant| LobbySeat { colour, occupant }));
        self.seats.sort_by_key(|seat| seat.colour);
    }

    /// Gives the people of one screen the first open seats.
    pub(crate) fn seat(&mut self, key: PlayerKey, names: impl IntoIterator<Item = Name>) {
        let open = (self.seats.iter_mut()).filter(|seat| seat.occupant == Occupant::Open);
        for (seat, name) in open.zip(names) {
            seat.occupant = Occupant::Person(key, name);
        }
    }

    pub(crate) fn vacate(&mut self, key: PlayerKey, successor: &Occupant) {
        for seat in &mut self.seats {
            if matches!(seat.occupant, Occupant::Person(theirs, _) if theirs == key) {
                seat.occupant = successor.clone();
            }
        }
    }

    /// Gives the people of one screen these names. Whoever keeps a name keeps its seat.
    pub(crate) fn rename(&mut self, key: PlayerKey, mut names: Vec<Name>) {
        let mut outdated = Vec::new();
        for seat in &mut self.seats {
            if let Occupant::Person(theirs, name) = &mut seat.occupant
                && *theirs == key
            {
                match names.iter().position(|it| it == name) {
                    Some(index) => drop(names.remove(index)),
                    None => outdated.push(name),
                }
            }
        }
        for (old, new) in outdated.into_iter().zip(names) {
            *old = new;
        }
    }

    /// Whether a game could come of this.
    pub(crate) fn check(&self) -> Result<(), CharterError> {
        let colours: Vec<Colour> = self.seats.iter().map(|seat| seat.colour).collect();
        self.terms.opening(&colours)?;
        // A host must not be able to turn its players against each other.
        let is_sound = self.removed.len() <= Self::MAX_REMOVED
            && self.removed.iter().all(|&key| self.name_of(key).is_none());
        is_sound.then_some(()).ok_or(CharterError::Players)
    }

    /// Whether a draft has just these terms and seats, whatever its dice.
    pub(crate) fn matches(&self, draft: &Draft) -> bool {
        let anchor_of = |key| Some(draft.signatories.iter().find(|it| it.key == key)?.anchor);
        self.draft(anchor_of).as_ref() == Some(draft)
    }

    /// The charter for these seats, once none is open. The players are listed in seat order. A host
    /// with no seat signs only a game between computers, whose dice nobody else could roll.
    pub(crate) fn draft(&self, anchor_of: impl Fn(PlayerKey) -> Option<Link>) -> Option<Draft> {
        let mut signatories: Vec<Signatory> = Vec::new();
        let host = self.people().next().is_none().then_some(self.host);
        for key in self.people().map(|(key, _)| key).chain(host) {
            if signatories.iter().all(|signatory| signatory.key != key) {
                let (name, anchor) = (self.name_of(key)?.clone(), anchor_of(key)?);
                signatories.push(Signatory { name, key, anchor });
            }
        }
        let seat = |LobbySeat { colour, occupant }: &LobbySeat| {
            let holder = match occupant {
                Occupant::Open => return None,
                Occupant::Computer(level) => Holder::Computer(*level),
                Occupant::Person(key, name) => {
                    let index = signatories
                        .iter()
                        .position(|signatory| signatory.key == *key)?;
                    Holder::Person(*Player::ALL.get(index)?, name.clone())
                }
            };
            let colour = *colour;
            Some(Seat { colour, holder })
        };
        Some(Draft {
            version: Draft::VERSION,
            terms: self.terms.clone(),
            seats: self.seats.iter().map(seat).collect::<Option<_>>()?,
            signatories,
        })
    }
}
