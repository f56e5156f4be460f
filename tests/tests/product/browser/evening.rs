//! An evening of two phones, with no desktop to remember anything for them.

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::{Lab, MeetingPoint, Phone, Site};
use serde_json::json;

use super::{code_on, one_at_a_time};

const WEB_PORT: u16 = 8080;
const LINE: &str = "Chúc may mắn";
const HAS_ROLLED: &str = r"/rolls \W?\d/.test(news.textContent)";

#[test]
fn the_room_its_chat_and_its_score_outlive_reloads_in_the_lobby_in_a_game_and_between_games() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.public();
    let _relay = MeetingPoint::ours_with_page(&machine, WEB_PORT, "");
    let site = Site::before(&machine, WEB_PORT);
    let phones = [Chromium, Firefox].map(|browser| Phone::new(browser, &lab.public()));
    let [Some(mut host), Some(mut guest)] = phones else {
        return;
    };
    host.open(&site.url);
    host.tap("With friends");
    host.tap("4 players");
    host.tap("Two players, opposite");
    host.tap("Done");
    host.tap("Invite friends");
    host.type_line("An");
    host.see("Friends anywhere can join");
    let link = format!("{}#{}", site.url, code_on(&mut host));
    guest.join(&link, "Bình");
    host.see("Everybody is here");
    guest.scroll_to("Write a message");
    guest.tap("Write a message");
    guest.type_line(LINE);
    host.scroll_to(LINE);

    host.ask(json!(["reload"]));
    host.see("Everybody is here");
    let mut phones = [host, guest];
    for phone in &mut phones {
        phone.ask(json!(["reload"]));
    }
    phones[0].see("Everybody is here");
    phones[0].tap("Start the game");

    for phone in &mut phones {
        phone.see("Turn the board");
    }
    for phone in &mut phones {
        phone.ask(json!(["reload"]));
        phone.play();
    }
    for phone in &mut phones {
        phone.ask(json!(["until", HAS_ROLLED]));
    }
    phones.iter_mut().for_each(Phone::stop_playing);
    phones[1].tap("Leave");
    phones[1].tap("Resign");
    for phone in &mut phones {
        phone.see("Replay");
    }

    for phone in &mut phones {
        phone.ask(json!(["reload"]));
    }
    for phone in &mut phones {
        phone.see("Games won: 1 to 0");
        phone.scroll_to(LINE);
    }
    phones[1].tap("Rematch");
    phones[0].tap("Start the game");
    phones[1].see("Turn the board");
}
