//! Voice chat between real processes, through virtual sound devices.

mod benchmarks;
pub mod studio;
pub mod tape;

use std::time::Instant;

use cavalcade_tests::Router::RandomPorts;
use cavalcade_tests::{Lab, Machine, MeetingPoint, Player, Process, finish_together};

use studio::{Pickup, Studio};
use tape::{decibels, likeness};

pub const WORDS: &str = "I rolled a six, so my yellow horse may leave the stable and gallop home";
/// One seat stays open, so the talk goes on in the lobby for as long as it takes.
const WAITING_ROOM: &str = "--game petits-chevaux --seats me,open,open";

/// The first player hosts, and the others join. Each has a seat in the studio and its own flags.
fn gather(studio: &Studio, room: &str, players: &[(&Player, &str)]) -> Vec<Process> {
    let mut command = format!("host {room}");
    let seated = players.iter().enumerate().map(|(seat, (player, flags))| {
        let mut program = player.command(&format!("{command} --name P{seat} {flags}"));
        studio.seat(seat, &mut program);
        let mut process = Process::spawn(&mut program);
        if seat == 0 {
            let room = process.next("room");
            command = format!("join {}", room["link"].as_str().expect("a link"));
        }
        process
    });
    seated.collect()
}

/// Listens until the seat hears what the other says. A busy machine breaks the sound up, and then
/// this only takes longer.
pub fn recognise(studio: &Studio, talker: usize, listener: usize) {
    let (mut matches, mut by_chance) = (0, 0);
    for _ in 0..60 {
        let tape = studio.record(3);
        let (mut said, heard) = (tape.mouth(talker), tape.ear(listener));
        matches += likeness(&said, &heard).matches;
        said.reverse();
        by_chance += likeness(&said, &heard).matches;
        println!("{matches} pieces match, and {by_chance} of the same speech backwards");
        if matches >= 8 + 4 * by_chance {
            return;
        }
    }
    panic!("the speech was never recognised");
}

/// Counts what each machine sends during some work, in kbit/s, from the IP header in.
fn kilobits_sent<const N: usize>(machines: [&Machine; N], work: impl FnOnce()) -> [f64; N] {
    const ETHERNET_HEADER: f64 = 14.0;
    let sent = |machine: &Machine| {
        let table = machine.command("cat").arg("/proc/net/dev").output();
        let table = String::from_utf8(table.expect("cat runs").stdout).expect("a text");
        let row = table.split("eth0:").nth(1).expect("it has a cable");
        let counts: Vec<f64> = row.split_whitespace().flat_map(str::parse).collect();
        counts[8] - ETHERNET_HEADER * counts[9]
    };
    let (start, before) = (Instant::now(), machines.map(sent));
    work();
    let (after, seconds) = (machines.map(sent), start.elapsed().as_secs_f64());
    std::array::from_fn(|index| (after[index] - before[index]) * 8.0 / 1000.0 / seconds)
}

#[test]
fn speech_comes_out_of_the_other_process_and_a_closed_microphone_is_not_even_opened() {
    let Some(mut studio) = Studio::new(&[Pickup::Mouth; 2]) else {
        return;
    };
    studio.say(0, WORDS);
    studio.say(1, "Nobody should ever hear this");
    let players = [Player::local(), Player::local()];
    let flags = [
        (&players[0], "--voice talk"),
        (&players[1], "--voice listen"),
    ];
    let _processes = gather(&studio, WAITING_ROOM, &flags);

    recognise(&studio, 0, 1);
    let tape = studio.record(1);
    assert!(decibels(&tape.mouth(1)) > -40.0);
    assert!(tape.ear(0).iter().all(|&sample| sample == 0.0));
    assert_eq!(studio.open_microphones(), 1);
}

#[test]
fn with_the_microphone_off_no_audio_leaves_the_machine() {
    let (Some(mut studio), Some(mut lab)) = (Studio::new(&[Pickup::Mouth; 2]), Lab::new()) else {
        return;
    };
    studio.say(0, WORDS);
    studio.say(
        1,
        "Whose turn is it, and why is my blue horse blocked again",
    );
    let machines = [lab.on_lan(), lab.on_lan()];
    let start_a_game = |flags: &str| {
        let players = machines.each_ref().map(Player::on_lan);
        let room = "--game petits-chevaux --seats me,open";
        let mut processes = gather(&studio, room, &[(&players[0], flags), (&players[1], flags)]);
        for process in &mut processes {
            process.next("started");
        }
        // The greetings end.
        studio.record(2);
        (processes, players)
    };
    let sent_in = |seconds| {
        let sent = kilobits_sent(machines.each_ref(), || drop(studio.record(seconds)));
        println!("{sent:?} kbit/s");
        sent
    };

    // Heartbeats and discovery make about 6 kbit/s, and speech 30 more.
    let game = start_a_game("--voice listen");
    assert!(sent_in(6).iter().all(|&kilobits| kilobits < 15.0));
    assert_eq!(studio.open_microphones(), 0);
    drop(game);

    let _game = start_a_game("--voice talk");
    recognise(&studio, 0, 1);
    assert!(sent_in(6).iter().all(|&kilobits| kilobits > 15.0));
    assert_eq!(studio.open_microphones(), 2);
}

#[test]
fn speech_goes_through_our_relay_and_not_through_one_with_public_limits() {
    let public_limits = "--circuit-seconds 120 --circuit-bytes 131072";
    for (limits, carries_voice) in [("", true), (public_limits, false)] {
        let (Some(mut studio), Some(mut lab)) = (Studio::new(&[Pickup::Mouth; 2]), Lab::new())
        else {
            return;
        };
        studio.say(0, WORDS);
        let point = MeetingPoint::ours(&lab.public(), limits);
        let players = [(); 2].map(|()| Player::meeting_at(&point, &lab.behind(RandomPorts)));
        let flags = [
            (&players[0], "--voice talk"),
            (&players[1], "--voice listen"),
        ];
        let mut processes = gather(&studio, WAITING_ROOM, &flags);
        processes[0].connected("green", "relayed");
        if carries_voice {
            recognise(&studio, 0, 1);
        } else {
            let tape = studio.record(4);
            assert!(decibels(&tape.mouth(0)) > -40.0 && studio.open_microphones() == 1);
            assert!(tape.ear(1).iter().all(|&sample| sample == 0.0));
        }
    }
}

#[test]
fn when_the_devices_vanish_it_is_said_and_the_game_goes_on() {
    let Some(mut studio) = Studio::new(&[Pickup::Mouth; 2]) else {
        return;
    };
    studio.say(0, WORDS);
    let players = [Player::local(), Player::local()];
    let flags = [
        (&players[0], "--voice talk --autoplay easy"),
        (&players[1], "--voice listen --autoplay easy"),
    ];
    let room = "--game petits-chevaux --rule horses=1 --seats me,open,open --patience 600";
    let mut processes = gather(&studio, room, &flags);
    recognise(&studio, 0, 1);

    drop(studio);
    processes[0].wait_for_error("Microphone: it was unplugged");
    processes[1].wait_for_error("Speakers: it was unplugged");
    let link = processes[0].any_where("room", |_| true)["link"].clone();
    let latecomer = Player::local();
    let mut join = latecomer.command(&format!(
        "join {} --voice talk --autoplay easy",
        link.as_str().unwrap()
    ));
    processes.push(Process::spawn(join.env("ALSA_CONFIG_PATH", "/dev/null")));
    processes[2].wait_for_error("Microphone: none was found");
    finish_together(&mut processes);
    assert!(!processes[2].errors().contains("ALSA lib"));
}
