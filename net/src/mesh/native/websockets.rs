//! The WebSockets that the page's server has accepted, as streams of bytes.

use std::future::ready;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use futures::{SinkExt, TryStreamExt};
use hyper::body::Bytes;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use rw_stream_sink::RwStreamSink;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::mesh::tasks;
use crate::mesh::transport::browser_address::plain_websocket;
use crate::mesh::transport::handover::{Handover, Socket};

/// The most that a page's transport puts into one message.
const MAX_MESSAGE: usize = 1 << 20;
const READ_BUFFER: usize = 16 * 1024;

/// `permit` is held for as long as the WebSocket is open.
pub fn accept(
    handover: Handover,
    upgrade: OnUpgrade,
    (local, remote): (SocketAddr, SocketAddr),
    permit: Arc<()>,
) {
    tasks::spawn(async move {
        if let Ok(upgraded) = upgrade.await {
            let socket = as_bytes(upgraded, permit).await;
            handover.accept(socket, plain_websocket(local), plain_websocket(remote));
        }
    });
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
