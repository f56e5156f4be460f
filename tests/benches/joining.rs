//! How long it takes to get into a room, or back to a game, and how many dials it takes.
//! Arguments choose among the parts.

use std::time::{Duration, Instant};

use cavalcade_tests::Router::{PortPreserving, RandomPorts, UdpBlocked};
use cavalcade_tests::{Dht, Kubo, Lab, Machine, MeetingPoint, Player, Router, gather};

const RUNS: usize = 9;
const ROOM: &str = "--seats me,open,open";

type Part = (&'static str, fn(&mut Lab));

fn main() {
    let parts: [Part; 5] = [
        ("ours", through_our_relay),
        ("kubo", through_thirty_nodes),
        ("link", by_link_alone),
        ("relays", when_relays_die),
        ("dials", while_a_player_is_missing),
    ];
    let chosen: Vec<_> = std::env::args()
        .skip(1)
        .filter(|it| it != "--bench")
        .collect();
    for (name, part) in parts {
        if (chosen.is_empty() || chosen.iter().any(|it| it == name))
            && let Some(mut lab) = Lab::new()
        {
            part(&mut lab);
        }
    }
}

fn through_our_relay(lab: &mut Lab) {
    let [host, guest] = [(); 2].map(|()| lab.on_lan());
    report("on a LAN", || {
        join([&host, &guest].map(Player::on_lan), "code")
    });
    let point = MeetingPoint::ours(&lab.public(), "");
    for router in [PortPreserving, RandomPorts, UdpBlocked] {
        let homes = [(); 2].map(|()| delayed(lab, router, 50));
        let title = format!("our relay, both behind {router:?}, 200 ms");
        report(&title, || join(meeting_at(&point, &homes), "code"));
    }
}

fn through_thirty_nodes(lab: &mut Lab) {
    let Some(kubo) = Kubo::new() else { return };
    let dht = Dht::like_the_public_one(lab, &kubo);
    let homes = [(); 2].map(|()| delayed(lab, RandomPorts, 75));
    report("thirty nodes, 300 ms", || {
        join(meeting_at(dht.entry(), &homes), "code")
    });
}

fn by_link_alone(lab: &mut Lab) {
    let Some(kubo) = Kubo::new() else { return };
    let machine = lab.looking_public();
    let relay = kubo.with_ipv6(lab.add_ipv6_to(&machine)).start(&machine);
    let mut dead = MeetingPoint::ours(&lab.public(), "");
    dead.process.kill();
    let host = delayed(lab, RandomPorts, 75);
    for router in [RandomPorts, UdpBlocked] {
        let guest = delayed(lab, router, 75);
        let players = || {
            [
                Player::meeting_at(&relay, &host),
                Player::meeting_at(&dead, &guest),
            ]
        };
        let title = format!("a link through kubo, a guest behind {router:?} with no IPv6, 300 ms");
        report(&title, || join(players(), "link"));
    }
}

fn when_relays_die(lab: &mut Lab) {
    let mut relays = [(); 2].map(|()| MeetingPoint::ours(&lab.public(), ""));
    let homes = [(); 2].map(|()| delayed(lab, RandomPorts, 10));
    report("from a relay's restart to the lobby, 40 ms", || {
        let [host, guest] = meeting_at(&relays[0], &homes);
        let (_room, code) = host.host(ROOM, "code");
        relays[0].restart_ours();
        let start = Instant::now();
        guest.join(&code, "").next("lobby");
        start.elapsed()
    });
    let mut killed = 0;
    report(
        "the longest wait for a roll once a relay is killed, 40 ms",
        || {
            let players = meeting_at(&relays[0], &homes).map(|it| it.also_meeting_at(&relays[1]));
            let mut table = gather(&players, "code", "", "--pace 50");
            table[0].next_where("roll", |roll| roll["number"].as_u64() >= Some(10));
            killed = 1 - killed;
            relays[killed].process.kill();
            let wait = |_| {
                let start = Instant::now();
                table[0].next("roll");
                start.elapsed()
            };
            let longest = (0..10).map(wait).max();
            relays[killed].restart_ours();
            longest.unwrap_or_default()
        },
    );
}

/// A DHT large enough to hold more servers than a player may be connected to.
fn while_a_player_is_missing(lab: &mut Lab) {
    let Some(kubo) = Kubo::new() else { return };
    let dht = Dht::start(lab, &kubo, 120, 40);
    let homes = [(); 2].map(|()| lab.behind(RandomPorts));
    let players = meeting_at(dht.entry(), &homes).map(Player::logging);
    let mut table = gather(&players, "code", "", "--pace 500");
    table[0].next("started");
    table[1].kill();
    let mut counted = 0;
    for minute in 1..=3 {
        table[0].listen_for(Duration::from_secs(60));
        let (mut dials, mut open, mut most) = (0, 0, 0);
        for line in table[0].errors().lines() {
            dials +=
                usize::from(line.contains("a dial failed") || line.contains("endpoint=Dialer"));
            open += usize::from(line.contains("endpoint="));
            open -= usize::from(line.contains("a connection closed"));
            most = most.max(open);
        }
        let dials = dials - std::mem::replace(&mut counted, dials);
        println!("minute {minute}: {dials} dials, {open} connections, and at most {most} so far");
    }
}

/// A home whose line takes this long in each direction. Between two, a round trip is four times it.
fn delayed(lab: &mut Lab, router: Router, milliseconds: u32) -> Machine {
    let machine = lab.behind(router);
    lab.delay_last_line(milliseconds);
    machine
}

/// New players, who remember nothing.
fn meeting_at(point: &MeetingPoint, homes: &[Machine; 2]) -> [Player; 2] {
    homes.each_ref().map(|home| Player::meeting_at(point, home))
}

/// From starting `cavalcade join` to standing in the lobby of a new room.
fn join([host, guest]: [Player; 2], by: &str) -> Duration {
    let (_room, invitation) = host.host(ROOM, by);
    let start = Instant::now();
    let mut joining = guest.join(&invitation, "");
    joining.next("lobby");
    start.elapsed()
}

fn report(title: &str, run: impl FnMut() -> Duration) {
    let mut times: Vec<_> = std::iter::repeat_with(run).take(RUNS).collect();
    times.sort();
    let [fastest, median, slowest] = [0, RUNS / 2, RUNS - 1].map(|rank| times[rank].as_secs_f64());
    println!("{title}: median {median:.2} s, from {fastest:.2} to {slowest:.2} in {RUNS} runs");
}
