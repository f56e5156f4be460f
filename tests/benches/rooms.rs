//! How soon a program that was killed is back in its room, and what guests cost once they have gone.

use std::time::{Duration, Instant};
use std::{fs, thread};

use cavalcade_core::Identity;
use cavalcade_net::{Config, Network, Plan, Role, Session, Stage};
use cavalcade_tests::{NoDisk, Player, Process};
use serde_json::json;

const RUNS: usize = 9;
const GUESTS: u8 = 200;
const GUESTS_A_READING: u8 = 25;

fn main() {
    restarts();
    guests();
}

/// A lobby that never starts, and its link.
fn open_room(player: &Player) -> (Process, String) {
    let mut host = player.scripted("host --seats me,open,open");
    let link = host.next("room")["link"].take();
    (host, link.as_str().expect("a link").to_owned())
}

/// From starting `cavalcade resume` until the other player has a line of chat from it.
fn restarts() {
    let players = [(); 2].map(|()| Player::local());
    let (host, link) = open_room(&players[0]);
    let mut room = [host, players[1].scripted(&format!("join {link}"))];
    room[1].next("connection");
    for (title, killed) in [("a guest", &[1][..]), ("the host", &[0]), ("both", &[0, 1])] {
        let mut times = Vec::from_iter((0..RUNS).map(|run| {
            thread::sleep(Duration::from_secs(1));
            killed.iter().for_each(|&index| room[index].kill());
            let (start, text) = (Instant::now(), format!("{title} {run}"));
            for &index in killed {
                room[index] = players[index].scripted("resume");
            }
            room[killed[0]].next("lobby");
            room[killed[0]].send(json!({"command": "chat", "text": text}));
            room[1 - killed[0]].next_where("chat", |line| line["text"] == *text);
            start.elapsed()
        }));
        times.sort();
        let (median, slowest) = (times[RUNS / 2], times[RUNS - 1]);
        println!("{title} back in the room: median {median:.2?}, at most {slowest:.2?}");
    }
}

/// Each guest has a new key, takes a seat, and leaves.
fn guests() {
    let player = Player::local();
    let (host, link) = open_room(&player);
    for number in 1..=GUESTS {
        let (identity, name) = (Identity::from_seed([number; 32]), "Guest".parse());
        let config = Config::new(identity, name.expect("a plain name"), Network::Loopback);
        let plan = Plan::Join(link.parse().expect("a link"), Role::Play(Vec::new()));
        let guest = Session::start(config, plan, NoDisk, || ());
        while guest.view().room.stage != Stage::Lobby {
            thread::sleep(Duration::from_millis(10));
        }
        guest.close();
        if number % GUESTS_A_READING == 0 {
            println!("after {number} guests: {} kB", own_memory(&host));
        }
    }
}

/// What it has in memory, less the program's code.
fn own_memory(process: &Process) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id()));
    let status = status.expect("this benchmark needs Linux");
    let line = status.lines().find_map(|it| it.strip_prefix("RssAnon:"));
    let number = line.and_then(|text| text.split_whitespace().next()?.parse().ok());
    number.expect("it is still running")
}
