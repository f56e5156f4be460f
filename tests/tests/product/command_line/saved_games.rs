use std::fs;

use cavalcade_tests::{Player, Process, finish_together, gather, verify};
use serde_json::{Value, json};

/// Leaves a game against the computer unfinished, and gives its id.
fn save_game(player: &Player, flags: &str) -> String {
    let (mut game, _) = player.host(&format!("--seats me,easy --pace 50 {flags}"), "code");
    let id = game.next("started")["id"].take();
    game.play_a_little();
    id.as_str().unwrap().to_owned()
}

/// The lines that a command prints with neither a window nor `--headless`.
fn lines(player: &Player, call: &str) -> Vec<Value> {
    let mut process = Process::spawn(&mut player.in_window(call));
    let ending = process.end();
    assert_eq!(ending.code, Some(0), "{}", ending.errors);
    process.events.clone()
}

#[test]
fn saved_games_are_listed_taken_up_and_discarded_by_the_start_of_their_id() {
    let player = Player::local();
    assert!(lines(&player, "resume --list").is_empty());
    let older = save_game(&player, "--rule horses=2 --name An");
    let newer = save_game(&player, "--game ca-ngua --name An");
    let listed = lines(&player, "resume --list");
    assert!(listed.iter().map(|it| &it["id"]).eq([&newer, &older]));
    assert_eq!(listed[0]["game"], "ca-ngua");
    assert_eq!(listed[0]["players"], json!(["An"]));

    let mut table = [player.run(&format!("resume {}", older[..7].to_uppercase()))];
    assert_eq!(finish_together(&mut table)["id"], older);

    let discarded = lines(&player, &format!("resume --discard {}", &newer[..7]));
    let verdict = verify(&discarded[0]["record"]);
    assert_eq!(
        (&verdict["id"], &verdict["finished"]),
        (&json!(newer), &json!(false))
    );
    assert_eq!(verdict["rolls"], listed[0]["rolls"]);
    assert!(lines(&player, "resume --list").is_empty());
    for (id, code, words) in [
        (&newer[..7], 1, "no unfinished game"),
        ("zz", 2, "hexadecimal"),
    ] {
        let ending = player.run(&format!("resume {id}")).end();
        assert!(
            ending.code == Some(code) && ending.errors.contains(words),
            "{ending:?}"
        );
    }
}

#[test]
fn a_game_whose_end_was_missed_says_so_and_hides_no_older_one() {
    let players = [(); 3].map(|()| Player::local());
    let older = save_game(&players[2], "--rule horses=2");
    let mut table = gather(
        &players,
        "link",
        "--rule horses=2",
        "--pace 10 --patience 1",
    );
    table[2].play_a_little();
    table[2].kill();
    finish_together(&mut table[..2]);

    let mut late = players[2].run("resume --patience 0.2");
    late.wait_for_error("this game may be over");
    late.kill();
    let listed = lines(&players[2], "resume --list");
    assert!(
        listed
            .iter()
            .map(|it| &it["state"])
            .eq(["unanswered", "open"])
    );
    let mut next = [players[2].run("resume")];
    assert_eq!(finish_together(&mut next)["id"], older);
    assert!(next[0].errors().contains("a newer game may be over"));
}

#[test]
fn a_journal_that_is_deleted_in_mid_game_is_written_again() {
    let player = Player::local();
    let (mut game, _) = player.host("--seats me,easy --pace 50", "code");
    game.play_a_little();
    fs::rename(player.data().join("games"), player.data().join("bin")).unwrap();
    let rolls = game.rolls_so_far();
    game.next_where("roll", |roll| roll["number"].as_u64() > Some(rolls + 12));
    game.kill();
    finish_together(&mut [player.run("resume")]);
}
