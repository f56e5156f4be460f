//! Real browsers on a lab's machines, driven by `tests/browser/phone.js`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Machine, Process, say_skipped};

/// Nothing is animated.
const SETTINGS: &str = "
    window.speed = 'instant'
    window.reduced_motion = true";
const SHORT_GAME: &str = "game = 'petits-chevaux', horses = 1";

/// Drawing in software is a third of a browser's work, so only benchmarks draw every pixel.
const SCALE: &str = if cfg!(debug_assertions) { "0.5" } else { "1" };

/// Which browser.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Browser {
    Chromium,
    Firefox,
    /// It has one tab, a mouse and no downloads.
    WebKit,
}

/// A browser with a screen of 360 × 640 and a profile of its own. It ends when this is dropped.
/// An error in any of its pages fails the test.
pub struct Phone {
    browser: Browser,
    machine: Machine,
    is_hands_free: bool,
    rules: String,
    more_settings: String,
    driver: Driver,
    folder: TempDir,
}

struct Driver {
    child: Child,
    answers: BufReader<ChildStdout>,
}

fn script(name: &str) -> PathBuf {
    (Path::new(env!("CARGO_MANIFEST_DIR")).join("browser")).join(name)
}

/// Whether any of these programs is installed.
pub(crate) fn is_installed(names: &[&str]) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|it| names.iter().any(|name| it.join(name).is_file()))
}

impl Phone {
    /// Starts the browser, or gives `None` after saying that the test is skipped.
    pub fn new(browser: Browser, machine: &Machine) -> Option<Self> {
        let names = match browser {
            Browser::Chromium => ["chromium", "google-chrome"],
            Browser::Firefox => ["firefox-esr", "firefox"],
            Browser::WebKit => ["WebKitWebDriver"; 2],
        };
        if !is_installed(&names) || !script("node_modules").exists() {
            say_skipped(&format!(
                "it needs {browser:?}, and `npm ci` in tests/browser"
            ));
            return None;
        }
        let folder = TempDir::new().expect("a folder for the browser");
        Some(Self {
            driver: Driver::start(browser, machine, folder.path()),
            browser,
            is_hands_free: false,
            rules: SHORT_GAME.to_owned(),
            more_settings: String::new(),
            machine: machine.clone(),
            folder,
        })
    }

    /// Its page rolls and makes forced moves by itself. Otherwise all is done by touch.
    pub fn hands_free(mut self) -> Self {
        self.is_hands_free = true;
        self
    }

    /// Its Home offers this game in full, in place of a short one.
    pub fn with_game(mut self, game: &str) -> Self {
        self.rules = format!("game = '{game}', horses = 4");
        self
    }

    /// Its page starts with these lines in its settings too.
    pub fn with_settings(mut self, lines: &str) -> Self {
        self.more_settings = format!("\n{lines}");
        self
    }

    /// Has the driver do one of its actions, which must succeed.
    pub fn ask(&mut self, action: Value) -> Value {
        let input = self.driver.child.stdin.as_mut().expect("it is piped");
        // A test that fails shows how it came there.
        eprintln!("{:?} {:.100}", self.browser, action.to_string());
        let mut line = String::new();
        let read =
            writeln!(input, "{action}").and_then(|()| self.driver.answers.read_line(&mut line));
        let answer: Value = serde_json::from_str(&line).unwrap_or_default();
        let log = || fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        let browser = self.browser;
        (answer.get("value").cloned())
            .unwrap_or_else(|| panic!("{browser:?} {action}: {read:?} {answer}\n{}", log()))
    }

    /// Opens an address in a new tab.
    pub fn open(&mut self, url: &str) {
        self.open_after("", url);
    }

    /// The same, with a script that runs ahead of the page's own.
    pub fn open_after(&mut self, script: &str, url: &str) {
        let (auto, rules) = (self.is_hands_free, &self.rules);
        let settings = format!(
            "{SETTINGS}\ntable.rules = {{ {rules} }}\nwindow.auto_roll = {auto}\nwindow.auto_move = {auto}"
        );
        self.ask(json!(["open", url, settings + &self.more_settings, script]));
    }

    /// Opens an invitation and asks for a seat, with nothing but a name and Enter.
    pub fn join(&mut self, url: &str, name: &str) {
        self.open(url);
        self.type_line(name);
    }

    /// Waits until something on the screen has these words, and gives all of its text.
    pub fn see(&mut self, words: &str) -> String {
        let text = self.ask(json!(["see", words]));
        text.as_str().expect("a text").to_owned()
    }

    /// Scrolls down to these words.
    pub fn scroll_to(&mut self, words: &str) {
        self.ask(json!(["scroll", words]));
    }

    /// Touches the control whose name starts so.
    pub fn tap(&mut self, name: &str) {
        self.ask(json!(["tap", name]));
    }

    /// Has a screen reader press it, wherever it is scrolled to.
    pub fn press(&mut self, name: &str) {
        self.ask(json!(["press", name]));
    }

    /// Types into the field that has the cursor, and presses Enter.
    pub fn type_line(&mut self, text: &str) {
        self.ask(json!(["type", text]));
    }

    /// Rolls and moves by touch from now on.
    pub fn play(&mut self) {
        self.ask(json!(["play", true]));
    }

    /// Undoes [`play`](Self::play).
    pub fn stop_playing(&mut self) {
        self.ask(json!(["play", false]));
    }

    /// The value of a JavaScript expression in the page.
    pub fn evaluate(&mut self, script: &str) -> Value {
        self.ask(json!(["evaluate", script]))
    }

    /// Ends the browser with no warning, and starts it again with no tab.
    pub fn kill_and_restart(&mut self) {
        self.ask(json!(["finish"]));
        self.driver.kill();
        self.driver = Driver::start(self.browser, &self.machine, self.folder.path());
    }
}

impl Drop for Phone {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.ask(json!(["finish"]));
        }
    }
}

impl Driver {
    fn start(browser: Browser, machine: &Machine, folder: &Path) -> Self {
        let log = (fs::File::options().create(true).append(true)).open(folder.join("log"));
        // In a process namespace, all of the browser dies with its driver.
        let mut child = (machine.command("unshare"))
            .args(["--pid", "--kill-child", "--mount-proc", "node"])
            .arg(script("phone.js"))
            .arg(format!("{browser:?}").to_lowercase())
            .arg(folder)
            .args(["360", "640", SCALE])
            .env("HOME", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.expect("a file for errors"))
            .spawn()
            .expect("nsenter runs");
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        Self { child, answers }
    }

    fn kill(&mut self) {
        // It may have ended already. Its output ends when the last of its processes has.
        let _ = self.child.kill();
        let _ = self.child.wait();
        let _ = std::io::copy(&mut self.answers, &mut std::io::sink());
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.kill();
    }
}

/// HTTPS on a machine's port 443, under a certificate that the lab's browsers accept.
pub struct Site {
    /// Its address.
    pub url: String,
    pub(crate) address: String,
    _process: Process,
    _folder: TempDir,
}

impl Site {
    /// A static host of this folder.
    pub fn of_files(machine: &Machine, folder: &Path) -> Self {
        Self::start(machine, &folder.display().to_string())
    }

    /// A TLS proxy before this port of the machine's loopback.
    pub fn before(machine: &Machine, port: u16) -> Self {
        Self::start(machine, &port.to_string())
    }

    fn start(machine: &Machine, source: &str) -> Self {
        let folder = TempDir::new().expect("a folder for the certificate");
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
                       -subj /CN=lab -keyout /dev/stdout";
        let made = Command::new("openssl").args(request.split(' ')).output();
        let pem = folder.path().join("site.pem");
        fs::write(&pem, made.expect("openssl runs").stdout).expect("the folder was just made");
        let (mut command, address) = (machine.command("node"), machine.address().to_string());
        command.arg(script("site.js")).arg(pem);
        let mut process = Process::spawn(command.args([&address, source]));
        process.next("listening");
        Self {
            url: format!("https://{address}/"),
            address,
            _process: process,
            _folder: folder,
        }
    }
}
