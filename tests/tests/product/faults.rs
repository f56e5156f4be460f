//! Real processes that are killed, cut off, put to sleep or refused by their disk.

use std::time::Duration;

use cavalcade_tests::{Lab, Player, Process, finish_together, gather};
use serde_json::json;

/// Long enough for a fault to come in the middle.
const TABLE: &str = "--rule horses=2";
const PATIENT: &str = "--pace 10 --patience 600";

#[test]
fn when_the_host_is_killed_the_other_three_finish_and_the_code_still_works() {
    let mut lab = Lab::new();
    let players = [(); 5].map(|()| match &mut lab {
        Some(lab) => Player::on_lan(&lab.on_lan()),
        None => Player::local(),
    });
    let by = if lab.is_some() { "code" } else { "link" };
    let mut table = gather(&players[..4], by, TABLE, "--pace 10 --patience 4");
    table[0].play_a_little();
    let code = table.remove(0).events[0]["code"]
        .as_str()
        .unwrap()
        .to_owned();
    if lab.is_some() {
        // Two of four are no majority, so the game waits for the spectator.
        table[0].signal("STOP");
        table.push(players[4].join(&code, "--watch"));
        table[3].next("started");
        table[0].signal("CONT");
    }

    assert!(finish_together(&mut table)["drops"]["red"].is_number());
    assert!(table[0].seen("dropped").any(|drop| drop["colour"] == "red"));
}

#[test]
fn a_player_who_restarts_while_the_old_connection_lingers_loses_nothing() {
    let players = [(); 3].map(|()| Player::local());
    let mut table = gather(&players, "link", TABLE, PATIENT);
    table[1].play_a_little();
    table[1].kill();
    table[1] = players[1].run("resume");
    assert_eq!(finish_together(&mut table)["drops"], json!({}));
    assert!(table[1].seen("roll").eq(table[0].seen("roll")));
}

#[test]
fn a_player_who_was_dropped_comes_back_and_finishes_with_the_same_head() {
    let players = [(); 3].map(|()| Player::local());
    let mut table = gather(&players, "link", "", "--pace 25 --patience 2");
    let colour = table[2].next("started")["colours"][0].clone();
    table[2].play_a_little();
    table[2].kill();
    table[0].next_where("dropped", |drop| drop["colour"] == colour);
    table[2] = players[2].run("resume --patience 2");
    finish_together(&mut table);
    assert!(
        table[0]
            .seen("returned")
            .any(|back| back["colour"] == colour)
    );
}

#[test]
fn days_later_two_players_find_each_other_again_from_their_journals() {
    let Some(mut lab) = Lab::new() else { return };
    let players = [(); 2].map(|()| Player::on_lan(&lab.on_lan()));
    let mut table = gather(&players, "code", TABLE, PATIENT);
    table.iter_mut().for_each(Process::play_a_little);
    drop(table);
    let mut table = players.each_ref().map(|player| player.run("resume"));
    assert_eq!(finish_together(&mut table)["drops"], json!({}));
}

#[test]
fn a_game_against_the_computer_is_continued_after_a_kill() {
    let player = Player::local();
    let (mut first, _) = player.host("--seats me,hard --pace 200", "code");
    first.play_a_little();
    let mut meanwhile = player.run("resume");
    assert!(meanwhile.end().errors.contains("not already being played"));
    first.kill();

    let mut second = [player.run("resume")];
    finish_together(&mut second);
    assert!(
        first
            .seen("roll")
            .zip(second[0].seen("roll"))
            .all(|(old, new)| old == new)
    );
}

#[test]
fn four_players_split_two_and_two_pause_and_then_go_on() {
    let Some(mut lab) = Lab::new() else { return };
    let machines = [(); 4].map(|()| lab.on_lan());
    let players = machines.each_ref().map(Player::on_lan);
    let mut table = gather(&players, "code", TABLE, "--pace 20 --patience 2");
    table.iter_mut().for_each(Process::play_a_little);
    let (left, right) = machines.split_at(2);
    left.iter().for_each(|machine| machine.ignore(right));
    right.iter().for_each(|machine| machine.ignore(left));
    for player in &mut table {
        player.next("paused");
    }
    machines.iter().for_each(|machine| machine.heal());
    finish_together(&mut table);
}

#[test]
fn a_player_whose_address_changes_is_found_again() {
    let Some(mut lab) = Lab::new() else { return };
    let machines = [lab.on_lan(), lab.on_lan()];
    let players = machines.each_ref().map(Player::on_lan);
    let mut table = gather(&players, "code", TABLE, PATIENT);
    table[0].play_a_little();
    machines[0].sh("ip address flush eth0; ip address add 192.168.0.200/24 dev eth0");
    assert_eq!(finish_together(&mut table)["drops"], json!({}));
}

#[test]
fn a_laptop_that_slept_takes_up_the_game() {
    let players = [(); 2].map(|()| Player::local());
    let mut table = gather(&players, "link", TABLE, "--pace 10 --patience 2");
    table[1].play_a_little();
    table[1].signal("STOP");
    table[0].next("paused");
    // Until every connection has timed out.
    table[0].listen_for(Duration::from_secs(15));
    table[1].signal("CONT");
    finish_together(&mut table);
}

#[test]
fn a_full_disk_holds_the_game_until_there_is_room() {
    let Some(mut lab) = Lab::new() else { return };
    let machines = [lab.on_lan(), lab.on_lan()];
    let players = machines.each_ref().map(Player::on_lan);
    let data = players[0].data().display();
    machines[0].sh(&format!("mount -t tmpfs -o size=2m tmpfs {data}"));
    let mut table = gather(&players, "code", TABLE, PATIENT);
    table[0].play_a_little();
    machines[0].sh(&format!("! cat /dev/zero >{data}/filler"));
    table[0].wait_for_error("the game cannot be saved");

    // What is on the full disk is good enough to go on from.
    table[0].kill();
    table[0] = players[0].run("resume");
    table[0].wait_for_error("the game cannot be saved");
    machines[0].sh(&format!("rm {data}/filler"));
    let verdict = finish_together(&mut table[1..]);
    assert_eq!(table[0].next("finished")["head"], verdict["head"]);
}

#[test]
fn a_read_only_data_folder_is_reported_and_the_game_is_played() {
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.on_lan();
    let player = Player::on_lan(&machine);
    machine.sh(&format!(
        "mount -t tmpfs -o ro tmpfs {}",
        player.data().display()
    ));
    let (mut host, _) = player.host("--seats me,easy --rule horses=1 --pace 30", "code");
    assert_eq!(host.next("finished")["record"], json!(null));
    let ending = host.end();
    assert_eq!(ending.code, Some(0));
    assert!(ending.errors.contains("read-only"), "{}", ending.errors);
}
