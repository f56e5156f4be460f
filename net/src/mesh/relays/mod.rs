//! Keeping a reservation at a few relays, so that others can reach a player behind a router.

pub mod watch;

use std::collections::HashMap;
use std::time::Duration;

use cavalcade_protocol::Rate;
use libp2p::core::transport::ListenerId;
use libp2p::{Multiaddr, PeerId};
use web_time::Instant;

use super::backoff::{Backoff, Pauses};
use super::circuit::CircuitLimit;
use super::connections::Connections;
use super::diagnosis::faults::RelayFault;
use super::rate_limit::RateLimit;
use super::transport::address;

/// How many reservations to hold among these kinds of relay. One may count twice.
const WANTED: [(&[RelayKind], usize); 3] = [
    (&[RelayKind::PublicForBrowsers], 2),
    (&[RelayKind::PublicForBrowsers, RelayKind::Public], 2),
    (&[RelayKind::Player], 1),
];
const MAX_CANDIDATES: usize = 64;
/// A relay that has not answered by then no longer keeps another from being asked.
const ANSWER_TIME: Duration = Duration::from_secs(5);
/// The same for one that is being dialled.
const DIAL_TIME: Duration = Duration::from_secs(1);
const PAUSES: Pauses = Pauses::new(Duration::from_millis(250), 2.0, Duration::from_secs(30));
const DIALS: Rate = Rate {
    burst: 8,
    interval: Duration::from_secs(6),
};
/// The last relay that served us is dialled this often with no pause, and then at half the pace.
const EAGER_DIALS: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RelayKind {
    Public,
    /// A public relay that every page can dial too.
    PublicForBrowsers,
    /// Another player, who relays for the room only.
    Player,
}

#[derive(Debug, PartialEq, Eq)]
pub enum RelayRequest {
    Dial(PeerId, Vec<Multiaddr>),
    /// Listen on this circuit, and tell [`Relays::asked`].
    Reserve(PeerId, Multiaddr),
}

pub struct Relays {
    candidates: HashMap<PeerId, Candidate>,
    limits: HashMap<PeerId, CircuitLimit>,
    /// The public relay whose loss left us with none. The room is lost until it is back.
    missed: Option<PeerId>,
    dials: RateLimit,
}

struct Candidate {
    /// First the one at which we reached it.
    addresses: Vec<Multiaddr>,
    kind: RelayKind,
    state: Reservation,
    backoff: Backoff,
    fault: Option<RelayFault>,
}

#[derive(Clone, Copy)]
enum Reservation {
    Unused,
    Dialled(Instant),
    Asked(ListenerId, Instant),
    Reserved(ListenerId),
}

impl Relays {
    pub fn new(now: Instant) -> Self {
        Self {
            candidates: HashMap::new(),
            limits: HashMap::new(),
            missed: None,
            dials: RateLimit::new(DIALS, now),
        }
    }

    /// Notes a peer that offers to relay, with the address where we reached it first.
    pub fn offer(&mut self, peer: PeerId, addresses: &[Multiaddr], kind: RelayKind, now: Instant) {
        if self.candidates.len() >= MAX_CANDIDATES {
            self.candidates.retain(|&peer, each| {
                let has_failed = matches!(each.state, Reservation::Unused) && each.fault.is_some();
                !has_failed || self.missed == Some(peer)
            });
        }
        if self.candidates.len() < MAX_CANDIDATES || kind == RelayKind::Player {
            self.candidates.entry(peer).or_insert_with(|| Candidate {
                addresses: addresses.to_vec(),
                kind,
                state: Reservation::Unused,
                backoff: Backoff::new(PAUSES, now),
                fault: None,
            });
        }
    }

    /// Forgets the players who are no longer in the room, since they would refuse its circuits.
    /// Returns whether there were any.
    pub fn forget_players(&mut self, has_gone: impl Fn(&PeerId) -> bool) -> bool {
        let gone = (self.candidates)
            .extract_if(|peer, each| each.kind == RelayKind::Player && has_gone(peer));
        gone.count() > 0
    }

    /// What to do about the reservations that are missing.
    pub fn requests(
        &mut self,
        is_connected: impl Fn(PeerId) -> bool,
        now: Instant,
    ) -> Vec<RelayRequest> {
        let mut requests = Vec::new();
        for (&peer, each) in &mut self.candidates {
            each.follow_dial(is_connected(peer), self.missed == Some(peer), now);
        }
        for (kinds, wanted) in WANTED {
            let of_kind = (self.candidates.iter_mut()).filter(|(_, it)| kinds.contains(&it.kind));
            let (busy, mut unused): (Vec<_>, Vec<_>) = of_kind.partition(|(_, it)| it.is_busy(now));
            unused.retain(|(_, it)| {
                matches!(it.state, Reservation::Unused) && it.backoff.is_over(now)
            });
            unused.sort_by_key(|(peer, it)| (!is_connected(**peer), it.backoff.failures()));
            let served = unused.into_iter().filter_map(|(&peer, candidate)| {
                let request = if is_connected(peer) {
                    RelayRequest::Reserve(
                        peer,
                        address::through(candidate.addresses.first()?.clone(), peer),
                    )
                } else if self.missed == Some(peer) || self.dials.spend(1, now) {
                    RelayRequest::Dial(peer, candidate.addresses.clone())
                } else {
                    return None;
                };
                candidate.state = Reservation::Dialled(now);
                Some(request)
            });
            requests.extend(served.take(wanted.saturating_sub(busy.len())));
        }
        requests
    }

    /// `None` if the reservation could not even be asked for.
    pub fn asked(&mut self, relay: PeerId, listener: Option<ListenerId>, now: Instant) {
        if let Some(candidate) = self.candidates.get_mut(&relay) {
            match listener {
                Some(listener) => candidate.state = Reservation::Asked(listener, now),
                None => candidate.fail(RelayFault::Down, now),
            }
        }
    }

    /// A relay that was down need not wait out its pause once it is connected again.
    pub fn connected(&mut self, relay: PeerId, now: Instant) {
        if let Some(candidate) = self.candidates.get_mut(&relay)
            && candidate.fault == Some(RelayFault::Down)
        {
            candidate.backoff.until = now;
        }
    }

    /// Returns whether the reservation is a new one.
    pub fn reserved(&mut self, relay: PeerId, now: Instant) -> bool {
        let Some(candidate) = self.candidates.get_mut(&relay) else {
            return false;
        };
        let Reservation::Asked(listener, _) = candidate.state else {
            return false;
        };
        candidate.state = Reservation::Reserved(listener);
        candidate.fault = None;
        candidate.backoff.reset(now);
        if candidate.kind != RelayKind::Player {
            self.missed = None;
        }
        true
    }

    /// Returns whether that was our last reservation at a public relay.
    pub fn listener_closed(&mut self, closed: ListenerId, fault: RelayFault, now: Instant) -> bool {
        let only = self.only_public();
        let mut candidates = self.candidates.iter_mut();
        let Some((&peer, candidate)) = candidates.find(|(_, it)| it.listener() == Some(closed))
        else {
            return false;
        };
        candidate.fail(fault, now);
        if only == Some(peer) {
            self.missed = only;
        }
        only == Some(peer)
    }

    pub fn note_limit(&mut self, relay: PeerId, limit: CircuitLimit) {
        if self.limits.len() >= 2 * MAX_CANDIDATES {
            self.limits
                .retain(|peer, _| self.candidates.contains_key(peer));
        }
        self.limits.insert(relay, limit);
    }

    pub fn limit_of(&self, relay: Option<PeerId>) -> CircuitLimit {
        let stated = relay.and_then(|relay| self.limits.get(&relay));
        stated.copied().unwrap_or(CircuitLimit::USUAL)
    }

    pub fn addresses_of(&self, relay: PeerId) -> Vec<Multiaddr> {
        let candidate = self.candidates.get(&relay);
        candidate.map(|it| it.addresses.clone()).unwrap_or_default()
    }

    pub fn circuits_at(&self, relay: PeerId) -> impl Iterator<Item = Multiaddr> + use<> {
        (self.addresses_of(relay).into_iter()).map(move |at| address::through(at, relay))
    }

    pub fn uses(&self, relay: PeerId) -> bool {
        (self.candidates.get(&relay)).is_some_and(|it| it.listener().is_some())
    }

    /// Whether we have a reservation at this peer, or a circuit through it.
    pub fn serves_us(&self, relay: PeerId, connections: &Connections) -> bool {
        self.uses(relay) || connections.values().any(|each| each.relay == Some(relay))
    }

    /// Forgives every failure, since it may have been our own line's.
    pub fn hurry(&mut self, now: Instant) {
        self.dials.refill();
        for candidate in self.candidates.values_mut() {
            if candidate.fault == Some(RelayFault::Down) {
                candidate.backoff.reset(now);
            }
        }
    }

    pub fn has_public(&self) -> bool {
        self.reserved_public().next().is_some()
    }

    /// The public relay that holds a reservation, if no other does.
    pub fn only_public(&self) -> Option<PeerId> {
        let mut reserved = self.reserved_public();
        let first = reserved.next()?;
        reserved.next().is_none().then_some(first)
    }

    /// For each public relay that we know, what went wrong with it last, if anything has.
    pub fn faults(&self, now: Instant) -> impl Iterator<Item = Option<RelayFault>> {
        self.public().map(move |(_, each)| match each.state {
            Reservation::Asked(..) if !each.is_busy(now) => Some(RelayFault::Down),
            _ => each.fault,
        })
    }

    fn public(&self) -> impl Iterator<Item = (&PeerId, &Candidate)> {
        (self.candidates.iter()).filter(|(_, each)| each.kind != RelayKind::Player)
    }

    fn reserved_public(&self) -> impl Iterator<Item = PeerId> {
        let reserved =
            (self.public()).filter(|(_, each)| matches!(each.state, Reservation::Reserved(_)));
        reserved.map(|(&peer, _)| peer)
    }
}

impl Candidate {
    fn listener(&self) -> Option<ListenerId> {
        match self.state {
            Reservation::Asked(listener, _) | Reservation::Reserved(listener) => Some(listener),
            Reservation::Unused | Reservation::Dialled(_) => None,
        }
    }

    /// Whether it holds a reservation, or may be about to.
    fn is_busy(&self, now: Instant) -> bool {
        match self.state {
            Reservation::Unused => false,
            Reservation::Asked(_, since) => now - since < ANSWER_TIME,
            Reservation::Dialled(_) | Reservation::Reserved(_) => true,
        }
    }

    fn follow_dial(&mut self, is_connected: bool, is_missed: bool, now: Instant) {
        let Reservation::Dialled(since) = self.state else {
            return;
        };
        if is_connected {
            self.state = Reservation::Unused;
        } else if now - since >= DIAL_TIME {
            self.fail(RelayFault::Down, now);
            if is_missed {
                let is_long_gone = self.backoff.failures() > EAGER_DIALS;
                self.backoff.until = now + DIAL_TIME * u32::from(is_long_gone);
            }
        }
    }

    fn fail(&mut self, fault: RelayFault, now: Instant) {
        self.state = Reservation::Unused;
        self.fault = Some(fault);
        self.backoff.fail(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered<const N: usize>(now: Instant) -> (Relays, [PeerId; N]) {
        let mut relays = Relays::new(now);
        let peers = [(); N].map(|()| PeerId::random());
        let address = ["/ip4/203.0.113.1/tcp/1".parse().unwrap()];
        for peer in peers {
            relays.offer(peer, &address, RelayKind::Public, now);
        }
        (relays, peers)
    }

    /// Has every reservation that is asked for granted.
    fn grant(relays: &mut Relays, now: Instant) -> Vec<ListenerId> {
        let requests = relays.requests(|_| true, now);
        let grant = |request| {
            let (RelayRequest::Reserve(relay, _), listener) = (request, ListenerId::next()) else {
                panic!("it is connected");
            };
            relays.asked(relay, Some(listener), now);
            assert!(relays.reserved(relay, now));
            listener
        };
        requests.into_iter().map(grant).collect()
    }

    fn dials_in_minute(relays: &mut Relays, start: Instant, minute: u64) -> usize {
        let times = (0..600).map(|n| start + Duration::from_millis(minute * 60_000 + n * 100));
        times.map(|now| relays.requests(|_| false, now).len()).sum()
    }

    #[test]
    fn two_reservations_are_held_and_a_lost_one_is_replaced() {
        let now = Instant::now();
        let (mut relays, _) = offered::<5>(now);
        let listeners = grant(&mut relays, now);
        assert_eq!((listeners.len(), relays.only_public()), (2, None));
        assert!(!relays.listener_closed(listeners[0], RelayFault::Down, now));
        assert!(relays.only_public().is_some());
        assert_eq!(grant(&mut relays, now).len(), 1);
    }

    #[test]
    fn the_last_relay_is_dialled_at_least_every_two_seconds_and_asked_as_soon_as_it_is_back() {
        let start = Instant::now();
        let (mut relays, [relay]) = offered(start);
        let listener = grant(&mut relays, start)[0];
        assert!(relays.listener_closed(listener, RelayFault::Down, start));
        let dials = [0, 1, 2].map(|minute| dials_in_minute(&mut relays, start, minute));
        assert_eq!(dials, [45, 30, 30]);
        let now = start + Duration::from_secs(180);
        relays.connected(relay, now);
        assert_eq!(grant(&mut relays, now).len(), 1);
    }

    #[test]
    fn a_crowd_of_dead_relays_is_dialled_ten_times_a_minute() {
        let start = Instant::now();
        let (mut relays, _) = offered::<60>(start);
        let dials = [0, 1].map(|minute| dials_in_minute(&mut relays, start, minute));
        assert_eq!(dials[1], 10);
    }
}
