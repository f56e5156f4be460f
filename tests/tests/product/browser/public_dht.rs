//! Phones with no desktop and no server of their own, in a DHT like the public one.

use std::thread;
use std::time::{Duration, Instant};

use cavalcade_tests::Browser::{self, Chromium, Firefox};
use cavalcade_tests::Router::{self, PortPreserving, RandomPorts};
use cavalcade_tests::{Dht, Kubo, Lab, Machine, Phone, Player, Site, Stun, finish_together, page};
use serde_json::json;

use super::{SHORT, code_on, export, one_at_a_time};

const TWO_FRIENDS: [&str; 4] = ["With friends", "4 players", "Two players, opposite", "Done"];

/// A desktop's browser has none.
const SHARE_SHEET: &str = "navigator.share = async ({ text }) => { globalThis.shared = text }";

/// A published page, and servers that others run.
pub struct World {
    pub lab: Lab,
    pub dht: Dht,
    pub site: Site,
    stun: Stun,
}

impl World {
    pub fn new(nodes: usize) -> Option<Self> {
        let mut lab = Lab::new()?;
        let dht = Dht::with_pages(&mut lab, &Kubo::new()?, nodes);
        let machine = lab.public();
        Some(Self {
            site: Site::of_files(&machine, &page()),
            stun: Stun::start(&machine)?,
            lab,
            dht,
        })
    }

    /// The lab's servers stand in for the built-in ones.
    pub fn phone(&self, browser: Browser, machine: &Machine) -> Option<Phone> {
        let (entry, stun) = (self.dht.entry_for_pages_on(machine), &self.stun.address);
        let settings =
            format!("network.meeting_points = ['{entry}']\nnetwork.stun_servers = ['{stun}']");
        Some(Phone::new(browser, machine)?.with_settings(&settings))
    }

    pub fn phone_behind(&mut self, router: Router, browser: Browser) -> Option<Phone> {
        let machine = self.lab.behind(router);
        self.phone(browser, &machine)
    }

    /// With the flags that it needs.
    pub fn desktop_behind(&mut self, router: Router) -> (Player, String) {
        let player = Player::meeting_at(self.dht.entry(), &self.lab.behind(router));
        (
            player,
            format!("--stun {} --page {}", self.stun.address, self.site.url),
        )
    }

    /// Opens a room for two, and gives its code.
    pub fn open_room(&self, host: &mut Phone) -> String {
        host.open_after(SHARE_SHEET, &self.site.url);
        for control in TWO_FRIENDS {
            host.tap(control);
        }
        host.tap("Invite friends");
        host.see("What should the others call you?");
        host.type_line("An");
        host.see("Friends anywhere can join");
        code_on(host)
    }

    pub fn type_code(&self, guest: &mut Phone, code: &str) {
        guest.open(&self.site.url);
        guest.tap("With friends");
        guest.tap("Join");
        guest.type_line(code);
        guest.see("What should the others call you?");
        guest.type_line("Bình");
    }
}

/// A lobby says "No voice" of a friend until the call is up.
pub fn wait_for_call(phone: &mut Phone, friend: &str) {
    phone.see(friend);
    phone.ask(json!(["lose", "No voice with"]));
}

/// The host's phone sleeps while it sends the invitation, so its guest comes first.
fn meet_and_finish(nodes: usize, router: Router, is_by_link: bool, sleep: Duration) {
    let _turn = one_at_a_time();
    let Some(mut world) = World::new(nodes) else {
        return;
    };
    let phones = [Chromium, Firefox].map(|it| world.phone_behind(router, it));
    let [Some(mut host), Some(mut guest)] = phones.map(|it| it.map(Phone::hands_free)) else {
        return;
    };
    let code = world.open_room(&mut host);
    host.press("Send invitation");
    host.ask(json!(["until", "globalThis.shared"]));
    let link = host.evaluate("shared.split(' ').at(-1)");
    let link = link.as_str().unwrap();
    assert!(
        link.starts_with(&format!("{}#{code}/", world.site.url)),
        "{link}"
    );
    host.ask(json!(["freeze", true]));
    let wake_at = Instant::now() + sleep;
    if is_by_link {
        guest.join(link, "Bình")
    } else {
        world.type_code(&mut guest, &code)
    }
    guest.see("Waiting for the host");
    thread::sleep(wake_at.saturating_duration_since(Instant::now()));
    host.ask(json!(["freeze", false]));

    host.see("Everybody is here");
    if router == PortPreserving {
        wait_for_call(&mut host, "Bình");
        wait_for_call(&mut guest, "An");
        world.dht.nodes.clear();
        host.ask(json!(["allowMicrophone"]));
        host.press("Turn the microphone on");
        guest.see("Speaking: An");
        host.press("Turn the microphone off");
    } else {
        host.see("No voice with Bình");
    }
    host.tap("Start the game");
    assert_eq!(export(&mut host)["head"], export(&mut guest)["head"]);
}

#[test]
fn two_phones_meet_by_a_link_and_talk_and_finish_with_every_server_gone() {
    meet_and_finish(5, PortPreserving, true, Duration::ZERO);
}

#[test]
#[ignore = "it takes minutes"]
fn among_thirty_nodes_a_guest_waits_half_a_minute_and_plays_directly_or_by_relay() {
    for router in [PortPreserving, RandomPorts] {
        for is_by_link in [false, true] {
            meet_and_finish(30, router, is_by_link, Duration::from_secs(30));
        }
    }
}

#[test]
#[ignore = "it takes minutes"]
fn a_page_checks_its_connection_and_finds_desktops_by_a_code_and_in_a_quick_match() {
    let _turn = one_at_a_time();
    let mut world = World::new(30).unwrap();
    let mut phone = world
        .phone_behind(PortPreserving, Chromium)
        .unwrap()
        .hands_free();
    phone.open(&world.site.url);
    phone.tap("Settings");
    phone.scroll_to("Check my connection");
    phone.tap("Check my connection");
    phone.see("Friends anywhere can join");
    phone.see("lets the quicker kind of traffic (UDP) through");

    let (desktop, flags) = world.desktop_behind(PortPreserving);
    let (mut host, code) = desktop.host(&format!("--seats me,open {SHORT} {flags}"), "code");
    world.type_code(&mut phone, &code);
    host.connected("yellow", "direct");
    assert_eq!(
        finish_together(&mut [host])["head"],
        export(&mut phone)["head"]
    );

    let mut phone = world
        .phone_behind(PortPreserving, Chromium)
        .unwrap()
        .hands_free();
    let code = world.open_room(&mut phone);
    let guest = desktop.join(&code, &flags);
    phone.see("Everybody is here");
    phone.tap("Start the game");
    assert_eq!(
        finish_together(&mut [guest])["head"],
        export(&mut phone)["head"]
    );

    let mut phone = world
        .phone_behind(PortPreserving, Chromium)
        .unwrap()
        .hands_free();
    phone.open_after(NO_CALLS, &world.site.url);
    let mut seeker = desktop.run(&format!("quick-match --seats me,open {SHORT} {flags}"));
    for control in TWO_FRIENDS {
        phone.tap(control);
    }
    phone.tap("Quick match");
    phone.see("What should the others call you?");
    phone.type_line("An");
    seeker.next("started");
    assert_eq!(
        finish_together(&mut [seeker])["head"],
        export(&mut phone)["head"]
    );
}

#[test]
#[ignore = "it takes a minute"]
fn two_pages_meet_in_a_quick_match() {
    let _turn = one_at_a_time();
    let mut world = World::new(5).unwrap();
    let [mut an, mut binh] = [(Chromium, "An"), (Firefox, "Bình")].map(|(browser, name)| {
        let mut phone = world
            .phone_behind(PortPreserving, browser)
            .unwrap()
            .hands_free();
        phone.open_after(NO_CALLS, &world.site.url);
        for control in TWO_FRIENDS {
            phone.tap(control);
        }
        phone.tap("Quick match");
        phone.see("What should the others call you?");
        phone.type_line(name);
        phone
    });
    assert_eq!(export(&mut an)["head"], export(&mut binh)["head"]);
}

/// A page that makes a call then fails its test.
const NO_CALLS: &str =
    "RTCPeerConnection = function () { console.error('a call among strangers') }";
