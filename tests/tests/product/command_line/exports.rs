//! An evening's file, and folders of records, as `verify` and `standings` take them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cavalcade_tests::{Ending, Player, Process, gather, program, verify};
use serde_json::{Value, json};
use tempfile::TempDir;

fn run(arguments: &[&str], paths: &[&Path]) -> (Value, Ending) {
    let mut process = Process::spawn(Command::new(program()).args(arguments).args(paths));
    let ending = process.end();
    (process.events.pop().unwrap_or_default(), ending)
}

fn standings(paths: &[&Path]) -> (Value, Ending) {
    run(&["standings", "--json"], paths)
}

fn evening_of(player: &Player) -> PathBuf {
    let mut files = fs::read_dir(player.data().join("evenings")).unwrap();
    files.next().unwrap().unwrap().path()
}

#[test]
fn each_game_of_a_quick_evening_names_its_own_record() {
    let player = Player::local();
    let mut host = player.run("host --seats me,easy --rounds 6 --rule horses=1");
    assert_eq!(host.end().code, Some(0));
    assert_eq!(host.seen("finished").count(), 6);
    for finished in host.seen("finished") {
        assert_eq!(verify(&finished["record"])["head"], finished["head"]);
    }
}

#[test]
fn an_evening_is_one_file_that_gives_the_score_of_its_screens() {
    let players = [(); 2].map(|()| Player::local());
    let mut table = gather(&players, "link", "--rounds 3 --rule horses=1", "");
    for process in &mut table {
        assert_eq!(process.end().code, Some(0));
    }
    let told = &table[0].seen("standings").last().unwrap()["players"];
    let file = evening_of(&players[0]);

    let verdict = verify(&json!(file));
    assert_eq!(verdict["kind"], "evening");
    assert_eq!(verdict["players"], *told);
    assert_eq!(verdict["missing"], json!([]));
    let games = verdict["games"].as_array().unwrap();
    let finished = Vec::from_iter(table[0].seen("finished"));
    assert_eq!((games.len(), finished.len()), (3, 3));
    for (game, finished) in games.iter().zip(finished) {
        assert_eq!(game["counts"], true);
        assert_eq!(game["places"], finished["places"]);
    }

    // Each data folder holds every game twice: by itself, and in the evening.
    for paths in [&[file.as_path()][..], &players.each_ref().map(Player::data)] {
        let (answer, ending) = standings(paths);
        assert_eq!((ending.code, ending.errors.as_str()), (Some(0), ""));
        assert_eq!(answer, json!({ "players": told }));
    }
    for command in ["standings", "verify"] {
        let output = Command::new(program()).arg(command).arg(&file).output();
        assert!(output.unwrap().stdout.ends_with(b"Ranked by wins.\n"));
    }
    let (_, ending) = run(&["review"], &[&file]);
    assert!(ending.code == Some(1) && ending.errors.contains("a whole evening"));

    let mut bytes = fs::read(&file).unwrap();
    bytes[40] ^= 1;
    fs::write(&file, bytes).unwrap();
    let (verdict, ending) = run(&["verify", "--json"], &[&file]);
    assert_eq!((&verdict["valid"], ending.code), (&json!(false), Some(1)));
}

#[test]
fn a_zip_or_a_damaged_file_in_a_folder_is_named_and_the_rest_is_counted() {
    let folder = TempDir::new().unwrap();
    let (answer, ending) = standings(&[folder.path()]);
    assert!(answer.is_null() && ending.errors.contains("holds no record"));

    let (inner, zip) = (folder.path().join("friday"), folder.path().join("all.zip"));
    let record = fs::read("samples/teams-v2.cavalcade").unwrap();
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join("game.cavalcade"), &record).unwrap();
    fs::write(inner.join("cut.cavalcade"), &record[..200]).unwrap();
    fs::write(inner.join("notes.txt"), "Bring cake").unwrap();
    fs::write(&zip, b"PK\x03\x04").unwrap();
    std::os::unix::fs::symlink(folder.path(), inner.join("circle")).unwrap();

    let (answer, ending) = standings(&[folder.path()]);
    assert_eq!(ending.code, Some(0));
    assert_eq!(answer["players"][0]["games"], 1);
    assert_eq!(answer["skipped"], json!([zip, inner.join("cut.cavalcade")]));
    assert!(ending.errors.contains("unzip it") && ending.errors.contains("damaged"));

    let (_, ending) = standings(&[&zip]);
    assert!(ending.code == Some(1) && ending.errors.contains("unzip it"));
}
