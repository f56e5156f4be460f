//! Phones on the host's own network, with no internet.

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::{Lab, Phone, Player, finish_together};
use serde_json::json;

use super::{SHORT, export, one_at_a_time};

/// Notes the loudest sample that the page has started to play.
const LISTEN: &str = "
    const source = AudioBufferSourceNode.prototype, start = source.start;
    loudest = 0;
    source.start = function () {
        loudest = this.buffer.getChannelData(0).reduce((most, it) => Math.max(most, it), loudest);
        start.call(this);
    };";

#[test]
fn a_desktop_and_two_phones_chat_and_finish_a_game_by_touch() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let phones = [Chromium, Firefox].map(|browser| Phone::new(browser, &lab.on_lan()));
    let [Some(mut an), Some(mut binh)] = phones else {
        return;
    };
    let machine = lab.on_lan();
    let desktop = Player::on_lan(&machine);
    let (host, url) = desktop.host(&format!("--seats me,open,open --name Zoé {SHORT}"), "page");
    assert!(url.starts_with(&format!("http://{}:4747/", machine.address())));

    an.open_after(LISTEN, &url);
    an.type_line("Ánh");
    an.see("Zoé’s room");
    an.see("only as fair as Zoé");
    binh.join(&url, "Bình");
    // Chat is not passed on, so it shows that the desktop relays between the two.
    an.tap("Chat");
    an.tap("People");
    an.tap("Details");
    an.see("Relayed");
    an.tap("Chat");
    an.tap("Write a message");
    an.type_line("<b>Chúc may mắn</b>");
    binh.tap("Chat");
    binh.see("<b>Chúc may mắn</b>");
    for phone in [&mut an, &mut binh] {
        phone.tap("Close");
        phone.play();
    }

    an.see("Replay");
    let verdict = finish_together(&mut [host]);
    assert_eq!(verdict["drops"], json!({}));
    for phone in [&mut an, &mut binh] {
        assert_eq!(export(phone)["head"], verdict["head"]);
        let page = "[document.documentElement.scrollWidth, news.textContent.length > 0]";
        assert_eq!(phone.evaluate(page), json!([360, true]));
    }
    assert_eq!(an.evaluate("loudest > 0.01 && loudest <= 1"), true);
}

#[test]
fn a_hidden_page_puts_its_turn_in_its_title_and_reaches_a_desktop_with_no_page() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (_host, url) = desktop.host("--seats me,open,open --first red", "page");
    phone.join(&url, "An");
    phone.see("’s room");
    phone.ask(json!(["hide"]));
    phone.ask(json!(["until", "document.hidden"]));
    let pageless = Player::on_lan(&lab.on_lan()).without_page();
    let mut last = pageless.join(&url, "");
    phone.ask(json!(["until", "document.title.includes('Your turn')"]));
    phone.ask(json!(["tab", 0]));
    phone.see("Your dice box");
    assert_eq!(phone.evaluate("document.title"), "Cavalcade");
    // With no page of its own to serve, it meets the phone through the host.
    last.connected("green", "relayed");
}

#[test]
fn a_tab_that_is_left_from_the_hosts_last_room_gives_way_to_the_new_one() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (last_room, url) = desktop.host("", "page");
    phone.open(&url);
    phone.see("Take a seat");
    drop(last_room);

    let (_room, url) = desktop.host("--seats me,open,open", "page");
    phone.join(&url, "An");
    phone.ask(json!(["tab", 0]));
    phone.see("open in another tab");
    phone.ask(json!(["tab", 1]));
    phone.see("’s room");
}

#[test]
fn whatever_keeps_a_guest_out_is_said_plainly() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (_host, url) = desktop.host("--seats me,open --pace 60000", "page");
    let (site, code) = url.split_once('#').unwrap();
    for (lack, words) in [
        (
            "HTMLCanvasElement.prototype.getContext = () => null",
            "needs WebGL",
        ),
        ("delete IDBFactory.prototype.open", "store data"),
        ("delete window.DecompressionStream", "cannot run the game"),
    ] {
        phone.open_after(lack, &url);
        phone.see(words);
    }
    phone.open(&format!("{site}#{}", &code[..7]));
    phone.see("cut short or damaged");
    phone.join(&format!("{site}#7KQ2M-X9D4T"), "An");
    phone.see("Could not join");

    let mut last = desktop.join(code, "");
    last.next("started");
    phone.join(&url, "");
    // Somebody who comes late is not kept out.
    phone.see("You have a seat in the next game");
}

#[test]
fn the_back_button_closes_a_screen_and_asks_in_a_game_and_leaves_the_page_only_from_home() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    let desktop = Player::on_lan(&lab.on_lan());
    let (_host, url) = desktop.host("--seats me,open", "page");
    phone.join(&url, "An");
    phone.see("Turn the board");
    phone.evaluate("isSamePage = true");

    phone.evaluate("history.back()");
    phone.tap("Save for later");
    // Home moves once more, when it has listed the saved game.
    phone.see("Continue");
    phone.tap("Settings");
    phone.see("Language");
    phone.evaluate("history.back()");
    phone.see("Play vs computer");
    let state = phone.evaluate("[window.isSamePage, location.hash]");
    // The code stays, since it is what opens the saved game after a reload.
    let code = &url[url.find('#').unwrap()..];
    assert_eq!(state, json!([true, code]));

    phone.ask(json!(["leave"]));
}
