use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::{decode, encode};
use serde::{Deserialize, Serialize};

use super::PeerAddresses;
use crate::invite::RoomCode;
use crate::model::Programme;
use crate::table::{Journal, JournalSummary};

const FIRST_FORMAT: u8 = 1;
/// The first, and then the programme.
const PARTY_FORMAT: u8 = 2;

/// How to find a room again, as kept in a journal. A game with no network has an empty note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RejoinInfo {
    pub code: RoomCode,
    pub among_strangers: bool,
    /// Where the other players were last seen.
    pub players: Vec<PeerAddresses>,
    /// What has been dealt, if the room is a party.
    #[serde(skip)]
    pub party: Option<Programme>,
}

impl RejoinInfo {
    pub const fn among_friends(code: RoomCode, players: Vec<PeerAddresses>) -> Self {
        Self {
            code,
            among_strangers: false,
            players,
            party: None,
        }
    }

    pub const fn among_strangers(code: RoomCode, players: Vec<PeerAddresses>) -> Self {
        Self {
            code,
            among_strangers: true,
            players,
            party: None,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.party {
            None => encode(&(FIRST_FORMAT, self)),
            Some(programme) => encode(&(PARTY_FORMAT, self, programme)),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (&FIRST_FORMAT, rest) => decode(rest).ok(),
            (&PARTY_FORMAT, rest) => {
                let (room, programme): (Self, Programme) = decode(rest).ok()?;
                let party = Some(programme.is_sound().then_some(programme)?);
                Some(Self { party, ..room })
            }
            _ => None,
        }
    }

    /// Takes in what is worth keeping of a party's programme. Returns whether that has changed.
    pub fn update_party(&mut self, latest: &Programme) -> bool {
        let is_kept = |kept: &Programme| {
            (&kept.rounds, &kept.people, &kept.removed)
                == (&latest.rounds, &latest.people, &latest.removed)
        };
        let has_changed = !self.party.as_ref().is_some_and(is_kept);
        if has_changed {
            let mut kept = latest.clone();
            (kept.dealing, kept.absent) = (Vec::new(), Vec::new());
            self.party = Some(kept);
        }
        has_changed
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

impl Journal {
    /// The code of the game's room, unless it was played with no network.
    pub fn room_code(&self) -> Option<RoomCode> {
        RejoinInfo::from_bytes(self.note()).map(|note| note.code)
    }
}

impl JournalSummary {
    /// As [`Journal::room_code`].
    pub fn room_code(&self) -> Option<RoomCode> {
        RejoinInfo::from_bytes(&self.note).map(|note| note.code)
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
        let party = note.party.as_ref().unwrap();
        assert_eq!((party.plan.rounds, party.plan.deals_at), (3, Some(7)));
        assert_eq!(party.name_of(party.host).unwrap().as_str(), "An");
        assert_eq!(note.to_bytes(), bytes);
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
            party: None,
        };
        assert_eq!(note.to_bytes(), bytes);
        assert_eq!(RejoinInfo::from_bytes(&bytes), Some(note));
    }
}
