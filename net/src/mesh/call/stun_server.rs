use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::Url;

const BUILT_IN: [&str; 2] = ["stun.cloudflare.com:3478", "stun.l.google.com:19302"];
const USUAL_PORT: u16 = 3478;
/// Each is asked in every call.
const MAX_USED: usize = 4;

/// A server that tells a player the outer address of their router, so that a page can connect
/// directly. It is a host, with a port unless that is 3478.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StunServer(String);

/// A text that is not the address of a STUN server.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a STUN server is a host and a port, such as stun.example.org:3478")]
pub struct StunServerError;

impl StunServer {
    pub(crate) fn or_built_in(chosen: &[Self]) -> Vec<Self> {
        match chosen {
            [] => BUILT_IN.map(|it| Self(it.to_owned())).into(),
            _ => chosen.iter().take(MAX_USED).cloned().collect(),
        }
    }
}

impl FromStr for StunServer {
    type Err = StunServerError;

    fn from_str(text: &str) -> Result<Self, StunServerError> {
        let text = text.trim().to_lowercase();
        let place = text.strip_prefix("stun:").unwrap_or(&text);
        // Only under a scheme that it knows does `Url` check a host's name.
        let url = Url::parse(&format!("ftp://{place}")).map_err(|_| StunServerError)?;
        match url.host_str() {
            Some(host) if !place.contains(['/', '?', '#', '@']) => {
                Ok(Self(format!("{host}:{}", url.port().unwrap_or(USUAL_PORT))))
            }
            _ => Err(StunServerError),
        }
    }
}

impl fmt::Display for StunServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for StunServer {
    type Error = StunServerError;

    fn try_from(text: String) -> Result<Self, StunServerError> {
        text.parse()
    }
}

impl From<StunServer> for String {
    fn from(server: StunServer) -> Self {
        server.0
    }
}

#[cfg(test)]
#[test]
fn a_server_is_read_as_lists_of_them_write_it() {
    let read = |text: &str| text.parse::<StunServer>().ok().map(String::from);
    for text in ["a.example", " STUN:A.example:3478 ", "stun:a.example"] {
        assert_eq!(read(text).unwrap(), "a.example:3478");
    }
    assert_eq!(read("[2001:db8::1]:5").unwrap(), "[2001:db8::1]:5");
    for text in ["", "a b", "turn:a.example", "https://a.example", "a:70000"] {
        assert_eq!(read(text), None, "{text}");
    }
}
