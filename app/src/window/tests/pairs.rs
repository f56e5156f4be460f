//! Two against two, and the other rules of protocol 2.

use cavalcade_core::{RuleSetup, Rules};
use eframe::egui::Key;

use super::User;
use super::peers::Peers;
use super::scene::Scene;
use super::whole_window::{folder, open};

fn with(rule: &str) -> Rules {
    let mut setup = RuleSetup::from(Rules::default());
    setup.set(rule, "true").unwrap();
    setup.try_into().unwrap()
}

#[test]
fn two_against_two_is_chosen_on_home_and_shown_at_the_table() {
    let folder = folder(
        "Zoé",
        "[table]\nplayers = 'three'\n[table.rules]\nplaces = true",
    );
    let mut window = open(&folder);
    window.click("3 players");
    window.click("Two against two");
    window.click("Done");
    window.click("How to play");
    assert!(window.sees("A pair wins when both have finished."));
    window.key(Key::Escape);
    window.click("With friends");
    window.click("Invite friends");
    window.wait_for("Green and Blue play together");
    assert!(window.sees("Two against two: Both finish"));
    window.click("Start the game");
    window.wait_for("Zoé, with Sunny (Red)");
    assert!(window.sees("Sky, with Clover (Blue)"));
}

#[test]
fn a_horse_is_offered_its_capture_going_back() {
    // Yellow's 35 is red's 7.
    let mut window = Scene::at(Peers::posed(
        with("back_capture"),
        &[0, 0, 0, 10],
        &[0, 0, 0, 35],
        &[3],
    ));
    window.key(Key::Space);
    window.click("Horse 1");
    window.click("Choice 1: square 7");
    window.click("Moves");
    assert!(window.sees("Zoé goes back and captures Sunny."));
}

#[test]
fn a_horse_that_waits_for_another_to_come_out_says_so() {
    let mut window = Scene::at(Peers::posed(
        with("compulsory_entry"),
        &[0, 0, 0, 10],
        &[0; 4],
        &[6],
    ));
    window.key(Key::Space);
    window.settle();
    assert!(window.sees("Horse 1, square 10: A horse can come out, and it must"));
}
