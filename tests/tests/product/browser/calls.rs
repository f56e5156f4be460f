//! What direct connections let phones outlast.

use std::time::Duration;

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::Router::PortPreserving;
use cavalcade_tests::{Lab, Machine, Phone, Player, Process, finish_together};
use serde_json::json;

use super::public_dht::World;
use super::{SHORT, export, one_at_a_time};

/// Keeps each connection that the page makes.
const NOTE_CALLS: &str = "
    calls = [];
    RTCPeerConnection = class extends RTCPeerConnection {
        constructor(config) { super(config); calls.push(this); }
    };";

#[test]
fn two_phones_finish_after_the_only_desktop_of_their_network_is_killed() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let phones = [Chromium, Firefox].map(|browser| {
        let machine = lab.on_lan();
        // A browser offers only the network that has its router.
        machine.sh("ip route add default via 192.168.0.254");
        Phone::new(browser, &machine).map(Phone::hands_free)
    });
    let [Some(one), Some(other)] = phones else {
        return;
    };
    let mut phones = [one, other];
    let table = format!("--seats open,open {SHORT}");
    let desktop = Player::on_lan(&lab.on_lan());
    let (mut host, url) = desktop.host(&table, "page");
    for (phone, name) in phones.iter_mut().zip(["Hạnh", "Bình"]) {
        phone.open_after(NOTE_CALLS, &url);
        phone.type_line(name);
    }
    for phone in &mut phones {
        let is_carrying = "Promise.all(calls.map((call) => call.getStats())).then((all) =>
            all.some((stats) => [...stats.values()].some((it) => it.messagesReceived > 10)))";
        phone.ask(json!(["until", is_carrying]));
        let servers = phone.evaluate("calls.flatMap((it) => it.getConfiguration().iceServers)");
        assert_eq!(servers, json!([]));
    }
    host.listen_for(Duration::from_millis(100));
    host.kill();
    assert_eq!(host.seen("finished").count(), 0);
    let [one, other] = &mut phones;
    assert_eq!(export(one)["head"], export(other)["head"]);
}

/// Makes the phone's next roll, which shows that it has its seat.
fn roll(phone: &mut Phone, host: &mut Process) {
    host.listen_for(Duration::from_millis(200));
    phone.play();
    host.next_where("roll", |roll| roll["colour"] == "yellow");
    phone.stop_playing();
}

/// As when a phone goes from one network to another: all that it has open leads nowhere.
pub fn change_address(machine: &Machine, last: u8) {
    let [a, b, c, _] = machine.address().octets();
    machine.sh(&format!(
        "ip -4 address flush dev eth0; ip address add {a}.{b}.{c}.{last}/24 dev eth0
         ip route add default via {a}.{b}.{c}.1"
    ));
}

#[test]
fn a_phone_goes_on_after_its_address_changes() {
    let _turn = one_at_a_time();
    let Some(mut world) = World::new(5) else {
        return;
    };
    let machine = world.lab.behind(PortPreserving);
    let Some(mut phone) = world.phone(Chromium, &machine) else {
        return;
    };
    let (desktop, flags) = world.desktop_behind(PortPreserving);
    let (mut host, link) = desktop.host(&format!("--seats me,open {SHORT} {flags}"), "page");
    phone.join(&link, "An");
    host.connected("yellow", "direct");
    roll(&mut phone, &mut host);

    change_address(&machine, 77);
    roll(&mut phone, &mut host);
    phone.play();
    let head = export(&mut phone)["head"].clone();
    assert_eq!(finish_together(&mut [host])["head"], head);
}
