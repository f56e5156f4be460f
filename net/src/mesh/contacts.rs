//! Everyone who may be in the room, with their addresses and when to dial them next.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use libp2p::swarm::ConnectionId;
use libp2p::{Multiaddr, PeerId};

use crate::mesh::Network;
use crate::mesh::transport::address;

const MAX_CONTACTS: usize = 256;
pub const MAX_ADDRESSES: usize = 16;
const MAX_ADDRESS_BYTES: usize = 255;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// Gives a direct address a head start, so that neighbours do not trouble a relay.
const CIRCUIT_DELAY: Duration = Duration::from_millis(150);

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

/// The two kinds of address are dialled apart, so that a dead one of either delays nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Direct,
    Circuit,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Direct, Self::Circuit];

    fn of(address: &Multiaddr) -> Self {
        Self::BOTH[usize::from(address::is_circuit(address))]
    }
}

pub struct Contact {
    source: Source,
    /// It is left alone until then, having turned out to be in another room.
    resting_until: Option<Instant>,
    /// The most recently learned first.
    addresses: Vec<Multiaddr>,
    attempts: [Attempts; 2],
}

#[derive(Clone, Copy)]
struct Attempts {
    next: Instant,
    failures: u32,
    pending: Option<ConnectionId>,
}

impl Attempts {
    fn starting(next: Instant) -> Self {
        Self {
            next,
            failures: 0,
            pending: None,
        }
    }
}

impl Contact {
    pub fn is_resting(&self, now: Instant) -> bool {
        self.resting_until.is_some_and(|until| now < until)
    }

    /// Whether it is said to be in the room, and has not turned out to be elsewhere.
    pub fn is_lead(&self, now: Instant) -> bool {
        self.source > Source::Neighbour && !self.is_resting(now)
    }

    pub fn rest(&mut self, until: Instant) {
        self.resting_until = Some(until);
    }

    /// Dials again with no back-off.
    pub fn hurry(&mut self, now: Instant) {
        self.attempts = [now, now + CIRCUIT_DELAY].map(Attempts::starting);
    }

    pub fn addresses(&self, way: Way) -> Vec<Multiaddr> {
        let suits = |address: &&Multiaddr| Way::of(address) == way;
        self.addresses.iter().filter(suits).cloned().collect()
    }

    pub fn is_due(&self, way: Way, now: Instant) -> bool {
        let attempts = &self.attempts[way as usize];
        let has_address = self.addresses.iter().any(|each| Way::of(each) == way);
        has_address && attempts.pending.is_none() && now >= attempts.next && !self.is_resting(now)
    }

    pub fn dialling(&mut self, way: Way, connection: ConnectionId) {
        self.attempts[way as usize].pending = Some(connection);
    }

    /// Backs off after a dial, up to `longest` for its way. A dial that connects counts too, since
    /// only admission shows that it was of use. Returns whether the dial was one of ours.
    pub fn dialled(&mut self, id: ConnectionId, longest: [Duration; 2], now: Instant) -> bool {
        let mut both = self.attempts.iter_mut().zip(longest);
        let Some((attempts, longest)) = both.find(|(each, _)| each.pending == Some(id)) else {
            return false;
        };
        let pause = (FIRST_PAUSE * (1 << attempts.failures.min(12))).min(longest);
        // Two peers that dial each other by TCP at the very same moment both fail.
        let jitter = f64::from(u8::from_le_bytes(crate::random::random())) / 1024.0;
        attempts.next = now + pause.mul_f64(1.0 - jitter);
        attempts.failures = attempts.failures.saturating_add(1);
        attempts.pending = None;
        true
    }
}

pub struct Contacts {
    network: Network,
    pub known: HashMap<PeerId, Contact>,
    /// The other players, who are never forgotten.
    pub members: HashSet<PeerId>,
}

impl Contacts {
    pub fn new(network: Network) -> Self {
        Self {
            network,
            known: HashMap::new(),
            members: HashSet::new(),
        }
    }

    /// Notes a peer's addresses. One that is new is dialled with no back-off.
    pub fn learn(&mut self, peer: PeerId, addresses: &[Multiaddr], source: Source, now: Instant) {
        if !self.known.contains_key(&peer)
            && !self.make_room(if self.members.contains(&peer) {
                Source::Introduction
            } else {
                source
            })
        {
            return;
        }
        let contact = self.known.entry(peer).or_insert(Contact {
            source,
            resting_until: None,
            addresses: Vec::new(),
            attempts: [Attempts::starting(now); 2],
        });
        if source > contact.source || source == Source::Introduction {
            (contact.source, contact.resting_until) = (source, None);
        }
        let usable = usable(self.network, addresses);
        for address in usable.into_iter().rev() {
            if let Some(index) = contact.addresses.iter().position(|old| *old == address) {
                contact.addresses.remove(index);
            } else {
                let way = Way::of(&address);
                let attempts = &mut contact.attempts[way as usize];
                // Addresses come in bursts, and a dial that is under way gets its chance first.
                let pause = match attempts.pending {
                    Some(_) => FIRST_PAUSE,
                    None if attempts.failures == 0 => attempts
                        .next
                        .saturating_duration_since(now)
                        .max(CIRCUIT_DELAY * way as u32),
                    None => CIRCUIT_DELAY * way as u32,
                };
                *attempts = Attempts::starting(now + pause);
                contact.resting_until = None;
            }
            contact.addresses.insert(0, address);
        }
        contact.addresses.truncate(2 * MAX_ADDRESSES);
    }

    /// Forgets the least promising contact if the book is full, unless all are better than this.
    fn make_room(&mut self, source: Source) -> bool {
        if self.known.len() < MAX_CONTACTS {
            return true;
        }
        let promise = |contact: &Contact| {
            let failures: u32 = contact.attempts.iter().map(|each| each.failures / 2).sum();
            (contact.source, std::cmp::Reverse(failures))
        };
        let weaker = self
            .known
            .iter()
            .filter(|(peer, old)| old.source <= source && !self.members.contains(peer));
        let worst = weaker.min_by_key(|(_, old)| promise(old));
        let worst = worst.map(|(&peer, _)| peer);
        worst.and_then(|peer| self.known.remove(&peer)).is_some()
    }

    /// Forgets a neighbour's address that is no longer announced.
    pub fn expire(&mut self, peer: PeerId, address: Multiaddr) {
        if let Some(contact) = self.known.get_mut(&peer)
            && contact.source == Source::Neighbour
        {
            let address = address::bare(address);
            contact.addresses.retain(|old| *old != address);
            if contact.addresses.is_empty() {
                self.known.remove(&peer);
            }
        }
    }

    /// In a new room, nobody is more than a neighbour, and everybody is worth asking once.
    pub fn change_room(&mut self, is_neighbour: impl Fn(&PeerId) -> bool, now: Instant) {
        self.known.retain(|peer, _| is_neighbour(peer));
        for contact in self.known.values_mut() {
            (contact.source, contact.resting_until) = (Source::Neighbour, None);
            contact.hurry(now);
        }
    }
}

/// The first few of these addresses that may be dialled.
pub fn usable(network: Network, addresses: &[Multiaddr]) -> Vec<Multiaddr> {
    let is_usable = |each: &&Multiaddr| each.len() <= MAX_ADDRESS_BYTES && network.allows(each);
    let usable = addresses.iter().filter(is_usable).take(MAX_ADDRESSES);
    usable.cloned().map(address::bare).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(number: usize) -> Multiaddr {
        format!("/ip4/127.0.0.1/tcp/{number}").parse().unwrap()
    }

    #[test]
    fn dials_back_off_to_a_ceiling_until_a_new_address_is_learned() {
        let (peer, mut now) = (PeerId::random(), Instant::now());
        let longest = Duration::from_secs(4);
        let mut contacts = Contacts::new(Network::Loopback);
        contacts.learn(peer, &[port(1)], Source::Announcement, now);
        for attempt in 0..50 {
            now += longest;
            let contact = contacts.known.get_mut(&peer).unwrap();
            assert!(contact.is_due(Way::Direct, now));
            let id = ConnectionId::new_unchecked(attempt);
            contact.dialling(Way::Direct, id);
            assert!(contact.dialled(id, [longest; 2], now));
        }
        contacts.learn(peer, &[port(1)], Source::Announcement, now);
        assert!(!contacts.known[&peer].is_due(Way::Direct, now + longest / 2));
        contacts.learn(peer, &[port(2)], Source::Announcement, now);
        assert!(contacts.known[&peer].is_due(Way::Direct, now));
    }

    #[test]
    fn a_burst_of_addresses_is_not_a_burst_of_dials() {
        let (peer, now) = (PeerId::random(), Instant::now());
        let mut contacts = Contacts::new(Network::Loopback);
        contacts.learn(peer, &[port(1)], Source::Neighbour, now);
        let contact = contacts.known.get_mut(&peer).unwrap();
        contact.dialling(Way::Direct, ConnectionId::new_unchecked(1));
        for number in 2..9 {
            contacts.learn(peer, &[port(number)], Source::Neighbour, now);
            assert!(!contacts.known[&peer].is_due(Way::Direct, now));
        }
        assert!(contacts.known[&peer].is_due(Way::Direct, now + FIRST_PAUSE));
    }

    #[test]
    fn a_flood_of_made_up_peers_pushes_out_no_player() {
        let (player, now) = (PeerId::random(), Instant::now());
        let mut contacts = Contacts::new(Network::Loopback);
        for number in 1..1000 {
            contacts.learn(player, &[port(number)], Source::Introduction, now);
        }
        contacts.members.insert(player);
        for _ in 0..3000 {
            contacts.learn(PeerId::random(), &[port(1)], Source::Introduction, now);
        }
        assert_eq!(contacts.known.len(), MAX_CONTACTS);
        let addresses = contacts.known[&player].addresses(Way::Direct);
        assert_eq!(addresses.len(), 2 * MAX_ADDRESSES);
        assert_eq!(addresses[0], port(999));
    }
}
