//! A libp2p transport for the WebSockets that the page's server has accepted. It dials nothing.

use std::future::{Ready, ready};
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use futures::{AsyncRead, AsyncWrite, SinkExt, TryStreamExt};
use hyper::body::Bytes;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use libp2p::core::transport::{DialOpts, ListenerId, TransportEvent};
use libp2p::{Multiaddr, Transport, TransportError};
use rw_stream_sink::RwStreamSink;
use tokio::sync::mpsc;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::mesh::tasks;
use crate::mesh::transport::browser_address::plain_websocket;

/// The most that a page's transport puts into one message.
const MAX_MESSAGE: usize = 1 << 20;
const READ_BUFFER: usize = 16 * 1024;
const MAX_WAITING: usize = 64;

pub trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Socket for T {}

type Opened = Ready<io::Result<Box<dyn Socket>>>;
type ListenerEvent = TransportEvent<Opened, io::Error>;

/// The server's end.
pub struct Acceptor {
    id: ListenerId,
    events: mpsc::Sender<ListenerEvent>,
}

/// The swarm's end.
pub struct Accepted(mpsc::Receiver<ListenerEvent>);

pub fn channel() -> (Acceptor, Accepted) {
    let (id, (events, accepted)) = (ListenerId::next(), mpsc::channel(MAX_WAITING));
    (Acceptor { id, events }, Accepted(accepted))
}

impl Acceptor {
    /// `permit` is held for as long as the WebSocket is open.
    pub fn accept(
        &self,
        upgrade: OnUpgrade,
        (local, remote): (SocketAddr, SocketAddr),
        permit: Arc<()>,
    ) {
        let (listener_id, events) = (self.id, self.events.clone());
        tasks::spawn(async move {
            if let Ok(upgraded) = upgrade.await {
                // If too many are waiting, this one is closed and its page dials again.
                let socket = as_bytes(upgraded, permit).await;
                let _ = events.try_send(TransportEvent::Incoming {
                    listener_id,
                    upgrade: ready(Ok(socket)),
                    local_addr: plain_websocket(local),
                    send_back_addr: plain_websocket(remote),
                });
            }
        });
    }
}

async fn as_bytes(upgraded: Upgraded, permit: Arc<()>) -> Box<dyn Socket> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .max_frame_size(Some(MAX_MESSAGE))
        .max_message_size(Some(MAX_MESSAGE));
    let socket =
        WebSocketStream::from_raw_socket(TokioIo::new(upgraded), Role::Server, Some(config));
    let binary = |message| match message {
        Message::Binary(bytes) => ready(Ok(Some(bytes))),
        _ => ready(Ok(None)),
    };
    let message = |bytes: Vec<u8>| ready(Ok::<_, io::Error>(Message::Binary(Bytes::from(bytes))));
    let socket = socket
        .await
        .map_err(io::Error::other)
        .try_filter_map(binary);
    let socket = socket.sink_map_err(io::Error::other).with(message);
    let socket = socket.map_ok(move |bytes| {
        let _held = &permit;
        Vec::from(bytes)
    });
    Box::new(RwStreamSink::new(socket))
}

impl Transport for Accepted {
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
        Err(TransportError::MultiaddrNotSupported(to))
    }

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<ListenerEvent> {
        match self.0.poll_recv(context) {
            Poll::Ready(Some(event)) => Poll::Ready(event),
            Poll::Ready(None) | Poll::Pending => Poll::Pending,
        }
    }
}
