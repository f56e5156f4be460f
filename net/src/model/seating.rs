use cavalcade_core::protocol::Draft;
use cavalcade_core::{
    CharterError, Colour, Holder, Level, Link, Name, PROTOCOL_VERSION, Player, PlayerKey, Seat,
    Signatory, Terms,
};
use serde::{Deserialize, Serialize};

/// A lobby, as its host shows it to everybody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seating {
    /// Who runs the lobby.
    pub host: PlayerKey,
    /// What the host is called.
    pub host_name: Name,
    /// The rules, which never change while the room is open.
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

    /// Whether the host signs the game although it has no seat, and so only watches.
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

    /// Whether a game could come of this.
    pub(crate) fn check(&self) -> Result<(), CharterError> {
        let colours: Vec<Colour> = self.seats.iter().map(|seat| seat.colour).collect();
        self.terms.opening(&colours)?;
        let has_room_for_host = !self.has_seatless_host()
            || self.open_seats() + self.people().count() < Player::ALL.len();
        // A host must not be able to turn its players against each other.
        let is_sound = has_room_for_host
            && self.removed.len() <= Self::MAX_REMOVED
            && self.removed.iter().all(|&key| self.name_of(key).is_none());
        is_sound.then_some(()).ok_or(CharterError::Players)
    }

    /// The charter for these seats, once none is open. The players are listed in seat order, and a
    /// host with no seat comes last.
    pub(crate) fn draft(&self, anchor_of: impl Fn(PlayerKey) -> Option<Link>) -> Option<Draft> {
        let mut signatories: Vec<Signatory> = Vec::new();
        for key in self.people().map(|(key, _)| key).chain([self.host]) {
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
            version: PROTOCOL_VERSION,
            terms: self.terms.clone(),
            seats: self.seats.iter().map(seat).collect::<Option<_>>()?,
            signatories,
        })
    }
}
