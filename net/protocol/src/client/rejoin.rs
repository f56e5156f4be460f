//! The note that is saved with a room and its games: how to find the room again.

use cavalcade_core::protocol::{decode, encode};
use cavalcade_core::{DealtTable, GameId, Name, PlayerKey, Terms};
use multiaddr::Multiaddr;
use serde::{Deserialize, Serialize};

use super::PeerAddresses;
use crate::invite::{Invitation, RoomCode};
use crate::room::EarlierParty;

const FORMAT: u8 = 3;
/// These two are only read. The first is a [`NoteWithoutNetworkKeys`], and the second adds a
/// [`Programme`].
const FIRST_FORMAT: u8 = 1;
const PARTY_FORMAT: u8 = 2;

/// A game with no network has an empty note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RejoinInfo {
    pub code: RoomCode,
    pub among_strangers: bool,
    /// Where the other members were last seen.
    pub players: Vec<PeerAddresses>,
    /// The secret of this player's network key, unless that is the player's own key.
    pub network_seed: Option<[u8; 32]>,
}

/// Its players know each other on the network by their own keys.
#[derive(Serialize, Deserialize)]
struct NoteWithoutNetworkKeys {
    code: RoomCode,
    among_strangers: bool,
    players: Vec<(PlayerKey, Vec<Multiaddr>)>,
}

impl From<NoteWithoutNetworkKeys> for RejoinInfo {
    fn from(note: NoteWithoutNetworkKeys) -> Self {
        let player = |(key, addresses)| PeerAddresses {
            key,
            network_key: key,
            addresses,
        };
        Self {
            code: note.code,
            among_strangers: note.among_strangers,
            players: note.players.into_iter().map(player).collect(),
            network_seed: None,
        }
    }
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
            network_seed: None,
        }
    }

    pub const fn among_strangers(code: RoomCode, players: Vec<PeerAddresses>) -> Self {
        Self {
            code,
            among_strangers: true,
            players,
            network_seed: None,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(FORMAT, self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (&FORMAT, rest) => decode(rest).ok(),
            (&FIRST_FORMAT, rest) => decode::<NoteWithoutNetworkKeys>(rest).ok().map(Self::from),
            (&PARTY_FORMAT, rest) => {
                let (note, _): (NoteWithoutNetworkKeys, Programme) = decode(rest).ok()?;
                Some(note.into())
            }
            _ => None,
        }
    }

    pub fn party_in(bytes: &[u8]) -> Option<EarlierParty> {
        let (_, programme): (NoteWithoutNetworkKeys, Programme) =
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

    /// Puts the maker of a link first among those who are dialled.
    pub fn add_inviter(&mut self, link: &Invitation) {
        let (Some(network_key), Some((_, addresses))) = (link.inviter_key(), link.inviter()) else {
            return;
        };
        let known = self
            .players
            .extract_if(.., |it| it.network_key == network_key)
            .last();
        let inviter = PeerAddresses {
            // A link does not say whose the network key is.
            key: known.map_or(network_key, |it| it.key),
            network_key,
            addresses: addresses.to_vec(),
        };
        self.players.insert(0, inviter);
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
                network_key: PlayerKey::from_bytes([9; 32]),
                addresses: vec!["/ip4/127.0.0.1/tcp/4001".parse().unwrap()],
            }],
            network_seed: None,
        };
        assert_eq!(RejoinInfo::from_bytes(&bytes), Some(note));
    }

    #[test]
    fn a_note_with_network_keys_keeps_its_bytes() {
        let room = b"\x03\x0b7KQ2M-X9D4T\0\x01";
        let bytes = [&room[..], &[9; 32], &[8; 32], &[0, 1], &[7; 32]].concat();
        let note = RejoinInfo::from_bytes(&bytes).unwrap();
        assert_eq!(note.players[0].network_key, PlayerKey::from_bytes([8; 32]));
        assert_eq!(note.network_seed, Some([7; 32]));
        assert_eq!(note.to_bytes(), bytes);
    }
}
