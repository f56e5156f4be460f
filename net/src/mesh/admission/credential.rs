//! The network sees a key that serves for one opening of one room. A player's own key is shown only
//! to those who have been admitted.

use cavalcade_core::protocol::{Label, Signature};
use cavalcade_core::{Hash, Identity, PlayerKey};
use serde::{Deserialize, Serialize};

use crate::mesh::VenueKeys;

#[derive(Clone)]
pub struct Identities {
    pub player: Identity,
    pub network: Identity,
}

/// A player's word that a network key is theirs in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credential {
    key: PlayerKey,
    signature: Signature,
}

impl Identities {
    /// For a mesh in which nobody plays.
    pub fn only(network: Identity) -> Self {
        Self {
            player: network.clone(),
            network,
        }
    }

    /// Anybody may come where seekers meet, so there the network key stands for the player's.
    pub(in crate::mesh) fn credential_in(&self, room: &VenueKeys) -> Credential {
        let shown = if room.is_public {
            &self.network
        } else {
            &self.player
        };
        Credential {
            key: shown.key(),
            signature: shown.sign(claim(room, self.network.key())),
        }
    }
}

impl Credential {
    pub(in crate::mesh) const fn claimed_key(&self) -> PlayerKey {
        self.key
    }

    pub(in crate::mesh) fn is_for(&self, room: &VenueKeys, network_key: PlayerKey) -> bool {
        self.key
            .has_signed(claim(room, network_key), self.signature)
    }
}

fn claim(room: &VenueKeys, network_key: PlayerKey) -> Hash {
    Label::NetworkKey.hash(&(room.keys.room_id(), network_key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use cavalcade_protocol::RoomKeys;

    #[test]
    fn a_credential_holds_for_one_room_and_one_network_key_and_seekers_get_no_lasting_key() {
        let [player, network] = [1, 2].map(|byte| Identity::from_seed([byte; 32]));
        let (lasting, passing) = (player.key(), network.key());
        let identities = Identities { player, network };
        let room = |topic, is_public| VenueKeys {
            keys: RoomKeys::public(topic),
            is_public,
        };
        let credential = identities.credential_in(&room(b"a", false));
        assert_eq!(credential.claimed_key(), lasting);
        assert!(credential.is_for(&room(b"a", false), passing));
        assert!(!credential.is_for(&room(b"b", false), passing));
        assert!(!credential.is_for(&room(b"a", false), lasting));
        assert_eq!(
            identities.credential_in(&room(b"a", true)).claimed_key(),
            passing
        );
    }
}
