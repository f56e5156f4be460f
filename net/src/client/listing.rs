use cavalcade_core::protocol::encode;
use cavalcade_core::{Name, Rules};
use serde::{Deserialize, Serialize};

use crate::invite::RoomCode;
use crate::model::{Stage, View};

/// What a host says of its open room, to anyone on its network who asks.
#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub version: u32,
    pub code: RoomCode,
    pub host: Name,
    pub rules: Rules,
    pub free_seats: u8,
}

impl Listing {
    /// The bytes for this room, if it is this player's own lobby and has a free seat.
    pub(super) fn of(code: RoomCode, view: &View) -> Option<Vec<u8>> {
        let Stage::Lobby(seating) = &view.stage else {
            return None;
        };
        let listing = Self {
            version: seating.terms.rules.protocol_needed(),
            code,
            host: seating.host_name.clone(),
            rules: seating.terms.rules,
            free_seats: seating.open_seats().try_into().ok()?,
        };
        (seating.host == view.key && listing.free_seats > 0).then(|| encode(&listing))
    }
}

#[cfg(test)]
#[test]
fn a_listing_keeps_its_bytes() {
    crate::wire::samples::check::<Listing>(include_str!("../wire/samples/open_room.txt"));
}
