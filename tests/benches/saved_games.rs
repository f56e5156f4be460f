//! The time and the memory that `cavalcade resume --list` takes for a thousand saved games.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use cavalcade_net::{Journal, JournalSummary};
use cavalcade_tests::{Player, gather};

const GAMES: usize = 1000;
const RUNS: usize = 5;

fn main() {
    let players = [(); 4].map(|()| Player::local());
    let mut table = gather(&players, "link", "", "--pace 5");
    table[0].next_where("roll", |roll| roll["number"].as_u64() >= Some(150));
    drop(table);
    let folder = players[0].data().join("games");
    let files = fs::read_dir(&folder).expect("a game was saved").flatten();
    let mut paths = files.map(|file| file.path());
    let journal = paths.find(|path| path.extension().is_some_and(|it| it == "journal"));
    let bytes = fs::read(journal.expect("a game was saved")).expect("it can be read");
    for number in 1..GAMES {
        fs::write(folder.join(format!("{number}.journal")), &bytes).expect("there is room");
    }

    let (time, peak, code) = median(|| list(&players[0]));
    println!(
        "{GAMES} journals of four players, {} bytes each",
        bytes.len()
    );
    println!(
        "listing: {time:.2?}, and {peak} kB at the peak, of which {code} are the program's code"
    );
    let whole = median(|| time_of(|| assert!(Journal::read(&bytes).is_ok())));
    let summary = median(|| time_of(|| assert!(JournalSummary::read(&bytes).is_ok())));
    println!("one journal: {summary:.2?} to list, and {whole:.2?} to take up");
}

/// The list is longer than a pipe holds, so the program is still there after its first line.
fn list(player: &Player) -> (Duration, u64, u64) {
    let start = Instant::now();
    let mut command = player.in_window("resume --list");
    let mut program = command.stdout(Stdio::piped()).spawn().expect("it starts");
    let mut lines = BufReader::new(program.stdout.take().expect("it is piped")).lines();
    lines.next();
    let status = fs::read_to_string(format!("/proc/{}/status", program.id()));
    assert_eq!(1 + lines.count(), GAMES);
    program.wait().expect("it ends");
    let time = start.elapsed();
    let status = status.expect("this benchmark needs Linux");
    let kilobytes = |field: &str| {
        let line = status.lines().find_map(|line| line.strip_prefix(field));
        let number = line.and_then(|text| text.split_whitespace().next()?.parse().ok());
        number.expect("the program was still running")
    };
    (time, kilobytes("VmHWM:"), kilobytes("RssFile:"))
}

fn time_of(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median<T: Ord>(measure: impl FnMut() -> T) -> T {
    let mut all: Vec<T> = std::iter::repeat_with(measure).take(RUNS).collect();
    all.sort();
    all.swap_remove(RUNS / 2)
}
