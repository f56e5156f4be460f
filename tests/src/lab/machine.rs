use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

pub(super) const PARENT_NETWORK: &str = "CAVALCADE_TEST_PARENT_NETWORK";

pub(super) fn own_network() -> std::path::PathBuf {
    std::fs::read_link("/proc/self/ns/net").expect("a lab is on Linux")
}

/// A network and mount namespace. It lasts as long as a process that waits on a pipe from the test, so even
/// a test that is killed leaves none behind. Clones are the same machine.
#[derive(Clone)]
pub struct Machine {
    holder: Arc<Holder>,
    /// Someone who is not root has a user namespace around all of a lab's machines.
    is_rootless: bool,
    pub(super) address: Ipv4Addr,
    environment: Vec<(String, OsString)>,
}

pub(super) struct Holder(pub Child);

impl Drop for Holder {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Machine {
    /// The first machine of a lab, if this system lets one be made.
    pub(super) fn first() -> Option<Self> {
        let rootless = || Self::hold(Command::new("unshare").arg("--map-root-user"), true);
        Self::hold(&mut Command::new("unshare"), false).or_else(rootless)
    }

    /// Another machine, with nothing but loopback.
    pub(super) fn sibling(&self, address: Ipv4Addr) -> Self {
        let made = Self::hold(&mut self.command("unshare"), self.is_rootless);
        Self {
            address,
            ..made.expect("one namespace could be made, so another can")
        }
    }

    fn hold(unshare: &mut Command, is_rootless: bool) -> Option<Self> {
        let script = "ip link set lo up && nft list ruleset && echo ready && exec cat";
        unshare
            .args(["--net", "--mount", "sh", "-c", script])
            .stderr(Stdio::null());
        let mut holder = Holder(
            unshare
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .ok()?,
        );
        let mut answer = String::new();
        BufReader::new(holder.0.stdout.as_mut()?)
            .read_line(&mut answer)
            .ok()?;
        (answer == "ready\n").then(|| Self {
            holder: Arc::new(holder),
            is_rootless,
            address: Ipv4Addr::LOCALHOST,
            environment: Vec::new(),
        })
    }

    pub(super) fn pid(&self) -> u32 {
        self.holder.0.id()
    }

    /// The address that it was given.
    pub fn address(&self) -> Ipv4Addr {
        self.address
    }

    /// The same machine, whose commands have this variable.
    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.to_owned(), value.into()));
        self
    }

    /// A command that runs on this machine, and dies with the thread that starts it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--mount", "--target", &self.pid().to_string()]);
        if self.is_rootless {
            command.args(["--user", "--preserve-credentials"]);
        }
        command
            .args(["setpriv", "--pdeathsig", "KILL"])
            .arg(program)
            .envs(self.environment.iter().cloned());
        command
    }

    /// A command that runs the current test or benchmark again, alone and on this machine.
    pub fn this_test(&self) -> Command {
        let mut command = self.command(std::env::current_exe().expect("a test has a path"));
        command.args(["--exact", std::thread::current().name().unwrap_or_default()]);
        // A test that passes would otherwise hide the panics of its threads.
        command.arg("--nocapture");
        command.env(PARENT_NETWORK, own_network());
        command
    }

    /// Runs shell commands on this machine, which must all succeed.
    pub fn sh(&self, script: &str) {
        let output = self.command("sh").args(["-ec", script]).output();
        let output = output.expect("nsenter runs");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{script}\n{errors}");
    }

    /// Drops every packet that comes from these machines.
    pub fn ignore(&self, others: &[Self]) {
        let addresses: Vec<_> = others.iter().map(|each| each.address.to_string()).collect();
        self.sh(&format!(
            "nft 'table ip split {{ chain input {{ type filter hook input priority 0; \
             ip saddr {{ {} }} drop; }}; }}'",
            addresses.join(", ")
        ));
    }

    /// Undoes [`ignore`](Self::ignore).
    pub fn heal(&self) {
        self.sh("nft delete table ip split");
    }
}
