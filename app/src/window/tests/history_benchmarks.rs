//! What History costs with 10,000 different records. `fill` makes them and their index, and
//! `measure` must then run in a process of its own, since it reads that process's memory.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use cavalcade_core::{Game, RuleSetup};
use eframe::egui::Key;
use rayon::prelude::*;

use super::User;
use super::made_up;
use super::whole_window::open_on;
use crate::launch::Opening;
use crate::platform::Storage;
use crate::window::catalogue::Catalogue;

const RECORDS: u32 = 10_000;
/// The newest are the ones on the screen, so they have four horses. The others have one, which is
/// quicker to make and has a summary of the same size.
const FULL_GAMES: u32 = 40;

fn folder() -> PathBuf {
    std::path::absolute("../target/long-history").unwrap()
}

#[test]
#[ignore = "a benchmark"]
fn fill() {
    let folder = folder();
    made_up::own(&folder);
    let settings = "name = 'Zoé'\n[window]\nlanguage = 'en'\nvolume = 0\n";
    made_up::write(&folder, "settings.toml", settings);
    let store = |number: u32, horses| {
        let mut setup = RuleSetup::of(Game::CaNguaTwoDice);
        setup.horses = horses;
        let guest = format!("Nguyễn Thị Phương {number:05}");
        let people = [(0, "Zoé"), (1, "An"), (2, "Lætitia Cœur"), (3, &guest)];
        let record = made_up::game_of(setup.try_into().unwrap(), &people, 60);
        made_up::store(&folder, &record);
    };
    (FULL_GAMES..RECORDS)
        .into_par_iter()
        .for_each(|it| store(it, 1));
    (0..FULL_GAMES).for_each(|it| store(it, 4));
    let start = Instant::now();
    pollster::block_on(Catalogue::whole(Storage::new(Some(folder)).unwrap()));
    println!("indexing: {:.1?}", start.elapsed());
}

/// A figure of Linux's, in MB.
fn memory(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|it| it.starts_with(field)).unwrap();
    let kibibytes: f64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    kibibytes * 1024.0 / 1e6
}

#[test]
#[ignore = "a benchmark"]
fn measure() {
    let mut window = open_on(&folder(), Opening::Home);
    // Home works out how long each game takes.
    window.wait_until("the lengths", |it| !it.sees("…"));
    let before = memory("VmRSS");

    window.control("History").unwrap().click();
    let start = Instant::now();
    window.wait_for(&format!(" of {RECORDS}"));
    window.wait_for("Replay");
    println!("opening: {:.0?}", start.elapsed());
    (0..10).for_each(|_| window.key(Key::PageDown));

    window.click("Find a name");
    for (text, found) in [
        ("coeur phuong 00007", "Phương 00007"),
        ("x", "No game matches"),
    ] {
        window.control("Find a name").unwrap().type_text(text);
        let start = Instant::now();
        window.frame();
        window.wait_for(found);
        println!("searching for {text:?}: {:.0?}", start.elapsed());
    }
    println!("memory grew by at most {:.1} MB", memory("VmHWM") - before);
}
