use std::fs;

use cavalcade_tests::Browser::Chromium;
use cavalcade_tests::{Lab, MeetingPoint, Phone, Player, Site, verify};
use serde_json::json;

use super::{assert_fields, sample};
use crate::browser::{export, one_at_a_time};

const WEB_PORT: u16 = 8080;

/// Runs a test with a new browser and the address of a club's page, where rooms can be opened.
fn at_a_club(test: impl FnOnce(&mut Phone, &str)) {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.public();
    let _relay = MeetingPoint::ours_with_page(&machine, WEB_PORT, "");
    let site = Site::before(&machine, WEB_PORT);
    if let Some(mut phone) = Phone::new(Chromium, &lab.public()) {
        test(&mut phone, &site.url);
    }
}

fn see_all(phone: &mut Phone, texts: &[&str]) {
    for text in texts {
        phone.see(text);
    }
}

#[test]
fn a_pages_database_opens_with_its_record_settings_and_key_and_its_game_plays_to_its_end() {
    at_a_club(|phone, url| {
        phone.ask(json!(["restore", url, sample("page-database-v1.json")]));
        phone.open(url);

        phone.tap("History");
        see_all(phone, &["Zoé wins!", "Won 1 of 1", "Played once, 1 to 0"]);
        phone.tap("Export the record");
        let file = phone.ask(json!(["downloaded"]));
        assert_eq!(
            verify(&file)["head"],
            "bd533e7dec51ab99d749cb86bcd1321258e5312e4e3b87f4c3441291bed6360d"
        );
        fs::remove_file(file.as_str().unwrap()).unwrap();
        phone.ask(json!(["reload"]));

        // Home makes room for the saved game once it has been read.
        phone.see("Continue");
        phone.tap("With friends");
        phone.tap("Invite friends");
        see_all(phone, &["Start the game", "Zoé", "Horses: 1"]);
        phone.tap("Change my name");
        phone.see("b4c9-b78b-971d-e4e9-26e7");
        phone.tap("Cancel");
        phone.tap("Back");

        // Its settings roll and move for the player, so nothing more is touched.
        phone.tap("Continue");
        let expected = json!({
            "id": "53dc88773839b711683be085f92766e7dac16816b1d80cb310730bf3256fb565",
            "ended_by": "race", "winners": ["red"], "rolls": 60,
        });
        assert_fields(&export(phone), &expected);
    });
}

#[test]
fn kept_rooms_open_with_their_codes_games_and_seats() {
    at_a_club(|phone, url| {
        let settings = fs::read_to_string(sample("kept-rooms.toml")).unwrap();
        phone.ask(json!(["open", url, settings]));
        see_all(phone, &["Tết", "Cousins"]);

        // The last on Home is entered, and then comes first.
        phone.tap("Go in");
        see_all(phone, &["3XNVD-ZWZ32", "Cousins", "Mai", "3 open seats"]);
        see_all(phone, &["Petits chevaux", "Horses: 2", "Both finish"]);
        phone.tap("Back");

        phone.tap("Go in");
        see_all(phone, &["8N0YT-SD60D", "Tết", "Give the seat (Green)"]);
        see_all(phone, &["Cờ cá ngựa", "Horses: 1", "Turn timer: 30 s"]);
    });
}

#[test]
fn a_sealed_database_opens_with_its_code() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (_another_room, url) = desktop.host("", "page");
    let (site, _) = url.split_once('#').unwrap();
    phone.ask(json!([
        "restore",
        site,
        sample("page-database-sealed.json")
    ]));
    phone.open(&format!("{site}#BD09H-S39HV"));
    see_all(&mut phone, &["Turn the board", "Marguerite (Red)"]);
}
