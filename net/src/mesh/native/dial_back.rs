//! Has a server dial our public addresses (AutoNAT), since a firewall or a VPN may hide them.
//!
//! libp2p's client would also try each address at which a router shows us, and repeats for ever a
//! trial that times out. Here it sees our own addresses only, and runs for a few seconds.

use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use libp2p::core::Endpoint;
use libp2p::core::transport::PortUse;
use libp2p::swarm::{
    ConnectionDenied, ConnectionId, FromSwarm, NetworkBehaviour, THandler, THandlerInEvent,
    THandlerOutEvent, ToSwarm,
};
use libp2p::{Multiaddr, PeerId};
use libp2p_autonat::v2::client;

use crate::mesh::internals;

const TRIAL_INTERVAL: Duration = Duration::from_secs(1);
const TRIAL_TIME: Duration = Duration::from_secs(8);

pub struct DialBack {
    client: client::Behaviour,
    tried: Vec<Multiaddr>,
    until: Instant,
}

impl DialBack {
    pub fn new() -> Self {
        let config = client::Config::default().with_probe_interval(TRIAL_INTERVAL);
        Self {
            client: client::Behaviour::new(rand::make_rng(), config),
            tried: Vec::new(),
            until: Instant::now(),
        }
    }

    /// Tries these addresses, unless they are the ones that were tried last.
    pub fn try_out<'a>(&mut self, addresses: impl Iterator<Item = &'a Multiaddr> + Clone) {
        if !addresses.clone().eq(&self.tried) {
            self.tried = addresses.cloned().collect();
            self.until = Instant::now() + TRIAL_TIME;
            for address in &self.tried {
                internals::add_candidate(&mut self.client, address);
            }
        }
    }
}

impl NetworkBehaviour for DialBack {
    type ConnectionHandler = THandler<client::Behaviour>;
    type ToSwarm = client::Event;

    fn handle_established_inbound_connection(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        local: &Multiaddr,
        remote: &Multiaddr,
    ) -> Result<THandler<Self>, ConnectionDenied> {
        self.client
            .handle_established_inbound_connection(id, peer, local, remote)
    }

    fn handle_established_outbound_connection(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        address: &Multiaddr,
        role: Endpoint,
        port: PortUse,
    ) -> Result<THandler<Self>, ConnectionDenied> {
        self.client
            .handle_established_outbound_connection(id, peer, address, role, port)
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        if !matches!(event, FromSwarm::NewExternalAddrCandidate(_)) {
            self.client.on_swarm_event(event);
        }
    }

    fn on_connection_handler_event(
        &mut self,
        peer: PeerId,
        id: ConnectionId,
        event: THandlerOutEvent<Self>,
    ) {
        self.client.on_connection_handler_event(peer, id, event);
    }

    fn poll(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<ToSwarm<client::Event, THandlerInEvent<Self>>> {
        if Instant::now() < self.until {
            self.client.poll(context)
        } else {
            Poll::Pending
        }
    }
}
