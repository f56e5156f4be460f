use std::fs;
use std::process::Command;

use cavalcade_tests::{Lab, Player, Process, program, verify};
use serde_json::{Value, json};

use super::{assert_fields, of_players, saved_game, with_folder};

/// Each player's folder, their table in the second round, and their colour there.
const PLAYERS: [(&str, usize, &str); 5] = [
    ("an", 0, "red"),
    ("binh", 1, "yellow"),
    ("chloe", 1, "green"),
    ("dung", 0, "green"),
    ("emile", 1, "red"),
];

/// What `standings` makes of all the records in these players' folders.
fn standings(players: &[Player]) -> Value {
    let mut command = Command::new(program());
    command.args(["standings", "--json"]);
    for player in players {
        let records = fs::read_dir(player.data().join("records")).unwrap();
        let paths = records.map(|entry| entry.unwrap().path());
        command.args(paths.filter(|path| path.extension() == Some("cavalcade".as_ref())));
    }
    let mut count = Process::spawn(&mut command);
    assert_eq!(count.end().code, Some(0));
    count.events[0].clone()
}

#[test]
fn a_party_that_was_killed_in_its_second_round_plays_to_its_end() {
    let tables = [
        json!({
            "id": "d14693fb81e820138066819f6d4670bcd2a353210943eb60cc9a0d17184a5ab7",
            "players": ["An", "Dũng"], "rolls": 10, "state": "open",
        }),
        json!({
            "id": "3a294c81194942e9ddef896b63462baf2753a2c70ff104db0e571f62345cf22a",
            "players": ["Émile", "Chloé", "Bình"], "rolls": 7, "state": "open",
        }),
    ];
    let Some(mut lab) = Lab::new() else { return };
    let players = PLAYERS.map(|(folder, table, colour)| {
        let player = Player::on_lan(&lab.on_lan());
        let player = with_folder(player, &format!("party-round-2/{folder}"));
        let saved = saved_game(&player);
        assert_fields(&saved, &tables[table]);
        assert_eq!(saved["colours"], json!([colour]));
        player
    });
    let first_round = standings(&players);
    assert_eq!(of_players(&first_round, "games"), [1; 5]);
    let winner = json!({
        "name": "Bình", "points": 6,
        "key": "dd7044f6b3e555b208f7c632fa8b34c341f48247e878db1ad151970dedfbdea4",
    });
    assert_fields(&first_round["players"][0], &winner);

    let resume = |player: &Player| player.run("resume --patience 120");
    let mut processes: Vec<Process> = players.iter().map(resume).collect();
    for (process, (_, table, _)) in processes.iter_mut().zip(PLAYERS) {
        let verdict = verify(&process.next("finished")["record"]);
        let expected = json!({"id": tables[table]["id"], "ended_by": "race", "confirmed": true});
        assert_fields(&verdict, &expected);
        let rolls_missed = of_players(&verdict, "rolls_without");
        assert!(rolls_missed.iter().all(|&it| it == 0), "{verdict}");
    }
    let last = processes.iter_mut().map(|process| {
        let ending = process.end();
        assert_eq!(ending.code, Some(0), "{}", ending.errors);
        process.seen("standings").last().unwrap().clone()
    });
    let (last, counted) = (Vec::from_iter(last), standings(&players));
    assert_eq!(of_players(&counted, "games"), [3; 5]);
    for told in &last {
        assert_fields(told, &json!({"round": 3, "players": counted["players"]}));
    }
}
