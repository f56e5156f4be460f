use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Machine, MeetingPoint, Process, output_of, program};

/// Somebody with a machine, a data folder and a network setting. There is no way to ask for the
/// built-in meeting points, or for more than loopback outside a lab.
pub struct Player {
    program: PathBuf,
    machine: Option<Machine>,
    network: Vec<String>,
    environment: Vec<(&'static str, OsString)>,
    data: TempDir,
}

impl Player {
    /// A player on this machine's loopback.
    pub fn local() -> Self {
        Self::new(None, &["--network", "loopback"])
    }

    /// A player who uses only its machine's own network.
    pub fn on_lan(machine: &Machine) -> Self {
        Self::new(Some(machine), &["--network", "lan"])
    }

    /// A player who uses the lab's internet.
    pub fn meeting_at(point: &MeetingPoint, machine: &Machine) -> Self {
        Self::new(Some(machine), &[]).also_meeting_at(point)
    }

    fn new(machine: Option<&Machine>, network: &[&str]) -> Self {
        Self {
            program: program(),
            machine: machine.cloned(),
            network: network.iter().map(|&flag| flag.to_owned()).collect(),
            environment: Vec::new(),
            data: TempDir::new().expect("a data folder"),
        }
    }

    /// The same player, with a copy of the program that has no page.
    pub fn without_page(mut self) -> Self {
        let copy = self.data().join("cavalcade");
        // A file that this process wrote could still be open in a child of another test.
        let copied = Command::new("cp").arg(&self.program).arg(&copy).status();
        assert!(copied.expect("cp runs").success());
        self.program = copy;
        self
    }

    /// The same player, with the web page in this folder.
    pub fn serving(self, page: &Path) -> Self {
        self.with("CAVALCADE_PAGE", page)
    }

    /// The same player, who writes each dial, connection and stream to standard error.
    pub fn logging(self) -> Self {
        self.with("CAVALCADE_LOG", "cavalcade=debug")
            .with("NO_COLOR", "1")
    }

    /// The same player, with this in the environment.
    pub fn with(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// The same player, with one more meeting point.
    pub fn also_meeting_at(mut self, point: &MeetingPoint) -> Self {
        for address in &point.addresses {
            self.network.extend(["--meet".to_owned(), address.clone()]);
        }
        self
    }

    /// The machine of a player in a lab.
    pub fn machine(&self) -> &Machine {
        self.machine.as_ref().expect("this player is in a lab")
    }

    /// The same player, with a clock that is two hours ahead.
    pub fn two_hours_early(self) -> Self {
        self.with("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1")
            .with("FAKETIME", "+2h")
            .with("FAKETIME_DONT_FAKE_MONOTONIC", "1")
    }

    /// The data folder.
    pub fn data(&self) -> &Path {
        self.data.path()
    }

    /// Runs a table command, headless and with its moves chosen for it.
    pub fn run(&self, arguments: &str) -> Process {
        Process::spawn(self.command(arguments).args(["--autoplay", "medium"]))
    }

    /// Runs a table command that takes its moves from standard input.
    pub fn scripted(&self, arguments: &str) -> Process {
        Process::with_input(self.command(arguments).arg("--commands"))
    }

    /// Joins a room.
    pub fn join(&self, invitation: &str, arguments: &str) -> Process {
        self.run(&format!("join {invitation} {arguments}"))
    }

    /// A headless table command, for a player who makes no move.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.in_window(arguments);
        // A busy machine must not fail a test by being slow to join.
        if arguments.starts_with("join ") && !arguments.contains("--join-timeout") {
            command.args(["--join-timeout", "170"]);
        }
        command.arg("--headless");
        command
    }

    /// A table command that opens a window.
    pub fn in_window(&self, arguments: &str) -> Command {
        let mut command = match &self.machine {
            Some(machine) => machine.command(&self.program),
            None => Command::new(&self.program),
        };
        command.args(arguments.split_whitespace());
        command.args(&self.network);
        if self.program != program() {
            // It is the copy that has no page.
            command.env_remove("CAVALCADE_PAGE");
        }
        command.envs(self.environment.iter().cloned());
        command.arg("--data-dir").arg(self.data());
        command
    }

    /// Opens a room, and gives its code or link as `field` says.
    pub fn host(&self, arguments: &str, field: &str) -> (Process, String) {
        let mut host = self.run(&format!("host {arguments}"));
        let room = host.next("room");
        (host, room[field].as_str().expect("a text").to_owned())
    }
}

/// Has the first of these players host a room, and the others join it by its `code` or `link`.
/// The `table` flags are the host's, and the `flags` everybody's.
pub fn gather(players: &[Player], by: &str, table: &str, flags: &str) -> Vec<Process> {
    let seats = ",open".repeat(players.len() - 1);
    let (host, invitation) = players[0].host(&format!("--seats me{seats} {table} {flags}"), by);
    let guests = players[1..]
        .iter()
        .map(|guest| guest.join(&invitation, flags));
    std::iter::once(host).chain(guests).collect()
}

/// A game that cannot begin until the host has reached a guest directly and `then` has run, since
/// its last seat is kept for somebody at the host's own machine.
pub fn play_once_direct(host: &Player, guest: &Player, then: impl FnOnce()) -> Vec<Process> {
    let (mut room, code) = host.host("--seats me,open,open --rule horses=1", "code");
    let mut joined = guest.join(&code, "");
    room.connected("green", "direct");
    joined.connected("red", "direct");
    then();
    let mut last = host.join(&code, "");
    last.next("started");
    vec![room, joined, last]
}

/// What `verify` says of the record at this path, which must be valid.
pub fn verify(record: &Value) -> Value {
    let mut verify = Command::new(program());
    verify.args([
        "verify",
        "--json",
        record.as_str().expect("a record was saved"),
    ]);
    let output = output_of(&mut verify).stdout;
    let verdict: Value = serde_json::from_slice(&output).expect("JSON");
    assert_eq!(verdict["valid"], true, "{verdict}");
    verdict
}

/// Waits for these players to finish one and the same game, and verifies each one's record.
/// Gives what `verify` says of the last.
pub fn finish_together(players: &mut [Process]) -> Value {
    let mut results: Vec<Value> = Vec::new();
    for player in players {
        let finished = player.any_where("finished", |_| true);
        let ending = player.end();
        assert_eq!(ending.code, Some(0), "{}", ending.errors);
        let verdict = verify(&finished["record"]);
        assert_eq!(verdict["head"], finished["head"]);
        for field in ["ranking", "winners", "ended_by"] {
            assert_eq!(finished[field], verdict[field], "{finished} {verdict}");
        }
        assert_eq!(verdict["id"], player.any_where("started", |_| true)["id"]);
        results.push(verdict);
    }
    let last = results.pop().expect("somebody played");
    for other in results {
        assert_eq!(other["head"], last["head"]);
    }
    last
}
