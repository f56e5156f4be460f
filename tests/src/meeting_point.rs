use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{Kubo, Machine, Process, program};

/// A meeting point and relay in a lab.
pub struct MeetingPoint {
    /// Its process.
    pub process: Process,
    /// Its machine.
    pub machine: Machine,
    pub(crate) addresses: Vec<String>,
    pub(crate) data: Option<TempDir>,
}

impl MeetingPoint {
    /// `cavalcade relay`, on QUIC and TCP, with these further arguments.
    pub fn ours(machine: &Machine, arguments: &str) -> Self {
        Self::ours_in(TempDir::new().expect("a data folder"), machine, arguments)
    }

    /// The same, which also serves the page on this port of its loopback.
    pub fn ours_with_page(machine: &Machine, port: u16, arguments: &str) -> Self {
        Self::ours(machine, &format!("--web 127.0.0.1:{port} {arguments}"))
    }

    fn ours_in(data: TempDir, machine: &Machine, flags: &str) -> Self {
        let mut command = machine.command(program());
        command.arg("relay").args(flags.split_whitespace());
        for port in ["udp/4001/quic-v1", "tcp/4001"] {
            command.args(["--listen", &format!("/ip4/{}/{port}", machine.address())]);
        }
        command.arg("--data-dir").arg(data.path());
        Self::start(machine, &mut command, 2, Some(data))
    }

    /// Kills a `cavalcade relay` if it still runs, and starts it again with the same identity.
    pub fn restart_ours(&mut self) {
        self.process.kill();
        let data = self.data.take().expect("it is one of ours");
        *self = Self::ours_in(data, &self.machine, "");
    }

    /// kubo, which is what the public relays run, or `None` after saying that it is missing.
    pub fn kubo(machine: &Machine) -> Option<Self> {
        Some(Kubo::new()?.start(machine))
    }

    /// Its peer id.
    pub fn id(&self) -> &str {
        let id = self.addresses[0].rsplit('/').next();
        id.expect("an address ends with a peer id")
    }

    /// js-libp2p, on TCP, or `None` after saying why it cannot be had.
    pub fn js_libp2p(machine: &Machine) -> Option<Self> {
        Self::run_js_libp2p(machine, &[])
    }

    /// Another js-libp2p, which is only a DHT server that knows this one.
    pub fn js_libp2p_gateway(&self, machine: &Machine) -> Option<Self> {
        Self::run_js_libp2p(machine, &self.addresses)
    }

    fn run_js_libp2p(machine: &Machine, known: &[String]) -> Option<Self> {
        let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("meeting-point");
        if !folder.join("node_modules").exists() {
            crate::lab::say_skipped("js-libp2p is missing: run `npm ci` in tests/meeting-point");
            return None;
        }
        let mut command = machine.command("node");
        command.arg(folder.join("server.js"));
        command.arg(format!("/ip4/{}/tcp/4001", machine.address()));
        Some(Self::start(machine, command.args(known), 1, None))
    }

    fn start(
        machine: &Machine,
        command: &mut Command,
        listeners: usize,
        data: Option<TempDir>,
    ) -> Self {
        let mut process = Process::spawn(command);
        let address = |_| {
            process.next("listening")["address"]
                .as_str()
                .map(str::to_owned)
        };
        Self {
            addresses: (0..listeners).filter_map(address).collect(),
            process,
            machine: machine.clone(),
            data,
        }
    }
}
