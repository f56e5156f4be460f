//! Which of the addresses that others tell us are dialled.

use libp2p::Multiaddr;

use super::network::{MeetingPoint, Network};
use super::transport::address::{self, Scope};
use super::transport::browser_address::{self, BrowserTransport};
use super::transport::can_be_dialled;

/// For one peer, from one source.
pub const MAX_ADDRESSES: usize = 16;
const MAX_ADDRESS_BYTES: usize = 255;

#[derive(Clone)]
pub struct AddressFilter {
    dialler: Dialler,
    /// Relays that we have a way to, whichever way the peer behind them took.
    relays: Vec<MeetingPoint>,
}

#[derive(Clone, Copy)]
enum Dialler {
    Desktop(Network),
    /// A browser refuses, or asks its user, before a page dials nearer home than it came from.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    Page {
        is_https: bool,
        origin: Scope,
    },
}

impl AddressFilter {
    pub fn for_desktop(network: Network, meeting_points: &[MeetingPoint]) -> Self {
        let is_usable = |point: &&MeetingPoint| network.uses(point);
        Self {
            dialler: Dialler::Desktop(network),
            relays: meeting_points.iter().filter(is_usable).cloned().collect(),
        }
    }

    /// `origin` is the WebSocket address of the place where the page came from.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn for_page(origin: &Multiaddr, relays: Vec<MeetingPoint>) -> Self {
        let described = browser_address::describe(origin);
        let (kind, origin) =
            described.unwrap_or((BrowserTransport::SecureWebSocket, Scope::Global));
        let is_https = kind != BrowserTransport::PlainWebSocket;
        Self {
            dialler: Dialler::Page { is_https, origin },
            relays,
        }
    }

    /// The first few of these addresses that may be dialled, in the form in which to dial them.
    pub fn dialable(&self, addresses: &[Multiaddr]) -> Vec<Multiaddr> {
        let mut dialable = Vec::new();
        for told in addresses.iter().filter(|each| is_well_formed(each)) {
            let address = if self.allows(told) {
                Some(address::bare(browser_address::without_sni(told)))
            } else {
                self.through_known_relay(told)
            };
            let is_new = |address: &Multiaddr| !dialable.contains(address);
            dialable.extend(address.filter(is_new));
            if dialable.len() == MAX_ADDRESSES {
                break;
            }
        }
        dialable
    }

    pub fn allows(&self, address: &Multiaddr) -> bool {
        match self.dialler {
            Dialler::Desktop(network) => network.allows(address),
            Dialler::Page { is_https, origin } => {
                browser_address::describe(address).is_some_and(|(kind, scope)| {
                    let suits = match kind {
                        BrowserTransport::SecureWebSocket => true,
                        BrowserTransport::WebTransport => is_https,
                        BrowserTransport::PlainWebSocket => !is_https,
                    };
                    suits && scope <= origin
                })
            }
        }
    }

    /// For a peer that the DHT names with no address: through the first meeting point. kubo forgets
    /// a peer's addresses when it connects anew, as after a restart.
    pub fn likeliest_circuits(&self) -> Vec<Multiaddr> {
        let is_first = |point: &&MeetingPoint| point.peer == self.relays[0].peer;
        let first = self.relays.iter().filter(is_first);
        (first.map(|point| point.circuit())).collect()
    }

    fn through_known_relay(&self, circuit: &Multiaddr) -> Option<Multiaddr> {
        let relay = address::relay_of(circuit)?;
        let known = self.relays.iter().find(|known| known.peer == relay)?;
        Some(known.circuit())
    }
}

/// The first few of a peer's addresses that a desktop or a page could use, to pass on to others.
pub fn worth_passing_on(addresses: &[Multiaddr]) -> Vec<Multiaddr> {
    let well_formed = addresses.iter().filter(|each| is_well_formed(each));
    let few = well_formed.take(2 * MAX_ADDRESSES);
    few.cloned().map(address::bare).collect()
}

fn is_well_formed(address: &Multiaddr) -> bool {
    address.len() <= MAX_ADDRESS_BYTES && can_be_dialled(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELAY: &str = "p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";

    fn dialable(filter: &AddressFilter, told: &[&str]) -> Vec<String> {
        let told: Vec<_> = told.iter().map(|each| each.parse().unwrap()).collect();
        let dialable = filter.dialable(&told);
        dialable.iter().map(Multiaddr::to_string).collect()
    }

    #[test]
    fn a_page_dials_nothing_that_its_browser_would_refuse_or_ask_about() {
        let told = [
            "/dns4/relay.example/tcp/443/tls/ws",
            "/ip4/203.0.113.1/tcp/1/ws",
            "/ip4/192.168.1.3/tcp/1/ws",
            "/ip4/127.0.0.1/tcp/1/ws",
            "/ip4/192.168.1.3/tcp/1",
        ];
        for (count, origin) in (1..).zip(&told[..4]) {
            let filter = AddressFilter::for_page(&origin.parse().unwrap(), Vec::new());
            assert_eq!(dialable(&filter, &told), told[..count], "{origin}");
        }
    }

    #[test]
    fn a_page_and_a_desktop_reach_each_other_through_a_relay_that_both_know() {
        let by_tcp = format!("/ip4/203.0.113.1/tcp/4001/{RELAY}");
        let by_wss = format!("/dns4/relay.example/tcp/443/tls/ws/{RELAY}");
        let [tcp_circuit, wss_circuit] = [&by_tcp, &by_wss].map(|it| format!("{it}/p2p-circuit"));
        let page = AddressFilter::for_page(&by_wss.parse().unwrap(), vec![by_wss.parse().unwrap()]);
        assert_eq!(
            dialable(&page, &[&tcp_circuit, &wss_circuit]),
            [&*wss_circuit]
        );
        let desktop = |network| AddressFilter::for_desktop(network, &[by_tcp.parse().unwrap()]);
        assert_eq!(
            dialable(&desktop(Network::Internet), &[&wss_circuit]),
            [tcp_circuit]
        );
        assert!(dialable(&desktop(Network::Lan), &[&wss_circuit]).is_empty());
    }
}
