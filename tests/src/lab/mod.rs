//! Machines, switches and routers made of network namespaces, with no way out to a real network.

mod capture;
mod machine;

use std::io::Write;
use std::net::Ipv4Addr;
use std::process::Stdio;

use tempfile::TempDir;

use crate::output_of;
pub use capture::Capture;
use machine::Holder;
pub use machine::Machine;

const IPV6_FORWARDING: &str = "echo 1 >/proc/sys/net/ipv6/conf/all/forwarding";

/// What stands between a home and the lab's internet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Router {
    /// An ordinary home router, whose NAT keeps a port's number if it can.
    PortPreserving,
    /// A NAT that draws a new port for each destination, as a phone's carrier may.
    RandomPorts,
    /// The same, on a line that also has IPv6 behind a firewall that lets answers in.
    RandomPortsWithIpv6,
    /// A NAT with random ports, on which a test may forward ports in the chain `ip nat mapped`.
    /// A lab has at most one.
    Mappable,
    /// A port-preserving NAT that lets no UDP through.
    UdpBlocked,
}

/// One LAN on a bridge, and a routed internet, which no multicast crosses.
pub struct Lab {
    backbone: Machine,
    links: u8,
    /// Whether new machines get addresses that kubo would pass on.
    looks_public: bool,
    /// That of the last line to the backbone.
    subnet: String,
    routers: Vec<Machine>,
    delayers: Vec<(Holder, Option<TempDir>)>,
}

/// Says so past the test runner's capture, since a test that skips would otherwise look passed.
///
/// # Panics
///
/// If the environment has `CI`, where every test must run.
pub fn say_skipped(reason: &str) {
    let may_skip = std::env::var_os("CI").is_none_or(|value| value.is_empty());
    assert!(may_skip, "with CI set, no test may skip: {reason}");
    let test = std::thread::current();
    let name = test.name().unwrap_or("a test");
    let _ = writeln!(std::io::stderr(), "SKIPPED {name}: {reason}");
}

/// Whether this process is a test that was started again by [`Machine::this_test`], and really is
/// in another network namespace than the one that started it.
pub fn is_inside_lab() -> bool {
    let Some(parents) = std::env::var_os(machine::PARENT_NETWORK) else {
        return false;
    };
    let is_namespace = parents.to_string_lossy().starts_with("net:[");
    assert!(
        is_namespace && machine::own_network() != parents,
        "this is no lab"
    );
    true
}

/// Whether this process is on a lab's LAN. If not, the current test or benchmark has been run
/// again there, and has passed.
pub fn is_on_lan() -> bool {
    let is_inside = is_inside_lab();
    if !is_inside && let Some(mut lab) = Lab::new() {
        let machine = lab.on_lan();
        let again = output_of(&mut machine.this_test());
        print!("{}", String::from_utf8_lossy(&again.stdout));
        assert!(
            again.status.success(),
            "{}",
            String::from_utf8_lossy(&again.stderr)
        );
    }
    is_inside
}

impl Lab {
    /// An empty lab, or `None` after saying that the test is skipped.
    pub fn new() -> Option<Self> {
        let Some(backbone) = Machine::first() else {
            say_skipped("network namespaces cannot be made here (it needs Linux, ip and nft)");
            return None;
        };
        backbone.sh("echo 1 >/proc/sys/net/ipv4/ip_forward
             ip route add blackhole default
             ip link add lan up type bridge mcast_snooping 0");
        Some(Self {
            backbone,
            links: 0,
            looks_public: false,
            subnet: String::new(),
            routers: Vec::new(),
            delayers: Vec::new(),
        })
    }

    /// A machine on the LAN, with no router and no DNS.
    pub fn on_lan(&mut self) -> Machine {
        self.links += 1;
        let (n, machine) = (
            self.links,
            self.backbone
                .sibling(Ipv4Addr::new(192, 168, 0, self.links)),
        );
        self.backbone.sh(&format!(
            "ip link add link{n} up master lan type veth peer name eth0 netns {}",
            machine.pid()
        ));
        machine.sh(&format!(
            "ip address add {}/24 dev eth0; ip link set eth0 up",
            machine.address
        ));
        machine
    }

    /// A machine with a public address, from the range that is reserved for such labs.
    pub fn public(&mut self) -> Machine {
        if self.looks_public {
            self.public_in([11, self.links + 1, 0])
        } else {
            self.public_in([198, 18, self.links + 1])
        }
    }

    /// A machine outside that range, in which kubo would tell nobody an address. All later ones
    /// are outside it too, each in a /16 of its own, since kubo takes few servers from one.
    pub fn looking_public(&mut self) -> Machine {
        self.looks_public = true;
        self.public()
    }

    /// Gives the public machine that was added last an IPv6 address too.
    pub fn add_ipv6_to(&self, machine: &Machine) -> String {
        let (n, prefix) = (self.links, self.ipv6_prefix());
        self.backbone.sh(&format!(
            "{IPV6_FORWARDING}; ip address add {prefix}::1/64 dev link{n} nodad"
        ));
        machine.sh(&format!(
            "ip address add {prefix}::2/64 dev eth0 nodad
             ip -6 route add default via {prefix}::1"
        ));
        format!("{prefix}::2")
    }

    fn ipv6_prefix(&self) -> String {
        let range = if self.looks_public {
            "2a11:0"
        } else {
            "2001:db8"
        };
        format!("{range}:{}", self.links)
    }

    fn public_in(&mut self, [a, b, c]: [u8; 3]) -> Machine {
        self.links += 1;
        let machine = self.backbone.sibling(Ipv4Addr::new(a, b, c, 2));
        self.subnet = format!("{a}.{b}.{c}");
        let port = format!("link{}", self.links);
        cable(&self.backbone, &port, &machine, &self.subnet);
        machine
    }

    /// A public machine for `None`, or else one behind that router.
    pub fn home(&mut self, router: Option<Router>) -> Machine {
        match router {
            Some(router) => self.behind(router),
            None => self.public(),
        }
    }

    /// The router of the home that was added last.
    pub fn last_router(&self) -> &Machine {
        self.routers.last().expect("a home was added")
    }

    /// A machine in a home of its own.
    pub fn behind(&mut self, kind: Router) -> Machine {
        let router = match kind {
            // libp2p maps no port in the lab's usual range. This one is retired, and nobody's.
            Router::Mappable => self.public_in([192, 88, 99]),
            _ => self.public(),
        };
        let n = self.links;
        let machine = self.backbone.sibling(Ipv4Addr::new(192, 168, n, 2));
        cable(&router, "inside", &machine, &format!("192.168.{n}"));
        let (ports, filter) = match kind {
            Router::PortPreserving => ("", ""),
            Router::RandomPorts | Router::RandomPortsWithIpv6 | Router::Mappable => {
                ("fully-random", "")
            }
            Router::UdpBlocked => ("", "meta l4proto udp drop;"),
        };
        router.sh(&format!(
            "echo 1 >/proc/sys/net/ipv4/ip_forward
             nft 'table ip nat {{ chain out {{ type nat hook postrouting priority 100;
                     oifname eth0 masquerade {ports}; }}
                     chain mapped {{ type nat hook prerouting priority -100; }}; }}
                 table inet firewall {{
                     chain input {{ type filter hook input priority 0;
                         iifname eth0 meta nfproto ipv4 drop; }}
                     chain forward {{ type filter hook forward priority 0;
                         {filter} ct status dnat accept; iifname eth0 ct state new,invalid drop; }}; }}'"
        ));
        if kind == Router::RandomPortsWithIpv6 {
            self.add_ipv6(&router, &machine);
        }
        self.routers.push(router);
        machine
    }

    fn add_ipv6(&self, router: &Machine, machine: &Machine) {
        let (outside, prefix) = (self.add_ipv6_to(router), self.ipv6_prefix());
        (self.backbone).sh(&format!("ip route add {prefix}:1::/64 via {outside}"));
        router.sh(&format!(
            "{IPV6_FORWARDING}; ip address add {prefix}:1::1/64 dev inside nodad"
        ));
        machine.sh(&format!(
            "ip address add {prefix}:1::2/64 dev eth0 nodad
             ip -6 route add default via {prefix}:1::1"
        ));
    }

    /// Delays each direction of the line of the machine that was added last. It needs
    /// `vde_switch` and `wirefilter`, which work on kernels that lack netem.
    pub fn delay_last_line(&mut self, milliseconds: u32) {
        let (n, backbone, subnet) = (self.links, self.backbone.clone(), &self.subnet);
        backbone.sh(&format!(
            "ip tuntap add near{n} mode tap; ip tuntap add far{n} mode tap
             ip link add slow{n} up type bridge
             ip address flush link{n}; ip link set link{n} master slow{n}
             ip link set near{n} up master slow{n}
             ip address add {subnet}.1/24 dev far{n}; ip link set far{n} up"
        ));
        let folder = TempDir::new().expect("a folder for the switch");
        let socket = folder.path().join("switch").display().to_string();
        let switch = format!("exec vde_switch --hub --tap near{n} --sock {socket}");
        self.keep(&backbone, &switch, Some(folder));
        backbone.sh(&format!(
            "for _ in $(seq 100); do [ -e {socket}/ctl ] && exit; sleep 0.1; done; exit 1"
        ));
        let filter = format!("exec wirefilter -v {socket}:tap://far{n} -d {milliseconds}");
        self.keep(&backbone, &filter, None);
    }

    fn keep(&mut self, machine: &Machine, script: &str, folder: Option<TempDir>) {
        let mut command = machine.command("sh");
        command
            .args(["-c", script])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        self.delayers
            .push((Holder(command.spawn().expect("nsenter runs")), folder));
    }
}

/// Joins a machine to its gateway, as numbers 2 and 1 of a subnet.
fn cable(gateway: &Machine, port: &str, machine: &Machine, subnet: &str) {
    gateway.sh(&format!(
        "ip link add name {port} up type veth peer name eth0 netns {}
         ip address add {subnet}.1/24 dev {port}",
        machine.pid()
    ));
    machine.sh(&format!(
        "ip address add {subnet}.2/24 dev eth0; ip link set eth0 up
         ip route add default via {subnet}.1"
    ));
}
