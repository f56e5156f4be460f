//! What people have stored, as `tests/samples` keeps it. These tests use nothing but the documented
//! command line and the page's controls, so that they hold whatever is rewritten behind those.

mod evening;
mod page;
mod party;
mod records;
mod saved_games;
mod servers;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use cavalcade_tests::{Player, Process};
use serde_json::Value;

pub fn sample(name: &str) -> PathBuf {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    tests.join("samples").join(name)
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap() {
            let entry = entry.unwrap();
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

/// The same player, with a copy of this sample as their data folder.
fn with_folder(player: Player, name: &str) -> Player {
    copy(&sample(name), player.data());
    player
}

/// Later versions may add fields, so only those that are expected are compared.
#[track_caller]
fn assert_fields(found: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(found[field], *value, "{field} in {found}");
    }
}

/// What `resume --list` says of a player's one unfinished game.
pub fn saved_game(player: &Player) -> Value {
    let mut list = Process::spawn(&mut player.in_window("resume --list"));
    let ending = list.end();
    assert_eq!((ending.code, ending.errors.as_str()), (Some(0), ""));
    assert_eq!(list.events.len(), 1, "{:?}", list.events);
    list.events[0].clone()
}

/// One field of each of the `players` in what `verify` or `standings` says.
fn of_players<'a>(answer: &'a Value, field: &str) -> Vec<&'a Value> {
    let players = answer["players"].as_array().unwrap();
    players.iter().map(|player| &player[field]).collect()
}
