//! QUIC streams that outlast a message which nobody answers, such as an announcement.
//!
//! A player sends a stream's protocol and its message together. Were the stream then dropped, QUIC
//! would refuse the peer's confirmation of the protocol, and rust-libp2p there would never read on.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::{AsyncRead, AsyncReadExt, AsyncWrite, FutureExt};
use libp2p::core::muxing::{StreamMuxer, StreamMuxerEvent};
use libp2p::quic;

use crate::mesh::tasks;

const LINGER: Duration = Duration::from_secs(5);
const MAX_CONFIRMATION_BYTES: u64 = 1024;

type Polled<T> = Poll<Result<T, quic::Error>>;

pub struct QuicConnection(pub quic::Connection);

pub struct QuicStream {
    /// `None` only while it is dropped.
    inner: Option<quic::Stream>,
    is_unconfirmed: bool,
}

impl StreamMuxer for QuicConnection {
    type Substream = QuicStream;
    type Error = quic::Error;

    fn poll_inbound(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled<QuicStream> {
        let accepted = Pin::new(&mut self.0).poll_inbound(context);
        accepted.map_ok(|inner| QuicStream::new(inner, false))
    }

    fn poll_outbound(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled<QuicStream> {
        let opened = Pin::new(&mut self.0).poll_outbound(context);
        opened.map_ok(|inner| QuicStream::new(inner, true))
    }

    fn poll_close(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled<()> {
        Pin::new(&mut self.0).poll_close(context)
    }

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled<StreamMuxerEvent> {
        Pin::new(&mut self.0).poll(context)
    }
}

impl QuicStream {
    fn new(inner: quic::Stream, is_unconfirmed: bool) -> Self {
        Self {
            inner: Some(inner),
            is_unconfirmed,
        }
    }

    fn inner(&mut self) -> Pin<&mut quic::Stream> {
        Pin::new(self.inner.as_mut().expect("it is not being dropped"))
    }
}

impl AsyncRead for QuicStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut [u8],
    ) -> Poll<io::Result<usize>> {
        self.is_unconfirmed = false;
        self.inner().poll_read(context, buffer)
    }
}

impl AsyncWrite for QuicStream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.inner().poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.inner().poll_flush(context)
    }

    fn poll_close(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.inner().poll_close(context)
    }
}

impl Drop for QuicStream {
    fn drop(&mut self) {
        if let Some(inner) = self.inner.take()
            && self.is_unconfirmed
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let mut confirmation = inner.take(MAX_CONFIRMATION_BYTES);
            let read = async move { confirmation.read_to_end(&mut Vec::new()).await };
            runtime.spawn(tasks::timeout(LINGER, read).map(drop));
        }
    }
}
