//! The figures of docs/performance.md. They want a release build and a quiet machine, so they only print.

use std::time::Instant;
use std::{array, fs};

use super::tape::Likeness;
use super::*;

const SECONDS: usize = 20;

/// The processor time that a process has used, in hundredths of a second.
fn ticks(process: &Process) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", process.id())).expect("it is running");
    let user_and_system = stat.split(' ').skip(13).take(2);
    user_and_system.flat_map(str::parse::<f64>).sum()
}

/// Seats these people at one table on a LAN, with nobody rolling.
fn on_a_lan<const N: usize>(studio: &Studio, lab: &mut Lab, flags: &str) -> Table<N> {
    let machines: [Machine; N] = array::from_fn(|_| lab.on_lan());
    let players = machines.each_ref().map(Player::on_lan);
    let room = format!("--game petits-chevaux --seats me{}", ",open".repeat(N - 1));
    let flags = (players.each_ref()).map(|player| (player, flags));
    let mut processes = gather(studio, &room, &flags);
    for process in &mut processes {
        process.next("started");
    }
    // The buffers and the echo canceller settle.
    studio.record(6);
    Table {
        processes,
        machines,
        _players: players,
    }
}

struct Table<const N: usize> {
    processes: Vec<Process>,
    machines: [Machine; N],
    _players: [Player; N],
}

#[test]
#[ignore = "a benchmark"]
fn delay_and_bandwidth() {
    let (mut studio, mut lab) = (
        Studio::new(&[Pickup::Mouth; 2]).unwrap(),
        Lab::new().unwrap(),
    );
    studio.say(0, WORDS);
    let table = on_a_lan::<2>(&studio, &mut lab, "--voice talk");
    let [talker, listener] = kilobits_sent(table.machines.each_ref(), || {
        let tape = studio.record(SECONDS);
        let Likeness {
            correlation,
            milliseconds,
            ..
        } = likeness(&tape.mouth(0), &tape.ear(1));
        println!("{milliseconds:.0} ms from mouth to ear, with a correlation of {correlation:.2}");
    });
    println!("the talker sends {talker:.1} kbit/s, and the listener {listener:.1}");
}

#[test]
#[ignore = "a benchmark"]
fn four_people_talking() {
    let (mut studio, mut lab) = (
        Studio::new(&[Pickup::Mouth; 4]).unwrap(),
        Lab::new().unwrap(),
    );
    let others = [
        "My blue horse is blocked again",
        "Whose turn is it",
        "Do not capture me now",
    ];
    for (seat, words) in [WORDS].into_iter().chain(others).enumerate() {
        studio.say(seat, words);
    }
    let sent_at = |table: &Table<4>| {
        kilobits_sent(table.machines.each_ref(), || drop(studio.record(SECONDS)))
    };
    let game_alone = sent_at(&on_a_lan(&studio, &mut lab, ""));
    let table = on_a_lan::<4>(&studio, &mut lab, "--voice talk");
    let (start, before) = (
        Instant::now(),
        Vec::from_iter(table.processes.iter().map(ticks)),
    );
    let sent = sent_at(&table);
    for (seat, process) in table.processes.iter().enumerate() {
        let percent = (ticks(process) - before[seat]) / start.elapsed().as_secs_f64();
        let [all, game] = [sent[seat], game_alone[seat]].map(|kilobits| kilobits / 3.0);
        println!(
            "seat {seat}: {percent:.1}% of a core; to each listener, {:.1} kbit/s of voice \
             beside the game's {game:.1}",
            all - game
        );
    }
}

#[test]
#[ignore = "a benchmark"]
fn echo_through_the_devices() {
    let mut studio = Studio::new(&[Pickup::Mouth, Pickup::Speakers]).unwrap();
    studio.say(0, WORDS);
    let mut lab = Lab::new().unwrap();
    let _table = on_a_lan::<2>(&studio, &mut lab, "--voice talk");
    let tape = studio.record(SECONDS);
    let [returned, played] = [0, 1].map(|seat| decibels(&tape.ear(seat)));
    println!("{played:.1} dB goes into the listener's microphone, and {returned:.1} dB comes back");
}
