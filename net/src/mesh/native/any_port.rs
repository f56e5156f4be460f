//! TCP that dials from a new port when the system refuses the one that it listens on.
//!
//! libp2p dials from that port so that holes can be punched, and falls back only on Linux's error.
//! Other systems say "in use" or "denied", as when a connection to the same peer still lingers.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll};

use futures::future::BoxFuture;
use futures::{FutureExt, TryFutureExt};
use libp2p::core::transport::{DialOpts, ListenerId, PortUse, TransportEvent};
use libp2p::{Multiaddr, Transport, TransportError, tcp};

type Tcp = tcp::tokio::Transport;
type TransportResult<T> = Result<T, TransportError<io::Error>>;

#[derive(Default)]
pub struct AnyPort(Tcp);

/// Keeps the system's error among the sources, since libp2p's wrappers each skip one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct NotConnected(#[source] io::Error);

impl Transport for AnyPort {
    type Output = <Tcp as Transport>::Output;
    type Error = io::Error;
    type ListenerUpgrade = <Tcp as Transport>::ListenerUpgrade;
    type Dial = BoxFuture<'static, io::Result<Self::Output>>;

    fn dial(&mut self, address: Multiaddr, options: DialOpts) -> TransportResult<Self::Dial> {
        let port_use = PortUse::New;
        // Neither does anything until it is awaited.
        let asked = self.0.dial(address.clone(), options)?;
        let fallback = self.0.dial(
            address,
            DialOpts {
                port_use,
                ..options
            },
        )?;
        let dial = unless_port_refused(asked, fallback);
        Ok((dial.map_err(|error| io::Error::new(error.kind(), NotConnected(error)))).boxed())
    }

    fn listen_on(&mut self, id: ListenerId, address: Multiaddr) -> TransportResult<()> {
        self.0.listen_on(id, address)
    }

    fn remove_listener(&mut self, id: ListenerId) -> bool {
        self.0.remove_listener(id)
    }

    fn poll(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<TransportEvent<Self::ListenerUpgrade, io::Error>> {
        Pin::new(&mut self.0).poll(context)
    }
}

async fn unless_port_refused<T>(
    asked: impl Future<Output = io::Result<T>>,
    fallback: impl Future<Output = io::Result<T>>,
) -> io::Result<T> {
    match asked.await {
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::AddrInUse | ErrorKind::PermissionDenied
            ) => {}
        outcome => return outcome,
    }
    fallback.await
}

#[cfg(test)]
mod tests {
    use std::future::ready;

    use super::*;

    #[test]
    fn only_a_refusal_of_our_own_port_is_tried_again() {
        let connects_after = |kind: ErrorKind| {
            let dial = unless_port_refused(ready(Err(kind.into())), ready(Ok(())));
            dial.now_or_never().unwrap().is_ok()
        };
        assert!(
            connects_after(ErrorKind::AddrInUse) && connects_after(ErrorKind::PermissionDenied)
        );
        assert!(!connects_after(ErrorKind::ConnectionRefused));
    }
}
