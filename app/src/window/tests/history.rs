//! The list of past games, evenings and parties.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use cavalcade_core::{Evening, Record};
use eframe::egui::Key;
use tempfile::TempDir;

use super::User;
use super::made_up::{self, Sitter, evening, game, store, store_evening, write};
use super::scene::{Scene, Screen};
use super::snapshots::{GUEST, HOST, Snapshots};
use super::whole_window::{Window, folder, open, open_on};
use crate::launch::Opening;
use crate::platform::{RecordFile, Storage};
use crate::window::app_state::AppRequest;
use crate::window::catalogue::Catalogue;
use crate::window::screens::{HistoryScreen, Subscreen};

const ZOE: Sitter = (0, "Zoé");
const AN: Sitter = (1, "An");

fn zoes_folder() -> TempDir {
    let folder = folder("Zoé", "");
    made_up::own(folder.path());
    folder
}

/// High enough for several rows.
fn history(folder: &TempDir) -> Window {
    let mut window = open(folder);
    window.set_size([800.0, 1400.0].into());
    window.click("History");
    window
}

fn wins<'a>(records: impl IntoIterator<Item = &'a Record>, name: &str) -> usize {
    let scores = records.into_iter().flat_map(Record::scores);
    let own = scores.filter(|it| it.name.as_str() == name);
    own.map(|it| it.wins).sum()
}

/// Zoé against An, in one game for each seed.
fn duel(room: Option<&str>, day: u64, seeds: std::ops::Range<u32>) -> Evening {
    let rounds = seeds.map(|seed| vec![game(&[ZOE, AN], seed)]);
    evening(room, day, &Vec::from_iter(rounds))
}

fn records(evening: &Evening) -> impl Iterator<Item = &Record> {
    evening.records().map(|(record, _)| record)
}

fn count_files(folder: &TempDir, shelf: &str) -> usize {
    fs::read_dir(folder.path().join(shelf)).map_or(0, Iterator::count)
}

#[test]
fn every_game_of_a_long_history_is_counted_and_found_and_few_are_drawn() {
    let folder = zoes_folder();
    store(folder.path(), &game(&[ZOE, (1, "Lætitia Cœur")], 1));
    let mut won = 0;
    for seed in 1..=1100 {
        let record = game(&[ZOE], seed);
        won += wins([&record], "Zoé");
        store(folder.path(), &record);
    }
    let mut window = history(&folder);
    window.wait_for(&format!("Won {won} of 1100"));
    window.wait_for("Replay");
    assert!(window.find("Replay").len() < 12);
    window.type_in("Find a name", "laetitia coeur");
    window.wait_for("Lætitia Cœur");
    assert_eq!(window.find("Replay").len(), 1);
}

#[test]
fn the_last_row_of_a_long_list_is_reached_by_scrolling() {
    let folder = zoes_folder();
    write(folder.path(), "records/oldest.cavalcade", "");
    let oldest = File::create(folder.path().join("records/oldest.cavalcade"));
    (oldest.unwrap().set_modified(SystemTime::UNIX_EPOCH)).unwrap();
    (1..=30).for_each(|seed| store(folder.path(), &game(&[ZOE], seed)));
    let mut window = history(&folder);
    window.wait_for(" of 30");
    assert!(!window.sees("cannot be opened"));
    window.wait_until("the oldest", |window| {
        window.key(Key::PageDown);
        window.sees("oldest.cavalcade cannot be opened")
    });
}

/// The names of the people in each file that can be read, sorted.
fn indexed(folder: &Path) -> Vec<String> {
    let storage = Storage::new(Some(folder.into())).unwrap();
    let catalogue = pollster::block_on(Catalogue::whole(storage));
    let read = catalogue.entries.iter().flat_map(|it| &it.content);
    let mut names = Vec::from_iter(read.map(|it| it.names.clone()));
    names.sort();
    names
}

#[test]
fn the_index_spares_reading_and_is_rebuilt_if_it_is_stale_damaged_or_missing() {
    let folder = TempDir::new().unwrap();
    let (folder, index) = (folder.path(), folder.path().join("history.index"));
    let put = |file: &str, name: &str, seconds| {
        let file = format!("records/{file}.cavalcade");
        write(folder, &file, game(&[(0, name)], 1).to_bytes());
        let file = File::options().write(true).open(folder.join(file)).unwrap();
        let time = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        file.set_modified(time).unwrap();
    };
    assert!(indexed(folder).is_empty() && !index.exists());
    put("one", "An", 10);
    put("two", "Bao", 10);
    assert_eq!(indexed(folder), ["an", "bao"]);
    put("one", "Chloé", 10);
    assert_eq!(indexed(folder), ["an", "bao"]);
    put("one", "Chloé", 20);
    assert_eq!(indexed(folder), ["bao", "chloe"]);

    let whole = fs::read(&index).unwrap();
    let mut altered = whole.clone();
    altered[whole.len() / 2] ^= 1;
    for damaged in [&altered[..], &whole[..whole.len() / 2], b""] {
        fs::write(&index, damaged).unwrap();
        assert_eq!(indexed(folder), ["bao", "chloe"]);
        assert_eq!(fs::read(&index).unwrap(), whole);
    }

    fs::remove_file(folder.join("records/two.cavalcade")).unwrap();
    assert_eq!(indexed(folder), ["chloe"]);
    assert!(!fs::read(&index).unwrap().windows(3).any(|it| it == b"Bao"));

    fs::remove_file(&index).unwrap();
    fs::create_dir(&index).unwrap();
    assert_eq!(indexed(folder), ["chloe"]);
}

#[test]
fn two_people_at_one_screen_have_two_histories() {
    let folder = zoes_folder();
    let shared = Vec::from_iter((1..=5).map(|seed| game(&[ZOE, (0, "Bao")], seed)));
    shared.iter().for_each(|it| store(folder.path(), it));
    store(folder.path(), &game(&[ZOE, AN], 1));
    let [zoe, bao] = ["Zoé", "Bao"].map(|name| wins(&shared, name));

    let mut window = history(&folder);
    window.wait_for(&format!("Played 5 times, {zoe} to {bao}"));
    assert!(window.sees(&format!("Won {zoe} of 5")) && window.sees("With other people"));
    window.wait_for("Replay");
    window.click("Bao");
    assert!(window.sees(&format!("Played 5 times, {bao} to {zoe}")));
    assert!(!window.sees("With other people") && !window.sees("Played once"));
    window.wait_until("Bao's games", |it| it.find("Replay").len() == 5);
}

#[test]
fn a_friend_who_once_brought_a_companion_keeps_one_line_and_their_name() {
    let folder = zoes_folder();
    store(folder.path(), &game(&[ZOE, AN], 1));
    store(folder.path(), &game(&[ZOE, AN, (1, "Mai")], 2));
    let mut window = history(&folder);
    window.wait_for("Played 2 times");
    assert!(window.control("Only the games with An").is_some());
    window.click("Only the games with Mai");
    window.wait_until("Mai's game", |it| it.find("Replay").len() == 1);
}

#[test]
fn an_evening_holds_its_games_and_takes_them_along_when_it_is_deleted() {
    let folder = zoes_folder();
    let (long, short) = (duel(None, 1, 1..4), duel(None, 2, 4..5));
    store_evening(folder.path(), &long);
    store_evening(folder.path(), &short);
    let mut window = history(&folder);
    window.wait_for("Played 4 times");
    window.wait_for("Replay");
    assert_eq!(window.find("An evening with friends").len(), 1);
    assert_eq!(window.find("Replay").len(), 1);

    window.click("Standings and games");
    window.wait_for("Round 3");
    assert!(window.sees(&format!("Won {} of 3", wins(records(&long), "An"))));
    assert!(window.find("Replay").len() == 3 && !window.sees("Keep it"));
    window.click("Back");

    window.click("Delete these games");
    window.click("Delete them");
    window.wait_for("Played once");
    assert_eq!(
        ["records", "evenings"].map(|it| count_files(&folder, it)),
        [1, 1]
    );
    window.click("Delete this record");
    window.click("Delete it");
    window.wait_for("Your finished games will be here.");
    assert_eq!(
        ["records", "evenings"].map(|it| count_files(&folder, it)),
        [0, 0]
    );
}

#[test]
fn a_kept_room_has_a_running_table_over_its_own_evenings() {
    let folder = zoes_folder();
    let fridays = [(1, 1..4), (8, 4..5), (15, 5..8)];
    let fridays = fridays.map(|(day, seeds)| duel(Some("Fridays"), day, seeds));
    (fridays.iter()).for_each(|it| store_evening(folder.path(), it));
    store_evening(folder.path(), &duel(None, 2, 8..10));
    let mut window = history(&folder);
    window.click("The running table of Fridays");
    assert!(window.sees("Running table · 3 evenings"));
    for name in ["Zoé", "An"] {
        let won = wins(fridays.iter().flat_map(records), name);
        assert!(window.sees(&format!("Won {won} of 7")));
    }
    assert_eq!(window.find("Standings and games").len(), 3);
    window.click("Share");
    window.wait_for("Cavalcade · Running table · 3 evenings");
    window.click("Back");
    window.click("All games");
    assert_eq!(window.find("Standings and games").len(), 4);
}

#[test]
fn a_record_or_an_evening_that_was_opened_from_a_file_can_be_kept() {
    let (folder, elsewhere) = (zoes_folder(), TempDir::new().unwrap());
    let keep = |bytes: Vec<u8>| {
        write(elsewhere.path(), "sent.cavalcade", bytes);
        let file = elsewhere.path().join("sent.cavalcade");
        let mut window = open_on(folder.path(), Opening::Record(file.into()));
        window.click("Keep it in my History");
        window.wait_for("It is in your History.");
    };
    keep(game(&[ZOE], 1).to_bytes());
    keep(duel(None, 1, 1..4).to_bytes());
    // A copy that knows less takes nothing away.
    keep(duel(None, 1, 1..3).to_bytes());
    let mut window = history(&folder);
    window.wait_for("Played 3 times");
    assert!(window.sees("Against the computer") && window.sees("3 games"));
    assert_eq!(count_files(&folder, "evenings"), 1);
}

#[test]
fn a_damaged_file_or_a_zip_gives_a_message_and_loses_nothing_else() {
    let folder = zoes_folder();
    let evening = duel(None, 1, 1..3);
    records(&evening).for_each(|it| store(folder.path(), it));
    write(
        folder.path(),
        "evenings/cut.cavalcade",
        &evening.to_bytes()[..900],
    );
    write(folder.path(), "records/all.cavalcade", b"PK\x03\x04");
    let mut window = history(&folder);
    window.wait_for("Played 2 times");
    window.wait_until("both games", |it| it.find("Replay").len() == 2);
    assert!(window.sees("cut.cavalcade cannot be opened. It is damaged"));
    assert!(window.sees("Unzip it"));
}

/// Three rounds of seven people, with the longest names.
fn party() -> Evening {
    let tables: [&[Sitter]; 2] = [
        &[(0, HOST), (1, GUEST), (2, "Léo"), (3, "Mai")],
        &[(4, "Bao"), (5, "Chloé"), (6, "Émile")],
    ];
    let round = |seed| tables.iter().map(|people| game(people, seed)).collect();
    evening(Some("Fridays"), 1, &Vec::from_iter((1..=3).map(round)))
}

#[test]
fn a_party_is_exported_as_one_file() {
    let party = party();
    let file = RecordFile::Evening(Arc::new(party.clone()));
    let mut window = Scene::open(Screen::Subscreen(Subscreen::of_file(file, false)), 0.25);
    window.click("Export it all as one file");
    let [AppRequest::Export(file)] = &window.state_mut().app.take_requests()[..] else {
        panic!("one export was to be asked for");
    };
    assert_eq!(Evening::from_bytes(&file.to_bytes()), Ok(party));
}

#[test]
fn the_standings_of_a_past_party_are_shared() {
    let file = RecordFile::Evening(Arc::new(party()));
    let mut window = Scene::open(Screen::Subscreen(Subscreen::of_file(file, false)), 0.25);
    window.click("Share");
    Scene::follow_request(&mut window);
    assert!(window.sees("Fridays\nCavalcade · Standings\n1. Émile · 15 points\n2. "));
}

#[test]
fn a_party_and_its_running_table_fit_every_screen() {
    let party = party();
    let file = RecordFile::Evening(Arc::new(party.clone()));
    let mut snapshots = Snapshots::on(Screen::Subscreen(Subscreen::of_file(file, true)));
    snapshots.everywhere("past-party");

    let app = &snapshots.window.state().app;
    let folder = app.storage.folder().path();
    made_up::own(folder);
    store_evening(folder, &party);
    store(folder, &game(&[(0, HOST), (0, "Papi")], 1));
    let history = HistoryScreen::new(&snapshots.window.ctx, app);
    snapshots.show(Screen::Subscreen(Subscreen::History(Box::new(history))));
    snapshots.window.wait_for("Kept rooms");
    // From here on there are dates, which follow the clock and the time zone.
    snapshots.keep_no_pictures();
    snapshots.everywhere("history-totals");
    snapshots.window.click("The running table of Fridays");
    snapshots.everywhere("running-table");
}
