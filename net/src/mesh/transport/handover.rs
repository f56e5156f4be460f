//! A libp2p transport for sockets that were opened elsewhere: by the page's server, or by a call.

use std::future::{Ready, ready};
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures::{AsyncRead, AsyncWrite};
use libp2p::core::transport::{DialOpts, ListenerId, TransportEvent};
use libp2p::identity::Keypair;
use libp2p::multiaddr::Protocol;
use libp2p::{Multiaddr, Transport, TransportError};
use tokio::sync::mpsc;

use super::{BoxedTransport, address};

const MAX_WAITING: usize = 64;

pub trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Socket for T {}

type Opened = Ready<io::Result<Box<dyn Socket>>>;
type ListenerEvent = TransportEvent<Opened, io::Error>;

/// The end of whoever opens the sockets.
#[derive(Clone)]
pub struct Handover {
    id: ListenerId,
    accepted: mpsc::Sender<ListenerEvent>,
    to_dial: mpsc::Sender<Box<dyn Socket>>,
}

/// The swarm's end.
struct HandedSockets {
    accepted: mpsc::Receiver<ListenerEvent>,
    to_dial: mpsc::Receiver<Box<dyn Socket>>,
}

impl Handover {
    /// With the transport, which adds Noise and Yamux.
    pub fn new(keys: &Keypair) -> io::Result<(Self, BoxedTransport)> {
        let accepted = mpsc::channel(MAX_WAITING);
        let to_dial = mpsc::channel(1);
        let handover = Self {
            id: ListenerId::next(),
            accepted: accepted.0,
            to_dial: to_dial.0,
        };
        let sockets = HandedSockets {
            accepted: accepted.1,
            to_dial: to_dial.1,
        };
        Ok((handover, super::secured(sockets, keys)?))
    }

    /// Hands over a socket on which the other end begins the handshake.
    pub fn accept(&self, socket: Box<dyn Socket>, local: Multiaddr, remote: Multiaddr) {
        // If too many are waiting, this one is closed and its page tries again.
        let _ = self.accepted.try_send(TransportEvent::Incoming {
            listener_id: self.id,
            upgrade: ready(Ok(socket)),
            local_addr: local,
            send_back_addr: remote,
        });
    }

    /// Hands over a call's socket for the length of `dial`, which gets the address to dial it at.
    pub fn lend_to_dial(&self, socket: Box<dyn Socket>, dial: impl FnOnce(Multiaddr)) {
        drop(self.to_dial.try_send(socket));
        dial(Protocol::WebRTC.into());
    }
}

impl Transport for HandedSockets {
    type Output = Box<dyn Socket>;
    type Error = io::Error;
    type ListenerUpgrade = Opened;
    type Dial = Opened;

    fn listen_on(&mut self, _: ListenerId, at: Multiaddr) -> Result<(), TransportError<io::Error>> {
        Err(TransportError::MultiaddrNotSupported(at))
    }

    fn remove_listener(&mut self, _: ListenerId) -> bool {
        false
    }

    fn dial(&mut self, to: Multiaddr, _: DialOpts) -> Result<Opened, TransportError<io::Error>> {
        match self.to_dial.try_recv() {
            Ok(socket) if address::is_call(&to) => Ok(ready(Ok(socket))),
            _ => Err(TransportError::MultiaddrNotSupported(to)),
        }
    }

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<ListenerEvent> {
        // A socket that is still here belongs to a dial which the swarm has refused.
        drop(self.to_dial.try_recv());
        match self.accepted.poll_recv(context) {
            Poll::Ready(Some(event)) => Poll::Ready(event),
            Poll::Ready(None) | Poll::Pending => Poll::Pending,
        }
    }
}
