//! kubo, which is what the public DHT and its relays run.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Lab, Machine, MeetingPoint, Process, Site, say_skipped};

const FORMING_TIME: Duration = Duration::from_secs(300);
const WEBSOCKET_PORT: u16 = 8081;

/// The settings of a node. At first it is a DHT server and a relay that knows nobody.
#[derive(Clone)]
pub struct Kubo {
    settings: Vec<(&'static str, Value)>,
    ipv6: Option<String>,
    key_type: &'static str,
}

impl Kubo {
    /// `None` after saying that kubo is missing.
    pub fn new() -> Option<Self> {
        if !crate::phone::is_installed(&["ipfs"]) {
            say_skipped("kubo's `ipfs` is not installed");
            return None;
        }
        let settings = vec![
            ("Addresses.Gateway", json!([])),
            ("Bootstrap", json!([])),
            ("Routing.Type", json!("dhtserver")),
            ("Internal.Libp2pForceReachability", json!("public")),
            ("AutoTLS.Enabled", json!(false)),
            ("Discovery.MDNS.Enabled", json!(false)),
            ("Swarm.DisableNatPortMap", json!(true)),
            ("Provide.Enabled", json!(false)),
        ];
        Some(Self {
            settings,
            ipv6: None,
            key_type: "ed25519",
        })
    }

    /// The same, with one more setting, named as for `ipfs config`.
    pub fn with(&self, name: &'static str, value: Value) -> Self {
        let mut changed = self.clone();
        changed.settings.push((name, value));
        changed
    }

    /// A DHT server only.
    pub fn without_relay(&self) -> Self {
        self.with("Swarm.RelayService.Enabled", json!(false))
    }

    /// A relay only, to which no search leads.
    pub fn without_dht(&self) -> Self {
        self.with("Routing.Type", json!("none"))
    }

    /// A node that, each second, closes all but its `kept` most valued connections of those that
    /// are two seconds old, as a busy public one does after twenty.
    pub fn shedding(&self, kept: u32) -> Self {
        let manager = json!({"Type": "basic", "LowWater": kept, "HighWater": kept,
            "GracePeriod": "2s", "SilencePeriod": "1s"});
        self.with("Swarm.ConnMgr", manager)
    }

    /// A node that also listens at this address.
    pub fn with_ipv6(&self, address: String) -> Self {
        Self {
            ipv6: Some(address),
            ..self.clone()
        }
    }

    /// A node on this machine that takes no WebTransport and, if it is given a `name`, takes
    /// WebSockets under it, as one with AutoTLS does. They need a [`Site`] before them.
    fn for_pages(&self, machine: &Machine, name: Option<&str>) -> Self {
        let ip4 = format!("/ip4/{}", machine.address());
        let mut listen = vec![format!("{ip4}/udp/4001/quic-v1"), format!("{ip4}/tcp/4001")];
        listen.extend(name.map(|_| format!("/ip4/127.0.0.1/tcp/{WEBSOCKET_PORT}/ws")));
        let announced = name.map(|name| format!("{ip4}/tcp/443/tls/sni/{name}/ws"));
        self.with("Addresses.Swarm", json!(listen))
            .with("Addresses.AppendAnnounce", json!(Vec::from_iter(announced)))
    }

    /// Starts a node, and waits until it is ready.
    pub fn start(&self, machine: &Machine) -> MeetingPoint {
        let mut node = self.spawn(machine);
        node.process.wait_for_error("Daemon is ready");
        node
    }

    fn spawn(&self, machine: &Machine) -> MeetingPoint {
        let data = TempDir::new().expect("a data folder");
        let init = format!(
            "init --empty-repo --profile=autoconf-off -a {}",
            self.key_type
        );
        let made = ipfs(machine, &data, &init).output();
        assert!(made.expect("nsenter runs").status.success());

        let ip4 = format!("/ip4/{}", machine.address());
        let hosts =
            std::iter::once(ip4.clone()).chain(self.ipv6.iter().map(|ip| format!("/ip6/{ip}")));
        let ports = [
            "udp/4001/quic-v1",
            "tcp/4001",
            "udp/4001/quic-v1/webtransport",
        ];
        let listen = hosts.flat_map(|host| ports.map(|port| format!("{host}/{port}")));
        let path = data.path().join("config");
        let text = fs::read(&path).expect("kubo wrote its settings");
        let mut config: Value = serde_json::from_slice(&text).expect("they are JSON");
        config["Addresses"]["Swarm"] = listen.collect();
        for (name, value) in &self.settings {
            *name.split('.').fold(&mut config, |all, key| &mut all[key]) = value.clone();
        }
        fs::write(path, config.to_string()).expect("the folder is ours");

        let id = config["Identity"]["PeerID"].as_str().expect("it has an id");
        let address = |port| format!("{ip4}/{port}/p2p/{id}");
        MeetingPoint {
            process: Process::spawn(&mut ipfs(machine, &data, "daemon >&2")),
            machine: machine.clone(),
            addresses: ports[..2].iter().map(address).collect(),
            data: Some(data),
        }
    }
}

fn ipfs(machine: &Machine, data: &TempDir, arguments: &str) -> Command {
    let mut command = machine.command("sh");
    command.args(["-c", &format!("exec ipfs {arguments}")]);
    command.env("IPFS_PATH", data.path());
    command.env("IPFS_TELEMETRY", "off");
    command
}

/// Nodes that have found each other.
pub struct Dht {
    /// The first is where players start, and the silent ones are last.
    pub nodes: Vec<MeetingPoint>,
    /// Those that take pages, by name.
    sites: Vec<(String, Site)>,
}

impl Dht {
    /// Thirty nodes, ten of them silent.
    pub fn like_the_public_one(lab: &mut Lab, kubo: &Kubo) -> Self {
        Self::start(lab, kubo, 30, 10)
    }

    /// The `silent` ones among the nodes stay in the others' tables, and drop every packet.
    pub fn start(lab: &mut Lab, kubo: &Kubo, nodes: usize, silent: usize) -> Self {
        let mut all = vec![kubo.start(&lab.looking_public())];
        let joining = kubo.with("Bootstrap", json!(all[0].addresses));
        all.extend((1..nodes).map(|_| joining.start(&lab.public())));
        wait_until_formed(&all);
        for node in &mut all[nodes - silent..] {
            node.machine.sh("nft 'table inet silent { chain output { \
                             type filter hook output priority 0; policy drop; }; }'");
            node.process.kill();
        }
        Self {
            nodes: all,
            sites: Vec::new(),
        }
    }

    /// A page can dial every fifth node, and the first, which has an RSA key and is no relay, as
    /// the public bootstrap peers are.
    pub fn with_pages(lab: &mut Lab, kubo: &Kubo, nodes: usize) -> Self {
        let mut settings = Kubo {
            key_type: "rsa",
            ..kubo.without_relay()
        };
        let (mut all, mut sites) = (Vec::<MeetingPoint>::new(), Vec::new());
        for number in 0..nodes {
            let machine = lab.looking_public();
            let name = (number == 0 || number % 5 == 4).then(|| format!("node{number}.example"));
            all.push(
                settings
                    .for_pages(&machine, name.as_deref())
                    .start(&machine),
            );
            sites.extend(name.map(|name| (name, Site::before(&machine, WEBSOCKET_PORT))));
            settings = kubo.with("Bootstrap", json!(all[0].addresses));
        }
        wait_until_formed(&all);
        Self { nodes: all, sites }
    }

    /// Tells a machine the names of the nodes that take pages, and gives the meeting point for them.
    pub fn entry_for_pages_on(&self, machine: &Machine) -> String {
        let line = |(name, site): &(String, Site)| format!("{} {name}\n", site.address);
        let hosts = String::from_iter(self.sites.iter().map(line));
        machine.sh(&format!(
            "! grep -q node0 /etc/hosts || exit 0
             file=$(mktemp); echo '127.0.0.1 localhost\n{hosts}' >$file
             mount --bind $file /etc/hosts; rm $file"
        ));
        format!(
            "/dns4/{}/tcp/443/wss/p2p/{}",
            self.sites[0].0,
            self.entry().id()
        )
    }

    /// The meeting point.
    pub fn entry(&self) -> &MeetingPoint {
        &self.nodes[0]
    }
}

fn wait_until_formed(all: &[MeetingPoint]) {
    let deadline = Instant::now() + FORMING_TIME;
    for node in [&all[0], &all[all.len() - 1]] {
        while count_known(node, all) < (all.len() - 1).min(20) {
            assert!(Instant::now() < deadline, "the DHT does not form");
            thread::sleep(Duration::from_millis(200));
        }
    }
}

fn count_known(node: &MeetingPoint, all: &[MeetingPoint]) -> usize {
    let data = node.data.as_ref().expect("kubo has a folder");
    let table = ipfs(&node.machine, data, "stats dht wan").output();
    let table = String::from_utf8_lossy(&table.expect("nsenter runs").stdout).into_owned();
    all.iter().filter(|each| table.contains(each.id())).count()
}
