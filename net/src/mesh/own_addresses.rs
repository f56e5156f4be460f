//! Our own addresses: those told to the room's peers, and those told to the world.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::Duration;

use libp2p::swarm::NetworkBehaviour;
use libp2p::{Multiaddr, PeerId, Swarm};
use web_time::Instant;

use super::address_filter::MAX_ADDRESSES;
use super::relays::Relays;
use super::transport::address::{self, Scope};
use super::transport::browser_address;

/// Addresses appear in bursts, one for each interface and transport.
const SETTLING_TIME: Duration = Duration::from_millis(30);
/// On a busy machine loopback may come long before the rest, and would be all that a link names.
const INTERFACES_TIME: Duration = Duration::from_secs(1);
const ADDRESSES_PER_RELAY: usize = 3;
const BROWSER_ADDRESSES_PER_RELAY: usize = 2;
/// With [`MAX_ADDRESSES`], as many as libp2p announces.
const MAX_BROWSER_CIRCUITS: usize = 4;
const MAX_PAGE_ADDRESSES: usize = 4;

/// Why the addresses are to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AddressNews {
    Changed,
    /// They are the same, but whoever knew them may have forgotten.
    Repeated,
}

pub struct OwnAddresses {
    /// What a desktop can dial. Best first, private ones included.
    pub for_desktops: Vec<Multiaddr>,
    /// What a page can dial: where we serve the page, then circuits. Each best first.
    pub for_browsers: Vec<Multiaddr>,
    /// The best of those at which we serve the page.
    pub page: Option<Multiaddr>,
    /// Ports that the router forwards to us.
    pub mapped: BTreeSet<Multiaddr>,
    /// Those at which a server has dialled us.
    pub confirmed: BTreeSet<Multiaddr>,
    /// Whether to tell them again even if they are the same.
    pub is_news: bool,
    /// Those in the DHT: public addresses and circuits.
    pub announced: Vec<Multiaddr>,
    /// Whether circuits alone are told.
    pub only_by_relay: bool,
    page_port: Option<u16>,
    changed_at: Option<Instant>,
    /// Until then, loopback alone is not worth telling.
    awaits_network_until: Instant,
}

impl OwnAddresses {
    pub fn new(page_port: Option<u16>, listens_widely: bool, now: Instant) -> Self {
        Self {
            for_desktops: Vec::new(),
            for_browsers: Vec::new(),
            page: None,
            mapped: BTreeSet::new(),
            confirmed: BTreeSet::new(),
            is_news: false,
            announced: Vec::new(),
            only_by_relay: false,
            page_port,
            changed_at: Some(now),
            awaits_network_until: now + INTERFACES_TIME * u32::from(listens_widely),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Multiaddr> {
        self.for_desktops.iter().chain(&self.for_browsers)
    }

    /// Those that look as if anyone could dial them, though a firewall may be in the way.
    pub fn public(&self) -> impl Iterator<Item = &Multiaddr> + Clone {
        (self.announced.iter()).filter(|each| address::is_public(each))
    }

    pub fn is_reached_directly(&self) -> bool {
        (self.public()).any(|each| self.mapped.contains(each) || self.confirmed.contains(each))
    }

    pub fn note_change(&mut self, now: Instant) {
        self.changed_at = Some(now);
    }

    /// Takes stock once a change has settled.
    pub fn refresh(
        &mut self,
        swarm: &mut Swarm<impl NetworkBehaviour>,
        relays: &Relays,
        now: Instant,
    ) -> Option<AddressNews> {
        let is_loopback = |each: &Multiaddr| address::scope(each) == Some(Scope::Loopback);
        if now < self.awaits_network_until && swarm.listeners().all(is_loopback) {
            return None;
        }
        self.changed_at.take_if(|at| now - *at >= SETTLING_TIME)?;
        // A relay lists its own addresses in a reservation, and may include useless ones. A player
        // who has left the room may still hold one, but would refuse its circuits.
        let is_useful = |each: &&Multiaddr| {
            if !address::is_circuit(each) {
                return true;
            }
            let is_in_use = address::first_peer(each).is_some_and(|relay| relays.uses(relay));
            let is_global = address::scope(each) == Some(Scope::Global);
            is_in_use && (is_global || browser_address::is_public(each))
        };
        // The host at which we reached a relay is the one that is known to work.
        let listed: BTreeSet<_> = swarm.listeners().filter_map(address::first_peer).collect();
        let reserved = listed
            .into_iter()
            .flat_map(|relay| relays.circuits_at(relay));
        let listening = swarm.listeners().filter(is_useful).chain(&self.mapped);
        let mut all: Vec<_> = reserved.chain(listening.cloned()).collect();
        all.retain(|each| address::is_circuit(each) || !self.only_by_relay);

        let mut for_desktops = address::best_first(all.iter().cloned());
        keep_per_relay(&mut for_desktops, ADDRESSES_PER_RELAY);
        for_desktops.truncate(MAX_ADDRESSES);
        let serving = self.page_port.map(|port| page_addresses(&all, port));
        let serving = serving.unwrap_or_default();
        let for_browsers = [serving.clone(), browser_circuits(&all)].concat();
        let is_news = std::mem::take(&mut self.is_news);
        if (&for_desktops, &for_browsers) == (&self.for_desktops, &self.for_browsers) {
            return is_news.then_some(AddressNews::Repeated);
        }
        self.for_desktops = for_desktops;
        self.for_browsers = for_browsers;

        let is_announced =
            |each: &&Multiaddr| address::is_circuit(each) || address::is_public(each);
        let announced = self.all().filter(is_announced).cloned().collect();
        let ours = std::mem::replace(&mut self.announced, announced);
        for stale in ours.iter().filter(|each| !self.announced.contains(each)) {
            swarm.remove_external_address(stale);
        }
        for address in &self.announced {
            swarm.add_external_address(address.clone());
        }
        self.page = serving.into_iter().next();
        Some(AddressNews::Changed)
    }
}

fn keep_per_relay(addresses: &mut Vec<Multiaddr>, most: usize) {
    let mut per_relay = HashMap::<PeerId, usize>::new();
    addresses.retain(|each| {
        address::first_peer(each).is_none_or(|relay| {
            let count = per_relay.entry(relay).or_default();
            *count += 1;
            *count <= most
        })
    });
}

fn browser_circuits(all: &[Multiaddr]) -> Vec<Multiaddr> {
    let circuits = all.iter().filter(|each| address::is_circuit(each));
    let ranked = circuits.filter_map(|each| {
        let (kind, scope) = browser_address::describe(each)?;
        let dialled = address::bare(browser_address::without_sni(each));
        Some((scope, kind, dialled))
    });
    let ranked: BTreeSet<_> = ranked.collect();
    let mut circuits: Vec<_> = ranked.into_iter().map(|(.., each)| each).collect();
    keep_per_relay(&mut circuits, BROWSER_ADDRESSES_PER_RELAY);
    // A link has room for two, which should not both die with one relay.
    let mut firsts = circuits.clone();
    keep_per_relay(&mut firsts, 1);
    circuits.sort_by_key(|each| !firsts.contains(each));
    circuits.truncate(MAX_BROWSER_CIRCUITS);
    circuits
}

/// The page's port on each local network, with the one that a phone is likeliest to share first.
fn page_addresses(listening: &[Multiaddr], port: u16) -> Vec<Multiaddr> {
    let local = (listening.iter()).filter(|each| address::scope(each) > Some(Scope::Global));
    let ips = local.filter_map(|each| match address::own_ip(each)? {
        IpAddr::V4(ip) => Some(ip),
        IpAddr::V6(_) => None,
    });
    let mut ips: Vec<_> = ips.collect();
    ips.sort_by_key(|&ip| address::local_rank(ip));
    ips.dedup();
    let best = ips.into_iter().take(MAX_PAGE_ADDRESSES);
    best.map(|ip| browser_address::plain_websocket((ip, port).into()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_offered_on_the_wifi_before_any_bridge_and_never_to_the_internet() {
        let ips = [
            "127.0.0.1",
            "172.17.0.1",
            "203.0.113.9",
            "192.168.122.1",
            "10.0.0.23",
        ];
        let listening = ips.map(|ip| format!("/ip4/{ip}/tcp/1").parse().unwrap());
        let expected = ["10.0.0.23", "192.168.122.1", "172.17.0.1", "127.0.0.1"]
            .map(|ip| format!("/ip4/{ip}/tcp/80/ws").parse::<Multiaddr>().unwrap());
        assert_eq!(page_addresses(&listening, 80), expected);
    }
}
