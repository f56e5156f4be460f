//! How long it takes to get into a room, or back to a game, and how many dials it takes.
//! Arguments choose among the parts.

use std::time::{Duration, Instant};

use cavalcade_tests::Router::{PortPreserving, RandomPorts, UdpBlocked};
use cavalcade_tests::{Dht, Kubo, Lab, Machine, MeetingPoint, Player, Process, Router, gather};

const RUNS: usize = 9;
const ROOM: &str = "--seats me,open,open";
/// A guest who is not in by then is counted as having taken this long.
const JOIN_SECONDS: u64 = 15;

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
    let lan = [(); 2].map(|()| lab.on_lan());
    report("on a LAN", || {
        join(lan.each_ref().map(Player::on_lan), "code")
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
    for router in [RandomPorts, UdpBlocked] {
        let title = format!("a link through kubo, a guest behind {router:?} with no IPv6, 300 ms");
        report(&title, || {
            // From one address, kubo takes only a few connections in a row.
            let [host, guest] = [RandomPorts, router].map(|it| delayed(lab, it, 75));
            let homes = [(&relay, &host), (&dead, &guest)];
            join(
                homes.map(|(point, home)| Player::meeting_at(point, home)),
                "link",
            )
        });
    }
}

fn when_relays_die(lab: &mut Lab) {
    let mut relays = [(); 2].map(|()| MeetingPoint::ours(&lab.public(), ""));
    let homes = [(); 2].map(|()| delayed(lab, RandomPorts, 10));
    report("from a relay's restart to the lobby, 40 ms", || {
        let [host, guest] = meeting_at(&relays[0], &homes);
        let (_room, code) = host.host(ROOM, "code");
        relays[0].restart_ours();
        enter(&guest, &code)
    });
    let mut killed = 0;
    report(
        "the longest wait for a roll once either relay is killed, 40 ms",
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

/// In a DHT that holds more servers than a player may be connected to.
fn while_a_player_is_missing(lab: &mut Lab) {
    let Some(kubo) = Kubo::new() else { return };
    let dht = Dht::start(lab, &kubo, 45, 15);
    let homes = [(); 2].map(|()| lab.behind(RandomPorts));
    let players = meeting_at(dht.entry(), &homes).map(Player::logging);
    let mut table = gather(&players, "code", "", "--pace 500");
    table[0].next("started");
    table.truncate(1);
    let mut counted = 0;
    for minute in 1..=3 {
        std::thread::sleep(Duration::from_secs(60));
        let (dials, most) = dials_and_most_connections(&table[0]);
        let dials = dials - std::mem::replace(&mut counted, dials);
        println!("minute {minute}: {dials} dials, at most {most} connections so far");
    }
}

fn dials_and_most_connections(player: &Process) -> (usize, usize) {
    let (mut dials, mut open, mut most) = (0, 0, 0);
    for line in player.errors().lines() {
        dials += usize::from(line.contains("a dial failed") || line.contains("endpoint=Dialer"));
        open += usize::from(line.contains("endpoint="));
        open -= usize::from(line.contains("a connection closed"));
        most = most.max(open);
    }
    (dials, most)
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

fn join([host, guest]: [Player; 2], by: &str) -> Duration {
    let (_room, invitation) = host.host(ROOM, by);
    enter(&guest, &invitation)
}

/// From starting `cavalcade join` to standing in the lobby.
fn enter(guest: &Player, invitation: &str) -> Duration {
    let start = Instant::now();
    let mut joining = guest.join(invitation, &format!("--join-timeout {JOIN_SECONDS}"));
    match joining.next_unless_it_ends("lobby") {
        Some(_) => start.elapsed(),
        None => Duration::from_secs(JOIN_SECONDS),
    }
}

fn report(title: &str, mut run: impl FnMut() -> Duration) {
    let mut times: Vec<_> = (0..RUNS).map(|_| run().as_secs_f64()).collect();
    times.sort_by(f64::total_cmp);
    let [fastest, median, slowest] = [0, RUNS / 2, RUNS - 1].map(|rank| times[rank]);
    println!("{title}: median {median:.2} s, from {fastest:.2} to {slowest:.2}");
}
