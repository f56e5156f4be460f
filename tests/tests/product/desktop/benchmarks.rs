//! The processor time of a window in which nothing happens, and of sound through pipewire-alsa.

use std::time::{Duration, Instant};
use std::{fs, thread};

use cavalcade_tests::{Player, Process};

use super::desk::{Desk, player, wait_for};
use super::pipewire;

fn measure(what: &str, process: &Process) {
    // In hundredths of a second.
    let ticks = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", process.id())).expect("it runs");
        let user_and_system = stat.split(' ').skip(13).take(2);
        user_and_system.flat_map(str::parse::<f64>).sum::<f64>()
    };
    // The speakers close five seconds after the last sound.
    thread::sleep(Duration::from_secs(10));
    let (start, before) = (Instant::now(), ticks());
    thread::sleep(Duration::from_secs(20));
    let percent = (ticks() - before) / start.elapsed().as_secs_f64();
    println!("{what}: {percent:.2}% of a core");
}

#[test]
#[ignore = "a benchmark"]
fn processor_time() {
    let mut desk = Desk::with_screen("1366x900");
    pipewire::start(&mut desk);
    for (what, arguments) in [
        ("Home", ""),
        ("a lobby", "host"),
        ("a game that waits for a roll", ""),
    ] {
        let player = player("An", "[table]\nfirst = 'red'");
        let window = Process::spawn(desk.hosts(&mut player.in_window(arguments)));
        desk.wait_for_window();
        if what.starts_with("a game") {
            desk.run("xdotool sleep 2 key Return");
            wait_for("game", || fs::read_dir(player.data().join("games")).ok());
        }
        measure(what, &window);
    }
    let player = Player::local();
    let talker = Process::spawn(desk.hosts(&mut player.command("host --voice talk")));
    pipewire::wait_for_sound(&desk);
    measure("a lobby with the microphone and speakers open", &talker);
}
