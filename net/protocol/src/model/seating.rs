use cavalcade_core::protocol::Draft;
use cavalcade_core::{
    Charter, CharterError, Colour, Holder, Level, Name, Player, PlayerKey, Seat, Signatory, Terms,
};
use serde::{Deserialize, Serialize};

/// The rules of a game that has not begun, and who is to sit where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    /// The rules, who starts, and the timer.
    pub terms: Terms,
    /// Two to four seats, in turn order from red. A party has none until it deals.
    pub seats: Vec<LobbySeat>,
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
    /// The terms and the seats of a game, as they were agreed.
    pub(crate) fn of(charter: &Charter) -> Self {
        let seat = |seat: &Seat| {
            let occupant = match (&seat.holder, charter.signatory_of(seat.colour)) {
                (Holder::Person(_, name), Some(it)) => Occupant::Person(it.key, name.clone()),
                (Holder::Person(..), None) => Occupant::Open,
                (Holder::Computer(level), _) => Occupant::Computer(*level),
            };
            let colour = seat.colour;
            LobbySeat { colour, occupant }
        };
        Self {
            terms: Terms {
                origin: None,
                ..charter.terms().clone()
            },
            seats: charter.seats().iter().map(seat).collect(),
        }
    }

    /// How many seats are still open.
    pub fn open_seats(&self) -> usize {
        let is_open = |seat: &&LobbySeat| seat.occupant == Occupant::Open;
        self.seats.iter().filter(is_open).count()
    }

    /// Each seat that a person holds, with the key of their screen and their name.
    pub fn people(&self) -> impl Iterator<Item = (Colour, PlayerKey, &Name)> {
        self.seats.iter().filter_map(|seat| match &seat.occupant {
            Occupant::Person(key, name) => Some((seat.colour, *key, name)),
            Occupant::Open | Occupant::Computer(_) => None,
        })
    }

    /// The screens that have a seat, in turn order.
    pub(crate) fn keys(&self) -> Vec<PlayerKey> {
        let mut keys = Vec::new();
        for (_, key, _) in self.people() {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    pub(crate) fn colour_of(&self, key: PlayerKey, name: &Name) -> Option<Colour> {
        let mut people = self.people();
        people.find(|it| (it.1, it.2) == (key, name)).map(|it| it.0)
    }

    pub(crate) fn occupant(&self, colour: Colour) -> Option<&Occupant> {
        let seat = self.seats.iter().find(|seat| seat.colour == colour)?;
        Some(&seat.occupant)
    }

    pub(crate) fn person_at(&self, colour: Colour) -> Option<(PlayerKey, &Name)> {
        self.people()
            .find(|it| it.0 == colour)
            .map(|it| (it.1, it.2))
    }

    /// With no occupant, the colour does not play.
    pub(crate) fn put(&mut self, colour: Colour, occupant: Option<Occupant>) {
        self.seats.retain(|seat| seat.colour != colour);
        self.seats
            .extend(occupant.map(|occupant| LobbySeat { colour, occupant }));
        self.seats.sort_by_key(|seat| seat.colour);
    }

    pub(crate) fn swap(&mut self, one: Colour, other: Colour) {
        let [first, second] = [one, other].map(|it| self.occupant(it).cloned());
        self.put(one, second);
        self.put(other, first);
    }

    pub(crate) fn vacate(&mut self, key: PlayerKey) {
        for seat in &mut self.seats {
            if matches!(seat.occupant, Occupant::Person(theirs, _) if theirs == key) {
                seat.occupant = Occupant::Open;
            }
        }
    }

    pub(crate) fn fill_with_computers(&mut self, level: Level) {
        for seat in &mut self.seats {
            if seat.occupant == Occupant::Open {
                seat.occupant = Occupant::Computer(level);
            }
        }
    }

    /// Whether a game could come of this.
    pub(crate) fn check(&self) -> Result<(), CharterError> {
        let colours: Vec<Colour> = self.seats.iter().map(|seat| seat.colour).collect();
        self.terms.opening(&colours).map(drop)
    }

    /// The charter for these seats, unless one is open or its screen is not among the signatories.
    pub(crate) fn draft(&self, signatories: Vec<Signatory>) -> Option<Draft> {
        let seat = |LobbySeat { colour, occupant }: &LobbySeat| {
            let holder = match occupant {
                Occupant::Open => return None,
                Occupant::Computer(level) => Holder::Computer(*level),
                Occupant::Person(key, name) => {
                    let index = signatories.iter().position(|it| it.key == *key)?;
                    Holder::Person(*Player::ALL.get(index)?, name.clone())
                }
            };
            let colour = *colour;
            Some(Seat { colour, holder })
        };
        let seats = self.seats.iter().map(seat).collect::<Option<_>>()?;
        Some(Draft::new(self.terms.clone(), seats, signatories))
    }
}
