//! Peers telling each other where everybody can be reached.

use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::encode;
use cavalcade_protocol::{PeerAddresses, Rate, peer_id};
use libp2p::PeerId;
use web_time::Instant;

use super::stream::StreamMessage;
use super::{MAX_PEERS, Peers};
use crate::mesh::address_filter;
use crate::mesh::contacts::Contacts;
use crate::mesh::rate_limit::RateLimit;
use crate::mesh::transport::address;

const MAX_BYTES: usize = 8 * 1024;
/// A peer that keeps changing its addresses must not use up our allowance at the others.
const BROADCASTS: Rate = Rate {
    burst: 4,
    interval: Duration::from_secs(1),
};

pub struct Directory {
    /// Whether there is something new to tell everybody.
    pub has_changed: bool,
    broadcasts: RateLimit,
}

impl Directory {
    pub fn new(now: Instant) -> Self {
        Self {
            has_changed: false,
            broadcasts: RateLimit::new(BROADCASTS, now),
        }
    }

    /// True once for each change, as often as is allowed.
    pub fn take_broadcast(&mut self, now: Instant) -> bool {
        let is_due = self.has_changed && self.broadcasts.spend(1, now);
        self.has_changed &= !is_due;
        is_due
    }

    pub fn read(
        &mut self,
        (sender, entries): (PeerId, &[PeerAddresses]),
        peers: &mut Peers,
        contacts: &mut Contacts,
        now: Instant,
    ) {
        tracing::debug!(%sender, ?entries, "a directory came");
        for entry in entries.iter().take(MAX_PEERS + 1) {
            let id = peer_id(entry.network_key);
            match peers.get_mut(id) {
                Some(peer) if id == sender => {
                    let mut addresses = address_filter::worth_passing_on(&entry.addresses);
                    addresses.retain(|it| address::is_circuit(it) || !contacts.only_by_relay);
                    if peer.addresses != addresses {
                        self.has_changed = true;
                        peer.addresses = addresses;
                        peers.share_page_origins();
                    }
                }
                // A connected peer speaks for itself.
                Some(peer) if !peer.streams.is_empty() => continue,
                _ => {}
            }
            contacts.introduce(entry, now);
        }
    }
}

/// Our addresses, and those of as many peers as fit in a message. Members come first.
pub fn message(ours: PeerAddresses, peers: &Peers, members: &[PlayerKey]) -> StreamMessage {
    let mut entries = peers.addresses();
    entries.sort_by_key(|entry| !members.contains(&entry.key));
    entries.insert(0, ours);
    let mut room = MAX_BYTES;
    entries.retain(|entry| {
        let left = room.checked_sub(encode(entry).len());
        left.inspect(|&left| room = left).is_some()
    });
    StreamMessage::Directory(entries)
}
