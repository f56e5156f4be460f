//! Hands out raw streams, each tied to one connection. The `libp2p-stream` crate picks a
//! connection at random, which could be a relay's when a direct one exists.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::{Ready, ready};
use std::task::{Context, Poll};

use libp2p::core::transport::PortUse;
use libp2p::core::{Endpoint, InboundUpgrade, OutboundUpgrade, UpgradeInfo};
use libp2p::swarm::handler::ConnectionEvent;
use libp2p::swarm::{
    ConnectionDenied, ConnectionHandler, ConnectionHandlerEvent, ConnectionId, FromSwarm,
    NetworkBehaviour, NotifyHandler, StreamUpgradeError, SubstreamProtocol, ToSwarm,
};
use libp2p::{Multiaddr, PeerId, Stream};

/// What a stream is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A greeting, then the room's messages. The name has no version: the greeting compares them.
    Table,
    Voice,
    /// The description of a room that is open to its network.
    OpenRoom,
    /// Nobody accepts it, so any libp2p program shows that it is alive by refusing it.
    Probe,
}

impl AsRef<str> for Purpose {
    fn as_ref(&self) -> &str {
        match self {
            Self::Table => "/cavalcade/table",
            Self::Voice => "/cavalcade/voice/1",
            Self::OpenRoom => "/cavalcade/open-room/1",
            Self::Probe => "/cavalcade/probe",
        }
    }
}

#[derive(Debug)]
pub enum StreamOutcome {
    /// We opened it.
    Opened(Stream),
    /// The peer opened it.
    Accepted(Stream),
    /// The peer has refused it.
    Unsupported,
    Failed,
}

#[derive(Debug)]
pub struct StreamEvent {
    pub peer: PeerId,
    pub connection: ConnectionId,
    pub purpose: Purpose,
    pub outcome: StreamOutcome,
}

/// The behaviour. The swarm polls it after each call, so it needs no waker.
pub struct Streams {
    accepted: &'static [Purpose],
    pending: VecDeque<ToSwarm<StreamEvent, Purpose>>,
}

impl Streams {
    pub fn accepting(accepted: &'static [Purpose]) -> Self {
        Self {
            accepted,
            pending: VecDeque::new(),
        }
    }

    /// An [`StreamEvent`] follows, unless the connection closes first.
    pub fn open(&mut self, peer: PeerId, connection: ConnectionId, purpose: Purpose) {
        self.pending.push_back(ToSwarm::NotifyHandler {
            peer_id: peer,
            handler: NotifyHandler::One(connection),
            event: purpose,
        });
    }

    fn handler(&self) -> Handler {
        Handler {
            accepted: self.accepted,
            pending: VecDeque::new(),
        }
    }
}

impl NetworkBehaviour for Streams {
    type ConnectionHandler = Handler;
    type ToSwarm = StreamEvent;

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(self.handler())
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(self.handler())
    }

    fn on_swarm_event(&mut self, _: FromSwarm) {}

    fn on_connection_handler_event(
        &mut self,
        peer: PeerId,
        connection: ConnectionId,
        (purpose, outcome): (Purpose, StreamOutcome),
    ) {
        self.pending.push_back(ToSwarm::GenerateEvent(StreamEvent {
            peer,
            connection,
            purpose,
            outcome,
        }));
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<StreamEvent, Purpose>> {
        self.pending.pop_front().map_or(Poll::Pending, Poll::Ready)
    }
}

type HandlerEvent = ConnectionHandlerEvent<Protocols, Purpose, (Purpose, StreamOutcome)>;

pub struct Handler {
    accepted: &'static [Purpose],
    pending: VecDeque<HandlerEvent>,
}

impl ConnectionHandler for Handler {
    type FromBehaviour = Purpose;
    type ToBehaviour = (Purpose, StreamOutcome);
    type InboundProtocol = Protocols;
    type OutboundProtocol = Protocols;
    type InboundOpenInfo = ();
    type OutboundOpenInfo = Purpose;

    fn listen_protocol(&self) -> SubstreamProtocol<Protocols> {
        SubstreamProtocol::new(Protocols(self.accepted.to_vec()), ())
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<HandlerEvent> {
        self.pending.pop_front().map_or(Poll::Pending, Poll::Ready)
    }

    fn on_behaviour_event(&mut self, purpose: Purpose) {
        // Only the last one offered may be taken for granted, so the others wait for an answer.
        let offer = match purpose {
            Purpose::Voice | Purpose::Probe => vec![purpose, Purpose::Probe],
            Purpose::Table | Purpose::OpenRoom => vec![purpose],
        };
        let protocol = SubstreamProtocol::new(Protocols(offer), purpose);
        self.pending
            .push_back(HandlerEvent::OutboundSubstreamRequest { protocol });
    }

    fn on_connection_event(&mut self, event: ConnectionEvent<Protocols, Protocols, (), Purpose>) {
        let news = match event {
            ConnectionEvent::FullyNegotiatedInbound(done) => {
                (done.protocol.0, StreamOutcome::Accepted(done.protocol.1))
            }
            ConnectionEvent::FullyNegotiatedOutbound(done) => match done.protocol {
                (Purpose::Probe, _) => (done.info, StreamOutcome::Unsupported),
                (purpose, stream) => (purpose, StreamOutcome::Opened(stream)),
            },
            ConnectionEvent::DialUpgradeError(failure) => match failure.error {
                StreamUpgradeError::NegotiationFailed => (failure.info, StreamOutcome::Unsupported),
                _ => (failure.info, StreamOutcome::Failed),
            },
            _ => return,
        };
        self.pending.push_back(HandlerEvent::NotifyBehaviour(news));
    }
}

/// The purposes from which the two ends of a new stream choose.
pub struct Protocols(Vec<Purpose>);

impl UpgradeInfo for Protocols {
    type Info = Purpose;
    type InfoIter = Vec<Purpose>;

    fn protocol_info(&self) -> Vec<Purpose> {
        self.0.clone()
    }
}

impl InboundUpgrade<Stream> for Protocols {
    type Output = (Purpose, Stream);
    type Error = Infallible;
    type Future = Ready<Result<Self::Output, Infallible>>;

    fn upgrade_inbound(self, stream: Stream, purpose: Purpose) -> Self::Future {
        ready(Ok((purpose, stream)))
    }
}

impl OutboundUpgrade<Stream> for Protocols {
    type Output = (Purpose, Stream);
    type Error = Infallible;
    type Future = Ready<Result<Self::Output, Infallible>>;

    fn upgrade_outbound(self, stream: Stream, purpose: Purpose) -> Self::Future {
        ready(Ok((purpose, stream)))
    }
}
