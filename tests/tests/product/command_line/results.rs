use std::fs;
use std::process::Command;

use cavalcade_tests::{Player, Process, finish_together, output_of, program, verify};
use serde_json::{Value, json};

/// A script as red, who has played a little and is asked again, and its automatic opponents.
fn under_way(players: &[Player], flags: &str) -> Vec<Process> {
    let seats = ",open".repeat(players.len() - 1);
    let mut bot = players[0].scripted(&format!("host --seats me{seats} --name An {flags}"));
    let link = bot.next("room")["link"].take();
    let join = |guest: &Player| guest.join(link.as_str().unwrap(), "--name Zoé");
    let guests: Vec<_> = players[1..].iter().map(join).collect();
    for _ in 0..3 {
        let asked = bot.next("asked");
        bot.answer(&asked);
    }
    bot.next("asked");
    std::iter::once(bot).chain(guests).collect()
}

fn in_words(record: &Value) -> String {
    let mut verify = Command::new(program());
    let output = output_of(verify.args(["verify", record.as_str().unwrap()]));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn whoever_resigns_a_game_of_two_has_lost_it_in_both_records() {
    let players = [(); 2].map(|()| Player::local());
    let mut table = under_way(&players, "--rule horses=2 --rule leap=true --timer 600");
    table[0].send(json!({"command": "resign"}));
    let verdict = finish_together(&mut table);
    for (field, value) in [
        ("winners", json!(["yellow"])),
        ("ranking", json!(["yellow"])),
        ("standings", json!(["yellow", "red"])),
        ("ended_by", json!("resignation")),
        ("finished", json!(true)),
        ("left", json!(["red"])),
        ("game", json!("petits-chevaux")),
        ("rules", json!({"horses": 2, "leap": true})),
        ("origin", json!(null)),
        ("rolls_made_alone", json!(0)),
    ] {
        assert_eq!(verdict[field], value, "{field}");
    }
    let an = &verdict["players"][0];
    assert_eq!(
        (&an["name"], &an["colours"]),
        (&json!("An"), &json!(["red"]))
    );
    let fingerprint = an["fingerprint"].as_str().unwrap();
    assert_eq!(
        fingerprint.replace('-', ""),
        an["key"].as_str().unwrap()[..20]
    );

    let finished = table[0].any_where("finished", |_| true);
    assert_eq!(finished["winners"], verdict["winners"]);
    let words = in_words(&finished["record"]);
    for line in [
        "House rules: horses=2, leap=true, a turn timer of 600 s",
        &format!("Signed by An (red), key {fingerprint}"),
        "Won by Zoé (yellow). Ended by: resignation.",
    ] {
        assert!(words.contains(line), "{words}");
    }
}

#[test]
fn whoever_resigns_a_game_of_three_comes_last_and_the_others_play_on() {
    let players = [(); 3].map(|()| Player::local());
    let mut table = under_way(&players, "--rule horses=2");
    table[0].send(json!({"command": "resign"}));
    let own = verify(&table[0].next("withdrawn")["record"]);
    assert_eq!(
        (&own["left"], &own["winners"]),
        (&json!(["red"]), &json!([]))
    );
    assert_eq!(table[0].end().code, Some(0));
    let verdict = finish_together(&mut table[1..]);
    assert_eq!(verdict["standings"][2], "red");
    assert_ne!(verdict["winners"], json!(["red"]));
}

#[test]
fn a_game_whose_only_opponent_has_vanished_is_ended_or_finished_alone() {
    for command in ["end", "go_on"] {
        let players = [(); 2].map(|()| Player::local());
        let mut table = under_way(&players, "--rule horses=2 --patience 1");
        table[1].kill();
        let bot = &mut table[0];
        let asked = bot.events.last().unwrap().clone();
        bot.answer(&asked);
        while let asked = bot.next_of(&["asked", "paused"])
            && asked["event"] == "asked"
        {
            bot.answer(&asked);
        }
        bot.send(json!({ "command": command }));
        if command == "end" {
            let verdict = verify(&bot.next("withdrawn")["record"]);
            assert_eq!(verdict["walked_out"], json!(["yellow"]));
            assert_eq!(verdict["ended_by"], json!(null));
            continue;
        }
        while let asked = bot.next_of(&["asked", "finished"])
            && asked["event"] == "asked"
        {
            bot.answer(&asked);
        }
        let record = &bot.events.last().unwrap()["record"];
        let verdict = verify(record);
        assert_eq!(verdict["origin"], bot.seen("started").next().unwrap()["id"]);
        assert_eq!(verdict["rolls_made_alone"], verdict["rolls"]);
        assert!(in_words(record).contains("rolls alone, and could know them"));
    }
}

#[test]
fn a_copied_identity_is_named_and_a_new_one_gets_a_seat() {
    let (an, zoe) = (Player::local(), Player::local());
    let (host, link) = an.host("--rule horses=1", "link");
    fs::copy(an.data().join("identity"), zoe.data().join("identity")).unwrap();
    let errors = zoe.join(&link, "").end().errors;
    assert!(errors.contains("has your identity") && errors.contains("--new-identity"));
    finish_together(&mut [host, zoe.join(&link, "--new-identity")]);
}
