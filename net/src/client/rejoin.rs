//! The note that is saved with a room and its games: how to find the room again.

use cavalcade_core::protocol::{decode, encode};
use cavalcade_core::{DealtTable, GameId, Name, PlayerKey, Terms};
use serde::{Deserialize, Serialize};

use super::PeerAddresses;
use crate::invite::{Invitation, RoomCode};
use crate::room::EarlierParty;

const FORMAT: u8 = 1;
/// The same, and then a [`Programme`]. It is only read.
const PARTY_FORMAT: u8 = 2;

/// A game with no network has an empty note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RejoinInfo {
    pub code: RoomCode,
    pub among_strangers: bool,
    /// Where the other members were last seen.
    pub players: Vec<PeerAddresses>,
}

/// A party, as a note of that format holds it.
#[derive(Serialize, Deserialize)]
struct Programme {
    host: PlayerKey,
    terms: Terms,
    rounds: u32,
    deals_at: Option<usize>,
    people: Vec<(PlayerKey, Name)>,
    /// For each round, each game with its players and whether it was closed.
    tables: Vec<Vec<(GameId, Vec<PlayerKey>, bool)>>,
    dealing: Vec<Vec<PlayerKey>>,
    absent: Vec<PlayerKey>,
    removed: Vec<PlayerKey>,
}

impl RejoinInfo {
    pub const fn among_friends(code: RoomCode) -> Self {
        Self {
            code,
            among_strangers: false,
            players: Vec::new(),
        }
    }

    pub const fn among_strangers(code: RoomCode, players: Vec<PeerAddresses>) -> Self {
        Self {
            code,
            among_strangers: true,
            players,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(FORMAT, self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (&FORMAT, rest) => decode(rest).ok(),
            (&PARTY_FORMAT, rest) => decode::<(Self, Programme)>(rest).ok().map(|it| it.0),
            _ => None,
        }
    }

    pub fn party_in(bytes: &[u8]) -> Option<EarlierParty> {
        let (_, programme): (Self, Programme) =
            decode(bytes.strip_prefix(&[PARTY_FORMAT])?).ok()?;
        let round = |tables: Vec<_>| {
            Vec::from_iter(
                tables
                    .into_iter()
                    .map(|(game, keys, _)| DealtTable { game, keys }),
            )
        };
        Some(EarlierParty {
            host: programme.host,
            terms: programme.terms,
            rounds: programme.rounds,
            people: programme.people,
            tables: programme.tables.into_iter().map(round).collect(),
        })
    }

    /// Puts the maker of a link to this room first among those who are dialled.
    pub fn add_inviter(&mut self, invitation: &Invitation, own_key: PlayerKey) {
        for link in invitation.readings().filter(|it| it.code() == self.code) {
            if let (Some(key), Some((_, addresses))) = (link.inviter_key(), link.inviter())
                && key != own_key
            {
                let addresses = addresses.to_vec();
                self.players.retain(|each| each.key != key);
                self.players.insert(0, PeerAddresses { key, addresses });
            }
        }
    }

    /// Takes in the addresses of those who are members. Returns whether any are new.
    pub fn update_addresses(&mut self, members: &[PlayerKey], seen: &[PeerAddresses]) -> bool {
        let latest = |&key: &PlayerKey| {
            let mut all = seen.iter().chain(&self.players);
            all.find(|each| each.key == key && !each.addresses.is_empty())
        };
        let players: Vec<_> = members.iter().filter_map(latest).cloned().collect();
        let has_changed = !members.is_empty() && players != self.players;
        if has_changed {
            self.players = players;
        }
        has_changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_of_a_party_still_opens() {
        let room = b"\x02\x0b7KQ2M-X9D4T\0\0";
        let plan = b"\x07ca-ngua\0\0\0\0\x03\x01\x07";
        let bytes = [&room[..], &[9; 32], plan, &[1], &[9; 32], b"\x02An\0\0\0\0"].concat();
        let note = RejoinInfo::from_bytes(&bytes).unwrap();
        assert_eq!(note.code.to_string(), "7KQ2M-X9D4T");
        let party = RejoinInfo::party_in(&bytes).unwrap();
        assert_eq!(party.rounds, 3);
        assert_eq!(party.people, [(party.host, Name::new("An").unwrap())]);
    }

    #[test]
    fn a_note_of_the_first_format_still_opens() {
        let address = b"\x01\x08\x04\x7f\0\0\x01\x06\x0f\xa1";
        let bytes = [&b"\x01\x0b7KQ2M-X9D4T\x01\x01"[..], &[9; 32], address].concat();
        let note = RejoinInfo {
            code: "7KQ2M-X9D4T".parse().unwrap(),
            among_strangers: true,
            players: vec![PeerAddresses {
                key: PlayerKey::from_bytes([9; 32]),
                addresses: vec!["/ip4/127.0.0.1/tcp/4001".parse().unwrap()],
            }],
        };
        assert_eq!(note.to_bytes(), bytes);
        assert_eq!(RejoinInfo::from_bytes(&bytes), Some(note));
    }
}
