use cavalcade_core::PlayerKey;
use cavalcade_protocol::{Invitation, Listing, Offer, Plan, Role, peer_id};
use libp2p::Multiaddr;

/// Somebody on this network who can be joined or watched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbour {
    /// Its network key.
    pub key: PlayerKey,
    /// Where it answered.
    pub address: Multiaddr,
    /// What it offers.
    pub listing: Listing,
}

impl Neighbour {
    /// Whether a newcomer could play.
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
        let role = if self.has_seat() {
            Role::Play(Vec::new())
        } else {
            Role::Watch
        };
        match self.listing.offer {
            Offer::Lobby { code, .. } | Offer::Party { code, .. } | Offer::Game { code } => {
                let invitation = Invitation::new(code, peer_id(self.key), [self.address.clone()]);
                Plan::Join(invitation, role)
            }
            Offer::QuickMatch { players } => Plan::QuickMatch { rules, players },
        }
    }
}
