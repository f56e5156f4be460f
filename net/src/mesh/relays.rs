//! Keeping a reservation at a few relays, so that others can reach a player behind a router.

use std::collections::HashMap;
use std::time::Duration;

use libp2p::core::transport::ListenerId;
use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, PeerId, Swarm, relay};
use web_time::Instant;

use super::backoff::{Backoff, Pauses};
use super::behaviour::Behaviour;
use super::circuit::CircuitLimit;
use super::transport::address;

/// How many reservations to hold among these kinds of relay. One may count twice.
const WANTED: [(&[RelayKind], usize); 3] = [
    (&[RelayKind::PublicForBrowsers], 1),
    (&[RelayKind::PublicForBrowsers, RelayKind::Public], 2),
    (&[RelayKind::Player], 1),
];
const MAX_CANDIDATES: usize = 64;
/// A relay that has not answered by then no longer keeps another from being asked.
const ANSWER_TIME: Duration = Duration::from_secs(5);
const PAUSES: Pauses = Pauses::new(Duration::from_millis(500), 2.0, Duration::from_secs(30));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RelayKind {
    Public,
    /// A public relay that a page can dial too.
    PublicForBrowsers,
    /// Another player, who relays for the room only.
    Player,
}

#[derive(Default)]
pub struct Relays {
    candidates: HashMap<PeerId, Candidate>,
    limits: HashMap<PeerId, CircuitLimit>,
}

struct Candidate {
    address: Multiaddr,
    kind: RelayKind,
    state: State,
    backoff: Backoff,
}

#[derive(Clone, Copy)]
enum State {
    Unused,
    Asked(ListenerId, Instant),
    Reserved(ListenerId),
}

impl Relays {
    /// Notes a peer that offers to relay, at the address where we reached it.
    pub fn offer(&mut self, peer: PeerId, address: Multiaddr, kind: RelayKind, now: Instant) {
        if self.candidates.len() >= MAX_CANDIDATES {
            let has_failed = |each: &Candidate| {
                matches!(each.state, State::Unused) && each.backoff.failures() > 0
            };
            self.candidates.retain(|_, each| !has_failed(each));
        }
        if self.candidates.len() < MAX_CANDIDATES || kind == RelayKind::Player {
            self.candidates.entry(peer).or_insert_with(|| Candidate {
                address: address::bare(address),
                kind,
                state: State::Unused,
                backoff: Backoff::new(PAUSES, now),
            });
        }
    }

    /// Forgets the players who are no longer in the room, since they would refuse its circuits.
    pub fn forget_players(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        has_gone: impl Fn(&PeerId) -> bool,
    ) {
        let gone = (self.candidates)
            .extract_if(|peer, each| each.kind == RelayKind::Player && has_gone(peer));
        for (_, candidate) in gone {
            if let State::Asked(listener, _) | State::Reserved(listener) = candidate.state {
                swarm.remove_listener(listener);
            }
        }
    }

    /// Asks for the reservations that are missing.
    pub fn reserve(&mut self, swarm: &mut Swarm<Behaviour>, now: Instant) {
        for (kinds, wanted) in WANTED {
            let mut held = 0;
            let mut unused = Vec::new();
            for (&peer, candidate) in &mut self.candidates {
                match candidate.state {
                    _ if !kinds.contains(&candidate.kind) => {}
                    State::Reserved(_) => held += 1,
                    State::Asked(_, since) if now - since < ANSWER_TIME => held += 1,
                    State::Unused if candidate.backoff.is_over(now) => {
                        unused.push((peer, candidate))
                    }
                    _ => {}
                }
            }
            unused.sort_by_key(|(_, candidate)| candidate.backoff.failures());
            for (peer, candidate) in unused.into_iter().take(wanted.saturating_sub(held)) {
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

    pub fn handle(&mut self, event: &relay::client::Event, now: Instant) {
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
            candidate.state = State::Reserved(listener);
            candidate.backoff.reset(now);
        }
    }

    pub fn limit_of(&self, relay: Option<PeerId>) -> CircuitLimit {
        let stated = relay.and_then(|relay| self.limits.get(&relay));
        stated.copied().unwrap_or(CircuitLimit::USUAL)
    }
}

impl Candidate {
    fn back_off(&mut self, now: Instant) {
        self.state = State::Unused;
        self.backoff.fail(now);
    }
}
