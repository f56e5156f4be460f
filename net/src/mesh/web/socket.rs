//! Mends three delays in libp2p's WebSocket for browsers.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::{AsyncRead, AsyncWrite, FutureExt};
use futures_timer::Delay;
use libp2p::websocket_websys::Connection;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);

pub struct Socket {
    connection: Connection,
    next_check: Delay,
}

impl Socket {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            next_check: Delay::new(CHECK_INTERVAL),
        }
    }

    /// Whoever waits is not woken when the socket is refused or closed, so it looks again.
    fn check_again<T>(&mut self, poll: Poll<T>, context: &mut Context<'_>) -> Poll<T> {
        while poll.is_pending() && self.next_check.poll_unpin(context).is_ready() {
            self.next_check.reset(CHECK_INTERVAL);
        }
        poll
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut [u8],
    ) -> Poll<io::Result<usize>> {
        let poll = Pin::new(&mut self.connection).poll_read(context, buffer);
        self.check_again(poll, context)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let poll = Pin::new(&mut self.connection).poll_write(context, bytes);
        self.check_again(poll, context)
    }

    /// A browser sends without being asked. libp2p would wait for a timer of 100 ms to see it.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// It is closed when it is dropped. libp2p would wait for an answer, which a dead one never gives.
    fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
