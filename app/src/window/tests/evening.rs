//! Whole windows that spend an evening together, and meet again.

use std::fs;
use std::path::Path;

use cavalcade_net::{Plan, Role};
use eframe::egui::Key;
use tempfile::TempDir;

use super::User;
use super::whole_window::{
    SHORT_GAME, Window, folder, invite, open, open_on, play_by_key, saved_settings,
};
use crate::launch::Opening;

fn follow(folder: &TempDir, link: &str) -> Window {
    let plan = Plan::Join(link.parse().unwrap(), Role::Play(Vec::new()));
    open_on(folder.path(), Opening::Table(plan))
}

fn saved_rooms(folder: &Path) -> usize {
    let files = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    files
        .filter(|it| it.extension() == Some("room".as_ref()))
        .count()
}

#[test]
fn the_host_of_a_first_lobby_leaves_unasked_and_the_guest_takes_over() {
    let folders = [folder("Zoé", SHORT_GAME), folder("An", "")];
    let mut host = open(&folders[0]);
    let mut guest = follow(&folders[1], &invite(&mut host));
    guest.wait_for("Zoé’s room");
    host.click("Back");
    assert!(host.sees("Who is playing?"));
    guest.wait_for("Your room");
    guest.wait_for("The computer will take the open seat.");
}

#[test]
fn home_goes_back_to_a_party_that_was_closed_with_rounds_left_or_forgets_it() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    window.click("With friends");
    window.click("A party of");
    window.click("Open the party");
    window.type_in("Write a message", "Ready?");
    window.key(Key::Enter);
    window.wait_for("Zoé Ready?");
    drop(window);

    let mut window = open(&folder);
    window.wait_for("Go back");
    window.wait_until("the lengths", |it| !it.sees("…"));
    window.click("Go back");
    window.wait_for("Your party");
    window.wait_for("Zoé Ready? (not sent yet)");
    drop(window);

    let mut window = open(&folder);
    window.click("Forget this room");
    window.click("Forget it");
    let rooms = folder.path().join("rooms");
    window.wait_until("no saved room", |_| saved_rooms(&rooms) == 0);
    assert!(!window.sees("Go back"));
}

#[test]
fn a_room_outlives_its_game_and_is_kept_and_its_people_are_remembered() {
    let folders = [
        folder("Zoé", SHORT_GAME),
        folder("An", ""),
        folder("An", ""),
    ];
    let mut host = open(&folders[0]);
    let mut guest = follow(&folders[1], &invite(&mut host));
    host.wait_for("Everybody is here.");
    host.click("Keep this room");
    host.type_in("Name of the room", "Fridays");
    host.key(Key::Enter);
    guest.wait_for("Fridays");
    host.click("Start the game");
    host.wait_until("the end", |host| {
        guest.frame();
        play_by_key(&mut guest);
        play_by_key(host);
        host.sees(" wins!")
    });
    let (hosts, guests) = if host.sees("Zoé wins!") {
        ("Played once, 1 to 0", "Played once, 0 to 1")
    } else {
        ("Played once, 0 to 1", "Played once, 1 to 0")
    };
    for (window, score) in [(&mut host, hosts), (&mut guest, guests)] {
        window.click("Back to the room");
        window.wait_for(score);
        assert!(window.sees("Games won: 1 to 0"));
    }
    host.click("Back");
    guest.wait_for("Start the game");
    drop((host, guest));

    let kept = [0, 1].map(|index| saved_settings(&folders[index]).rooms);
    assert!(kept[0].len() == 1 && kept[0] == kept[1]);
    let mut host = open(&folders[0]);
    host.click("Go in");
    host.wait_for("Waiting for An to come back.");
    assert!(host.sees("Fridays") && host.sees(&kept[0][0].code.to_string()));
    assert!(host.sees("Games won: 1 to 0") && host.sees("Running table"));
    host.click("Back");
    host.click("Forget Fridays");
    host.click("Forget it");
    assert!(!host.sees("Fridays"));
    let rooms = folders[0].path().join("rooms");
    host.wait_until("no saved room", |_| saved_rooms(&rooms) == 0);

    let link = invite(&mut host);
    let _stranger = follow(&folders[2], &link);
    host.wait_for("Same name, different key");
    host.click("Add a seat");
    let _friend = follow(&folders[1], &link);
    host.wait_for(hosts);
    host.click("Back");

    host.click("History");
    host.wait_for(hosts);
    assert!(host.sees("With other people"));
    host.click("Standings and games");
    host.wait_for("Horses: 1");
    host.key(Key::Escape);
    host.type_in("Find a name", "ZOE chevaux");
    host.wait_for("Standings and games");
    host.type_in("Find a name", "s");
    host.wait_for("No game matches.");
    assert!(!host.sees("Standings and games"));
    host.key(Key::Backspace);
    host.click("Delete these games");
    host.click("Delete them");
    host.wait_for("Your finished games will be here.");
    let records = fs::read_dir(folders[0].path().join("records")).unwrap();
    assert_eq!(records.count(), 0);
}
