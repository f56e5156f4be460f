//! Parties of real processes.

use std::process::Command;

use cavalcade_tests::{Player, Process, output_of, program};
use serde_json::{Value, json};

const GAME: &str = "--game ca-ngua-two-dice --rule horses=1";

/// Waits for a player to end, and gives its standings of every round.
fn standings_of(player: &mut Process) -> Vec<Value> {
    let ending = player.end();
    assert_eq!(ending.code, Some(0), "{}", ending.errors);
    player.seen("standings").cloned().collect()
}

#[test]
fn sixteen_play_three_rounds_through_a_kill_and_print_the_standings_that_the_records_give() {
    let players: Vec<Player> = (0..16).map(|_| Player::local()).collect();
    let flags = |index| format!("--name P{index} --pace 150 --patience 120");
    let party = format!("--party 16 --rounds 3 {GAME} {}", flags(0));
    let (host, link) = players[0].host(&party, "link");
    let guests = (1..16).map(|index| players[index].join(&link, &flags(index)));
    let mut processes: Vec<Process> = [host].into_iter().chain(guests).collect();

    processes[9].play_a_little();
    processes[9].kill();
    processes[9] = players[9].run(&format!("resume {}", flags(9)));

    let told: Vec<Vec<Value>> = processes.iter_mut().map(standings_of).collect();
    assert!(told.iter().all(|rounds| *rounds == told[0]));
    let rounds: Vec<&Value> = told[0].iter().map(|line| &line["round"]).collect();
    assert_eq!(rounds, [1, 2, 3]);
    let last = told[0][2]["players"].as_array().unwrap();
    assert!(last.len() == 16 && last.iter().all(|player| player["games"] == 3));

    let finished = processes.iter().flat_map(|it| it.seen("finished"));
    let records = finished.map(|line| line["record"].as_str().unwrap());
    let mut count = Command::new(program());
    let output = output_of(count.args(["standings", "--json"]).args(records));
    let counted: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(counted, json!({ "players": last }));
}

#[test]
fn a_whole_party_that_is_killed_in_its_second_round_plays_its_third() {
    let players = [(); 5].map(|()| Player::local());
    let flags = "--pace 100 --patience 120";
    let (host, link) = players[0].host(&format!("--party 5 {GAME} {flags}"), "link");
    let guests = players[1..].iter().map(|guest| guest.join(&link, flags));
    let mut processes: Vec<Process> = [host].into_iter().chain(guests).collect();
    for process in &mut processes {
        process.next("standings");
        process.next("started");
    }
    drop(processes);

    let mut processes = players.each_ref().map(|it| it.run("resume --patience 120"));
    let last = (processes.each_mut()).map(|it| standings_of(it).pop().unwrap());
    assert!(last.iter().all(|it| *it == last[0]), "{last:?}");
    let people = last[0]["players"].as_array().unwrap();
    assert_eq!((&last[0]["round"], people.len()), (&json!(3), 5));
    assert!(people.iter().all(|it| it["games"] == 3), "{people:?}");
}

#[test]
fn a_party_that_is_too_small_or_a_file_that_is_no_record_is_refused_by_name() {
    let ending = Player::local().run("host --party 4").end();
    assert_eq!(ending.code, Some(2));
    assert!(ending.errors.contains("5..=16"), "{}", ending.errors);

    let mut count = Command::new(program());
    let ending = Process::spawn(count.args(["standings", "Cargo.toml"])).end();
    assert_eq!(ending.code, Some(1));
    assert!(
        ending
            .errors
            .contains("Cargo.toml\": this is not a Cavalcade record")
    );
}
