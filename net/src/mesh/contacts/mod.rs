//! Everyone who may be in the room, and which of them to dial now.

mod contact;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_protocol::{PeerAddresses, peer_id, player_key};
use libp2p::swarm::ConnectionId;
use libp2p::swarm::dial_opts::DialOpts;
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use contact::{CIRCUIT_DELAY, Contact};
pub use contact::{Source, Way};

use super::address_filter::AddressFilter;
use super::network::MeetingPoint;
use super::transport::{address, browser_address};
use crate::random::random;

const MAX_CONTACTS: usize = 256;
/// The longest pauses while a player is missing, direct and by circuit. Relays ration circuits.
const LONGEST_WHILE_MISSING: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(20)];
/// How long somebody who has gone, and is no member, is still dialled. If they come back, they dial.
const GONE_REMEMBERED: Duration = Duration::from_secs(3);

pub struct Contacts {
    me: PeerId,
    pub filter: AddressFilter,
    known: HashMap<PeerId, Contact>,
    /// The other players, who are never forgotten.
    pub members: HashSet<PeerId>,
    member_keys: Vec<PlayerKey>,
    /// What the network last knew each player by.
    ids: HashMap<PlayerKey, PeerId>,
    /// Whether all but neighbours are reached through relays, since a dial shows our address.
    pub only_by_relay: bool,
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
            member_keys: Vec::new(),
            ids: HashMap::new(),
            only_by_relay: false,
            page_server: None,
        }
    }

    pub fn get(&self, peer: PeerId) -> Option<&Contact> {
        self.known.get(&peer)
    }

    pub fn set_members(&mut self, keys: Vec<PlayerKey>) {
        self.member_keys = keys;
        self.find_members();
    }

    fn find_members(&mut self) {
        let ids = self.member_keys.iter().filter_map(|key| self.ids.get(key));
        self.members = ids.copied().collect();
    }

    /// Notes that a peer has proved whose it is.
    pub fn note_proven(&mut self, key: PlayerKey, peer: PeerId) {
        let server = self.page_server.as_ref().map(|it| it.peer);
        self.ids.retain(|key, id| {
            let is_needed = self.member_keys.contains(key) || server == Some(*id);
            *id != peer && (is_needed || self.known.contains_key(id))
        });
        self.ids.insert(key, peer);
        self.find_members();
    }

    pub fn key_of(&self, peer: PeerId) -> Option<PlayerKey> {
        let (&key, _) = self.ids.iter().find(|(_, id)| **id == peer)?;
        Some(key)
    }

    pub fn has_promising(&self, now: Instant) -> bool {
        self.known.values().any(|each| each.is_promising(now))
    }

    pub fn ignore(&mut self, peer: PeerId, until: Instant) {
        if let Some(contact) = self.known.get_mut(&peer) {
            contact.ignored_until = Some(until);
        }
    }

    /// Notes when a peer went, or with `None` that it is here.
    pub fn set_gone(&mut self, peer: PeerId, at: Option<Instant>) {
        if let Some(contact) = self.known.get_mut(&peer) {
            contact.gone_at = at;
        }
    }

    /// Forgets those who came and went. A neighbour stays, since mDNS would not tell of it again.
    pub fn forget_gone(&mut self, is_neighbour: impl Fn(&PeerId) -> bool, now: Instant) {
        let server = self.page_server.as_ref().map(|it| it.peer);
        self.known.retain(|peer, contact| {
            contact.gone_at.is_none_or(|at| now < at + GONE_REMEMBERED)
                || self.members.contains(peer)
                || server == Some(*peer)
                || is_neighbour(peer)
        });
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
            let longest = if self.members.contains(&peer) && !is_admitted(peer) {
                LONGEST_WHILE_MISSING[usize::from(way != Way::Direct)]
            } else {
                Duration::MAX
            };
            attempts
                .backoff
                .fail_with(now, |pause| pause.min(longest).mul_f64(1.0 - jitter));
        }
        true
    }

    /// Notes what a link, the journal or an admitted peer says.
    pub fn introduce(&mut self, entry: &PeerAddresses, now: Instant) {
        let peer = peer_id(entry.network_key);
        if self.ids.len() < MAX_CONTACTS && self.key_of(peer).is_none() {
            self.ids.entry(entry.key).or_insert(peer);
            self.find_members();
        }
        self.learn(peer, &entry.addresses, Source::Introduction, now);
    }

    /// Notes what mDNS or the DHT says, if it is about somebody who could be a player.
    pub fn discover(&mut self, peer: PeerId, found: &[Multiaddr], source: Source, now: Instant) {
        tracing::debug!(%peer, ?found, "discovered");
        if player_key(peer).is_some() {
            self.learn(peer, found, source, now);
        }
    }

    /// Notes a peer's addresses, unless there are too many better contacts.
    pub fn learn(&mut self, peer: PeerId, addresses: &[Multiaddr], source: Source, now: Instant) {
        let rank = if self.members.contains(&peer) {
            Source::Introduction
        } else {
            source
        };
        if peer == self.me || !(self.known.contains_key(&peer) || self.make_room(rank)) {
            return;
        }
        let mut dialable = self.filter.dialable(addresses);
        let is_page_server = self.page_server.as_ref().is_some_and(|it| it.peer == peer);
        if self.only_by_relay && source != Source::Neighbour && !is_page_server {
            dialable.retain(address::is_circuit);
        }
        if source == Source::Introduction {
            dialable.extend(addresses.iter().find_map(|it| self.through_player(it)));
        }
        let contact = self
            .known
            .entry(peer)
            .or_insert_with(|| Contact::new(source));
        contact.learn(dialable, source, now);
    }

    /// A page's circuit names the way that a browser takes to the player who relays for it. This
    /// is the same circuit by our own way to that player.
    fn through_player(&self, circuit: &Multiaddr) -> Option<Multiaddr> {
        let Way::Through(relay) = Way::of(circuit) else {
            return None;
        };
        if browser_address::scope(circuit).is_none() || self.filter.allows(circuit) {
            return None;
        }
        let player = self.known.get(&relay)?;
        let at = player.addresses(Way::Direct).into_iter().next()?;
        Some(address::through(at, relay))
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
        self.ids.clear();
        self.known.retain(|peer, _| is_neighbour(peer));
        for contact in self.known.values_mut() {
            contact.source = Source::Neighbour;
            contact.ignored_until = None;
            contact.hurry(now);
        }
        if let Some(MeetingPoint { peer, address }) = self.page_server.clone() {
            self.learn(peer, &[address], Source::Introduction, now);
        }
    }
}

#[cfg(test)]
mod tests {
    use libp2p::multiaddr::Protocol;

    use super::contact::FIRST_PAUSE;
    use super::*;
    use crate::mesh::Network;
    use crate::mesh::address_filter::MAX_ADDRESSES;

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
        let circuit = |at| address::through(at, host);
        let told = [circuit(port(4747).with(Protocol::Ws("/".into())))];
        let mut contacts = contacts();
        contacts.learn(page, &told, Source::Introduction, now);
        assert!(contacts.known[&page].addresses.is_empty());
        contacts.learn(host, &[port(1)], Source::Introduction, now);
        contacts.learn(page, &told, Source::Introduction, now);
        assert_eq!(contacts.known[&page].addresses, [circuit(port(1))]);
    }

    #[test]
    fn a_stranger_is_never_dialled_at_an_address_that_it_names_unless_it_is_a_neighbour() {
        let (peer, now) = (PeerId::random(), Instant::now());
        let mut contacts = contacts();
        contacts.only_by_relay = true;
        contacts.learn(peer, &[port(1)], Source::Announcement, now);
        contacts.learn(peer, &[port(2)], Source::Introduction, now);
        contacts.learn(peer, &[port(3)], Source::Neighbour, now);
        assert_eq!(contacts.known[&peer].addresses, [port(3)]);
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
        let peer = PeerId::random();
        let relay = PeerId::random();
        let now = Instant::now();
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
    fn whoever_has_gone_is_forgotten_unless_they_are_a_member_a_neighbour_or_back() {
        let (mut contacts, now) = (contacts(), Instant::now());
        let peers = [(); 4].map(|()| PeerId::random());
        let [_guest, member, neighbour, back] = peers;
        for peer in peers {
            contacts.learn(peer, &[port(1)], Source::Introduction, now);
            contacts.set_gone(peer, Some(now));
        }
        contacts.members.insert(member);
        contacts.set_gone(back, None);
        contacts.forget_gone(|it| *it == neighbour, now + GONE_REMEMBERED);
        let known = peers.map(|peer| contacts.get(peer).is_some());
        assert_eq!(known, [false, true, true, true]);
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
