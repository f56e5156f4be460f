//! Our own addresses: those told to the table's peers, and those told to the world.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use libp2p::{Multiaddr, PeerId, Swarm, relay};

use super::behaviour::Behaviour;
use super::contacts::MAX_ADDRESSES;
use crate::mesh::transport::address::{self, Scope};

/// Addresses appear in bursts, one for each interface and transport.
const SETTLING_TIME: Duration = Duration::from_millis(30);
const ADDRESSES_PER_RELAY: usize = 3;

pub struct Presence {
    /// Best first, private ones included.
    pub addresses: Vec<Multiaddr>,
    /// Ports that the router forwards to us.
    pub mapped: BTreeSet<Multiaddr>,
    /// Those in the DHT: public addresses and circuits.
    pub announced: Vec<Multiaddr>,
    changed_at: Option<Instant>,
}

impl Presence {
    pub fn new(now: Instant) -> Self {
        Self {
            addresses: Vec::new(),
            mapped: BTreeSet::new(),
            announced: Vec::new(),
            changed_at: Some(now),
        }
    }

    pub fn touch(&mut self, now: Instant) {
        self.changed_at.get_or_insert(now);
    }

    /// Takes stock once a change has settled. Returns whether any address is new or gone.
    pub fn refresh(&mut self, swarm: &mut Swarm<Behaviour>, now: Instant) -> bool {
        if (self.changed_at.take_if(|at| now - *at >= SETTLING_TIME)).is_none() {
            return false;
        }
        // A relay lists its own addresses in a reservation, and may include useless ones.
        let is_useful = |each: &&Multiaddr| {
            !address::is_circuit(each) || address::scope(each) == Some(Scope::Global)
        };
        // The address at which we reached a relay is the one that is known to work.
        let (ours, reserved): (Vec<_>, Vec<_>) =
            (swarm.external_addresses().cloned()).partition(|each| self.announced.contains(each));
        let reserved = reserved.into_iter().filter(address::is_circuit);
        let listening = swarm.listeners().filter(is_useful).chain(&self.mapped);

        let mut addresses = address::best_first(reserved.chain(listening.cloned()));
        let mut per_relay = HashMap::<PeerId, usize>::new();
        addresses.retain(|each| {
            address::first_peer(each).is_none_or(|relay| {
                let count = per_relay.entry(relay).or_default();
                *count += 1;
                *count <= ADDRESSES_PER_RELAY
            })
        });
        addresses.truncate(MAX_ADDRESSES);
        if addresses == self.addresses {
            return false;
        }

        let is_announced =
            |each: &&Multiaddr| address::is_circuit(each) || address::is_public(each);
        self.announced = addresses.iter().filter(is_announced).cloned().collect();
        self.addresses = addresses;
        for stale in ours.iter().filter(|each| !self.announced.contains(each)) {
            swarm.remove_external_address(stale);
        }
        for address in &self.announced {
            swarm.add_external_address(address.clone());
        }
        let connected: Vec<_> = swarm.connected_peers().copied().collect();
        let behaviour = swarm.behaviour_mut();
        behaviour.identify.push(connected);
        if let Some(relay) = behaviour.relay.as_mut() {
            relay.set_status(Some(if self.announced.iter().any(address::is_public) {
                relay::Status::Enable
            } else {
                relay::Status::Disable
            }));
        }
        true
    }
}
