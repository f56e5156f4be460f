//! How long a listed room takes to show on its network.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use cavalcade_core::Identity;
use cavalcade_net::{Config, Network, OpenRooms, Session};
use cavalcade_tests::{NoDisk, is_on_lan, room_for_two};

const RUNS: u32 = 9;

fn main() {
    if !is_on_lan() {
        return;
    }
    let (waker, woken) = mpsc::channel();
    let rooms = OpenRooms::watch(Network::Lan, move || waker.send(()).unwrap_or_default());
    let wait_for = |name: Option<&str>| {
        let start = Instant::now();
        while rooms
            .neighbours()
            .first()
            .map(|it| it.listing.name.as_str())
            != name
        {
            woken.recv().expect("the list is kept");
        }
        start.elapsed()
    };
    let (mut opened, mut switched) = (Vec::new(), Vec::new());
    for run in 0..RUNS {
        // So that the runs fall on different moments between two of the list's questions.
        let pause = || thread::sleep(Duration::from_millis(230) * run);
        let (name, identity) = (format!("Room {run}"), Identity::from_seed([1; 32]));
        let config = Config::new(identity, name.parse().expect("a plain name"), Network::Lan);
        pause();
        let host = Session::start(config, room_for_two(&name), NoDisk, || ());
        host.set_listed(true);
        opened.push(wait_for(Some(&name)));
        host.set_listed(false);
        wait_for(None);
        pause();
        host.set_listed(true);
        switched.push(wait_for(Some(&name)));
        host.close();
    }
    for (title, mut times) in [("a host's next room", opened), ("the switch", switched)] {
        times.sort();
        let [median, slowest] = [times.len() / 2, times.len() - 1].map(|rank| times[rank]);
        println!("{title}: median {median:.2?}, at most {slowest:.2?} in {RUNS} runs");
    }
}
