//! A private home folder, session bus and display, and the programs that run there.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use cavalcade_tests::Player;
use tempfile::TempDir;

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Desk {
    programs: Vec<Child>,
    environment: Vec<(&'static str, OsString)>,
    home: TempDir,
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "no {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

/// Somebody who reads English. `more` goes on from the `[window]` table of their settings.
pub fn player(name: &str, more: &str) -> Player {
    let player = Player::local();
    let text = format!("name = '{name}'\n[window]\nlanguage = 'en'\n{more}");
    fs::write(player.data().join("settings.toml"), text).expect("the folder is writable");
    player
}

impl Desk {
    pub fn new() -> Self {
        let home = TempDir::new().expect("a home folder");
        let environment = vec![
            ("PATH", env::var_os("PATH").unwrap_or_default()),
            ("HOME", home.path().into()),
            ("XDG_RUNTIME_DIR", home.path().into()),
            ("LANG", "C.UTF-8".into()),
            ("GSETTINGS_BACKEND", "memory".into()),
            // No sound device, unless a test writes this file.
            ("ALSA_CONFIG_PATH", home.path().join("alsa.conf").into()),
        ];
        let programs = Vec::new();
        Self {
            programs,
            environment,
            home,
        }
    }

    /// With an X server of this size, such as `1366x768`, and a window manager.
    pub fn with_screen(size: &str) -> Self {
        let mut desk = Self::new();
        let server = format!("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {size}x24");
        let display = desk.first_line_of(&server);
        desk.set("DISPLAY", format!(":{display}"));
        desk.start_bus();
        desk.start("openbox");
        desk.wait_for_output("xprop -root _NET_SUPPORTING_WM_CHECK", "window id");
        desk
    }

    pub fn start_bus(&mut self) {
        let address = self.first_line_of("dbus-daemon --session --nofork --print-address");
        self.set("DBUS_SESSION_BUS_ADDRESS", address);
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.environment.push((name, value.into()));
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home().join(name);
        fs::create_dir_all(path.parent().expect("it is in the home folder")).expect("a folder");
        fs::write(&path, text).expect("the folder is writable");
        path
    }

    /// Has a command see this desk, and nothing of the real one.
    pub fn hosts<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env_clear().envs(self.environment.clone())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().expect("a program"));
        self.hosts(&mut command).args(words).stderr(Stdio::null());
        command
    }

    /// Starts a program, which lasts as long as the desk.
    pub fn start(&mut self, line: &str) {
        self.keep(&mut self.command(line));
    }

    pub fn keep(&mut self, command: &mut Command) {
        let started = command.stdout(Stdio::null()).spawn();
        self.programs.push(started.expect("it is installed"));
    }

    fn first_line_of(&mut self, line: &str) -> String {
        let started = self.command(line).stdout(Stdio::piped()).spawn();
        self.programs.push(started.expect("it is installed"));
        let output = self.programs.last_mut().and_then(|it| it.stdout.as_mut());
        let first = BufReader::new(output.expect("it is piped")).lines().next();
        first.and_then(Result::ok).expect("it says where it is")
    }

    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().expect("it is installed");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    #[track_caller]
    pub fn wait_for_output(&self, line: &str, part: &str) -> String {
        wait_for(line, || Some(self.run(line)).filter(|it| it.contains(part)))
    }

    /// Waits for the game's window to have the keyboard.
    pub fn wait_for_window(&self) {
        self.wait_for_output("xdotool getactivewindow getwindowname", "Cavalcade");
    }

    pub fn press(&self, keys: &str) {
        self.run(&format!("xdotool key --delay 100 {keys}"));
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for program in self.programs.iter_mut().rev() {
            // An X server removes its socket only if it is asked politely.
            let _ = Command::new("kill").arg(program.id().to_string()).status();
            thread::sleep(Duration::from_millis(200));
            let _ = program.kill();
            let _ = program.wait();
        }
    }
}
