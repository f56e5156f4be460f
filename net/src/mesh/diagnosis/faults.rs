//! What libp2p's errors say about our line and about a relay.

use std::error::Error;
use std::io::{self, ErrorKind};

use libp2p::multiaddr::Protocol;
use libp2p::relay::outbound::hop::{ProtocolViolation, ReserveError};
use libp2p::swarm::DialError;
use libp2p::{Multiaddr, TransportError};

/// Why a server could not be dialled, where the system knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialFault {
    NoRoute,
    /// Its machine answers, so our line is up.
    PortClosed,
}

/// Why a relay holds no reservation. The later, the more it explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RelayFault {
    Down,
    Full,
    /// By our clock, the reservation had run out when it was granted.
    Expired,
}

impl DialFault {
    pub fn of(error: &DialError) -> Option<Self> {
        let DialError::Transport(failures) = error else {
            return None;
        };
        let of_one = |(address, error): &(Multiaddr, TransportError<io::Error>)| {
            // Many a sound line has no route for IPv6.
            let is_ip4 = matches!(address.iter().next(), Some(Protocol::Ip4(_)));
            causes::<io::Error>(error).find_map(|cause| match cause.kind() {
                ErrorKind::ConnectionRefused => Some(Self::PortClosed),
                ErrorKind::NetworkUnreachable if is_ip4 => Some(Self::NoRoute),
                _ => None,
            })
        };
        failures.iter().find_map(of_one)
    }
}

impl RelayFault {
    /// From the reason for which a circuit's listener closed.
    pub fn of(reason: &io::Result<()>) -> Self {
        let cause = (reason.as_ref().err()).and_then(|error| causes::<ReserveError>(error).next());
        match cause {
            Some(ReserveError::Refused | ReserveError::ResourceLimitExceeded) => Self::Full,
            Some(ReserveError::Protocol(ProtocolViolation::InvalidReservationExpiration)) => {
                Self::Expired
            }
            _ => Self::Down,
        }
    }
}

fn causes<'a, E: Error + 'static>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a E> {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.filter_map(|each| each.downcast_ref())
}
