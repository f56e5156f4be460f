//! Which DHT servers are dialled, and which connections to them are kept.
//!
//! Left alone, Kademlia dials every server that it hears of while a near one hangs, and dials the
//! dead ones again in each search. To a query, a server that we refuse to dial has simply failed.

use std::collections::HashMap;
use std::time::Duration;

use cavalcade_protocol::Rate;
use libp2p::kad::{KBucketDistance, KBucketKey, RecordKey};
use libp2p::swarm::{ConnectionId, DialError, FromSwarm};
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use crate::mesh::address_filter::AddressFilter;
use crate::mesh::backoff::{Backoff, Pauses};
use crate::mesh::rate_limit::RateLimit;
use crate::mesh::transport::browser_address;
use crate::mesh::transport::gate::DialRule;

/// How many of the servers nearest to a key a player talks to.
const NEAREST: usize = 16;
/// It also talks to this many that a page can dial, however far they are. Those are where a page
/// announces and asks.
const NEAREST_FOR_PAGES: usize = 3;
/// Beyond those, for relays among the connections and for dead servers among the dials.
const SPARE: usize = 4;
/// The burst pays for the walk to a key.
const DIALS: Rate = Rate {
    burst: 120,
    interval: Duration::from_secs(5),
};
const SILENT_PAUSES: Pauses = Pauses::new(Duration::from_secs(30), 4.0, Duration::from_secs(900));
const MAX_SILENT: usize = 512;

pub struct DhtDials {
    filter: AddressFilter,
    keys: Vec<KBucketKey<RecordKey>>,
    dialling: HashMap<ConnectionId, Server>,
    connected: HashMap<ConnectionId, Server>,
    silent: HashMap<PeerId, Backoff>,
    allowance: RateLimit,
}

#[derive(Clone, Copy)]
struct Server {
    key: KBucketKey<PeerId>,
    takes_pages: bool,
}

impl Server {
    fn id(&self) -> PeerId {
        *self.key.preimage()
    }
}

impl DhtDials {
    pub fn new(filter: AddressFilter, now: Instant) -> Self {
        Self {
            filter,
            keys: Vec::new(),
            dialling: HashMap::new(),
            connected: HashMap::new(),
            silent: HashMap::new(),
            allowance: RateLimit::new(DIALS, now),
        }
    }

    /// Names the keys that are searched for and announced under.
    pub fn aim_at(&mut self, keys: &[RecordKey]) {
        if !self.keys.iter().map(KBucketKey::preimage).eq(keys) {
            self.keys = keys.iter().cloned().map(KBucketKey::new).collect();
            self.allowance.refill();
        }
    }

    /// How far a server is from the nearest of those keys.
    pub fn distance(&self, server: &KBucketKey<PeerId>) -> Option<KBucketDistance> {
        self.keys.iter().map(|key| key.distance(server)).min()
    }

    /// The connection to close, if there are too many.
    pub fn take_surplus(&mut self, is_in_use: impl Fn(PeerId) -> bool) -> Option<ConnectionId> {
        if self.connected.len() <= NEAREST * self.keys.len() + SPARE {
            return None;
        }
        let is_spare = |server: &Server| !is_in_use(server.id()) && !self.is_near_for_pages(server);
        let spare = self.connected.iter().filter(|(_, server)| is_spare(server));
        let (&farthest, _) = spare.max_by_key(|(_, server)| self.distance(&server.key))?;
        self.connected.remove(&farthest);
        Some(farthest)
    }

    fn start(&mut self, id: ConnectionId, server: Server, now: Instant) -> bool {
        // With no server at all, the fault may have been our line's, and the walk begins anew.
        if self.connected.is_empty() {
            self.silent.clear();
            self.allowance.refill();
        }
        let is_allowed = self.dialling.len() < NEAREST + SPARE
            && (self.silent.get(&server.id())).is_none_or(|it| it.is_over(now))
            && (self.ranks_within(NEAREST, &server, |_| true) || self.is_near_for_pages(&server))
            && self.allowance.spend(1, now);
        if is_allowed {
            self.dialling.insert(id, server);
        }
        is_allowed
    }

    fn is_near_for_pages(&self, server: &Server) -> bool {
        server.takes_pages && self.ranks_within(NEAREST_FOR_PAGES, server, |it| it.takes_pages)
    }

    /// Whether fewer than `rank` of the connected servers that `count` are nearer to some key.
    fn ranks_within(&self, rank: usize, server: &Server, counts: fn(&&Server) -> bool) -> bool {
        self.keys.iter().any(|key| {
            let others = self.connected.values();
            let distance = key.distance(&server.key);
            let nearer = others.filter(|other| key.distance(&other.key) < distance);
            nearer.filter(counts).count() < rank
        })
    }

    fn connect(&mut self, id: ConnectionId, peer: PeerId) {
        self.silent.remove(&peer);
        if let Some(server) = self.dialling.remove(&id) {
            self.connected.insert(id, server);
        }
    }

    fn fail(&mut self, id: ConnectionId, now: Instant) {
        if let Some(server) = self.dialling.remove(&id) {
            if self.silent.len() >= MAX_SILENT {
                self.silent.clear();
            }
            let new = || Backoff::new(SILENT_PAUSES, now);
            self.silent.entry(server.id()).or_insert_with(new).fail(now);
        }
    }
}

impl DialRule for DhtDials {
    fn addresses(
        &mut self,
        (id, peer): (ConnectionId, PeerId),
        asked: &[Multiaddr],
        known: &[Multiaddr],
    ) -> Option<Vec<Multiaddr>> {
        // Only Kademlia leaves the addresses to the behaviours.
        if !asked.is_empty() {
            return Some(Vec::new());
        }
        let server = Server {
            key: peer.into(),
            takes_pages: known.iter().any(browser_address::suits_every_page),
        };
        let dialable = self.filter.dialable(known);
        (!dialable.is_empty() && self.start(id, server, Instant::now())).then_some(dialable)
    }

    fn notice(&mut self, event: FromSwarm) {
        match event {
            FromSwarm::ConnectionEstablished(it) => self.connect(it.connection_id, it.peer_id),
            FromSwarm::ConnectionClosed(it) => drop(self.connected.remove(&it.connection_id)),
            FromSwarm::DialFailure(it) => match it.error {
                DialError::Transport(_) | DialError::WrongPeerId { .. } => {
                    self.fail(it.connection_id, Instant::now());
                }
                _ => drop(self.dialling.remove(&it.connection_id)),
            },
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::Network;

    /// Dials aimed at one key, and servers from the nearest to the farthest.
    fn among(servers: usize, now: Instant) -> (DhtDials, Vec<(ConnectionId, PeerId)>) {
        let mut dials = DhtDials::new(AddressFilter::for_desktop(Network::Internet, &[]), now);
        dials.aim_at(&[RecordKey::new(b"room")]);
        let server = |number| (ConnectionId::new_unchecked(number), PeerId::random());
        let mut servers: Vec<_> = (0..servers).map(server).collect();
        servers.sort_by_cached_key(|&(_, server)| dials.distance(&server.into()));
        (dials, servers)
    }

    fn for_desktops(peer: PeerId) -> Server {
        Server {
            key: peer.into(),
            takes_pages: false,
        }
    }

    fn reach(dials: &mut DhtDials, (id, server): (ConnectionId, PeerId), now: Instant) -> bool {
        let is_allowed = dials.start(id, for_desktops(server), now);
        dials.connect(id, server);
        is_allowed
    }

    #[test]
    fn a_long_walk_keeps_only_the_nearest_and_the_relay_and_then_dials_nobody_farther() {
        let now = Instant::now();
        let (mut dials, servers) = among(100, now);
        let (relay, mut closed) = (servers[99], Vec::new());
        for &server in servers.iter().rev() {
            assert!(reach(&mut dials, server, now));
            closed.extend(dials.take_surplus(|peer| peer == relay.1));
        }
        let far = servers[NEAREST + SPARE - 1..99].iter().rev();
        assert_eq!(closed, far.map(|&(id, _)| id).collect::<Vec<_>>());
        assert!(!reach(&mut dials, servers[50], now));
    }

    #[test]
    fn the_nearest_servers_that_take_pages_are_dialled_and_kept_however_far_they_are() {
        let now = Instant::now();
        let (mut dials, servers) = among(100, now);
        for &server in servers[..NEAREST + SPARE].iter().rev() {
            reach(&mut dials, server, now);
        }
        let known = ["/ip4/11.0.0.1/tcp/4001", "/dns4/a.example/tcp/443/tls/ws"];
        let known = known.map(|it| it.parse().unwrap());
        let reached = servers[90..].iter().filter(|&&(id, peer)| {
            let dialled = dials.addresses((id, peer), &[], &known);
            dials.connect(id, peer);
            dialled.is_some_and(|at| at == known[..1])
        });
        assert_eq!(reached.count(), NEAREST_FOR_PAGES);
        let closed = Vec::from_iter(std::iter::from_fn(|| dials.take_surplus(|_| false)));
        assert_eq!(closed, [19, 18, 17].map(|rank| servers[rank].0));
    }

    #[test]
    fn a_page_dials_a_server_by_its_name_and_spends_nothing_on_one_that_it_cannot_dial() {
        let now = Instant::now();
        let (mut dials, servers) = among(200, now);
        let at = |text: &str| [text.parse::<Multiaddr>().unwrap()];
        let [origin] = at("/dns/site.example/tcp/443/tls/ws");
        dials.filter = AddressFilter::for_page(&origin, Vec::new());
        reach(&mut dials, servers[199], now);
        for &server in &servers[1..199] {
            assert_eq!(
                dials.addresses(server, &[], &at("/ip4/11.0.0.1/tcp/1")),
                None
            );
        }
        let told = at("/ip4/11.0.0.1/tcp/443/tls/sni/a.example/ws");
        let dialled = dials.addresses(servers[0], &[], &told).unwrap();
        assert_eq!(dialled, at("/dns/a.example/tcp/443/tls/ws"));
    }

    #[test]
    fn hanging_dials_are_limited() {
        let now = Instant::now();
        let (mut dials, servers) = among(100, now);
        let started = servers
            .iter()
            .filter(|it| dials.start(it.0, for_desktops(it.1), now));
        assert_eq!(started.count(), NEAREST + SPARE);
    }

    #[test]
    fn servers_that_keep_hanging_up_are_dialled_twelve_times_a_minute() {
        let start = Instant::now();
        let (mut dials, servers) = among(2, start);
        reach(&mut dials, servers[0], start);
        let mut in_minute = |minute: u64| {
            let times = (0..600).map(|n| start + Duration::from_millis(minute * 60_000 + n * 100));
            (times.filter(|&now| reach(&mut dials, servers[1], now))).count()
        };
        assert!(in_minute(0) >= 120);
        assert_eq!([1, 2].map(in_minute), [12, 12]);
    }

    #[test]
    fn a_silent_server_is_left_alone_unless_all_have_gone() {
        let now = Instant::now();
        let (mut dials, servers) = among(2, now);
        let (id, silent) = servers[1];
        reach(&mut dials, servers[0], now);
        assert!(dials.start(id, for_desktops(silent), now));
        dials.fail(id, now);
        assert!(!dials.start(id, for_desktops(silent), now + Duration::from_secs(29)));
        dials.connected.clear();
        assert!(dials.start(id, for_desktops(silent), now));
    }
}
