//! A room and a whole networked game, by a player who knows only what Orca says.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, thread};

use cavalcade_tests::{Player, Process};

use super::desk::{Desk, player, wait_for};

/// Orca does not start beside another.
static ONLY_ONE: Mutex<()> = Mutex::new(());

fn wait_for_turn() -> MutexGuard<'static, ()> {
    let turn = ONLY_ONE.lock().unwrap_or_else(PoisonError::into_inner);
    // Orca also counts one that has ended, until the system has reaped it.
    wait_for("end to the Orca that is running", || {
        let found = Command::new("pgrep").args(["--exact", "orca"]).output();
        (found.expect("it is installed").stdout.is_empty()).then_some(())
    });
    turn
}

/// What the log of Orca 43, or of 48, says once it hears events. It may have spoken before.
const LISTENING: [&str; 2] = ["ORCA: Starting registry", "ORCA: Starting Atspi main"];

struct Orca {
    speech: Arc<Mutex<String>>,
    /// How much of it has been attended to.
    read: usize,
}

impl Orca {
    /// `ORCA` names another command than the system's, such as one that enters a chroot.
    ///
    /// The window opens first. On a busy machine, AccessKit may lose a question that comes in the
    /// instant when it connects, and Orca then waits 15 s for the answer.
    fn start(desk: &mut Desk) -> Self {
        desk.wait_for_window();
        // Its log is a terminal, since it would hold back what it writes to a file.
        let command = env::var("ORCA").unwrap_or("orca".to_owned());
        let log = desk.write("orca.log", "");
        let status = "--dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set string:org.a11y.Status";
        desk.run(&format!(
            "dbus-send --print-reply {status} string:ScreenReaderEnabled variant:boolean:true"
        ));
        let mut terminal = desk.command("script --quiet --flush --command");
        terminal
            .arg(format!("exec {command} --debug-file /dev/tty"))
            .arg(&log);
        desk.keep(terminal.stdin(Stdio::piped()));

        wait_for("Orca", || {
            let text = String::from_utf8_lossy(&fs::read(&log).ok()?).into_owned();
            LISTENING.into_iter().find(|line| text.contains(line))
        });

        let speech = Arc::new(Mutex::new(String::new()));
        let (heard, log) = (
            Arc::downgrade(&speech),
            File::open(log).expect("it was made"),
        );
        thread::spawn(move || {
            let (mut log, mut line) = (BufReader::new(log), Vec::new());
            while let Some(heard) = heard.upgrade() {
                log.read_until(b'\n', &mut line).expect("it can be read");
                if line.last() != Some(&b'\n') {
                    thread::sleep(std::time::Duration::from_millis(20));
                    continue;
                }
                let text = String::from_utf8_lossy(&line);
                if let Some((_, words)) = text.split_once("SPEECH OUTPUT: '") {
                    let words = words.split('{').next().unwrap_or_default();
                    let words = words.trim_end().trim_end_matches('\'');
                    *heard.lock().expect("nobody panics with it") += &format!("{words}\n");
                }
                line.clear();
            }
        });
        let mut orca = Self { speech, read: 0 };
        orca.hear(&["Cavalcade frame"]);
        orca.hear(&["Cavalcade"]);
        orca
    }

    fn speech(&self) -> String {
        self.speech.lock().expect("nobody panics with it").clone()
    }

    /// Waits for the first of these words, and gives them with the rest of their utterance.
    #[track_caller]
    fn hear(&mut self, words: &[&str]) -> String {
        let (end, line) = wait_for(&words.join(" or "), || {
            let speech = self.speech();
            let starts = words.iter().filter_map(|it| speech[self.read..].find(it));
            let start = self.read + starts.min()?;
            let line = speech[start..].lines().next()?.to_owned();
            Some((start + line.len(), line))
        });
        self.read = end;
        line
    }

    /// Goes on to the control of this name, and gives what was said of it. No stop may be silent.
    #[track_caller]
    fn tab_to(&mut self, desk: &Desk, name: &str) -> String {
        for _ in 0..40 {
            let start = self.read;
            desk.press("Tab");
            self.hear(&["button", "entry", "check box", "Room code"]);
            if let Some((_, rest)) = self.speech()[start..self.read].split_once(name) {
                return rest.to_owned();
            }
        }
        panic!("Tab does not reach {name}");
    }

    #[track_caller]
    fn choose(&mut self, desk: &Desk, name: &str) {
        self.tab_to(desk, name);
        desk.press("Return");
    }
}

impl Drop for Orca {
    fn drop(&mut self) {
        println!("{}", self.speech());
    }
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn a_friend_is_invited_by_ear_and_screens_dialogs_and_moves_are_read() {
    let _turn = wait_for_turn();
    let mut desk = Desk::with_screen("900x700");
    let table = "[table]\nplayers = 'two-opposite'\nfirst = 'red'";
    let (ours, theirs) = (player("An", table), Player::local());
    let _window = Process::spawn(desk.hosts(&mut ours.in_window("")));
    let mut orca = Orca::start(&mut desk);
    for _ in 0..2 {
        orca.choose(&desk, "History");
        orca.hear(&["History."]);
        desk.press("Escape");
        orca.hear(&["Start screen"]);
    }

    orca.choose(&desk, "With friends");
    orca.choose(&desk, "Invite friends");
    orca.hear(&["Your room"]);
    let letters = orca.tab_to(&desk, "Room code: ").replace(", ", "");
    orca.choose(&desk, "Copy invitation");
    let message = desk.wait_for_output("xclip -out -selection clipboard", "cavalcade://");
    let link = message.lines().last().expect("it has the link");
    assert!(link.contains(&format!("/{}-{}/", &letters[..5], &letters[5..10])));
    let mut friend = theirs.scripted(&format!("join {link} --name Minh"));
    orca.hear(&["Minh has come in"]);
    friend.next("lobby");
    friend.send(r#"{"command":"chat","text":"Hello"}"#);
    orca.hear(&["Minh says: Hello"]);

    orca.choose(&desk, "Start the game");
    orca.hear(&["Your turn"]);
    desk.press("space");
    orca.hear(&["You roll again", "Try 2"]);
    orca.choose(&desk, "Leave");
    orca.hear(&["Leave this game?"]);
    orca.choose(&desk, "Keep playing");
    orca.hear(&["Cavalcade"]);
    orca.choose(&desk, "Moves");
    orca.tab_to(&desk, "Chat");
    desk.press("Tab");
    orca.hear(&["1: An rolls"]);
    desk.press("space");
    orca.hear(&["An rolls"]);
}

#[test]
#[ignore = "it takes minutes, and needs a desktop's programs"]
fn a_whole_game_is_played_by_ear() {
    let _turn = wait_for_turn();
    let (mut desk, theirs) = (Desk::with_screen("800x700"), Player::local());
    let ours = player("An", "speed = 'instant'");
    let table = "--name Minh --rule horses=2 --first red";
    let (mut host, link) = theirs.host(table, "link");
    // The game must not start before Orca has found the window.
    host.signal("STOP");
    let _window = Process::spawn(desk.hosts(&mut ours.in_window(&format!("join {link}"))));
    let mut orca = Orca::start(&mut desk);
    host.signal("CONT");
    orca.hear(&["Your turn"]);
    let before_keys = orca.read;
    for (key, answer) in [
        ("t", "Your turn"),
        ("b", "An (Yellow): stable and stable"),
        ("l", "Minh"),
    ] {
        desk.press(key);
        orca.hear(&[answer]);
    }
    let answers = before_keys..orca.read;
    desk.press("space");
    loop {
        let cue = orca.hear(&["Your turn", "You roll again", "Try ", "Key ", "wins!"]);
        match cue.strip_prefix("Key ") {
            _ if cue.contains("wins!") => break,
            Some(key) => desk.press(&key[..1]),
            None => desk.press("space"),
        }
    }

    orca.tab_to(&desk, "Rematch");

    let winner = host.next("finished")["ranking"][0].clone();
    let name = |colour: &serde_json::Value| if colour == "red" { "Minh" } else { "An" };
    let mut speech = orca.speech();
    speech.replace_range(answers, "");
    let spoken = speech.match_indices(" rolls ").map(|(at, words)| {
        let who = speech[..at].split_whitespace().next_back();
        format!("{} {}", who.unwrap(), &speech[at + words.len()..][..1])
    });
    let rolled = (host.seen("roll")).map(|it| format!("{} {}", name(&it["colour"]), it["dice"][0]));
    assert_eq!(Vec::from_iter(spoken), Vec::from_iter(rolled));
    let moves = host.seen("move").filter(|it| !it["move"].is_null());
    let deeds = ["moves", "lets", "captures", "climbs", "reaches"];
    let told = |who| deeds.map(|deed| speech.matches(&format!("{who} {deed}")).count());
    assert_eq!(
        ["An", "Minh"]
            .map(told)
            .as_flattened()
            .iter()
            .sum::<usize>(),
        moves.count()
    );
    assert_eq!(
        speech.matches(&format!("{} wins!", name(&winner))).count(),
        1
    );
}
