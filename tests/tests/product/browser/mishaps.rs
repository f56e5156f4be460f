//! What happens to a phone in the course of an evening.

use std::time::Duration;

use cavalcade_tests::Browser::{self, Chromium, Firefox};
use cavalcade_tests::{Lab, Phone, Player, Process, finish_together};
use serde_json::json;

use super::{SHORT, export, one_at_a_time};

/// Makes the phone's next roll, which shows that it has its seat.
fn roll(phone: &mut Phone, host: &mut Process) {
    host.listen_for(Duration::from_millis(200));
    phone.play();
    host.next_where("roll", |roll| roll["colour"] == "yellow");
    phone.stop_playing();
}

/// At a table of two the game waits, so it cannot be over before the last mishap.
fn keeps_its_seat(browser: Browser, frozen: Duration) {
    let turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(browser, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let table = format!("--seats me,open {SHORT}");
    let (mut host, url) = desktop.host(&table, "page");
    // Not even a guest who gave no name is asked again.
    phone.join(&url, "");
    roll(&mut phone, &mut host);

    phone.ask(json!(["reload"]));
    roll(&mut phone, &mut host);

    phone.ask(json!(["freeze", true]));
    drop(turn);
    host.listen_for(frozen);
    let _turn = one_at_a_time();
    phone.ask(json!(["freeze", false]));
    roll(&mut phone, &mut host);

    phone.kill_and_restart();
    phone.open(&url);
    roll(&mut phone, &mut host);

    // This tab is not told of the next one, and so finds out only when it has something to sign.
    let deaf = "BroadcastChannel.prototype.addEventListener = () => {}";
    phone.open_after(deaf, &url);
    phone.see("Turn the board");
    phone.open(&url);
    phone.see("Turn the board");
    phone.ask(json!(["tab", 0]));
    phone.see("open in another tab");
    phone.ask(json!(["tab", 1]));
    phone.play();
    phone.see("open in another tab");
    phone.stop_playing();
    phone.tap("Play here");
    phone.play();

    let exported = export(&mut phone);
    let mut table = [host];
    let verdict = finish_together(&mut table);
    assert_eq!(table[0].seen("expelled").count(), 0);
    assert_eq!(verdict["ended_by"], "race");
    assert_eq!(exported["head"], verdict["head"]);
}

#[test]
fn chromium_is_reloaded_frozen_for_a_minute_killed_and_opened_twice() {
    keeps_its_seat(Chromium, Duration::from_secs(60));
}

#[test]
fn firefox_is_reloaded_frozen_killed_and_opened_twice() {
    keeps_its_seat(Firefox, Duration::from_secs(15));
}
