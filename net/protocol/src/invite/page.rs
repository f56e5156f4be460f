//! Invitations as links to the game's web page. What follows the `#` never reaches its server.

use std::fmt;
use std::str::FromStr;

use cavalcade_core::PlayerKey;
use data_encoding::HEXLOWER;
use multiaddr::{Multiaddr, Protocol};
use serde::{Deserialize, Serialize};
use url::Url;

use super::addresses::is_circuit;
use super::invitation::LINK_START;
use super::{Invitation, player_key};

const MAX_BYTES: usize = 200;
/// Of each kind, a page's and a desktop's, since a circuit takes some 200 characters.
const MAX_ADDRESSES: usize = 2;

/// Where the game's web page is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PageUrl(String);

/// A text that is not the address of a page.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a page's address is like https://example.org/cavalcade/, \
     with no space or # and at most {MAX_BYTES} characters"
)]
pub struct PageUrlError;

impl PageUrl {
    /// Where the page is served along with this plain WebSocket, or with its relay's.
    pub fn origin_of(address: &Multiaddr) -> Option<String> {
        match address.iter().collect::<Vec<_>>().as_slice() {
            [Protocol::Ip4(ip), Protocol::Tcp(port), Protocol::Ws(_), ..] => {
                Some(format!("http://{ip}:{port}"))
            }
            _ => None,
        }
    }

    /// The page there. An address that names no relay is that of `own_key`.
    pub(crate) fn serving(address: &Multiaddr, own_key: PlayerKey) -> Option<Self> {
        let relay = address.iter().find_map(|part| match part {
            Protocol::P2p(relay) => player_key(relay),
            _ => None,
        });
        let folder = Self::folder_of(relay.unwrap_or(own_key));
        Some(Self(format!("{}{folder}/", Self::origin_of(address)?)))
    }

    /// The path under which the holder of this network key serves the page. An earlier host at
    /// the same address cannot guess it, and so cannot have left files for it in a browser's cache.
    pub fn folder_of(network_key: PlayerKey) -> String {
        format!("/{}", HEXLOWER.encode(&network_key.as_bytes()[..4]))
    }

    pub(crate) fn link(&self, invitation: &Invitation) -> String {
        format!("{self}#{}", invitation.fragment())
    }
}

impl Invitation {
    /// What follows the `#` in a link to a page.
    pub fn fragment(&self) -> String {
        self.link().split_off(LINK_START.len())
    }

    /// The same, with the best few addresses for a published page and for the installed program.
    pub(crate) fn for_browsers(&self, browser_addresses: &[Multiaddr]) -> Self {
        let Some((inviter, _)) = self.inviter() else {
            return self.clone();
        };
        let circuits = browser_addresses.iter().filter(|each| is_circuit(each));
        let best = (circuits.take(MAX_ADDRESSES)).chain(self.first_hosts(MAX_ADDRESSES));
        Self::new(self.code(), inviter, best.cloned())
    }
}

impl FromStr for PageUrl {
    type Err = PageUrlError;

    fn from_str(text: &str) -> Result<Self, PageUrlError> {
        let text = text.trim();
        let url = Url::parse(text).map_err(|_| PageUrlError)?;
        if !matches!(url.scheme(), "http" | "https")
            || url.fragment().is_some()
            || url.as_str().len() > MAX_BYTES
            || text.contains(char::is_whitespace)
        {
            return Err(PageUrlError);
        }
        Ok(Self(url.into()))
    }
}

impl fmt::Display for PageUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for PageUrl {
    type Error = PageUrlError;

    fn try_from(text: String) -> Result<Self, PageUrlError> {
        text.parse()
    }
}

impl From<PageUrl> for String {
    fn from(page: PageUrl) -> Self {
        page.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEER: &str = "12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";

    #[test]
    fn only_a_plain_web_address_is_a_page() {
        let read = |text: &str| text.parse::<PageUrl>().ok().map(String::from);
        assert_eq!(read(" https://a.example ").unwrap(), "https://a.example/");
        assert_eq!(read("http://[::1]:81/a").unwrap(), "http://[::1]:81/a");
        let long = format!("https://{}", "a".repeat(MAX_BYTES));
        for wrong in [
            "",
            "a.example",
            "https://",
            "https://a.example:port/",
            "http://[::1/",
            "file:///a",
            &long,
        ] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
        for letter in ['#', ' ', '\n'] {
            assert_eq!(read(&format!("https://a.example/{letter}b")), None);
        }
        assert_eq!(
            read("https://é.example/<\u{202e}\u{1b}b").unwrap(),
            "https://xn--9ca.example/%3C%E2%80%AE%1Bb"
        );
    }

    #[test]
    fn a_link_to_a_page_keeps_all_after_its_hash_and_serves_both_kinds_of_guest() {
        let parse = |text: &str| text.parse::<Multiaddr>().unwrap();
        let desktop = [1, 2, 3].map(|port| parse(&format!("/ip4/203.0.113.9/tcp/{port}")));
        let circuit = format!("/dns4/relay.example/tcp/443/tls/ws/p2p/{PEER}/p2p-circuit");
        let browser = ["/ip4/192.168.1.5/tcp/4747/ws", &circuit].map(parse);
        let code = "7KQ2M-X9D4T".parse().unwrap();
        let peer = PEER.parse().unwrap();
        let invitation = Invitation::new(code, peer, desktop.clone()).for_browsers(&browser);
        let expected = [&browser[1], &desktop[0], &desktop[1]].map(Clone::clone);
        assert_eq!(invitation.inviter(), Some((peer, &expected[..])));

        let page: PageUrl = "https://a.example/game/".parse().unwrap();
        let link = page.link(&invitation);
        assert!(link.starts_with("https://a.example/game/#7KQ2M-X9D4T/"));
        assert_eq!(link.parse(), Ok(invitation));
        let key = PlayerKey::from_bytes([0xab; 32]);
        let local = PageUrl::serving(&browser[0], key)
            .unwrap()
            .link(&code.into());
        assert_eq!(local, "http://192.168.1.5:4747/abababab/#7KQ2M-X9D4T");
        assert_eq!(local.parse(), Ok(Invitation::from(code)));
        assert_eq!(PageUrl::serving(&browser[1], key), None);
    }
}
