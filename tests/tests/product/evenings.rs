//! Rooms that last longer than one game, and than their programs.

use cavalcade_tests::{Player, Process, finish_together};
use serde_json::{Value, json};

/// Slow enough that no game ends by itself.
const SLOWLY: &str = "--autoplay medium --pace 100 --patience 600";

fn command(name: &str) -> Value {
    json!({ "command": name })
}

fn begin_game(table: &mut [Process]) {
    for player in table {
        player.next("started");
        player.play_a_little();
    }
}

/// An's wins and Zoé's after this round.
fn score(player: &mut Process, round: u32) -> [u64; 2] {
    let standings = player.any_where("standings", |it| it["round"] == round);
    let players = standings["players"].as_array().unwrap();
    ["An", "Zoé"].map(|name| {
        let line = players.iter().find(|it| it["name"] == name);
        line.unwrap()["wins"].as_u64().unwrap()
    })
}

fn refusal(player: &mut Process, name: &str) -> String {
    player.send(command(name));
    player.next("refused")["reason"].to_string()
}

fn saved(player: &Player) -> Vec<Value> {
    let mut list = Process::spawn(&mut player.in_window("resume --list"));
    assert_eq!(list.end().code, Some(0));
    list.events.clone()
}

#[test]
fn an_evening_keeps_its_score_and_chat_when_everybody_is_killed_in_a_game_and_between_games() {
    let players = [(); 2].map(|()| Player::local());
    let resume = |player: &Player| player.scripted(&format!("resume {SLOWLY}"));
    let mut an = players[0].scripted(&format!("host --rounds 4 --name An {SLOWLY}"));
    let link = an.next("room")["link"].as_str().unwrap().to_owned();
    assert!(refusal(&mut an, "close_round").contains("no game is being played"));
    let zoe = players[1].scripted(&format!("join {link} --name Zoé {SLOWLY}"));
    let mut table = [an, zoe];
    begin_game(&mut table);
    assert!(refusal(&mut table[1], "close_round").contains("only the host"));
    table[0].send(command("resign"));

    begin_game(&mut table);
    assert_eq!(table.each_mut().map(|it| score(it, 1)), [[0, 1]; 2]);
    assert!(refusal(&mut table[0], "end").contains("nobody has paused"));
    drop(table);
    let mut table = players.each_ref().map(resume);
    begin_game(&mut table);
    table[1].send(command("resign"));

    begin_game(&mut table);
    assert_eq!(table.each_mut().map(|it| score(it, 2)), [[1, 1]; 2]);
    assert_eq!(table[0].seen("standings").count(), 1);
    let [mut an, zoe] = table;
    drop(zoe);
    an.send(json!({"command": "chat", "text": "Où es-tu ?"}));
    an.send(command("close_round"));
    an.next("round_closed");
    assert_eq!(score(&mut an, 3), [1, 1]);
    drop(an);
    assert_eq!(saved(&players[0])[0]["state"], "between_games");

    let mut table = players.each_ref().map(resume);
    assert_eq!(score(&mut table[1], 3), [1, 1]);
    begin_game(&mut table);
    table[1].any_where("chat", |line| line["text"] == "Où es-tu ?");
    table[1].send(command("resign"));
    for (process, player) in table.iter_mut().zip(&players) {
        assert_eq!(score(process, 4), [2, 1]);
        assert_eq!(process.end().code, Some(0));
        assert_eq!(process.seen("chat").count(), 1);
        let mut backwards = process.events.iter().rev().map(|it| &it["event"]);
        let last = backwards.find(|it| *it == "finished" || *it == "standings");
        assert_eq!(last.unwrap(), "standings");
        assert!(saved(player).is_empty());
    }
}

#[test]
fn an_evening_that_has_not_begun_is_listed_as_a_lobby() {
    let player = Player::local();
    drop(player.host("--rounds 2", "link"));
    assert_eq!(saved(&player)[0]["state"], "lobby");
}

#[test]
fn a_command_that_is_written_as_the_program_starts_waits_for_the_room() {
    let [host, guest] = [(); 2].map(|()| Player::local());
    let mut room = host.scripted("host --seats me,open,open");
    let link = room.next("room")["link"].take();
    let mut joining = guest.scripted(&format!("join {}", link.as_str().unwrap()));
    joining.send(json!({"command": "chat", "text": "Hello"}));
    assert_eq!(room.next("chat")["text"], "Hello");
}

#[test]
fn a_lobby_comes_back_with_its_host_its_guest_and_its_spectator_at_the_same_link() {
    let players = [(); 4].map(|()| Player::local());
    let (mut host, link) = players[0].host("--seats me,open,open --rule horses=1", "link");
    let mut guest = players[1].join(&link, "--name Zoé");
    let mut spectator = players[2].join(&link, "--watch");
    for process in [&mut host, &mut guest, &mut spectator] {
        process.next_where("lobby", |it| it["seats"][1]["name"] == "Zoé");
    }
    drop((host, guest, spectator));

    let mut table = Vec::from_iter(players[..3].iter().map(|it| it.run("resume")));
    table[0].next("lobby");
    table.push(players[3].join(&link, ""));
    finish_together(&mut table);
    let colours = |it: &Process| it.seen("started").next().unwrap()["colours"].clone();
    assert_eq!(
        Value::from_iter(table.iter().map(colours)),
        json!([["red"], ["green"], [], ["yellow"]])
    );
}

#[test]
fn a_script_that_resigns_plays_in_the_next_game() {
    let player = Player::local();
    let mut bot = player.scripted("host --rounds 2 --seats me,easy,easy --first red");
    bot.next("asked");
    bot.send(command("resign"));
    bot.next("standings");
    bot.next("started");
    while let asked = bot.next_of(&["asked", "roll"])
        && asked["event"] == "asked"
    {
        bot.answer(&asked);
    }
    assert_eq!(bot.seen("refused").count(), 0);
}

#[test]
fn a_spectator_that_is_killed_in_a_game_comes_back_to_it() {
    let (host, spectator) = (Player::local(), Player::local());
    let (mut game, link) = host.host("--seats me,open --pace 100", "link");
    let guest = Player::local();
    let _guest = guest.join(&link, "--pace 100");
    let id = game.next("started")["id"].take();
    let mut watching = spectator.join(&link, "--watch");
    watching.next("started");
    watching.play_a_little();
    drop(watching);
    assert_eq!(spectator.run("resume").next("started")["id"], id);
}

#[test]
fn a_latecomer_to_an_evening_is_told_why_it_does_not_play() {
    let players = [(); 3].map(|()| Player::local());
    let (mut game, link) = players[0].host("--rounds 2 --pace 100", "link");
    let _guest = players[1].join(&link, "--pace 100");
    game.next("started");
    let mut late = players[2].join(&link, "--pace 100");
    late.wait_for_error("this round began without this player");
}

#[test]
#[ignore = "it waits two minutes if the players have gone"]
fn a_spectator_that_comes_back_after_the_game_says_so_and_leaves() {
    let players = [(); 3].map(|()| Player::local());
    let mut host = players[0].scripted(&format!("host --seats me,open {SLOWLY}"));
    let link = host.next("room")["link"].as_str().unwrap().to_owned();
    let _guest = players[1].join(&link, "--pace 100");
    host.next("started");
    let mut watching = players[2].join(&link, "--watch");
    watching.play_a_little();
    drop(watching);
    host.send(command("resign"));
    host.next("finished");
    let ending = players[2].run("resume").end();
    assert_eq!(ending.code, Some(1));
    assert!(ending.errors.contains("over"), "{}", ending.errors);
    assert!(
        players[2]
            .run("resume")
            .end()
            .errors
            .contains("no unfinished game")
    );
}
