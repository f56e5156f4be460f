//! The addresses that a page can dial and a desktop cannot: WebSocket and WebTransport.

use std::net::SocketAddr;

use libp2p::Multiaddr;
use libp2p::multiaddr::Protocol::{
    self, Certhash, Dns, Dns4, Dns6, Ip4, Ip6, QuicV1, Sni, Tcp, Tls, Udp, WebTransport, Ws, Wss,
};

use super::address::{self, Scope};

/// Best first. Safari's WebTransport is said to fail against kubo, and its certificates expire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BrowserTransport {
    SecureWebSocket,
    WebTransport,
    /// An https page may not use it.
    PlainWebSocket,
}

/// How a page would dial this address, or its relay's, and from how far away it could.
pub fn describe(address: &Multiaddr) -> Option<(BrowserTransport, Scope)> {
    let parts: Vec<_> = address.iter().collect();
    let (host, after_host) = parts.split_first()?;
    let (kind, rest) = match after_host {
        [Tcp(_), Ws(_), rest @ ..] => (BrowserTransport::PlainWebSocket, rest),
        [Tcp(_), Wss(_), rest @ ..]
        | [Tcp(_), Tls, Ws(_), rest @ ..]
        | [Tcp(_), Tls, Sni(_), Ws(_), rest @ ..] => (BrowserTransport::SecureWebSocket, rest),
        [
            Udp(_),
            QuicV1,
            WebTransport,
            Certhash(_),
            Certhash(_),
            rest @ ..,
        ]
        | [Udp(_), QuicV1, WebTransport, Certhash(_), rest @ ..] => {
            (BrowserTransport::WebTransport, rest)
        }
        _ => return None,
    };
    let scope = match *host {
        Ip4(ip) => address::scope_of_ip(ip.into())?,
        Ip6(ip) => address::scope_of_ip(ip.into())?,
        Dns(_) | Dns4(_) | Dns6(_) => Scope::Global,
        _ => return None,
    };
    address::is_ending(rest).then_some((kind, scope))
}

pub fn scope(address: &Multiaddr) -> Option<Scope> {
    describe(address).map(|(_, scope)| scope)
}

/// Whether a page from anywhere could dial it.
pub fn is_public(address: &Multiaddr) -> bool {
    let is_secure = |kind| kind != BrowserTransport::PlainWebSocket;
    describe(address).is_some_and(|(kind, scope)| is_secure(kind) && scope == Scope::Global)
}

/// Whether every browser could dial it from anywhere. Many lack WebTransport.
pub fn suits_every_page(address: &Multiaddr) -> bool {
    describe(address) == Some((BrowserTransport::SecureWebSocket, Scope::Global))
}

/// A browser cannot dial an IP address under another name, so the name takes the address's place.
pub fn without_sni(address: &Multiaddr) -> Multiaddr {
    match address.iter().collect::<Vec<_>>().as_slice() {
        [_, port, Tls, Sni(name), rest @ ..] => {
            let start = [Dns(name.clone()), port.clone(), Tls];
            start.into_iter().chain(rest.iter().cloned()).collect()
        }
        _ => address.clone(),
    }
}

pub fn plain_websocket(socket: SocketAddr) -> Multiaddr {
    let parts = [Protocol::from(socket.ip()), Tcp(socket.port())];
    parts.into_iter().chain([Ws("/".into())]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_as_kubo_and_our_own_servers_give_them_are_told_apart() {
        let hash = "certhash/uEiDDq4_xNyDorZBH3TlGazyJdOWSwvo4PUo5YHFMrvDE8g";
        let web_transport = format!("/ip4/203.0.113.1/udp/1/quic-v1/webtransport/{hash}/{hash}");
        let named = "/ip4/203.0.113.1/tcp/1/tls/sni/relay.example/ws";
        for (address, expected) in [
            (
                named,
                Some((BrowserTransport::SecureWebSocket, Scope::Global)),
            ),
            (
                &web_transport,
                Some((BrowserTransport::WebTransport, Scope::Global)),
            ),
            (
                "/ip4/10.0.0.2/tcp/1/ws",
                Some((BrowserTransport::PlainWebSocket, Scope::Private)),
            ),
            ("/ip4/203.0.113.1/udp/1/quic-v1/webtransport", None),
            ("/ip4/203.0.113.1/tcp/1", None),
            ("/ip4/0.0.0.0/tcp/1/ws", None),
        ] {
            assert_eq!(describe(&address.parse().unwrap()), expected, "{address}");
        }
        let dialled = without_sni(&named.parse().unwrap());
        assert_eq!(dialled.to_string(), "/dns/relay.example/tcp/1/tls/ws");
    }
}
