//! Which DHT servers are dialled, and which connections to them are kept.
//!
//! Left alone, Kademlia dials every server that it hears of while a near one hangs, and dials the
//! dead ones again in each search. To a query, a server that we refuse to dial has simply failed.

use std::collections::HashMap;
use std::time::Duration;

use libp2p::kad::{KBucketDistance, KBucketKey, RecordKey};
use libp2p::swarm::{ConnectionId, DialError, FromSwarm};
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use crate::mesh::backoff::{Backoff, Pauses};
use crate::mesh::rate_limit::RateLimit;
use crate::mesh::transport::gate::DialRule;
use crate::rate::Rate;

/// How many of the servers nearest to a key a player talks to.
pub const NEAREST: usize = 16;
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
    /// A server is of no use once this many that are nearer to the key are connected.
    nearest: usize,
    keys: Vec<KBucketKey<RecordKey>>,
    dialling: HashMap<ConnectionId, PeerId>,
    connected: HashMap<ConnectionId, KBucketKey<PeerId>>,
    silent: HashMap<PeerId, Backoff>,
    allowance: RateLimit,
}

impl DhtDials {
    pub fn new(nearest: usize, now: Instant) -> Self {
        Self {
            nearest,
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
        if self.connected.len() <= self.nearest * self.keys.len() + SPARE {
            return None;
        }
        let unused = (self.connected.iter()).filter(|(_, server)| !is_in_use(*server.preimage()));
        let (&farthest, _) = unused.max_by_key(|(_, server)| self.distance(server))?;
        self.connected.remove(&farthest);
        Some(farthest)
    }

    fn start(&mut self, id: ConnectionId, server: PeerId, now: Instant) -> bool {
        // With no server at all, the fault may have been our line's, and the walk begins anew.
        if self.connected.is_empty() {
            self.silent.clear();
            self.allowance.refill();
        }
        let is_allowed = self.dialling.len() < self.nearest + SPARE
            && self.silent.get(&server).is_none_or(|it| it.is_over(now))
            && self.is_near(&server.into())
            && self.allowance.spend(1, now);
        if is_allowed {
            self.dialling.insert(id, server);
        }
        is_allowed
    }

    fn is_near(&self, server: &KBucketKey<PeerId>) -> bool {
        self.keys.iter().any(|key| {
            let (others, distance) = (self.connected.values(), key.distance(server));
            let nearer = others.filter(|other| key.distance(*other) < distance);
            nearer.count() < self.nearest
        })
    }

    fn connect(&mut self, id: ConnectionId, server: PeerId) {
        self.silent.remove(&server);
        if self.dialling.remove(&id).is_some() {
            self.connected.insert(id, server.into());
        }
    }

    fn fail(&mut self, id: ConnectionId, now: Instant) {
        if let Some(server) = self.dialling.remove(&id) {
            if self.silent.len() >= MAX_SILENT {
                self.silent.clear();
            }
            let new = || Backoff::new(SILENT_PAUSES, now);
            self.silent.entry(server).or_insert_with(new).fail(now);
        }
    }
}

impl DialRule for DhtDials {
    fn allows(&mut self, id: ConnectionId, peer: PeerId, addresses: &[Multiaddr]) -> bool {
        !addresses.is_empty() || self.start(id, peer, Instant::now())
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

    /// Dials aimed at one key, and servers from the nearest to the farthest.
    fn among(servers: usize, now: Instant) -> (DhtDials, Vec<(ConnectionId, PeerId)>) {
        let mut dials = DhtDials::new(NEAREST, now);
        dials.aim_at(&[RecordKey::new(b"room")]);
        let server = |number| (ConnectionId::new_unchecked(number), PeerId::random());
        let mut servers: Vec<_> = (0..servers).map(server).collect();
        servers.sort_by_cached_key(|&(_, server)| dials.distance(&server.into()));
        (dials, servers)
    }

    fn reach(dials: &mut DhtDials, (id, server): (ConnectionId, PeerId), now: Instant) -> bool {
        let is_allowed = dials.start(id, server, now);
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
    fn hanging_dials_are_limited() {
        let now = Instant::now();
        let (mut dials, servers) = among(100, now);
        let started = servers.iter().filter(|it| dials.start(it.0, it.1, now));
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
        assert!(dials.start(id, silent, now));
        dials.fail(id, now);
        assert!(!dials.start(id, silent, now + Duration::from_secs(29)));
        dials.connected.clear();
        assert!(dials.start(id, silent, now));
    }
}
