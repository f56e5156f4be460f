//! Phones in other homes, on an https page.

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::Router::RandomPorts;
use cavalcade_tests::{Lab, MeetingPoint, Phone, Player, Site, finish_together, page};
use serde_json::json;

use super::{SHORT, code_on, export, one_at_a_time};

const WEB_PORT: u16 = 8080;
/// Keeps each wake lock that the browser grants.
const NOTE_LOCKS: &str = "
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    locks = [];
    navigator.wakeLock.request = () => request().then((lock) => (locks.push(lock), lock));";

fn two_phones(lab: &mut Lab) -> Option<[Phone; 2]> {
    let [one, other] = [Chromium, Firefox].map(|it| Phone::new(it, &lab.behind(RandomPorts)));
    Some([one?, other?].map(Phone::hands_free))
}

/// The page comes from a static host that knows nothing of the relay.
fn phones_play_a_host_behind_nat(lab: &mut Lab, relay: &MeetingPoint) {
    let Some(mut phones) = two_phones(lab) else {
        return;
    };
    let site = Site::of_files(&lab.public(), &page());
    let desktop = Player::meeting_at(relay, &lab.behind(RandomPorts));
    let table = format!("--seats me,open,open {SHORT} --page {}game/", site.url);
    let (mut host, link) = desktop.host(&table, "page");
    assert!(link.starts_with(&format!("{}game/#", site.url)), "{link}");
    for phone in &mut phones {
        phone.join(&link, "An");
    }
    for colour in ["green", "yellow"] {
        host.connected(colour, "relayed");
    }
    assert_eq!(finish_together(&mut [host])["drops"], json!({}));
}

#[test]
fn a_published_page_reaches_a_host_through_our_relay() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.public();
    let _proxy = Site::before(&machine, WEB_PORT);
    let secure = format!("--external /ip4/{}/tcp/443/tls/ws", machine.address());
    let relay = MeetingPoint::ours_with_page(&machine, WEB_PORT, &secure);
    phones_play_a_host_behind_nat(&mut lab, &relay);
}

#[test]
fn a_published_page_reaches_a_host_through_kubo_by_web_transport() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    if let Some(kubo) = MeetingPoint::kubo(&lab.looking_public()) {
        phones_play_a_host_behind_nat(&mut lab, &kubo);
    }
}

#[test]
fn at_a_clubs_relay_two_phones_meet_by_the_code_and_play_with_no_desktop() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some([mut host, mut guest]) = two_phones(&mut lab) else {
        return;
    };
    let machine = lab.public();
    let _relay = MeetingPoint::ours_with_page(&machine, WEB_PORT, "");
    let site = Site::before(&machine, WEB_PORT);
    host.open_after(NOTE_LOCKS, &site.url);
    host.tap("With friends");
    host.tap("4 players");
    host.tap("Two players, opposite");
    host.tap("Done");
    host.tap("Invite friends");
    host.see("What should the others call you?");
    host.type_line("An");
    host.see("Friends anywhere can join");
    host.ask(json!(["until", "locks.some((lock) => !lock.released)"]));
    let code = code_on(&mut host);

    guest.open(&site.url);
    guest.tap("With friends");
    guest.tap("Join");
    guest.type_line(&code);
    guest.see("What should the others call you?");
    guest.type_line("Bình");
    host.see("Everybody is here");
    host.tap("Start the game");
    assert_eq!(export(&mut host)["head"], export(&mut guest)["head"]);
}
