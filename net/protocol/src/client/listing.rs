//! What a program tells anyone on its network who asks.

use cavalcade_core::protocol::{decode, encode};
use cavalcade_core::{Colour, Name, Rules};
use serde::{Deserialize, Serialize};

use super::{Client, ClientState};
use crate::invite::RoomCode;
use crate::model::{Format, Part, View};
use crate::wire::WIRE_VERSION;

/// A listed room, or a search for a quick match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// Who hosts, or who seeks.
    pub name: Name,
    /// What is played.
    pub rules: Rules,
    /// What can be joined.
    pub offer: Offer,
}

/// What somebody on the same network could join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields' names say it")]
pub enum Offer {
    /// A lobby, which may be full.
    Lobby { code: RoomCode, free_seats: u8 },
    /// A party with rounds left to deal.
    Party { code: RoomCode, free_seats: u8 },
    /// A game under way, to watch.
    Game { code: RoomCode },
    /// A search for a table of so many, or of any number.
    QuickMatch { players: Option<usize> },
}

impl Client {
    /// A search is open to anyone, and so is always listed. A room is listed by its host alone.
    pub(super) fn listing(&self) -> Option<Listing> {
        match &self.state {
            ClientState::Seeking(seeker) => Some(
                self.quick_match
                    .as_ref()?
                    .listing(seeker.profile.name.clone()),
            ),
            ClientState::InRoom(_) if self.is_listed => {
                Listing::of_room(self.room.as_ref()?.code, &self.shown.room)
            }
            ClientState::InRoom(_) | ClientState::Failed(_) => None,
        }
    }
}

impl Listing {
    /// That of a room which this screen hosts, unless nothing more is to happen in it.
    fn of_room(code: RoomCode, view: &View) -> Option<Self> {
        let host = view.host().filter(|host| host.key == view.key)?;
        let room = view.room.as_ref().filter(|room| !room.is_over())?;
        let free_seats = room.free_seats.try_into().ok()?;
        let is_game_on = view
            .people
            .iter()
            .any(|it| matches!(it.part, Part::Playing(_)));
        let offer = match room.format {
            format if format.rounds() == Some(room.round) => Offer::Game { code },
            Format::Party(_) => Offer::Party { code, free_seats },
            Format::Table(_) if is_game_on => Offer::Game { code },
            Format::Table(_) => Offer::Lobby { code, free_seats },
        };
        Some(Self {
            name: host.names[0].clone(),
            rules: room.seating.terms.rules,
            offer,
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        encode(&(WIRE_VERSION, self))
    }

    /// `None` if it is nothing that this program could join.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (version, listing) = decode::<(u32, Self)>(bytes).ok()?;
        let is_sound = match listing.offer {
            Offer::QuickMatch { players: Some(it) } => (2..=Colour::ALL.len()).contains(&it),
            _ => true,
        };
        (version == WIRE_VERSION && is_sound).then_some(listing)
    }
}

#[cfg(test)]
mod tests {
    use cavalcade_core::Game;

    use super::*;

    fn bytes_of(offer: Offer) -> (Listing, Vec<u8>) {
        let listing = Listing {
            name: Name::new("An").unwrap(),
            rules: Game::CaNgua.rules(),
            offer,
        };
        (listing.clone(), listing.to_bytes())
    }

    #[test]
    fn a_listing_is_read_only_by_the_same_version() {
        let code = "7KQ2M-X9D4T".parse().unwrap();
        let lobby = |free_seats| Offer::Lobby { code, free_seats };
        let free_seats = 9;
        for offer in [
            lobby(2),
            lobby(0),
            Offer::Party { code, free_seats },
            Offer::Game { code },
            Offer::QuickMatch { players: None },
        ] {
            let (listing, bytes) = bytes_of(offer);
            for other in [WIRE_VERSION - 1, WIRE_VERSION + 1] {
                assert_eq!(Listing::from_bytes(&encode(&(other, &listing))), None);
            }
            assert_eq!(Listing::from_bytes(&bytes), Some(listing));
        }
    }

    #[test]
    fn a_search_for_a_table_that_cannot_be_is_not_shown() {
        for players in [Some(0), Some(1), Some(5)] {
            let (_, bytes) = bytes_of(Offer::QuickMatch { players });
            assert_eq!(Listing::from_bytes(&bytes), None);
        }
    }
}
