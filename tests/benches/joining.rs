//! The time from starting `cavalcade join CODE` to standing in the lobby.

use std::time::{Duration, Instant};

use cavalcade_tests::{Lab, MeetingPoint, Player, Router};

const RUNS: usize = 9;
const DELAY_MS: u32 = 50;

fn main() {
    let Some(mut lab) = Lab::new() else { return };
    let [host, guest] = [(); 2].map(|()| lab.on_lan());
    report("on a LAN", || [&host, &guest].map(Player::on_lan));

    let point = MeetingPoint::ours(&lab.public(), "");
    for router in [
        Router::PortPreserving,
        Router::RandomPorts,
        Router::UdpBlocked,
    ] {
        let homes = [(); 2].map(|()| {
            let machine = lab.behind(router);
            lab.delay_last_line(DELAY_MS);
            machine
        });
        let title = format!("both behind {router:?}, {DELAY_MS} ms each way on each line");
        report(&title, || {
            homes
                .each_ref()
                .map(|home| Player::meeting_at(&point, home))
        });
    }
}

/// Each run has a new room and new players, who remember nothing.
fn report(title: &str, players: impl Fn() -> [Player; 2]) {
    let run = |_| {
        let [host, guest] = players();
        let (_room, code) = host.host("--seats me,open,open", "code");
        let start = Instant::now();
        let mut joining = guest.join(&code, "");
        joining.next("lobby");
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..RUNS).map(run).collect();
    times.sort();
    let [fastest, median, slowest] = [0, RUNS / 2, RUNS - 1].map(|rank| times[rank].as_secs_f64());
    println!("{title}: median {median:.2} s, from {fastest:.2} to {slowest:.2} in {RUNS} runs");
}
