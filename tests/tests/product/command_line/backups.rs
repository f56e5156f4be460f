//! `export` and `import`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use cavalcade_tests::{Ending, Player, Process, finish_together, program, verify};
use serde_json::{Value, json};

use crate::samples::{sample, saved_game};

pub fn run(player: &Player, arguments: &str, file: &Path) -> (Value, Ending) {
    let mut command = Command::new(program());
    command.args(arguments.split(' ')).arg(file);
    let mut process = Process::spawn(command.args(["--json", "--data-dir"]).arg(player.data()));
    let ending = process.end();
    (process.events.pop().unwrap_or_default(), ending)
}

/// This player has just imported all that `backup-v1.cavalcade` holds, and had nothing before.
pub fn assert_is_the_sample(player: &Player, imported: &Value) {
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    assert_eq!(
        (&imported["added"], &imported["skipped"]),
        (&json!(6), &json!(0))
    );
    assert_eq!(
        read(&player.data().join("identity")),
        read(&sample("evening-game-3/an/identity"))
    );
    let settings = read(&player.data().join("settings.toml"));
    assert!(
        ["Mai", "Cousins", "3XNVD-ZWZ32"]
            .iter()
            .all(|it| settings.contains(it))
    );
    assert!(read(&player.data().join("coach.txt")).contains("helped"));
    let exported = run(player, "export", &player.data().join("again")).0;
    let expected =
        json!({"key": imported["key"], "records": 2, "evenings": 1, "games": 2, "rooms": 1});
    assert_eq!(exported, expected);
}

#[test]
fn the_sample_of_format_1_is_imported_whole_and_its_game_plays_to_its_end() {
    let player = Player::local();
    let (imported, ending) = run(&player, "import", &sample("backup-v1.cavalcade"));
    assert_eq!((ending.code, ending.errors.as_str()), (Some(0), ""));
    assert_is_the_sample(&player, &imported);
    let mode = fs::metadata(player.data().join("again"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o600);

    let verdict = finish_together(&mut [player.run("resume")]);
    let id = "32081f9c35624e4bb4adf5455dc0240bdf18073126c01aa03bf9fb463e1763cc";
    assert_eq!(verdict["id"], id);
    // The game that has ended here does not come back.
    let again = run(&player, "import", &sample("backup-v1.cavalcade")).0;
    assert_eq!((&again["added"], &again["known"]), (&json!(0), &json!(6)));
}

#[test]
fn a_wrong_file_or_a_key_in_use_is_refused_and_nothing_is_written_over() {
    let (player, backup) = (Player::local(), sample("backup-v1.cavalcade"));
    let refusal = |arguments, file: &Path| {
        let (answer, ending) = run(&player, arguments, file);
        assert_eq!((answer, ending.code), (Value::Null, Some(1)));
        ending.errors
    };
    assert!(refusal("import", &sample("teams-v2.cavalcade")).contains("not a Cavalcade backup"));
    assert!(refusal("import", &sample("missing")).contains("cannot import"));
    let notes = player.data().join("notes.txt");
    fs::write(&notes, "Bring cake").unwrap();
    assert!(refusal("export", &notes).contains("choose another name"));
    assert_eq!(fs::read_to_string(&notes).unwrap(), "Bring cake");

    let (_room, _) = player.host("", "code");
    assert!(refusal("import", &backup).contains("close it first"));
    let identity = fs::read(player.data().join("identity")).unwrap();
    assert_eq!(run(&player, "import --keep-key", &backup).0["added"], 6);
    assert_eq!(fs::read(player.data().join("identity")).unwrap(), identity);
}

#[test]
fn a_backup_says_when_a_damaged_identity_is_not_in_it() {
    let player = Player::local();
    fs::write(player.data().join("identity"), "damaged").unwrap();
    let (exported, ending) = run(&player, "export", &player.data().join("backup"));
    assert_eq!(exported["key"], Value::Null);
    assert!(ending.errors.contains("has no key"), "{ending:?}");
}

#[test]
fn a_game_that_went_on_elsewhere_comes_back_as_far_as_it_has_come() {
    let (home, away) = (Player::local(), Player::local());
    let carry = |from: &Player, to: &Player, name: &str| {
        let file = from.data().join(name);
        run(from, "export", &file);
        assert_eq!(run(to, "import", &file).1.code, Some(0));
    };
    let (mut game, _) = home.host("--seats me,easy --pace 50", "code");
    game.play_a_little();
    drop(game);
    let before = saved_game(&home)["rolls"].as_u64();
    carry(&home, &away, "first");
    let mut game = away.run("resume --pace 50");
    game.next_where("roll", |it| it["number"].as_u64() > before.map(|it| it + 3));
    drop(game);
    carry(&away, &home, "second");
    assert!(saved_game(&home)["rolls"].as_u64() > before);

    let finished = away.run("resume").next("finished");
    carry(&away, &home, "third");
    assert!(
        home.run("resume")
            .end()
            .errors
            .contains("no unfinished game")
    );
    let name = Path::new(finished["record"].as_str().unwrap()).file_name();
    let record = home.data().join("records").join(name.unwrap());
    assert_eq!(verify(&json!(record))["head"], finished["head"]);
}
