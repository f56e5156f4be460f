//! What a roll costs late in a long game, as a ratio to what it cost early in the same game.

use std::time::{Duration, Instant};

use cavalcade_core::{Colour, Game, Identity, Level, Name, PlayerKey, RuleSetup, Terms};
use cavalcade_net::{Event, Node, Output, Preferences, Profile, Role, RoomPlan, SeatPlan};

const TODAY: Duration = Duration::from_secs(1_800_000_000);
const GAMES: u8 = 3;
const MEASURED: usize = 400;
/// The late rolls follow this one.
const LATE: usize = 3200;

fn main() {
    for players in [1, 3] {
        let mut times = [Vec::new(), Vec::new()];
        for seed in 0..GAMES {
            let mut games = [(); 2].map(|()| TimedGame::new(players, seed));
            games[1].play_to(LATE);
            // In turns, so that a busy machine slows both alike.
            for roll in 1..=MEASURED {
                games[0].play_to(roll);
                games[1].play_to(LATE + roll);
            }
            times[0].extend_from_slice(&games[0].times);
            times[1].extend_from_slice(&games[1].times[LATE..]);
        }
        let [early, late] = times.map(|mut times| {
            times.sort();
            times[times.len() / 2]
        });
        let ratio = late.div_duration_f64(early);
        println!("{players} of 4 seats are players; medians of {MEASURED} rolls in {GAMES} games");
        println!("at the start: {early:.2?}; after roll {LATE}: {late:.2?}; ratio: {ratio:.2}");
    }
}

/// Random moves take some 25,000 rolls to finish under these.
fn endless_terms() -> Terms {
    let mut setup = RuleSetup::of(Game::PetitsChevauxTraditional);
    setup.set("entry", "one-or-six").expect("a house rule");
    for rule in [
        "places",
        "three_tries",
        "compulsory_capture",
        "compulsory_entry",
    ] {
        setup.set(rule, "true").expect("a house rule");
    }
    Terms::new(setup.try_into().expect("these rules go together"))
}

fn table(players: u8, seed: u8) -> Vec<(PlayerKey, Node)> {
    let name = Name::new("An").expect("a plain name");
    // Each roll takes a moment of the game's clock, so that each is saved by itself.
    let preferences = Preferences {
        autoplay: Some(Level::Random),
        pace: Duration::from_millis(1),
        computer_pace: Duration::from_millis(1),
        ..Preferences::default()
    };
    let mut seats = vec![SeatPlan::Here(name.clone())];
    seats.resize(players.into(), SeatPlan::Open);
    seats.resize(4, SeatPlan::Computer(Level::Random));
    let plan = RoomPlan::new(
        endless_terms(),
        Colour::ALL.into_iter().zip(seats).collect(),
    );

    let mut nodes: Vec<(PlayerKey, Node)> = Vec::new();
    for player in 0..players {
        let secret = [4 * seed + player; 32];
        let identity = Identity::from_seed(secret);
        let (key, calendar) = (identity.key(), |now| TODAY + now);
        let profile = Profile::new(
            identity,
            name.clone(),
            preferences,
            move || secret,
            calendar,
        );
        let mut node = match player {
            0 => Node::host(profile, plan.clone(), Duration::ZERO).expect("a valid table"),
            _ => Node::join(profile, Role::Play(Vec::new()), Duration::ZERO),
        };
        for (their_key, other) in &mut nodes {
            other.handle_connected(key, Duration::ZERO);
            node.handle_connected(*their_key, Duration::ZERO);
        }
        nodes.push((key, node));
    }
    nodes
}

/// The work of all the players together, with no disk, no network and no waits.
struct TimedGame {
    nodes: Vec<(PlayerKey, Node)>,
    now: Duration,
    /// What each roll has taken.
    times: Vec<Duration>,
}

impl TimedGame {
    fn new(players: u8, seed: u8) -> Self {
        Self {
            nodes: table(players, seed),
            now: Duration::ZERO,
            times: Vec::new(),
        }
    }

    fn play_to(&mut self, roll: usize) {
        let mut start = Instant::now();
        while self.times.len() < roll {
            for (_, node) in &mut self.nodes {
                node.handle_time(self.now);
            }
            let rolls = deliver(&mut self.nodes, self.now);
            for (_, node) in &self.nodes {
                std::hint::black_box(node.view());
            }
            let deadlines = self.nodes.iter().filter_map(|(_, it)| it.next_deadline());
            self.now = self.now.max(deadlines.min().expect("the game goes on"));
            if rolls > 0 {
                let spent = std::mem::replace(&mut start, Instant::now()).elapsed();
                self.times.extend((0..rolls).map(|_| spent / rolls));
            }
        }
    }
}

/// Tells how many rolls the first player was told of.
fn deliver(nodes: &mut [(PlayerKey, Node)], now: Duration) -> u32 {
    let (first, mut rolls) = (nodes[0].0, 0);
    let poll = |(key, node): &mut (PlayerKey, Node)| Some((*key, node.poll_output()?));
    while let Some((from, output)) = nodes.iter_mut().find_map(poll) {
        match output {
            Output::Send(to, frame) => {
                let receiver = nodes.iter_mut().find(|(key, _)| *key == to);
                (receiver.expect("a player").1).handle_frame(from, &frame, now);
            }
            Output::Event(Event::Rolled { .. }) if from == first => rolls += 1,
            Output::Record(_) => panic!("the game ended too soon to be measured"),
            _ => {}
        }
    }
    rolls
}
