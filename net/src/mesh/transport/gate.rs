//! Puts a rule between libp2p's behaviours and the dials that they make by themselves.

use std::convert::Infallible;
use std::task::{Context, Poll};

use libp2p::core::Endpoint;
use libp2p::core::transport::PortUse;
use libp2p::swarm::dummy::ConnectionHandler as NoHandler;
use libp2p::swarm::{ConnectionDenied, ConnectionId, FromSwarm, NetworkBehaviour, ToSwarm};
use libp2p::{Multiaddr, PeerId};

pub trait DialRule: 'static {
    /// `addresses` is empty if the dialler left them to the behaviours, as only Kademlia does.
    fn allows(&mut self, id: ConnectionId, peer: PeerId, addresses: &[Multiaddr]) -> bool;

    fn notice(&mut self, event: FromSwarm);
}

pub struct DialGate<R>(pub R);

impl<R: DialRule> NetworkBehaviour for DialGate<R> {
    type ConnectionHandler = NoHandler;
    type ToSwarm = Infallible;

    fn handle_pending_outbound_connection(
        &mut self,
        id: ConnectionId,
        peer: Option<PeerId>,
        addresses: &[Multiaddr],
        _: Endpoint,
    ) -> Result<Vec<Multiaddr>, ConnectionDenied> {
        match peer.is_some_and(|peer| self.0.allows(id, peer, addresses)) {
            true => Ok(Vec::new()),
            false => Err(ConnectionDenied::new("this dial is against our own rule")),
        }
    }

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<NoHandler, ConnectionDenied> {
        Ok(NoHandler)
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<NoHandler, ConnectionDenied> {
        Ok(NoHandler)
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        self.0.notice(event);
    }

    fn on_connection_handler_event(&mut self, _: PeerId, _: ConnectionId, event: Infallible) {
        match event {}
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<Infallible, Infallible>> {
        Poll::Pending
    }
}
