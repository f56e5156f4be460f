//! A party, at its host's window.

use std::time::Duration;

use cavalcade_core::{Game, Level, Score, Terms};
use cavalcade_net::{Command, Prompt, RoomPlan, Stage};
use eframe::egui::Key;
use egui_kittest::Harness;

use super::User;
use super::lobby::short_rules;
use super::outages::leaving_dialog;
use super::peers::{Peers, name};
use super::scene::{Scene, Screen, pass};
use super::snapshots::{GUEST, HOST, Snapshots};
use super::whole_window::{folder, open};
use crate::platform::RecordFile;
use crate::window::app::leaving;
use crate::window::app_state::AppRequest;
use crate::window::room::RoomHandle;

const SIX: [&str; 6] = ["Zoé", "An", "Bà", "Léo", "Mai", "Tom"];

fn party(people: &[&str], rounds: u32) -> Screen {
    let plan = RoomPlan::party(Terms::new(short_rules()), rounds);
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

fn asks_before_leaving(window: &mut Harness<Scene>) -> bool {
    leaving::must_ask(&RoomHandle::new(window.state_mut().peers().view()), false)
}

#[test]
fn a_party_is_opened_from_home_after_one_question_about_the_name() {
    let folder = folder("", "");
    let mut window = open(&folder);
    window.click("With friends");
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
    let mut window = Scene::open(party(&SIX, 2), 0.25);
    click_and_wait(&mut window, "Deal round 1");
    let peers = window.state_mut().peers();
    peers.finish_games(peers.tablemates(0), 1);
    window.wait_for("Watch another table");
    assert!(!window.sees("Rematch") && !is_watching(&mut window));
    window.wait_until("the other table", is_watching);

    window.click("Back to the room");
    assert!(window.sees("One table is still playing.") && window.sees("won 1 of 1"));
    window.click("Close the round");
    click_and_wait(&mut window, "Close the round");
    assert!(window.sees("After round 1 of 2") && asks_before_leaving(&mut window));
    click_and_wait(&mut window, "Deal round 2");
    window.state_mut().peers().finish_games(0..6, 4);
    window.wait_for("The party is over. First place:");
    assert!(!asks_before_leaving(&mut window));

    window.click("Export it all");
    let requests = window.state_mut().app.take_requests();
    let [AppRequest::Export(RecordFile::Evening(evening))] = &requests[..] else {
        panic!("nothing is exported");
    };
    assert_eq!(evening.records().count(), 4);
    window.click("Full-screen scoreboard");
    window.wait_for("1st: ");
    let evening = window.state_mut().peers().lobby(3).evening;
    let Score { name, points, .. } = &evening.scores()[0];
    assert!(window.sees(&format!("1st: {name}, with {points}")));
    assert_eq!(window.find(", with ").len(), 6);
}

#[test]
fn a_host_who_plays_closes_the_round_is_told_so_and_deals_the_next() {
    let mut window = Scene::open(party(&SIX, 2), 0.25);
    click_and_wait(&mut window, "Deal round 1");
    window.click("People");
    window.click("Close the round");
    click_and_wait(&mut window, "Close the round");
    assert!(window.sees("The host has closed the round, so your game stops here."));
    click_and_wait(&mut window, "Deal round 2");
    assert_eq!(window.state_mut().peers().lobby(5).round, 2);
}

#[test]
fn a_party_is_named_changes_its_game_and_plays_one_round_more() {
    let mut window = Scene::open(party(&SIX, 1), 0.25);
    window.click("Keep this room");
    window.type_in("Name of the room", "Tết");
    window.key(Key::Enter);
    click_and_wait(&mut window, "Deal round 1");
    window.state_mut().peers().finish_games(0..6, 2);
    window.wait_for("The party is over.");
    window.click("Add a round");
    window.find("Change")[0].scroll_to_me();
    window.settle();
    window.find("Change")[0].click();
    window.click("One die");
    assert!(!window.sees("Who starts"));
    window.click("Done");
    window.click("Deal round 2");
    pass(&mut window, 5);
    let log = window.state_mut().peers().table(4).log;
    assert_eq!(log.rules().setup().game, Game::CaNgua);
    assert_eq!(window.state().app.settings.rooms[0].name.as_str(), "Tết");
}

#[test]
fn a_round_is_dealt_without_somebody_only_after_a_question_and_they_are_told() {
    let mut window = Scene::open(party(&SIX, 2), 0.25);
    window.state_mut().peers().set_online(5, false);
    window.wait_for("Waiting for Tom to come back.");
    assert!(!window.sees("Deal round 1"));
    window.click("Start without them");
    assert!(window.sees("This round will be dealt without Tom"));
    click_and_wait(&mut window, "Start anyway");
    let peers = window.state_mut().peers();
    peers.set_online(5, true);
    peers.bring_to_window(5);
    pass(&mut window, 3);
    assert!(window.sees("Play began without you. You have a seat in the next game."));
    click_and_wait(&mut window, "Watch");
    assert!(window.sees("You are watching"));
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
    peers.finish_games(peers.tablemates(0), 1);
    peers.command(0, Command::BackToLobby);
    snapshots.everywhere("party-round");
    snapshots.window.state_mut().peers().finish_games(0..10, 3);
    snapshots.window.wait_for("After round 1 of 3");
    snapshots.everywhere("party-standings");
}

/// Zoé and her companion have a table to themselves, and the move.
fn couple_at_a_party() -> Peers {
    let plan = RoomPlan::party(Terms::new(short_rules()), 2);
    let mut peers = Peers::party(&SIX[..2], plan);
    peers.command(0, Command::SetCompanions(vec![name("Bé")]));
    peers.command(1, Command::SetCompanions(vec![name("Cam"), name("Dung")]));
    peers.command(0, Command::Start(Level::Medium));
    peers.pass(Duration::from_secs(2));
    assert_eq!(peers.tablemates(0), [0]);
    peers.play_until(|table| table.prompt == Prompt::Move);
    peers
}

#[test]
fn a_table_with_one_screen_gets_no_hint_at_a_party() {
    let mut window = Scene::at(couple_at_a_party());
    window.wait_for("Horse 1");
    assert!(window.control("Hint").is_none());
}

#[test]
fn people_who_share_a_screen_resign_together_and_stay_at_the_party() {
    let peers = couple_at_a_party();
    let mut handle = RoomHandle::new(peers.view());
    let mut scene = Scene::at(peers);
    let app = &mut scene.state_mut().app;
    let mut window = leaving_dialog(app, &mut handle);
    window.click("Resign for all at this screen");
    drop(window);
    assert_eq!(handle.take_commands(), [Command::Resign]);
    assert!(app.take_requests().is_empty());
}
