//! The figures of docs/performance.md for a published page. They want a quiet machine, so they
//! only print.

use std::time::{Duration, Instant};

use cavalcade_tests::Browser::Chromium;
use cavalcade_tests::Router::PortPreserving;
use cavalcade_tests::{Phone, Process};
use serde_json::json;

use super::SHORT;
use super::calls::change_address;
use super::public_dht::World;

const RUNS: u8 = 3;
/// In each direction of the phone's line.
const DELAY_MS: u32 = 50;

#[test]
#[ignore = "a benchmark"]
fn from_a_code_to_a_seat_and_back_in_play() {
    let mut world = World::new(30).unwrap();
    let (desktop, flags) = world.desktop_behind(PortPreserving);
    let machine = world.lab.behind(PortPreserving);
    world.lab.delay_last_line(DELAY_MS);
    for run in 0..RUNS {
        let mut phone = world.phone(Chromium, &machine).unwrap().hands_free();
        // A hands-free phone makes only forced moves.
        let table = format!("--seats me,open {SHORT} --pace 500 {flags}");
        let (mut host, code) = desktop.host(&table, "code");
        world.type_code(&mut phone, &code);
        let asked = Instant::now();
        host.next("started");
        println!(
            "from a code to the start of the game: {:.2?}",
            asked.elapsed()
        );

        host.connected("yellow", "direct");
        host.play_a_little();
        change_address(&machine, 10 + 2 * run);
        println!("after a change of address: {:.2?}", time_to_play(&mut host));

        host.listen_for(Duration::from_secs(5));
        freeze(&mut phone, true);
        change_address(&machine, 11 + 2 * run);
        host.listen_for(Duration::from_secs(12));
        freeze(&mut phone, false);
        println!(
            "after waking with dead sockets: {:.2?}",
            time_to_play(&mut host)
        );
    }
}

fn freeze(phone: &mut Phone, is_frozen: bool) {
    phone.ask(json!(["freeze", is_frozen]));
}

/// Until a roll that was not already on its way.
fn time_to_play(host: &mut Process) -> Duration {
    let start = Instant::now();
    host.listen_for(Duration::from_millis(600));
    host.next("roll");
    start.elapsed()
}
