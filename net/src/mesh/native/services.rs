//! The protocols that only a desktop speaks. Whatever sends packets unasked is behind a toggle.

use std::collections::BTreeSet;
use std::time::Instant;

use libp2p::identity::Keypair;
use libp2p::multiaddr::Protocol;
use libp2p::swarm::NetworkBehaviour;
use libp2p::swarm::behaviour::toggle::Toggle;
use libp2p::{Multiaddr, PeerId, dcutr, mdns, relay, upnp};

use super::dial_back::DialBack;
use super::{RelayLimits, sockets};
use crate::mesh::contacts::{Contacts, Source};
use crate::mesh::own_addresses::OwnAddresses;
use crate::mesh::peers::SharedGuests;
use crate::mesh::transport::address;
use crate::mesh::{Network, internals};

#[derive(NetworkBehaviour)]
pub struct Services {
    mdns: Toggle<mdns::tokio::Behaviour>,
    hole_punching: Toggle<dcutr::Behaviour>,
    port_mapping: Toggle<upnp::tokio::Behaviour>,
    dial_back: Toggle<DialBack>,
    /// A player relays for those in its room who can reach it.
    relay: relay::Behaviour,
}

impl Services {
    pub fn new(
        keys: &Keypair,
        network: Network,
        only_by_relay: bool,
        guests: &SharedGuests,
    ) -> Self {
        let me = keys.public().to_peer_id();
        let is_dialled_from_afar = network == Network::Internet && !only_by_relay;
        // Links and the DHT still work without it.
        let mdns = (network != Network::Loopback)
            .then(|| sockets::mdns(keys).inspect_err(|error| tracing::warn!(%error, "no mDNS")));
        Self {
            mdns: mdns.and_then(Result::ok).into(),
            hole_punching: is_dialled_from_afar
                .then(|| dcutr::Behaviour::new(me))
                .into(),
            port_mapping: is_dialled_from_afar
                .then(upnp::tokio::Behaviour::default)
                .into(),
            dial_back: is_dialled_from_afar.then(DialBack::new).into(),
            relay: relay_for(guests, me),
        }
    }

    pub fn is_neighbour(&self, peer: &PeerId) -> bool {
        let mdns = self.mdns.as_ref();
        mdns.is_some_and(|mdns| mdns.discovered_nodes().any(|seen| seen == peer))
    }

    /// Has a server dial us at these addresses, if they are new.
    pub fn try_out<'a>(&mut self, public: impl Iterator<Item = &'a Multiaddr> + Clone) {
        if let Some(dial_back) = self.dial_back.as_mut() {
            dial_back.try_out(public);
        }
    }

    /// `page` is an address at which we take browsers' connections.
    pub fn relay_at(&mut self, page: &Multiaddr) {
        internals::add_relay_address(&mut self.relay, page);
    }

    /// A meeting point sees us on one transport only, and the other player may lack that one. Most
    /// routers keep a port's number, so every port is worth trying at the address that was seen.
    pub fn seen_at(&mut self, observed: &Multiaddr, listening: &[Multiaddr]) {
        let is_direct = |each: &&Multiaddr| !address::is_circuit(each);
        let Some(seen) = Some(observed)
            .filter(is_direct)
            .and_then(|it| it.iter().next())
        else {
            return;
        };
        let at_seen = |listening: &Multiaddr| {
            let is_same_family = |own: &Protocol| own.tag() == seen.tag();
            listening.replace(0, |own| is_same_family(own).then(|| seen.clone()))
        };
        let direct = listening.iter().filter(is_direct);
        for hole in direct.filter_map(at_seen).collect::<BTreeSet<_>>() {
            internals::add_candidate(&mut self.hole_punching, &hole);
        }
    }

    pub fn handle(
        event: ServicesEvent,
        contacts: &mut Contacts,
        addresses: &mut OwnAddresses,
        now: Instant,
    ) {
        match event {
            ServicesEvent::Mdns(mdns::Event::Discovered(found)) => {
                for (peer, address) in found {
                    contacts.discover(peer, &[address], Source::Neighbour, now);
                }
            }
            ServicesEvent::Mdns(mdns::Event::Expired(gone)) => {
                for (peer, address) in gone {
                    contacts.expire(peer, address, now);
                }
            }
            ServicesEvent::PortMapping(upnp::Event::NewExternalAddr { external_addr, .. }) => {
                addresses.mapped.insert(external_addr);
            }
            ServicesEvent::PortMapping(upnp::Event::ExpiredExternalAddr {
                external_addr, ..
            }) => {
                addresses.mapped.remove(&external_addr);
            }
            ServicesEvent::DialBack(trial) => {
                let is_confirmed = trial.result.is_ok();
                tracing::debug!(address = %trial.tested_addr, is_confirmed, "dialled back");
                if is_confirmed {
                    addresses.confirmed.insert(trial.tested_addr);
                }
            }
            ServicesEvent::HolePunching(event) => tracing::debug!(?event, "hole punching"),
            ServicesEvent::PortMapping(_) | ServicesEvent::Relay(_) => {}
        }
    }
}

fn relay_for(guests: &SharedGuests, me: PeerId) -> relay::Behaviour {
    let mut config = RelayLimits::default().config();
    for limiters in [
        &mut config.reservation_rate_limiters,
        &mut config.circuit_src_rate_limiters,
    ] {
        let guests = guests.clone();
        let is_admitted = move |peer, _: &Multiaddr, _| guests.lock().ids.contains(&peer);
        limiters.insert(0, Box::new(is_admitted));
    }
    let mut relay = relay::Behaviour::new(me, config);
    // The status must never change again: libp2p-relay 0.22 sends a change to every connection,
    // and a relayed one panics at it. The limiters above keep strangers out.
    relay.set_status(Some(relay::Status::Enable));
    relay
}
