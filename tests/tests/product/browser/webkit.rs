//! Safari's engine, as Debian builds it. It has none of an iPhone's sockets, keyboard or sleep.

use cavalcade_tests::Browser::WebKit;
use cavalcade_tests::{Lab, Phone, Player, Site, finish_together, page};
use serde_json::json;

use super::{SHORT, one_at_a_time};

/// A reload on a busy machine must not cost the seat.
const PATIENT: &str = "--patience 170";
/// Notes what is put on the clipboard, which an http page cannot read.
const NOTE_COPIES: &str = "
    const setData = DataTransfer.prototype.setData;
    DataTransfer.prototype.setData = function (kind, text) {
        window.copied = text;
        setData.call(this, kind, text);
    }; 0";

#[test]
fn webkit_joins_a_desktop_copies_the_invitation_and_keeps_its_seat_through_a_reload() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(WebKit, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (mut host, url) = desktop.host(&format!("--seats me,open,open {PATIENT}"), "page");
    phone.join(&url, "An");
    phone.evaluate(NOTE_COPIES);
    phone.scroll_to("Copy invitation");
    phone.tap("Copy invitation");
    phone.ask(json!(["until", "cavalcade.isCopied()"]));
    let line = format!("Come and play Cavalcade with me! {url}");
    assert_eq!(phone.evaluate("copied"), line);
    let is_app = "Boolean(document.querySelector('[rel=manifest]') || cavalcade.installOffer())";
    assert_eq!(phone.evaluate(is_app), false);

    let _third = desktop.join(url.split_once('#').unwrap().1, PATIENT);
    phone.see("Turn the board");
    phone.ask(json!(["reload"]));
    phone.play();
    let is_hers = |roll: &serde_json::Value| roll["colour"] == "green";
    host.next_where("roll", is_hers);
    phone.stop_playing();
    assert_eq!(host.seen("dropped").count(), 0);
}

#[test]
#[ignore = "it takes a minute"]
fn webkit_plays_a_game_to_its_end() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(phone) = Phone::new(WebKit, &lab.on_lan()) else {
        return;
    };
    let (mut phone, desktop) = (phone.hands_free(), Player::on_lan(&lab.on_lan()));
    let (host, url) = desktop.host(&format!("--seats me,open {SHORT}"), "page");
    phone.join(&url, "An");
    phone.see("Replay");
    assert_eq!(finish_together(&mut [host])["drops"], json!({}));
}

#[test]
#[ignore = "it takes half a minute"]
fn webkit_keeps_a_published_page_and_plays_with_no_network() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(WebKit, &lab.public()) else {
        return;
    };
    let site = Site::of_files(&lab.public(), &page());
    phone.open(&site.url);
    phone.ask(json!([
        "until",
        "Boolean(navigator.serviceWorker.controller)"
    ]));
    drop(site);
    phone.ask(json!(["reload"]));
    phone.tap("Play vs computer");
    phone.see("Your dice box");
}
