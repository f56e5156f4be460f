//! A party, at its host's window.

use std::time::Duration;

use cavalcade_core::Terms;
use cavalcade_net::{Command, PartyPlan, Stage};
use egui_kittest::Harness;

use super::User;
use super::lobby::short_rules;
use super::peers::Peers;
use super::scene::{Scene, Screen};
use super::snapshots::{GUEST, HOST, Snapshots};
use super::whole_window::{folder, open};
use crate::window::app_state::AppRequest;

fn party(people: &[&str], rounds: usize) -> Screen {
    let plan = PartyPlan::new(Terms::new(short_rules()), rounds);
    Screen::room(Peers::party(people, plan), None)
}

fn click_and_wait(window: &mut Harness<Scene>, name: &str) {
    window.click(name);
    window.state_mut().peers().pass(Duration::from_secs(2));
    window.settle();
}

fn is_watching(window: &mut Harness<Scene>) -> bool {
    window.state_mut().peers().pass(Duration::from_millis(250));
    matches!(window.state_mut().peers().room(0).stage, Stage::Table(table) if table.me.is_none())
}

#[test]
fn a_party_is_opened_from_home_after_one_question_about_the_name() {
    let folder = folder("", "");
    let mut window = open(&folder);
    window.click("A party of five to sixteen");
    window.click("4");
    window.click("Open the party");
    window.type_in("Your name", "Zoé");
    window.click("Continue");
    window.wait_for("Your party");
    assert!(window.sees("Rounds: 4.") && window.sees("Zoé"));
    assert!(window.sees("Deal round 1") && window.control("Deal round 1").is_none());
    window.click("Back");
    window.click("Invite friends");
    window.wait_for("Your room");
}

#[test]
fn whoever_has_finished_watches_another_table_and_the_host_closes_the_round() {
    let mut window = Scene::open(party(&["Zoé", "An", "Bà", "Léo", "Mai", "Tom"], 2), 0.25);
    click_and_wait(&mut window, "Deal round 1");
    window.state_mut().peers().finish_games(0..3, 1);
    window.wait_for("Watch another table");
    assert!(!window.sees("Rematch") && !is_watching(&mut window));
    window.wait_until("the other table", is_watching);

    window.click("Back to the room");
    assert!(window.sees("One table is still playing.") && window.sees("won 1 of 1"));
    window.click("Close the round");
    click_and_wait(&mut window, "Close the round");
    assert!(window.sees("After round 1 of 2"));
    click_and_wait(&mut window, "Deal round 2");
    window.state_mut().peers().finish_games(0..6, 3);
    window.wait_for("The party is over. First place:");

    window.click("Export all the records");
    let requests = window.state_mut().app.take_requests();
    assert!(matches!(&requests[..], [AppRequest::ExportAll(records)] if records.len() == 3));
    window.click("Full-screen scoreboard");
    let scores = window.state_mut().peers().room(3).scoreboard.scores();
    let (name, points) = (&scores[0].name, scores[0].points);
    assert!(window.sees(&format!("1st: {name}, with {points}")));
    assert_eq!(window.find(", with ").len(), 6);
}

#[test]
fn a_party_fits_every_screen() {
    let people = [
        HOST, GUEST, "An", "Bà", "Léo", "Mai", "Tom", "An", "Inès", "Minh",
    ];
    let mut snapshots = Snapshots::on(party(&people, 3));
    snapshots.everywhere("party-gathering");
    click_and_wait(&mut snapshots.window, "Deal round 1");
    let peers = snapshots.window.state_mut().peers();
    peers.finish_games(0..4, 1);
    peers.command(0, Command::BackToLobby);
    snapshots.everywhere("party-round");
    snapshots.window.state_mut().peers().finish_games(4..10, 3);
    snapshots.window.wait_for("After round 1 of 3");
    snapshots.window.click("Full-screen scoreboard");
    snapshots.window.wait_for("1st: ");
    snapshots.everywhere("scoreboard");
}
