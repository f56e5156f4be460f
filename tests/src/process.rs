use std::fmt::Display;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

/// Only there to turn a hang into a failure, even on a machine that is very busy.
const PATIENCE: Duration = Duration::from_secs(180);

/// A program may outlive a panic in one of its threads, so only its standard error tells of it.
fn assert_no_panic(errors: &str) {
    for sign in ["panicked at", "fatal runtime error"] {
        assert!(!errors.contains(sign), "a process has panicked:\n{errors}");
    }
}

/// Runs a command to its end. The test fails if it has panicked.
pub fn output_of(command: &mut Command) -> Output {
    let output = command.output().expect("the program starts");
    assert_no_panic(&String::from_utf8_lossy(&output.stderr));
    output
}

/// A running program that prints JSON events. When it is dropped it is killed, and the test fails
/// if it has panicked.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    errors: NamedTempFile,
    /// The events read so far.
    pub events: Vec<Value>,
}

/// How a process ended.
#[derive(Debug)]
pub struct Ending {
    /// Its exit status.
    pub code: Option<i32>,
    /// What it wrote to standard error.
    pub errors: String,
}

impl Process {
    /// Starts a command.
    pub fn spawn(command: &mut Command) -> Self {
        Self::start(command, Stdio::null())
    }

    /// Starts a command that is to be [sent](Self::send) lines.
    pub fn with_input(command: &mut Command) -> Self {
        Self::start(command, Stdio::piped())
    }

    fn start(command: &mut Command, input: Stdio) -> Self {
        let errors = NamedTempFile::new().expect("a file for errors");
        let mut child = command
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(errors.reopen().expect("the file was just made"))
            .spawn()
            .expect("the program starts");
        let output = BufReader::new(child.stdout.take().expect("its output is piped"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            (output.lines().map_while(Result::ok)).try_for_each(|line| sender.send(line))
        });
        Self {
            child,
            lines,
            errors,
            events: Vec::new(),
        }
    }

    /// Writes a line to its standard input.
    pub fn send(&mut self, line: impl Display) {
        let input = self.child.stdin.as_mut().expect("its input is piped");
        writeln!(input, "{line}").expect("it reads its input");
    }

    /// Answers an `asked` event with a roll, or with the first move.
    pub fn answer(&mut self, asked: &Value) {
        self.send(match asked.get("moves") {
            Some(moves) => json!({"command": "move", "move": moves[0]}),
            None => json!({"command": "roll"}),
        });
    }

    /// Reads on to the next event of any of these names.
    pub fn next_of(&mut self, names: &[&str]) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let mut events = std::iter::from_fn(|| self.read(deadline));
        let found = events.find(|event| names.iter().any(|name| event["event"] == *name));
        found.unwrap_or_else(|| panic!("the program ended with none of {names:?}"))
    }

    /// Reads on to the next event of this name.
    pub fn next(&mut self, name: &str) -> Value {
        self.next_where(name, |_| true)
    }

    /// The same, or `None` if the program ends first.
    pub fn next_unless_it_ends(&mut self, name: &str) -> Option<Value> {
        let deadline = Instant::now() + PATIENCE;
        std::iter::from_fn(|| self.read(deadline)).find(|event| event["event"] == name)
    }

    /// Reads on to the next event of this name that passes a test.
    pub fn next_where(&mut self, name: &str, passes: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while let Some(event) = self.read(deadline) {
            if event["event"] == name && passes(&event) {
                return event;
            }
        }
        panic!("the program ended with no such {name:?} event");
    }

    /// Reads on until the game is a few rolls old.
    pub fn play_a_little(&mut self) {
        self.next_where("roll", |roll| roll["number"].as_u64() >= Some(4));
    }

    /// Reads on until the player of this colour is connected `direct` or `relayed`.
    pub fn connected(&mut self, colour: &str, route: &str) {
        self.any_where("connection", |it| {
            it["colour"] == colour && it["route"] == route
        });
    }

    /// The first such event, whether it has been read already or not.
    pub fn any_where(&mut self, name: &str, passes: impl Fn(&Value) -> bool) -> Value {
        let seen = self.seen(name).find(|event| passes(event)).cloned();
        seen.unwrap_or_else(|| self.next_where(name, passes))
    }

    /// The events of this name that have been read.
    pub fn seen(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.events
            .iter()
            .filter(move |event| event["event"] == name)
    }

    /// How many rolls it has told, with those that had not been read yet.
    pub fn rolls_so_far(&mut self) -> u64 {
        self.listen_for(Duration::ZERO);
        self.seen("roll").count() as u64
    }

    /// Reads events for a while.
    pub fn listen_for(&mut self, time: Duration) {
        thread::sleep(time);
        let parse = |line: String| serde_json::from_str::<Value>(&line).expect("JSON");
        self.events.extend(self.lines.try_iter().map(parse));
    }

    /// Reads the remaining events, and waits for the end.
    pub fn end(&mut self) -> Ending {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline).is_some() {}
        Ending {
            code: self.child.wait().expect("the program was started").code(),
            errors: self.errors(),
        }
    }

    /// What it has written to standard error so far.
    pub fn errors(&self) -> String {
        fs::read_to_string(self.errors.path()).unwrap_or_default()
    }

    /// Waits until it has written this to standard error.
    pub fn wait_for_error(&mut self, words: &str) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let is_running = matches!(self.child.try_wait(), Ok(None));
            if self.errors().contains(words) {
                return;
            }
            assert!(
                is_running && Instant::now() < deadline,
                "it never said {words:?}"
            );
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Ends it with no warning, as `kill -9` does.
    pub fn kill(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends it a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        let pid = self.id().to_string();
        let sent = Command::new("kill").args(["-s", name, &pid]).status();
        assert!(sent.expect("kill runs").success());
    }

    fn read(&mut self, deadline: Instant) -> Option<Value> {
        let left = deadline.saturating_duration_since(Instant::now());
        let line = match self.lines.recv_timeout(left) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs"),
        };
        let event: Value = serde_json::from_str(&line).expect("each line is JSON");
        self.events.push(event.clone());
        Some(event)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            let last = self.events.iter().map(Value::to_string);
            let last: Vec<_> = last
                .skip(self.events.len().saturating_sub(8))
                .chain(self.lines.try_iter().take(8))
                .collect();
            eprintln!(
                "--- process {}\n{}\n{}",
                self.child.id(),
                last.join("\n"),
                self.errors()
            );
        } else {
            assert_no_panic(&self.errors());
        }
    }
}
