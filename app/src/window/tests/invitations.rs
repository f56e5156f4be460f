//! What the invitation offers with and without a page, and what is said of a page's trust.

use std::time::Duration;

use cavalcade_core::{Level, Rules};
use cavalcade_net::{
    Command, Failure, Invitation, JoinStep, Plan, Reach, Role, SeatPlan, SessionView,
};
use eframe::egui::{Event, Key, OutputCommand};
use egui_kittest::Harness;
use percent_encoding::percent_decode_str;

use super::User;
use super::lobby::{open_lobby, short_rules};
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, command, pass};
use super::whole_window::{folder, invite, open};
use crate::window::app_state::AppRequest;
use crate::window::screens::{Home, Subscreen};
use crate::window::text::{LOCALES, set_language, tr};

const CODE: &str = "7KQ2M-X9D4T";

pub fn lobby() -> Harness<'static, Scene> {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open, SeatPlan::Open];
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    Scene::at(peers)
}

/// This desktop serves the page, and each guest has come by it.
pub fn at_a_party(view: &mut SessionView) {
    view.browser_addresses = vec!["/ip4/192.168.178.105/tcp/4747/ws".parse().unwrap()];
    view.network_key = cavalcade_core::PlayerKey::from_bytes([0x4e; 32]);
    let guest = cavalcade_core::Identity::from_seed([1; 32]).key();
    view.page_servers.insert(guest, view.room.key);
}

/// What a button copies or opens.
fn sent_by(window: &mut Harness<Scene>, button: &str) -> String {
    window.run_steps(10);
    window.control(button).unwrap().click_accesskit();
    window.step();
    match &window.output().platform_output.commands[..] {
        [OutputCommand::CopyText(text)] => text.clone(),
        [OutputCommand::OpenUrl(link)] => link.url.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_invitation_links_to_a_published_page_or_says_what_the_friend_needs() {
    let mut window = lobby();
    for (page, start) in [
        (None, "cavalcade://join/"),
        (Some("https://a.example/"), "https://a.example/#"),
    ] {
        window.state_mut().app.published_page = page.map(|it| it.parse().unwrap());
        for locale in &LOCALES {
            set_language(locale.language);
            let copied = sent_by(&mut window, &tr!("invite-copy"));
            let (words, link) = copied.rsplit_once([' ', '\n']).unwrap();
            assert!(words.contains("Cavalcade") && !words.contains("://"));
            assert!(link.starts_with(&format!("{start}{CODE}")), "{link}");
            assert_eq!(copied.lines().count() == 1, page.is_some());
            assert_eq!(words.contains(CODE), page.is_none());
            assert_eq!(window.sees(&tr!("invite-needs-program")), page.is_none());

            let url = sent_by(&mut window, &tr!("invite-whatsapp"));
            let encoded = url.strip_prefix("https://wa.me/?text=").unwrap();
            assert!(
                encoded
                    .chars()
                    .all(|it| it.is_ascii_alphanumeric() || it == '%')
            );
            let message = percent_decode_str(encoded).decode_utf8().unwrap();
            assert_eq!(message, copied);
            assert_eq!(message.parse::<Invitation>(), CODE.parse());
        }
    }
}

#[test]
fn with_no_page_an_invitation_says_where_to_get_the_program_and_still_joins() {
    const RELEASES: &str = "https://a.example/ABCDE12345/cavalcade/releases/latest";
    let mut window = lobby();
    window.state_mut().app.download_page = Some(RELEASES);
    window.state_mut().retouch = |view| view.invitation = Some(full_invitation());
    for locale in &LOCALES {
        set_language(locale.language);
        let message = sent_by(&mut window, &tr!("invite-copy"));
        assert!(message.contains(RELEASES), "{message}");
        assert_eq!(message.parse(), Ok(full_invitation()));
    }
    window.state_mut().app.published_page = "https://a.example/".parse().ok();
    assert!(!sent_by(&mut window, &tr!("invite-copy")).contains(RELEASES));
}

#[test]
fn a_desktop_shows_its_short_address_or_says_how_to_get_the_page() {
    let mut window = lobby();
    window.state_mut().app.lacks_page = true;
    window.wait_for("app/play builds it");
    assert!(!window.sees("only as fair as"));

    window.state_mut().retouch = |view| {
        at_a_party(view);
        view.page_servers.clear();
    };
    window.wait_for("turn its mobile data off");

    window.state_mut().retouch = at_a_party;
    window.wait_for("Guests in a browser need a computer");
    window.wait_for("192.168.178.105:4747/4e4e4e4e/#7KQ2M-X9D4T");
    assert!(window.sees("Guests in a browser need a computer") && !window.sees("app/play"));
    assert!(!window.sees("only as fair as"));
    window.click("Details");
    assert!(window.sees("On a page from Zoé, so these dice are only as fair as Zoé is."));
}

#[test]
fn a_page_says_whose_code_it_is_until_a_game_is_played_and_then_when_asked() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    window.state_mut().retouch = |view| {
        let server = cavalcade_core::Identity::from_seed([1; 32]).key();
        view.page_servers.insert(view.room.key, server);
    };
    window.wait_for("This page came from An, so your dice are only as fair as An is.");

    let peers = window.state_mut().peers();
    peers.command(0, Command::Start(Level::Easy));
    peers.finish_games(0..2, 1);
    window.settle();
    assert!(!window.sees("only as fair as"));
    window.click("Back to the room");
    window.wait_for("Games won");
    assert!(!window.sees("only as fair as"));
    window.click("Details");
    window.wait_for("only as fair as An is.");
}

#[test]
fn the_server_of_a_page_is_told_from_a_namesake() {
    let mut window = lobby();
    window.state_mut().peers().join("An", Role::Watch);
    window.state_mut().retouch = |view| {
        let server = cavalcade_core::Identity::from_seed([1; 32]).key();
        view.page_servers.insert(view.room.key, server);
    };
    window.wait_for("This page came from ");
    let server = window.state_mut().peers().room(1).key.fingerprint();
    assert!(window.sees(&format!("This page came from An ({server:.4})")));
}

#[test]
fn a_page_is_warned_not_to_reload_while_its_server_is_gone() {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open];
    let mut peers = Peers::host("Zoé", plan(short_rules(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    peers.bring_to_window(1);
    let mut window = Scene::at(peers);
    window.state_mut().retouch = |view| {
        let server = cavalcade_core::Identity::from_seed([0; 32]).key();
        view.page_servers.insert(view.room.key, server);
    };
    let warning = "This page came from Zoé, who cannot be reached. Do not reload it";
    let set_online = |window: &mut Harness<Scene>, is_online| {
        window.settle();
        window.state_mut().peers().set_online(1, is_online);
        pass(window, 3);
    };
    set_online(&mut window, false);
    assert!(!window.sees(warning), "a phone that wakes is told too soon");
    pass(&mut window, 3);
    assert!(window.sees(warning));
    set_online(&mut window, true);
    assert!(!window.sees(warning));

    window.state_mut().peers().finish_games(0..2, 1);
    set_online(&mut window, false);
    pass(&mut window, 3);
    assert!(!window.sees(warning), "it covers the result");
    // The room no longer knows the name.
    set_online(&mut window, true);
    command(&mut window, 1, Command::Leave);
    set_online(&mut window, false);
    pass(&mut window, 3);
    window.click("Back to the room");
    assert!(window.sees(warning));
}

#[test]
fn a_friends_name_on_a_served_page_raises_no_alarm() {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open];
    let mut peers = Peers::host("Zoé", plan(short_rules(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    peers.finish_games(0..2, 1);
    peers.command(0, Command::BackToLobby);
    peers.join("An", Role::Watch);
    peers.pass(Duration::from_secs(2));
    let mut window = Scene::at(peers);
    window.wait_for("Same name, different key");
    window.state_mut().retouch = |view| {
        (view.page_servers).insert(view.room.people[2].key, view.room.key);
    };
    window.wait_for("This page has a new key in each room");
    assert!(!window.sees("Same name, different key"));
}

fn paste_and_join<State>(window: &mut Harness<State>, text: &str) {
    window.click("With friends");
    window.click("Join");
    window.click("Code or link");
    window.event(Event::Paste(text.to_owned()));
    window.settle();
    window.key(Key::Enter);
}

/// The sample whose link says the most.
fn full_invitation() -> Invitation {
    let files = std::fs::read_dir("../net/protocol/src/invite/samples").unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let links = texts.map(|text| text.parse::<Invitation>().unwrap().link());
    let longest = links.max_by_key(|link| (link.len(), link.clone()));
    longest.unwrap().parse().unwrap()
}

#[test]
fn an_invitation_gives_the_page_on_this_network_and_still_joins_when_pasted() {
    let (mut host, invitation) = (lobby(), full_invitation());
    host.state_mut().app.published_page = None;
    host.state_mut().retouch = |view| {
        at_a_party(view);
        view.invitation = Some(full_invitation());
    };
    let page = format!(
        "http://192.168.178.105:4747/4e4e4e4e/#{}",
        invitation.code()
    );
    let messages = LOCALES.each_ref().map(|locale| {
        set_language(locale.language);
        sent_by(&mut host, &tr!("invite-copy"))
    });
    set_language(LOCALES[0].language);
    let mut guest = Scene::open(Screen::Subscreen(Subscreen::HouseRules), 0.25);
    for message in messages {
        assert!(message.lines().any(|line| line == page), "{message}");
        assert_eq!(message.parse().as_ref(), Ok(&invitation));
        assert_eq!(joined_by(&mut guest, &message), invitation);
    }
}

/// Where the home screen goes when this is pasted into Join.
fn joined_by(window: &mut Harness<Scene>, text: &str) -> Invitation {
    window.state_mut().app.settings.name = "An".to_owned();
    window.state_mut().screen = Screen::Home(Home::new(&window.ctx, &window.state().app));
    paste_and_join(window, text);
    match &window.state_mut().app.take_requests()[..] {
        [AppRequest::Start(Plan::Join(found, _))] => found.clone(),
        _ => panic!("{text}"),
    }
}

/// The field has one line, so it is not given quite what the command line is.
#[test]
fn the_join_box_takes_every_pasted_sample() {
    let mut window = Scene::open(Screen::Subscreen(Subscreen::HouseRules), 0.25);
    for file in std::fs::read_dir("../net/protocol/src/invite/samples").unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let found = joined_by(&mut window, &text);
        assert!(
            found == text.parse().unwrap() && !found.is_damaged(),
            "{text}"
        );
    }
}

#[test]
fn a_message_with_a_stale_link_before_the_right_one_still_leads_to_the_room() {
    let folders = [folder("Zoé", ""), folder("An", "")];
    let [mut host, mut guest] = folders.each_ref().map(open);
    let fresh = invite(&mut host);
    let code = fresh.parse::<Invitation>().unwrap().code().to_string();
    let stale = fresh.replace(&code, CODE);
    paste_and_join(&mut guest, &format!("{stale}\nSorry, this one:\n{fresh}"));
    guest.wait_for("Zoé’s room");
}

#[test]
fn a_page_whose_server_has_gone_offers_no_way_in() {
    let mut window = lobby();
    assert!(window.sees("Copy invitation"));
    window.state_mut().retouch = |view| {
        let server = cavalcade_core::Identity::from_seed([9; 32]).key();
        view.page_servers.insert(view.room.key, server);
    };
    window.wait_for("so nobody else can come in");
    assert!(!window.sees("Copy invitation") && !window.sees("QR"));
}

#[test]
fn a_host_is_told_when_its_link_may_not_work_in_a_browser() {
    let mut window = lobby();
    window.state_mut().app.published_page = "https://a.example/".parse().ok();
    window.state_mut().retouch = |view| view.reach = Reach::Internet;
    window.wait_for("No relay was found that every browser can use");
    window.state_mut().retouch = |view| {
        view.reach = Reach::Internet;
        view.browser_addresses = vec!["/dns/a.example/tcp/443/tls/ws".parse().unwrap()];
    };
    window.wait_for("Friends anywhere can join. Read them the code");
}

#[test]
fn guests_who_have_met_before_their_host_is_back_are_told_to_wait_for_it() {
    let plan = Plan::Join(CODE.parse().unwrap(), Role::Watch);
    let mut window = Scene::open(Screen::room(open_lobby("Zoé", "An"), Some(plan)), 0.25);
    window.state_mut().retouch = |view| view.failure = Some(Failure::NotJoined(JoinStep::Entering));
    window.wait_for("Waiting for the host");
    assert!(window.sees("A host on a phone must go back to the game"));
}
