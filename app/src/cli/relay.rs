//! `cavalcade relay`.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use cavalcade_net::{Multiaddr, PageServer, Relay, RelayError, RelayLimits};
use clap::Args;
use serde::Serialize;

use super::WrongCall;
use super::output::print_json;
use crate::platform::{self, DataDir};

/// Less would not carry the greeting and a game's first messages.
const MIN_CIRCUIT_BYTES: u64 = 16 * 1024;

#[derive(Debug, Args)]
pub struct RelayArgs {
    /// Where to listen; may be repeated
    #[arg(long, value_name = "MULTIADDR")]
    #[arg(default_values = ["/ip4/0.0.0.0/udp/4001/quic-v1", "/ip4/0.0.0.0/tcp/4001"])]
    listen: Vec<Multiaddr>,
    /// Where players reach it, if that is not where it listens; may be repeated
    #[arg(long, value_name = "MULTIADDR")]
    external: Vec<Multiaddr>,
    /// Where to serve the web page and take browsers' connections, such as 127.0.0.1:8080
    #[arg(long, value_name = "ADDRESS:PORT")]
    web: Option<SocketAddr>,
    /// Where its identity is kept
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// How long one circuit lasts before the players have to open another
    #[arg(long, value_name = "SECONDS", default_value_t = RelayLimits::default().circuit_seconds)]
    circuit_seconds: NonZeroU32,
    /// How much one circuit carries before the players have to open another
    #[arg(long, value_name = "BYTES", default_value_t = RelayLimits::default().circuit_bytes)]
    #[arg(value_parser = clap::value_parser!(u64).range(MIN_CIRCUIT_BYTES..))]
    circuit_bytes: u64,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "listening")]
struct ListeningLine {
    address: String,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "web")]
struct WebLine {
    address: SocketAddr,
}

fn page_server(address: SocketAddr) -> anyhow::Result<PageServer> {
    let server = PageServer::for_relay(address, platform::page_files()?);
    let server = server.with_context(|| format!("cannot listen on {address}"))?;
    let address = server.address;
    print_json(&WebLine { address })?;
    Ok(server)
}

impl RelayArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let data = DataDir::new(self.data_dir)?;
        let (identity, _lock) = (data.relay_identity())
            .with_context(|| format!("cannot use the relay's identity in {:?}", data.path()))?;
        let mut relay = Relay::new(identity, self.listen);
        relay.external = self.external;
        relay.limits.circuit_seconds = self.circuit_seconds;
        relay.limits.circuit_bytes = self.circuit_bytes;
        let page = self.web.map(page_server).transpose()?;
        let Err(error) = relay.run(page, |point| {
            print_json(&ListeningLine {
                address: point.to_string(),
            })
        });
        Err(match error {
            RelayError::Address(_) => WrongCall::new(error).into(),
            other => other.into(),
        })
    }
}
