//! Everyone who may be in the room, with their addresses and when to dial them next.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use libp2p::swarm::ConnectionId;
use libp2p::swarm::dial_opts::{DialOpts, PeerCondition};
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use super::address_filter::{AddressFilter, MAX_ADDRESSES};
use super::backoff::{Backoff, Pauses};
use super::network::MeetingPoint;
use super::transport::address;
use crate::client::PeerAddresses;
use crate::invite::{peer_id, player_key};
use crate::random::random;

const MAX_CONTACTS: usize = 256;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const PAUSES: Pauses = Pauses::new(FIRST_PAUSE, 2.0, Duration::from_secs(120));
/// The longest pauses while a player is missing, direct and by circuit. Relays ration circuits.
const LONGEST_WHILE_MISSING: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(20)];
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
    ignored_until: Option<Instant>,
    /// The most recently learned first.
    addresses: Vec<Multiaddr>,
    attempts: [Attempts; 2],
}

struct Attempts {
    backoff: Backoff,
    pending: Option<ConnectionId>,
}

impl Attempts {
    fn starting(at: Instant) -> Self {
        Self {
            backoff: Backoff::new(PAUSES, at),
            pending: None,
        }
    }
}

impl Contact {
    pub fn is_ignored(&self, now: Instant) -> bool {
        self.ignored_until.is_some_and(|until| now < until)
    }

    /// Whether it is said to be in the room, and has not turned out to be elsewhere.
    pub fn is_promising(&self, now: Instant) -> bool {
        self.source > Source::Neighbour && !self.is_ignored(now)
    }

    fn hurry(&mut self, now: Instant) {
        self.attempts = [now, now + CIRCUIT_DELAY].map(Attempts::starting);
    }

    pub fn addresses(&self, way: Way) -> Vec<Multiaddr> {
        let suits = |address: &&Multiaddr| Way::of(address) == way;
        self.addresses.iter().filter(suits).cloned().collect()
    }

    fn is_due(&self, way: Way, now: Instant) -> bool {
        let Attempts { backoff, pending } = &self.attempts[way as usize];
        let has_address = self.addresses.iter().any(|each| Way::of(each) == way);
        has_address && pending.is_none() && backoff.is_over(now) && !self.is_ignored(now)
    }
}

pub struct Contacts {
    me: PeerId,
    filter: AddressFilter,
    known: HashMap<PeerId, Contact>,
    /// The other players, who are never forgotten.
    pub members: HashSet<PeerId>,
    /// The desktop that served this page, which is its only neighbour.
    pub page_server: Option<MeetingPoint>,
}

impl Contacts {
    pub fn new(me: PeerId, filter: AddressFilter) -> Self {
        Self {
            me,
            filter,
            known: HashMap::new(),
            members: HashSet::new(),
            page_server: None,
        }
    }

    pub fn get(&self, peer: PeerId) -> Option<&Contact> {
        self.known.get(&peer)
    }

    pub fn has_promising(&self, now: Instant) -> bool {
        self.known.values().any(|each| each.is_promising(now))
    }

    pub fn ignore(&mut self, peer: PeerId, until: Instant) {
        if let Some(contact) = self.known.get_mut(&peer) {
            contact.ignored_until = Some(until);
        }
    }

    /// Dials these peers again with no back-off.
    pub fn hurry(&mut self, is_meant: impl Fn(PeerId) -> bool, now: Instant) {
        let meant = self.known.iter_mut().filter(|(peer, _)| is_meant(**peer));
        meant.for_each(|(_, contact)| contact.hurry(now));
    }

    /// The dials to make now, to those who are not yet reached as well as that way would.
    pub fn start_dials(
        &mut self,
        is_reached: impl Fn(PeerId, Way) -> bool,
        now: Instant,
    ) -> Vec<(PeerId, DialOpts)> {
        let mut dials = Vec::new();
        for (&peer, contact) in &mut self.known {
            for way in Way::BOTH {
                if contact.is_due(way, now) && !is_reached(peer, way) {
                    let dial = dial_at(peer, contact.addresses(way));
                    contact.attempts[way as usize].pending = Some(dial.connection_id());
                    dials.push((peer, dial));
                }
            }
        }
        dials
    }

    /// Backs off after a dial. One that connects counts too, since only admission shows that it
    /// was of use. Returns whether it came from [`Self::start_dials`].
    pub fn end_dial(
        &mut self,
        peer: PeerId,
        id: ConnectionId,
        is_admitted: bool,
        now: Instant,
    ) -> bool {
        let is_missing = self.members.contains(&peer) && !is_admitted;
        let attempts = self.known.get_mut(&peer).map(|each| &mut each.attempts);
        let mut both = attempts.into_iter().flatten().zip(LONGEST_WHILE_MISSING);
        let Some((attempts, longest)) = both.find(|(each, _)| each.pending == Some(id)) else {
            return false;
        };
        // Two peers that dial each other by TCP at the very same moment both fail.
        let jitter = f64::from(u8::from_le_bytes(random())) / 1024.0;
        let longest = if is_missing { longest } else { Duration::MAX };
        (attempts.backoff).fail_with(now, |pause| pause.min(longest).mul_f64(1.0 - jitter));
        attempts.pending = None;
        true
    }

    /// Notes what a link, the journal or an admitted peer says.
    pub fn introduce(&mut self, entry: &PeerAddresses, now: Instant) {
        let peer = peer_id(entry.key);
        self.learn(peer, &entry.addresses, Source::Introduction, now);
    }

    /// Notes what mDNS or the DHT says, if it is about somebody who could be a player.
    pub fn discover(&mut self, peer: PeerId, found: &[Multiaddr], source: Source, now: Instant) {
        if player_key(peer).is_some() {
            self.learn(peer, found, source, now);
        }
    }

    /// Notes a peer's addresses. One that is new is dialled with no back-off.
    pub fn learn(&mut self, peer: PeerId, addresses: &[Multiaddr], source: Source, now: Instant) {
        let rank = match self.members.contains(&peer) {
            true => Source::Introduction,
            false => source,
        };
        if peer == self.me || !(self.known.contains_key(&peer) || self.make_room(rank)) {
            return;
        }
        let contact = self.known.entry(peer).or_insert_with(|| Contact {
            source,
            ignored_until: None,
            addresses: Vec::new(),
            attempts: [now; 2].map(Attempts::starting),
        });
        if source > contact.source || source == Source::Introduction {
            (contact.source, contact.ignored_until) = (source, None);
        }
        for address in self.filter.dialable(addresses).into_iter().rev() {
            if let Some(index) = contact.addresses.iter().position(|old| *old == address) {
                contact.addresses.remove(index);
            } else {
                let way = Way::of(&address);
                let attempts = &mut contact.attempts[way as usize];
                // Addresses come in bursts, and a dial that is under way gets its chance first.
                let pause = match attempts.pending {
                    Some(_) => FIRST_PAUSE,
                    None if attempts.backoff.failures() == 0 => (attempts.backoff.until)
                        .saturating_duration_since(now)
                        .max(CIRCUIT_DELAY * way as u32),
                    None => CIRCUIT_DELAY * way as u32,
                };
                *attempts = Attempts::starting(now + pause);
                contact.ignored_until = None;
            }
            contact.addresses.insert(0, address);
        }
        contact.addresses.truncate(2 * MAX_ADDRESSES);
    }

    /// Forgets the least promising contact if there are too many, unless all are better than this.
    fn make_room(&mut self, source: Source) -> bool {
        if self.known.len() < MAX_CONTACTS {
            return true;
        }
        let promise = |contact: &Contact| {
            let failures: u32 = contact
                .attempts
                .iter()
                .map(|each| each.backoff.failures() / 2)
                .sum();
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
            (contact.source, contact.ignored_until) = (Source::Neighbour, None);
            contact.hurry(now);
        }
        if let Some(MeetingPoint { peer, address }) = self.page_server.clone() {
            self.learn(peer, &[address], Source::Introduction, now);
        }
    }
}

/// Dials even a peer that is connected, since its old connection may be dead or about to be cut.
pub fn dial_at(peer: PeerId, addresses: Vec<Multiaddr>) -> DialOpts {
    let dial = DialOpts::peer_id(peer).condition(PeerCondition::Always);
    dial.addresses(addresses).build()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Network;

    fn port(number: usize) -> Multiaddr {
        format!("/ip4/127.0.0.1/tcp/{number}").parse().unwrap()
    }

    fn contacts() -> Contacts {
        let filter = AddressFilter::for_desktop(Network::Loopback, &[]);
        Contacts::new(PeerId::random(), filter)
    }

    #[test]
    fn dials_back_off_to_a_ceiling_until_a_new_address_is_learned() {
        let (peer, mut now) = (PeerId::random(), Instant::now());
        let longest = LONGEST_WHILE_MISSING[0];
        let mut contacts = contacts();
        contacts.members.insert(peer);
        contacts.learn(peer, &[port(1)], Source::Announcement, now);
        for _ in 0..50 {
            now += longest;
            let dials = contacts.start_dials(|_, _| false, now);
            assert!(contacts.end_dial(peer, dials[0].1.connection_id(), false, now));
        }
        contacts.learn(peer, &[port(1)], Source::Announcement, now);
        assert!(!contacts.known[&peer].is_due(Way::Direct, now + longest / 2));
        contacts.learn(peer, &[port(2)], Source::Announcement, now);
        assert!(contacts.known[&peer].is_due(Way::Direct, now));
    }

    #[test]
    fn a_burst_of_addresses_is_not_a_burst_of_dials() {
        let (peer, now) = (PeerId::random(), Instant::now());
        let mut contacts = contacts();
        contacts.learn(peer, &[port(1)], Source::Neighbour, now);
        assert_eq!(contacts.start_dials(|_, _| false, now).len(), 1);
        for number in 2..9 {
            contacts.learn(peer, &[port(number)], Source::Neighbour, now);
            assert!(!contacts.known[&peer].is_due(Way::Direct, now));
        }
        assert!(contacts.known[&peer].is_due(Way::Direct, now + FIRST_PAUSE));
    }

    #[test]
    fn a_flood_of_made_up_peers_pushes_out_no_player() {
        let (player, now) = (PeerId::random(), Instant::now());
        let mut contacts = contacts();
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
