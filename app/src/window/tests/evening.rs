//! Whole windows that spend an evening together, and meet again.

use std::fs;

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
    host.click("Back");
    assert!(host.sees("Close the room?"));
    host.click("Cancel");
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
    let (hosts, guests) = match host.sees("Zoé wins!") {
        true => ("Played once, 1 to 0", "Played once, 0 to 1"),
        false => ("Played once, 0 to 1", "Played once, 1 to 0"),
    };
    for (window, score) in [(&mut host, hosts), (&mut guest, guests)] {
        window.click("Back to the room");
        window.wait_for(score);
        assert!(window.sees("won 1 of 1") && window.sees("won 0 of 1"));
    }
    host.click("Back");
    guest.wait_for("Start the game");
    drop((host, guest));

    let kept = [0, 1].map(|index| saved_settings(&folders[index]).rooms);
    assert!(kept[0].len() == 1 && kept[0] == kept[1]);
    let mut host = open(&folders[0]);
    host.click("Go in");
    host.wait_for("Start the game");
    assert!(host.sees("Fridays") && host.sees(&kept[0][0].code.to_string()));
    host.click("Back");
    host.click("Forget Fridays");
    host.click("Forget it");
    assert!(!host.sees("Fridays"));

    let link = invite(&mut host);
    let _stranger = follow(&folders[2], &link);
    host.wait_for("Same name, different key");
    host.click("Add a seat");
    let _friend = follow(&folders[1], &link);
    host.wait_for(hosts);
    host.click("Back");
    host.click("Close it");

    host.click("History");
    host.wait_for(hosts);
    assert!(host.sees("With other people") && host.sees("Horses: 1"));
    host.type_in("Find a name", "ZOE chevaux");
    assert!(host.sees("Replay"));
    host.type_in("Find a name", "s");
    assert!(host.sees("No game matches.") && !host.sees("Replay"));
    host.key(Key::Backspace);
    host.click("Delete this record");
    host.click("Delete it");
    host.wait_for("Your finished games will be here.");
    let records = fs::read_dir(folders[0].path().join("records")).unwrap();
    assert_eq!(records.count(), 0);
}
