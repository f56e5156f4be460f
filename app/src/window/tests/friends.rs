//! Whole windows that meet over loopback.

use cavalcade_net::{Invitation, Plan, Role};
use eframe::egui::Key;

use super::User;
use super::whole_window::{
    SHORT_GAME, Window, folder, invite, open, open_on, play_by_key, saved_settings,
};
use crate::launch::Opening;

fn join(guest: &mut Window, link: &str) {
    guest.click("With friends");
    guest.click("Join");
    guest.type_in(
        "Code or link",
        &format!("Come and play! {link} See you there."),
    );
    guest.key(Key::Enter);
}

#[test]
fn two_windows_meet_chat_and_play_to_the_end_before_a_latecomer() {
    let folders = [
        folder("Zoé", SHORT_GAME),
        folder("An", ""),
        folder("Bà", ""),
    ];
    let [mut host, mut guest, mut watcher] = folders.each_ref().map(open);
    let link = invite(&mut host);
    join(&mut guest, &link);
    guest.wait_for("Zoé’s room");
    assert!(guest.sees("Horses: 1") && !guest.sees("Start the game"));
    host.wait_for("Everybody is here.");
    assert!(!host.sees("Direct, "));
    host.click("Details");
    host.wait_for("Direct, ");

    guest.click("Good luck!");
    host.wait_for("An Good luck!");
    host.type_in("Write a message", "<b>merci</b>");
    host.key(Key::Enter);
    guest.wait_for("Zoé <b>merci</b>");
    host.key(Key::Escape);
    host.click("Hide messages from An");
    assert!(!host.sees("An Good luck!") && host.sees("merci"));

    host.click("Start the game");
    guest.wait_for("Zoé is playing");
    join(&mut watcher, &link);
    watcher.wait_for("You are watching");
    watcher.wait_for("Play began without you. You have a seat in the next game.");
    assert!(!folders[2].path().join("identity-2").exists());

    host.wait_until("the end", |host| {
        guest.frame();
        play_by_key(&mut guest);
        play_by_key(host);
        host.sees(" wins!")
    });
    let winner = if host.sees("An wins!") {
        "An wins!"
    } else {
        "Zoé wins!"
    };
    guest.wait_for(winner);
    watcher.wait_for(winner);

    guest.click("Luck or me?");
    host.click("Rematch");
    guest.click("Another game?");
    guest.wait_for("Zoé would like a rematch.");
    guest.click("Rematch");
    host.wait_for("Waiting for Bà to agree.");
    watcher.click("Rematch");
    watcher.wait_for("Bà (Green)");
    host.wait_for("Try 1 of 3");
}

#[test]
fn a_link_opens_the_room_and_its_host_can_remove_the_guest() {
    let folders = [folder("Zoé", ""), folder("An", "")];
    let mut host = open(&folders[0]);
    let invitation = invite(&mut host).parse().unwrap();
    let mut guest = open_on(
        folders[1].path(),
        Opening::Table(Plan::Join(invitation, Role::Play(Vec::new()))),
    );
    host.wait_for("The computer will take the 2 open seats.");
    host.click("Give the seat (Blue) to the computer");
    guest.wait_for("Sky");
    host.click("Remove An");
    host.click("Remove");
    guest.wait_for("The host has removed you from the room.");
    host.click("Undo");
    host.wait_until("the undoing", |host| !host.sees("You have removed An"));
    guest.click("Try again");
    guest.wait_for("Made the link that you came by");
    guest.click("Back");
    assert!(guest.sees("Play vs computer"));
}

#[test]
fn a_link_asks_a_newcomer_for_a_name_and_namesakes_are_told_apart() {
    let folders = [folder("Zoé", SHORT_GAME), folder("", "")];
    let mut host = open(&folders[0]);
    let plan = Plan::Join(invite(&mut host).parse().unwrap(), Role::Play(Vec::new()));
    let mut guest = open_on(folders[1].path(), Opening::Table(plan));
    guest.wait_for("What should the others call you?");
    guest.type_in("Your name", "Zoé");
    guest.key(Key::Enter);
    guest.wait_for("Zoé’s room");
    host.wait_for("Everybody is here.");
    host.click("Start the game");
    guest.wait_for("Zoé (Red) is playing");
}

#[test]
fn a_meeting_point_is_taken_from_what_the_relay_printed() {
    let point = "/ip4/127.0.0.1/tcp/4001/p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
    let folder = folder("An", "");
    let mut window = open(&folder);
    window.click("Settings");
    let line = format!(r#"{{"event":"listening","address":"{point}"}}"#);
    let (start, rest) = line.split_at(60);
    let field = "Addresses of the meeting point";
    window.type_in(field, start);
    assert!(window.sees("This is not a whole address"));
    window.key(Key::End);
    window.control(field).unwrap().type_text(rest);
    window.settle();
    assert!(!window.sees("This is not a whole address") && window.sees("Addresses in use: 1"));
    drop(window);
    let saved = saved_settings(&folder);
    assert_eq!(saved.network.meeting_points, [point.parse().unwrap()]);
}

#[test]
fn a_wrong_code_is_told_what_to_try() {
    let folder = folder("An", "");
    let mut window = open(&folder);
    window.click("With friends");
    window.click("Join");
    window.type_in("Code or link", "7kq2m x9d4");
    window.click("Take a seat");
    assert!(window.sees("This one has 9"));
    window.type_in("Code or link", "t");
    window.click("Take a seat");
    window.wait_for("Could not join");
    assert!(
        window.sees("7KQ2M-X9D4T") && window.sees("Finding the room") && window.sees("Try again")
    );
}

#[test]
fn a_link_that_was_cut_short_is_called_so() {
    let folders = [folder("Zoé", ""), folder("An", "")];
    let [mut host, mut guest] = folders.each_ref().map(open);
    join(&mut guest, &invite(&mut host)[..50]);
    guest.wait_for("This link is cut short");
    guest.wait_for("paste all of it");
    let error = "cavalcade://join/7KQ".parse::<Invitation>().unwrap_err();
    let clicked = open_on(folders[1].path(), Opening::BrokenLink(error));
    assert!(clicked.sees("This link is cut short") && clicked.sees("This one has 3"));
}

#[test]
fn a_quick_match_with_nobody_is_filled_with_the_computer() {
    let folder = folder("An", "");
    let mut window = open(&folder);
    window.click("With friends");
    window.click("Quick match");
    window.wait_for("Only you so far");
    window.click("Fill the seats with the computer");
    window.wait_for("Your turn");
}
