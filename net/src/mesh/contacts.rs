//! Everyone who may be in the room, with their addresses and when to dial them next.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use libp2p::multiaddr::Protocol;
use libp2p::swarm::ConnectionId;
use libp2p::swarm::dial_opts::{DialOpts, PeerCondition};
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use super::address_filter::{AddressFilter, MAX_ADDRESSES};
use super::backoff::{Backoff, Pauses};
use super::network::MeetingPoint;
use super::transport::{address, browser_address};
use crate::client::PeerAddresses;
use crate::invite::{peer_id, player_key};
use crate::random::random;

const MAX_CONTACTS: usize = 256;
/// For one peer. The ones that it has left stay among its addresses.
const MAX_RELAYS: usize = 4;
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

/// Each way is dialled apart, so that a dead one delays no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Direct,
    Through(PeerId),
}

impl Way {
    fn of(address: &Multiaddr) -> Self {
        let relay = address::first_peer(address).filter(|_| address::is_circuit(address));
        relay.map_or(Self::Direct, Self::Through)
    }
}

pub struct Contact {
    source: Source,
    /// It is left alone until then, having turned out to be in another room.
    ignored_until: Option<Instant>,
    /// The most recently learned first.
    addresses: Vec<Multiaddr>,
    attempts: HashMap<Way, Attempts>,
}

struct Attempts {
    backoff: Backoff,
    pending: Option<ConnectionId>,
    /// Whether that dial is to the relay, and not yet through it.
    is_to_relay: bool,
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
    pub fn is_ignored(&self, now: Instant) -> bool {
        self.ignored_until.is_some_and(|until| now < until)
    }

    /// Whether it is said to be in the room, and has not turned out to be elsewhere.
    pub fn is_promising(&self, now: Instant) -> bool {
        self.source > Source::Neighbour && !self.is_ignored(now)
    }

    fn hurry(&mut self, now: Instant) {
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

    fn addresses(&self, way: Way) -> Vec<Multiaddr> {
        let suits = |address: &&Multiaddr| Way::of(address) == way;
        self.addresses.iter().filter(suits).cloned().collect()
    }

    fn is_due(&self, way: Way, now: Instant) -> bool {
        (self.attempts.get(&way)).is_some_and(|it| it.pending.is_none() && it.backoff.is_over(now))
    }

    /// Gives an attempt to each way that has an address, and to no other.
    fn tidy(&mut self, now: Instant) {
        let ways = self.ways();
        self.attempts.retain(|way, _| ways.contains(way));
        for way in ways {
            let start = Attempts::starting(now + self.delay(way));
            self.attempts.entry(way).or_insert(start);
        }
    }

    /// libp2p would dial a relay at one address only, and drop the circuits of the others. So the
    /// relay is dialled first, at them all, and during a direct address's head start.
    fn dial(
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

pub struct Contacts {
    me: PeerId,
    pub filter: AddressFilter,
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

    /// Dials whoever is behind this relay again with no back-off.
    pub fn retry_through(&mut self, relay: PeerId, now: Instant) {
        let way = Way::Through(relay);
        for attempts in (self.known.values_mut()).filter_map(|it| it.attempts.get_mut(&way)) {
            attempts.backoff.reset(now);
        }
    }

    /// The dials to make now, to those who are not yet reached as well as that way would.
    /// `is_connected` is asked about relays.
    pub fn start_dials(
        &mut self,
        is_reached: impl Fn(PeerId, Way) -> bool,
        is_connected: impl Fn(PeerId) -> bool,
        now: Instant,
    ) -> Vec<DialOpts> {
        let mut dials = Vec::new();
        for (&peer, contact) in self.known.iter_mut().filter(|(_, it)| !it.is_ignored(now)) {
            let ways = contact.attempts.keys().copied();
            let due = ways.filter(|&way| contact.is_due(way, now + CIRCUIT_DELAY));
            for way in due
                .filter(|&way| !is_reached(peer, way))
                .collect::<Vec<_>>()
            {
                if let Some(dial) = contact.dial((peer, way), &is_connected, now)
                    && let Some(attempts) = contact.attempts.get_mut(&way)
                {
                    attempts.pending = Some(dial.connection_id());
                    attempts.is_to_relay = dial.get_peer_id() != Some(peer);
                    dials.push(dial);
                }
            }
        }
        dials
    }

    /// Backs off after a dial. One that connects counts too, since only admission shows that it
    /// was of use, unless it was to a relay. Returns whether it came from [`Self::start_dials`].
    pub fn end_dial(
        &mut self,
        id: ConnectionId,
        has_failed: bool,
        is_admitted: impl Fn(PeerId) -> bool,
        now: Instant,
    ) -> bool {
        let mut all = (self.known.iter_mut())
            .flat_map(|(&peer, contact)| contact.attempts.iter_mut().map(move |it| (peer, it)));
        let Some((peer, (&way, attempts))) = all.find(|(_, (_, it))| it.pending == Some(id)) else {
            return false;
        };
        attempts.pending = None;
        if has_failed || !attempts.is_to_relay {
            // Two peers that dial each other by TCP at the very same moment both fail.
            let jitter = f64::from(u8::from_le_bytes(random())) / 1024.0;
            let longest = match self.members.contains(&peer) && !is_admitted(peer) {
                true => LONGEST_WHILE_MISSING[usize::from(way != Way::Direct)],
                false => Duration::MAX,
            };
            attempts
                .backoff
                .fail_with(now, |pause| pause.min(longest).mul_f64(1.0 - jitter));
        }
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
        let mut dialable = self.filter.dialable(addresses);
        if source == Source::Introduction {
            dialable.extend(addresses.iter().find_map(|it| self.through_player(it)));
        }
        let contact = self.known.entry(peer).or_insert_with(|| Contact {
            source,
            ignored_until: None,
            addresses: Vec::new(),
            attempts: HashMap::new(),
        });
        if source > contact.source || source == Source::Introduction {
            (contact.source, contact.ignored_until) = (source, None);
        }
        for address in dialable.into_iter().rev() {
            if let Some(index) = contact.addresses.iter().position(|old| *old == address) {
                contact.addresses.remove(index);
            } else {
                let way = Way::of(&address);
                if let Some(attempts) = contact.attempts.get_mut(&way) {
                    attempts.hear_of_address(way, now);
                }
                contact.ignored_until = None;
            }
            contact.addresses.insert(0, address);
        }
        contact.addresses.truncate(2 * MAX_ADDRESSES);
        contact.tidy(now);
    }

    /// A page's circuit names the way that a browser takes to the player who relays for it. This
    /// is the same circuit by our own way to that player.
    fn through_player(&self, circuit: &Multiaddr) -> Option<Multiaddr> {
        let Way::Through(relay) = Way::of(circuit) else {
            return None;
        };
        let is_closed = browser_address::scope(circuit).is_some() && !self.filter.allows(circuit);
        let player = self.known.get(&relay).filter(|_| is_closed)?;
        let at = player.addresses(Way::Direct).into_iter().next()?;
        Some(at.with(Protocol::P2p(relay)).with(Protocol::P2pCircuit))
    }

    /// Forgets the least promising contact if there are too many, unless all are better than this.
    fn make_room(&mut self, source: Source) -> bool {
        if self.known.len() < MAX_CONTACTS {
            return true;
        }
        let promise = |contact: &Contact| {
            let failures: u32 = contact
                .attempts
                .values()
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
    pub fn expire(&mut self, peer: PeerId, address: Multiaddr, now: Instant) {
        if let Some(contact) = self.known.get_mut(&peer)
            && contact.source == Source::Neighbour
        {
            let address = address::bare(address);
            contact.addresses.retain(|old| *old != address);
            contact.tidy(now);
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
            let dials = contacts.start_dials(|_, _| false, |_| true, now);
            assert!(contacts.end_dial(dials[0].connection_id(), true, |_| false, now));
        }
        contacts.learn(peer, &[port(1)], Source::Announcement, now);
        assert!(!contacts.known[&peer].is_due(Way::Direct, now + longest / 2));
        contacts.learn(peer, &[port(2)], Source::Announcement, now);
        assert!(contacts.known[&peer].is_due(Way::Direct, now));
    }

    #[test]
    fn a_page_is_dialled_through_the_player_who_relays_for_it() {
        let ([host, page], now) = ([(); 2].map(|()| PeerId::random()), Instant::now());
        let circuit = |at: Multiaddr| at.with(Protocol::P2p(host)).with(Protocol::P2pCircuit);
        let told = [circuit(port(4747).with(Protocol::Ws("/".into())))];
        let mut contacts = contacts();
        contacts.learn(page, &told, Source::Introduction, now);
        assert!(contacts.known[&page].addresses.is_empty());
        contacts.learn(host, &[port(1)], Source::Introduction, now);
        contacts.learn(page, &told, Source::Introduction, now);
        assert_eq!(contacts.known[&page].addresses, [circuit(port(1))]);
    }

    #[test]
    fn a_burst_of_addresses_is_not_a_burst_of_dials() {
        let (peer, now) = (PeerId::random(), Instant::now());
        let mut contacts = contacts();
        contacts.learn(peer, &[port(1)], Source::Neighbour, now);
        assert_eq!(contacts.start_dials(|_, _| false, |_| true, now).len(), 1);
        for number in 2..9 {
            contacts.learn(peer, &[port(number)], Source::Neighbour, now);
            assert!(!contacts.known[&peer].is_due(Way::Direct, now));
        }
        assert!(contacts.known[&peer].is_due(Way::Direct, now + FIRST_PAUSE));
    }

    #[test]
    fn a_relay_is_dialled_once_and_then_at_once_asked_for_one_circuit() {
        let (peer, relay, now) = (PeerId::random(), PeerId::random(), Instant::now());
        let filter = AddressFilter::for_desktop(Network::Internet, &[]);
        let mut contacts = Contacts::new(PeerId::random(), filter);
        let circuit = |port| format!("/ip4/203.0.113.1/{port}/p2p/{relay}/p2p-circuit");
        let circuits = ["udp/1/quic-v1", "tcp/1"].map(|port| circuit(port).parse().unwrap());
        contacts.learn(peer, &circuits, Source::Introduction, now);
        for (is_connected, dialled) in [(false, relay), (true, peer)] {
            let dials = contacts.start_dials(|_, _| false, |_| is_connected, now);
            let peers: Vec<_> = dials.iter().map(DialOpts::get_peer_id).collect();
            assert_eq!(peers, [Some(dialled)]);
            assert!(contacts.end_dial(dials[0].connection_id(), false, |_| false, now));
        }
        assert!(!contacts.known[&peer].is_due(Way::Through(relay), now));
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
