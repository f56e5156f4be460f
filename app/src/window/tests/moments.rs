//! The moments of a game that are made much of, and what the others make of them.

use std::time::Duration;

use cavalcade_core::{Level, Rules};
use cavalcade_net::{Chat, Command, Phrase};
use eframe::egui::Key;

use super::lobby::open_lobby;
use super::peers::Peers;
use super::scene::{Scene, Screen, command, pass};
use super::snapshots::Snapshots;
use super::{DESKTOP, User, drawn, is_at_rest};
use crate::settings::Speed;
use crate::window::playback::pace;
use crate::window::text::tr;

#[test]
fn the_last_horse_is_cheered_before_the_result_covers_the_board() {
    let peers = Peers::posed(Rules::default(), &[61, 63, 63, 63], &[0, 0, 9, 20], &[2]);
    let mut window = Scene::open(Screen::room(peers, None), 0.05);
    window.key(Key::Space);
    window.settle();
    let settings = &mut window.state_mut().app.settings.window;
    settings.speed = Speed::Normal;
    settings.auto_move = true;
    let mut cheered = 0.0;
    for _ in 0..100 {
        window.state_mut().peers().pass(Duration::from_millis(50));
        window.step();
        let is_cheered = drawn(&window, "All home!").is_some() && !window.sees("Rematch");
        cheered += 0.05 * f32::from(is_cheered);
    }
    assert!(window.sees("Rematch"), "{:#?}", window.all_text());
    assert!(cheered > 0.8 * pace::CHEER, "{cheered}");
}

#[test]
fn a_late_tap_puts_no_error_over_the_result() {
    let mut peers = open_lobby("Zoé", "An");
    peers.command(0, Command::Start(Level::Easy));
    peers.finish_games(0..2, 1);
    let window = &mut Scene::at(peers);
    command(window, 0, Command::Roll(1));
    assert!(window.sees("Rematch") && !window.sees(&tr!("reason-no-seat")));
}

#[test]
fn the_race_tells_how_far_each_has_come() {
    let window = Scene::at(Peers::posed(
        Rules::default(),
        &[0, 0, 63, 63],
        &[0; 4],
        &[2],
    ));
    assert!(window.sees("Zoé has run 50%") && window.sees("Sunny has run 0%"));
}

#[test]
fn a_reaction_takes_one_click_is_shown_for_a_while_and_obeys_muting() {
    let mut peers = open_lobby("Zoé", "An");
    peers.command(0, Command::Start(Level::Easy));
    let window = &mut Scene::at(peers);
    window.click("Oh no");
    let chat = window.state_mut().peers().room(1).chat;
    assert_eq!(chat.len(), 1);
    command(window, 1, Command::Say(Chat::Phrase(Phrase::HaHa)));
    assert!(!is_at_rest(window));
    window.run_steps(40);
    assert!(is_at_rest(window));

    window.click("Details");
    window.click("Hide messages from An");
    window.remove_cursor();
    pass(window, 8);
    command(window, 1, Command::Say(Chat::Phrase(Phrase::HaHa)));
    assert!(is_at_rest(window));
}

#[test]
fn a_reaction_rises_over_its_stable() {
    let mut peers = open_lobby("Zoé", "An");
    peers.command(0, Command::Start(Level::Easy));
    peers.play_until(|table| table.log.rolls() > 6);
    let mut snapshots = Snapshots::on(Screen::room(peers, None));
    let peers = snapshots.window.state_mut().peers();
    peers.command(1, Command::Say(Chat::Phrase(Phrase::HaHa)));
    snapshots.take_at(DESKTOP, "reaction");
}
