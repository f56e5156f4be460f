use cavalcade_core::{Name, PlayerKey, Rules};
use libp2p::Multiaddr;

use crate::client::{Listing, Offer, Plan};
use crate::invite::{Invitation, RoomCode, peer_id};
use crate::node::Role;

/// A room that anyone on this network may join.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenRoom {
    /// Who opened it.
    pub host: Name,
    /// What is played there.
    pub rules: Rules,
    /// The seats that are still open.
    pub free_seats: u8,
    /// What to join it with.
    pub invitation: Invitation,
}

/// Somebody on this network who can be joined or watched.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbour {
    pub key: PlayerKey,
    pub address: Multiaddr,
    pub listing: Listing,
}

impl Neighbour {
    pub const fn has_seat(&self) -> bool {
        match self.listing.offer {
            Offer::Lobby { free_seats, .. } | Offer::Party { free_seats, .. } => free_seats > 0,
            Offer::Game { .. } => false,
            Offer::QuickMatch { .. } => true,
        }
    }

    /// The way to play with them, or with no seat to watch.
    pub fn plan(&self) -> Plan {
        let rules = self.listing.rules;
        let role = match self.has_seat() {
            true => Role::Play(Vec::new()),
            false => Role::Watch,
        };
        match self.listing.offer {
            Offer::Lobby { code, .. } | Offer::Party { code, .. } | Offer::Game { code } => {
                Plan::Join(self.invitation(code), role)
            }
            Offer::QuickMatch { players } => Plan::QuickMatch { rules, players },
        }
    }

    pub(super) fn open_room(&self) -> Option<OpenRoom> {
        let Offer::Lobby { code, free_seats } = self.listing.offer else {
            return None;
        };
        self.has_seat().then(|| OpenRoom {
            host: self.listing.name.clone(),
            rules: self.listing.rules,
            free_seats,
            invitation: self.invitation(code),
        })
    }

    fn invitation(&self, code: RoomCode) -> Invitation {
        Invitation::new(code, peer_id(self.key), [self.address.clone()])
    }
}
