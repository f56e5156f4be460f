//! Puts a rule between libp2p's behaviours and the dials that they make by themselves.

use std::task::{Context, Poll};

use libp2p::core::Endpoint;
use libp2p::core::transport::PortUse;
use libp2p::swarm::{
    ConnectionDenied, ConnectionId, FromSwarm, NetworkBehaviour, THandler, THandlerInEvent,
    THandlerOutEvent, ToSwarm,
};
use libp2p::{Multiaddr, PeerId};

pub trait DialRule: 'static {
    /// The addresses to add to a dial, or `None` to refuse it. `asked` are the dialler's, and
    /// `known` those of the behaviour behind the gate.
    fn addresses(
        &mut self,
        dial: (ConnectionId, PeerId),
        asked: &[Multiaddr],
        known: &[Multiaddr],
    ) -> Option<Vec<Multiaddr>>;

    fn notice(&mut self, event: FromSwarm);
}

/// The rule is asked about every dial of the swarm.
pub struct DialGate<R, B> {
    pub rule: R,
    pub behaviour: B,
}

impl<R: DialRule, B: NetworkBehaviour> NetworkBehaviour for DialGate<R, B> {
    type ConnectionHandler = B::ConnectionHandler;
    type ToSwarm = B::ToSwarm;

    fn handle_pending_outbound_connection(
        &mut self,
        id: ConnectionId,
        peer: Option<PeerId>,
        asked: &[Multiaddr],
        role: Endpoint,
    ) -> Result<Vec<Multiaddr>, ConnectionDenied> {
        let known = (self.behaviour).handle_pending_outbound_connection(id, peer, asked, role)?;
        let allowed = peer.and_then(|peer| self.rule.addresses((id, peer), asked, &known));
        allowed.ok_or_else(|| ConnectionDenied::new("this dial is against our own rule"))
    }

    fn handle_established_inbound_connection(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        local: &Multiaddr,
        remote: &Multiaddr,
    ) -> Result<THandler<B>, ConnectionDenied> {
        (self.behaviour).handle_established_inbound_connection(id, peer, local, remote)
    }

    fn handle_established_outbound_connection(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        at: &Multiaddr,
        role: Endpoint,
        port: PortUse,
    ) -> Result<THandler<B>, ConnectionDenied> {
        (self.behaviour).handle_established_outbound_connection(id, peer, at, role, port)
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        self.rule.notice(event);
        self.behaviour.on_swarm_event(event);
    }

    fn on_connection_handler_event(
        &mut self,
        peer: PeerId,
        id: ConnectionId,
        event: THandlerOutEvent<B>,
    ) {
        self.behaviour.on_connection_handler_event(peer, id, event);
    }

    fn poll(&mut self, context: &mut Context<'_>) -> Poll<ToSwarm<B::ToSwarm, THandlerInEvent<B>>> {
        self.behaviour.poll(context)
    }
}
