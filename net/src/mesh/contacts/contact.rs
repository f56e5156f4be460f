//! One peer's addresses, and when to dial it next by each way.

use std::collections::HashMap;
use std::time::Duration;

use libp2p::swarm::ConnectionId;
use libp2p::swarm::dial_opts::{DialOpts, PeerCondition};
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use crate::mesh::address_filter::MAX_ADDRESSES;
use crate::mesh::backoff::{Backoff, Pauses};
use crate::mesh::connections::dial_at;
use crate::mesh::transport::address;

/// For one peer. The ones that it has left stay among its addresses.
const MAX_RELAYS: usize = 4;
pub(super) const FIRST_PAUSE: Duration = Duration::from_millis(250);
const PAUSES: Pauses = Pauses::new(FIRST_PAUSE, 2.0, Duration::from_secs(120));
/// Gives a direct address a head start, so that neighbours do not trouble a relay.
pub(super) const CIRCUIT_DELAY: Duration = Duration::from_millis(150);

/// Why a peer is worth dialling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// It is on our network, in whichever room.
    Neighbour,
    /// The DHT says that it is, or was, in this room.
    Announcement,
    /// A link, the journal or an admitted peer says so.
    Introduction,
}

/// Each way is dialled apart, so that a dead one delays no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Direct,
    Through(PeerId),
}

impl Way {
    pub(super) fn of(address: &Multiaddr) -> Self {
        address::relay_of(address).map_or(Self::Direct, Self::Through)
    }
}

pub struct Contact {
    pub(super) source: Source,
    /// It is left alone until then, having turned out to be in another room.
    pub(super) ignored_until: Option<Instant>,
    /// Since when it has been out of the room, if it was ever let in.
    pub(super) gone_at: Option<Instant>,
    /// The most recently learned first.
    pub(super) addresses: Vec<Multiaddr>,
    pub(super) attempts: HashMap<Way, Attempts>,
}

pub(super) struct Attempts {
    pub(super) backoff: Backoff,
    pub(super) pending: Option<ConnectionId>,
    /// Whether that dial is to the relay, and not yet through it.
    pub(super) is_to_relay: bool,
}

impl Attempts {
    fn starting(at: Instant) -> Self {
        Self {
            backoff: Backoff::new(PAUSES, at),
            pending: None,
            is_to_relay: false,
        }
    }

    /// Addresses come in bursts, and a dial that is under way gets its chance first.
    fn hear_of_address(&mut self, way: Way, now: Instant) {
        match self.pending {
            Some(_) if way == Way::Direct => *self = Self::starting(now + FIRST_PAUSE),
            _ if self.backoff.failures() > 0 => self.backoff.reset(now),
            _ => {}
        }
    }
}

impl Contact {
    pub(super) fn new(source: Source) -> Self {
        Self {
            source,
            ignored_until: None,
            gone_at: None,
            addresses: Vec::new(),
            attempts: HashMap::new(),
        }
    }

    /// Takes addresses that may be dialled, the best first. One that is new ends the back-off.
    pub(super) fn learn(&mut self, dialable: Vec<Multiaddr>, source: Source, now: Instant) {
        if source > self.source || source == Source::Introduction {
            self.source = source;
            self.ignored_until = None;
        }
        for address in dialable.into_iter().rev() {
            if let Some(index) = self.addresses.iter().position(|old| *old == address) {
                self.addresses.remove(index);
            } else {
                let way = Way::of(&address);
                if let Some(attempts) = self.attempts.get_mut(&way) {
                    attempts.hear_of_address(way, now);
                }
                self.ignored_until = None;
            }
            self.addresses.insert(0, address);
        }
        self.addresses.truncate(2 * MAX_ADDRESSES);
        self.tidy(now);
    }

    pub fn is_ignored(&self, now: Instant) -> bool {
        self.ignored_until.is_some_and(|until| now < until)
    }

    /// Whether it is said to be in the room, and has not turned out to be elsewhere.
    pub fn is_promising(&self, now: Instant) -> bool {
        self.source > Source::Neighbour && !self.is_ignored(now)
    }

    pub(super) fn hurry(&mut self, now: Instant) {
        for way in self.ways() {
            let start = Attempts::starting(now + self.delay(way));
            self.attempts.insert(way, start);
        }
    }

    fn delay(&self, way: Way) -> Duration {
        let has_direct = self.addresses.iter().any(|it| Way::of(it) == Way::Direct);
        CIRCUIT_DELAY * u32::from(has_direct && way != Way::Direct)
    }

    fn ways(&self) -> Vec<Way> {
        let mut ways = Vec::new();
        for way in self.addresses.iter().map(Way::of) {
            let relays = ways.iter().filter(|each| **each != Way::Direct).count();
            if !ways.contains(&way) && (way == Way::Direct || relays < MAX_RELAYS) {
                ways.push(way);
            }
        }
        ways
    }

    pub(super) fn addresses(&self, way: Way) -> Vec<Multiaddr> {
        let suits = |address: &&Multiaddr| Way::of(address) == way;
        self.addresses.iter().filter(suits).cloned().collect()
    }

    pub(super) fn is_due(&self, way: Way, now: Instant) -> bool {
        (self.attempts.get(&way)).is_some_and(|it| it.pending.is_none() && it.backoff.is_over(now))
    }

    /// Gives an attempt to each way that has an address, and to no other.
    pub(super) fn tidy(&mut self, now: Instant) {
        let ways = self.ways();
        self.attempts.retain(|way, _| ways.contains(way));
        for way in ways {
            let start = Attempts::starting(now + self.delay(way));
            self.attempts.entry(way).or_insert(start);
        }
    }

    /// libp2p would dial a relay at one address only, and drop the circuits of the others. So the
    /// relay is dialled first, at them all, and during a direct address's head start.
    pub(super) fn dial(
        &self,
        (peer, way): (PeerId, Way),
        is_connected: impl Fn(PeerId) -> bool,
        now: Instant,
    ) -> Option<DialOpts> {
        match way {
            Way::Through(relay) if !is_connected(relay) => {
                self.is_due(way, now + self.delay(way)).then(|| {
                    let circuits = self.addresses(way);
                    let dial = DialOpts::peer_id(relay).condition(PeerCondition::NotDialing);
                    dial.addresses(circuits.iter().map(address::of_relay).collect())
                        .build()
                })
            }
            _ => self.is_due(way, now).then(|| {
                let mut addresses = self.addresses(way);
                if way != Way::Direct {
                    addresses.truncate(1);
                }
                dial_at(peer, addresses)
            }),
        }
    }
}
