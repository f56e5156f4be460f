//! What real phones are reported to do, imitated in Chromium by scripts.

use cavalcade_tests::Browser::Chromium;
use cavalcade_tests::{Lab, MeetingPoint, Phone, Player, Site, page};
use serde_json::json;

use super::{code_on, one_at_a_time};
use crate::samples::sample;

/// The page is in Zalo, cannot copy, and is refused its first wake lock.
const AWKWARD: &str = "
    Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (iPhone) Zalo iOS/1' });
    document.execCommand = ((run) => (name, ...rest) => name != 'copy' && run(name, ...rest))(
        document.execCommand.bind(document));
    locks = 0;
    navigator.wakeLock = { request: async () => { if (++locks == 1) throw new Error(); } };
    contexts = 0;
    AudioContext = class extends AudioContext { constructor() { super(); contexts += 1; } };";

fn on_a_players_page(test: impl FnOnce(&mut Phone, &Player, &str)) {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    if let Some(mut phone) = Phone::new(Chromium, &lab.on_lan()) {
        let desktop = Player::on_lan(&lab.on_lan());
        let (_host, url) = desktop.host("--seats me,open,open", "page");
        test(&mut phone, &desktop, &url);
    }
}

#[test]
#[ignore = "it takes half a minute"]
fn a_web_view_a_refused_copy_a_wake_lock_stuck_sound_a_buzz_the_keyboard_and_two_backs() {
    on_a_players_page(|phone, _, url| {
        phone.open_after(AWKWARD, &url.replace('#', "%23"));
        phone.see("another app’s browser");
        phone.type_line("An");
        phone.see("Copy invitation");
        phone.evaluate("locks = 0; document.dispatchEvent(new Event('visibilitychange'))");
        let before = phone.evaluate("contexts").as_u64().unwrap();
        phone.scroll_to("Copy invitation");
        phone.tap("Copy invitation");
        phone.see("Not copied");
        assert!(phone.evaluate("contexts").as_u64() > Some(before));
        assert_eq!(phone.evaluate("locks"), 2);

        let call = "buzz = 0; navigator.vibrate = (time) => buzz = time; cavalcade.callPlayer('');
            buzz";
        assert_eq!(phone.evaluate(call), 0, "it was touched a moment ago");
        let later = format!("now = Date.now; Date.now = () => now() + 11000; {call}");
        assert_eq!(phone.evaluate(&later), 200);
        phone.evaluate("Date.now = now; 0");

        let keyboard =
            "Object.defineProperty(visualViewport, 'height', { value: 400, configurable: true });
            visualViewport.dispatchEvent(new Event('resize')); game.clientHeight";
        assert_eq!(phone.evaluate(keyboard), 400);
        let no_keyboard = "delete visualViewport.height;
            visualViewport.dispatchEvent(new Event('resize')); game.clientHeight";
        assert_eq!(phone.evaluate(no_keyboard), 640);

        // Chromium would skip an entry that was added between two Backs.
        phone.press("Change my name");
        phone.see("Cancel");
        phone.evaluate("history.pushState = () => console.error('an entry was added with no tap')");
        phone.evaluate("history.back()");
        phone.see("Copy invitation");
        phone.evaluate("history.back()");
        phone.ask(json!(["until", "history.state.depth == 2"]));
    });
}

#[test]
#[ignore = "it takes a minute"]
fn lockdown_mode_a_blocked_socket_lost_storage_and_a_backup_are_each_explained() {
    on_a_players_page(|phone, _, url| {
        let lockdown = "delete window.WebAssembly;
            Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })";
        phone.open_after(lockdown, url);
        phone.see("Lockdown Mode");

        let blocked = "WebSocket = class extends WebSocket { constructor() { super('ws://127.0.0.1:4000'); } }";
        phone.open_after(blocked, url);
        phone.type_line("An");
        phone.see("cannot open the game’s connection");
        phone.tap("Back");

        phone.tap("Settings");
        phone.ask(json!([
            "choose",
            "Open a backup",
            sample("backup-v1.cavalcade")
        ]));
        phone.see("who could read your key");
        phone.tap("Back");

        phone.evaluate("IDBObjectStore.prototype.getAll = function () { return indexedDB.deleteDatabase('cavalcade'); }; 0");
        phone.tap("History");
        phone.see("storage has stopped answering");
        phone.see("Try again");
    });
}

#[test]
#[ignore = "it takes half a minute"]
fn a_page_that_loses_its_picture_reloads_only_once_its_server_answers() {
    on_a_players_page(|phone, desktop, url| {
        phone.join(url, "An");
        phone.see("Copy invitation");
        let refuse = "nft add table ip page; \
            nft 'add chain ip page in { type filter hook input priority 0; }'; \
            nft add rule ip page in tcp dport 4747 reject with tcp reset";
        desktop.machine().sh(refuse);
        phone.evaluate(
            "refusals = 0;
            fetch = ((real) => (...all) => real(...all).catch((error) => { refusals += 1; throw error; }))(fetch);
            game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()",
        );
        phone.ask(json!(["until", "refusals >= 2"]));
        phone.see("dropped the game’s picture");
        desktop.machine().sh("nft delete table ip page");
        phone.see("Copy invitation");
    });
}

#[test]
#[ignore = "it takes half a minute"]
fn a_page_on_a_static_site_shares_one_line_with_its_own_address() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.public()) else {
        return;
    };
    let machine = lab.public();
    let _proxy = Site::before(&machine, 8080);
    let secure = format!("/ip4/{}/tcp/443/tls/ws", machine.address());
    let relay = MeetingPoint::ours_with_page(&machine, 8080, &format!("--external {secure}"));
    let site = Site::of_files(&lab.public(), &page());
    let settings = format!(
        "name = 'An'\nnetwork.page = 'https://other.example/'\nnetwork.meeting_points = ['{secure}/p2p/{}']",
        relay.id()
    );
    let sheet =
        "navigator.share = async (data) => { shared = [data, navigator.userActivation.isActive]; }";
    let url = format!("{}game/", site.url);
    phone.ask(json!(["open", url, settings, sheet]));
    phone.tap("With friends");
    phone.tap("Invite friends");
    phone.see("Friends anywhere can join");
    phone.tap("Send invitation");
    phone.ask(json!(["until", "window.shared"]));
    let (shared, code) = (phone.evaluate("shared"), code_on(&mut phone));
    let line = shared[0]["text"].as_str().unwrap();
    let link = line
        .strip_prefix("Come and play Cavalcade with me! ")
        .unwrap();
    assert!(link.starts_with(&format!("{url}#{code}")), "{line}");
    assert!(!link.contains(char::is_whitespace) && shared[1] == true);
}

fn on_a_static_site(test: impl FnOnce(&mut Phone, &str)) {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    if let Some(mut phone) = Phone::new(Chromium, &lab.public()) {
        let site = Site::of_files(&lab.public(), &page());
        test(&mut phone, &site.url);
    }
}

#[test]
#[ignore = "it takes half a minute"]
fn a_page_that_reaches_no_meeting_point_promises_nothing_of_its_own_network() {
    on_a_static_site(|phone, url| {
        phone.open(url);
        phone.tap("With friends");
        phone.tap("Invite friends");
        phone.see("What should the others call you?");
        phone.type_line("An");
        phone.see("Friends may not get in yet");
    });
}

#[test]
#[ignore = "it takes half a minute"]
fn a_spectator_who_reloads_before_it_is_let_in_is_not_given_a_seat() {
    on_a_static_site(|phone, url| {
        phone.open(&format!("{url}#7KQ2M-X9D4T"));
        phone.press("Only watch");
        phone.see("No meeting point on the internet answers");
        phone.ask(json!(["reload"]));
        phone.see("Only watch");
    });
}

#[test]
#[ignore = "it takes a quarter of a minute"]
fn a_build_that_a_hard_reload_has_passed_by_does_not_come_back() {
    on_a_static_site(|phone, url| {
        phone.open(url);
        phone.ask(json!([
            "until",
            "Boolean(navigator.serviceWorker.controller)"
        ]));
        // Caches are searched in the order in which they were made.
        phone.evaluate(
            "(async () => {
                const [own] = await caches.keys();
                await caches.delete(own);
                await (await caches.open(`${location.href} older`)).put(location.href, new Response(''));
                await caches.open(own);
            })()",
        );
        phone.ask(json!(["reload", true]));
        let is_alone = "caches.keys().then((it) => it.length == 1 && !it[0].endsWith('older'))";
        phone.ask(json!(["until", is_alone]));
    });
}
