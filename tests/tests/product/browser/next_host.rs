//! What the next host at a player's address could find in a guest's browser.

use std::fs;
use std::process::Command;

use cavalcade_net::Journal;
use cavalcade_tests::Browser::Chromium;
use cavalcade_tests::{Lab, Phone, Player, output_of, verify};
use serde_json::{Value, json};

use super::{SHORT, one_at_a_time};
use crate::samples::sample;

/// What a page of somebody else's reads there, as one text.
fn assert_nothing_is_found(phone: &mut Phone, url: &str, secrets: &[&str]) {
    let origin = &url[..url.find(":4747/").unwrap() + ":4747/".len()];
    let found = phone.ask(json!(["dump", origin]));
    let found = found.as_str().unwrap();
    assert!(found.contains("sealed/"), "{found}");
    let always = [
        "cavalcade record",
        "cavalcade journal",
        "cavalcade room",
        "records/",
        "games/",
    ];
    for secret in secrets.iter().chain(&always) {
        assert!(!found.contains(secret), "{secret}");
    }
}

#[test]
fn it_finds_no_name_no_record_and_no_code_and_the_rooms_own_history_is_right() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (host, url) = desktop.host(&format!("--name Marguerite {SHORT}"), "page");
    phone.join(&url, "An");
    phone.tap("Leave");
    phone.tap("Resign");
    phone.tap("Home");
    phone.tap("History");
    phone.see("Won 0 of 1");
    phone.see("Marguerite");
    drop(host);
    let (_, code) = url.split_once('#').unwrap();
    assert_nothing_is_found(&mut phone, &url, &["Marguerite", code]);
}

fn entry(name: &str) -> Value {
    let encoded = output_of(Command::new("base64").arg("-w0").arg(sample(name))).stdout;
    json!({"modified": 1.7e12, "base64": String::from_utf8(encoded).unwrap()})
}

#[test]
fn what_was_stored_in_the_open_is_sealed_under_its_own_codes_or_offered_for_export() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (_host, url) = desktop.host("", "page");
    let (site, _) = url.split_once('#').unwrap();

    let mut games = fs::read_dir(sample("saved-teams-v2/an/games"))
        .unwrap()
        .flatten();
    let journal = games.find(|it| it.path().extension().is_some_and(|it| it == "journal"));
    let journal = journal.unwrap().path();
    let game = Journal::read(&fs::read(&journal).unwrap()).unwrap();
    let (id, code) = (
        game.log().charter().id(),
        game.room_code().unwrap().to_string(),
    );
    let database = json!({
        "settings.toml": entry("kept-rooms.toml"),
        "records/resigned.cavalcade": entry("resigned-v3.cavalcade"),
        format!("games/{id:.16}.journal"): entry(journal.to_str().unwrap()),
        "whereabouts": {"modified": 1.7e12, "lines": [code, ""]},
    });
    let file = desktop.data().join("database.json");
    fs::write(&file, database.to_string()).unwrap();
    phone.ask(json!(["restore", site, file]));

    phone.open(site);
    phone.see("Games from earlier visits (1)");
    phone.tap("Close");
    phone.tap("History");
    phone.tap("Export the record");
    let exported = verify(&phone.ask(json!(["downloaded"])));
    assert_eq!(
        exported["head"],
        verify(&json!(sample("resigned-v3.cavalcade")))["head"]
    );
    assert_nothing_is_found(
        &mut phone,
        &url,
        &["Cousins", "3XNVD-ZWZ32", "8N0YT-SD60D", &code],
    );

    phone.open(&format!("{site}#3XNVD-ZWZ32"));
    phone.tap("Cancel");
    phone.see("Cousins");
    phone.join(&format!("{site}#{code}"), "");
    phone.see("Turn the board");
}
