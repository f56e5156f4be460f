//! Keeping a reservation at a few relays, so that others can reach a player behind a router.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use libp2p::core::transport::ListenerId;
use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId, Swarm, relay};

use super::behaviour::Behaviour;
use super::circuit::CircuitLimit;
use crate::mesh::transport::address;
use crate::relay::RelayLimits;

const PUBLIC_RESERVATIONS: usize = 2;
const PLAYER_RESERVATIONS: usize = 1;
const MAX_CANDIDATES: usize = 64;
/// A relay that has not answered by then no longer keeps another from being asked.
const ANSWER_TIME: Duration = Duration::from_secs(5);
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Relays {
    candidates: HashMap<PeerId, Candidate>,
    limits: HashMap<PeerId, CircuitLimit>,
}

struct Candidate {
    address: Multiaddr,
    is_player: bool,
    state: State,
    failures: u32,
}

#[derive(Clone, Copy)]
enum State {
    RestingUntil(Instant),
    Asked(ListenerId, Instant),
    Reserved(ListenerId),
}

impl Relays {
    /// Notes a peer that offers to relay, at the address where we reached it.
    pub fn offer(&mut self, peer: PeerId, address: Multiaddr, is_player: bool, now: Instant) {
        if self.candidates.len() >= MAX_CANDIDATES {
            let has_failed = |each: &Candidate| {
                matches!(each.state, State::RestingUntil(_)) && each.failures > 0
            };
            self.candidates.retain(|_, each| !has_failed(each));
        }
        if self.candidates.len() < MAX_CANDIDATES || is_player {
            self.candidates.entry(peer).or_insert(Candidate {
                address: address::bare(address),
                is_player,
                state: State::RestingUntil(now),
                failures: 0,
            });
        }
    }

    /// Forgets the players who are no longer in the room, since they would refuse its circuits.
    pub fn forget_players(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        has_gone: impl Fn(&PeerId) -> bool,
    ) {
        let gone = (self.candidates).extract_if(|peer, each| each.is_player && has_gone(peer));
        for (_, candidate) in gone {
            if let State::Asked(listener, _) | State::Reserved(listener) = candidate.state {
                swarm.remove_listener(listener);
            }
        }
    }

    /// Asks for the reservations that are missing.
    pub fn reserve(&mut self, swarm: &mut Swarm<Behaviour>, now: Instant) {
        for (is_player, wanted) in [(false, PUBLIC_RESERVATIONS), (true, PLAYER_RESERVATIONS)] {
            let mut held = 0;
            let mut rested = Vec::new();
            for (&peer, candidate) in &mut self.candidates {
                match candidate.state {
                    _ if candidate.is_player != is_player => {}
                    State::Reserved(_) => held += 1,
                    State::Asked(_, since) if now - since < ANSWER_TIME => held += 1,
                    State::RestingUntil(until) if now >= until => rested.push((peer, candidate)),
                    _ => {}
                }
            }
            rested.sort_by_key(|(_, candidate)| candidate.failures);
            for (peer, candidate) in rested.into_iter().take(wanted.saturating_sub(held)) {
                let relay = candidate.address.clone().with(Protocol::P2p(peer));
                match swarm.listen_on(relay.with(Protocol::P2pCircuit)) {
                    Ok(listener) => candidate.state = State::Asked(listener, now),
                    Err(_) => candidate.back_off(now),
                }
            }
        }
    }

    pub fn listener_closed(&mut self, closed: ListenerId, now: Instant) {
        for candidate in self.candidates.values_mut() {
            if let State::Asked(listener, _) | State::Reserved(listener) = candidate.state
                && listener == closed
            {
                candidate.back_off(now);
            }
        }
    }

    pub fn handle(&mut self, event: &relay::client::Event) {
        use relay::client::Event::{OutboundCircuitEstablished, ReservationReqAccepted};
        let (ReservationReqAccepted {
            relay_peer_id,
            limit,
            ..
        }
        | OutboundCircuitEstablished {
            relay_peer_id,
            limit,
        }) = event
        else {
            return;
        };
        if self.limits.len() >= 2 * MAX_CANDIDATES {
            self.limits
                .retain(|peer, _| self.candidates.contains_key(peer));
        }
        let duration = limit.as_ref().and_then(|limit| limit.duration());
        let bytes = limit.as_ref().and_then(|limit| limit.data_in_bytes());
        (self.limits).insert(*relay_peer_id, CircuitLimit::stated(duration, bytes));

        if let ReservationReqAccepted { .. } = event
            && let Some(candidate) = self.candidates.get_mut(relay_peer_id)
            && let State::Asked(listener, _) = candidate.state
        {
            (candidate.state, candidate.failures) = (State::Reserved(listener), 0);
        }
    }

    pub fn limit_of(&self, relay: Option<PeerId>) -> CircuitLimit {
        let stated = relay.and_then(|relay| self.limits.get(&relay));
        stated.copied().unwrap_or(CircuitLimit::USUAL)
    }
}

impl Candidate {
    fn back_off(&mut self, now: Instant) {
        let pause = FIRST_PAUSE * (1 << self.failures.min(8));
        self.state = State::RestingUntil(now + pause.min(LONGEST_PAUSE));
        self.failures = self.failures.saturating_add(1);
    }
}

/// The only peers for whom a player relays: those admitted to its room.
#[derive(Clone, Default)]
pub struct Guests(Arc<Mutex<HashSet<PeerId>>>);

impl Guests {
    pub fn lock(&self) -> MutexGuard<'_, HashSet<PeerId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A relay for the guests. It is off until the player has a public address.
    pub fn relay(&self, me: PeerId) -> relay::Behaviour {
        let mut config = RelayLimits::default().config();
        for limiters in [
            &mut config.reservation_rate_limiters,
            &mut config.circuit_src_rate_limiters,
        ] {
            let guests = self.clone();
            let is_guest = move |peer, _: &Multiaddr, _| guests.lock().contains(&peer);
            limiters.insert(0, Box::new(is_guest));
        }
        let mut relay = relay::Behaviour::new(me, config);
        relay.set_status(Some(relay::Status::Disable));
        relay
    }
}
