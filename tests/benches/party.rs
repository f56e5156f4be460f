//! What a party of sixteen costs each player, and how long it stands still between rounds.

use std::collections::BTreeMap;
use std::time::Instant;
use std::{fs, thread};

use cavalcade_tests::{Lab, Player, Process};

const PEOPLE: usize = 16;
/// Those that are measured. One more is dealt, to time the last pause.
const ROUNDS: usize = 3;
/// The wait before each roll, which stands for a person's click.
const CLICK_MS: u32 = 700;

/// What a process has used so far.
#[derive(Clone, Copy)]
struct Usage {
    at: Instant,
    /// Hundredths of a second of processor time.
    ticks: f64,
    /// Bytes, with the headers of each packet.
    received: f64,
    sent: f64,
}

/// One player's part in a round.
struct Round {
    game: String,
    started: Usage,
    first_roll: Instant,
    finished: Usage,
}

fn main() {
    let Some(mut lab) = Lab::new() else { return };
    let players = [(); PEOPLE].map(|()| Player::on_lan(&lab.on_lan()));
    let pace = format!("--pace {CLICK_MS}");
    let game = "--game ca-ngua-two-dice --rule horses=1";
    let party = format!("--party {PEOPLE} --rounds {} {game} {pace}", ROUNDS + 1);
    let (host, code) = players[0].host(&party, "code");
    let guests = players[1..].iter().map(|guest| guest.join(&code, &pace));
    let mut processes: Vec<Process> = [host].into_iter().chain(guests).collect();
    let evenings: Vec<Vec<Round>> = thread::scope(|scope| {
        let followers = processes.iter_mut().map(|it| scope.spawn(|| follow(it)));
        let ended = Vec::from_iter(followers).into_iter().map(|it| it.join());
        ended.map(|it| it.expect("it played on")).collect()
    });

    for round in 0..ROUNDS {
        let last_result = at_last_table(&evenings, round, |it| it.finished.at);
        let pause = at_last_table(&evenings, round + 1, |it| it.first_roll) - last_result;
        println!("from the last result to a roll at each table: {pause:.2?}, with one click");
    }
    report("at a table", &evenings, |rounds| {
        Vec::from_iter(rounds[..ROUNDS].iter().map(|it| (it.started, it.finished)))
    });
    report("over whole rounds", &evenings, |rounds| {
        vec![(rounds[0].started, rounds[ROUNDS].started)]
    });
}

fn follow(player: &mut Process) -> Vec<Round> {
    let play = |round| {
        let game = player.next("started")["id"].to_string();
        let started = usage(player);
        player.next("roll");
        let first_roll = Instant::now();
        if round < ROUNDS {
            player.next("finished");
        }
        Round {
            game,
            started,
            first_roll,
            finished: usage(player),
        }
    };
    (0..=ROUNDS).map(play).collect()
}

fn usage(player: &Process) -> Usage {
    let read = |file| fs::read_to_string(format!("/proc/{}/{file}", player.id())).expect("it runs");
    let sum = |line: &str, columns: &[usize]| {
        let words: Vec<&str> = line.split_whitespace().collect();
        columns
            .iter()
            .flat_map(|&it| words[it].parse::<f64>())
            .sum()
    };
    let devices = read("net/dev");
    let (_, cable) = devices.split_once("eth0:").expect("it is on the LAN");
    Usage {
        at: Instant::now(),
        ticks: sum(&read("stat"), &[13, 14]),
        received: sum(cable, &[0]),
        sent: sum(cable, &[8]),
    }
}

/// When something had been seen at every table of a round.
fn at_last_table(evenings: &[Vec<Round>], round: usize, when: fn(&Round) -> Instant) -> Instant {
    let mut tables = BTreeMap::new();
    for played in evenings.iter().map(|rounds| &rounds[round]) {
        let first = tables.entry(&played.game).or_insert(when(played));
        *first = when(played).min(*first);
    }
    tables.into_values().max().expect("a round has tables")
}

fn report(title: &str, evenings: &[Vec<Round>], spans: fn(&[Round]) -> Vec<(Usage, Usage)>) {
    let rates = |amount: fn(&Usage) -> f64| {
        let rate = |rounds: &Vec<Round>| {
            let spans = spans(rounds);
            let used: f64 = spans
                .iter()
                .map(|(from, to)| amount(to) - amount(from))
                .sum();
            let seconds = spans
                .iter()
                .map(|(from, to)| (to.at - from.at).as_secs_f64());
            used / seconds.sum::<f64>()
        };
        let mut rates: Vec<f64> = evenings.iter().map(rate).collect();
        rates.sort_by(f64::total_cmp);
        format!(
            "median {:.2}, most {:.2}",
            rates[PEOPLE / 2],
            rates[PEOPLE - 1]
        )
    };
    println!("{title}, % of a core: {}", rates(|it| it.ticks));
    println!("{title}, kB/s sent: {}", rates(|it| it.sent / 1000.0));
    println!(
        "{title}, kB/s received: {}",
        rates(|it| it.received / 1000.0)
    );
}
