//! Players in different homes, who have nothing but the code and a meeting point.

mod endurance;
mod hindrances;
mod homes;
mod kubo;
mod relays;

use std::cell::OnceCell;
use std::ops::Deref;
use std::thread;
use std::time::{Duration, Instant};

use cavalcade_tests::Router::RandomPorts;
use cavalcade_tests::{
    Lab, Machine, MeetingPoint, Player, Process, Router, finish_together, gather,
};
use serde_json::json;

const SHORT: &str = "--rule horses=1";
/// Long enough for connections to change in the middle.
const LONG: &str = "--rule horses=2";

/// Players in their homes, and the machines of all the servers that they could find.
struct Homes {
    players: Vec<Player>,
    servers: Vec<Machine>,
}

impl Homes {
    fn sit(&self, table: &str, pace: u32) -> Vec<Process> {
        gather(&self.players, "code", table, &format!("--pace {pace}"))
    }

    /// A whole game of two, which must be undisturbed. Whatever the dice, it lasts until
    /// `is_enough`: the host plays its first turns slowly, and then holds its turn if it must.
    fn play_until(&self, is_enough: impl Fn(&[Process]) -> bool) -> [Process; 2] {
        // Two horses cannot get home in so few rolls and moves.
        const SLOW_ANSWERS: usize = 40;
        let mut host = self.players[0].scripted(&format!("host {LONG}"));
        let code = host.next("room")["code"].take();
        let mut table = [host, self.players[1].join(code.as_str().unwrap(), "")];
        let mut asked = table[0].next("asked");
        let deadline = Instant::now() + Duration::from_secs(180);
        let mut answers = 0;
        while !is_enough(&table) {
            assert!(Instant::now() < deadline, "it never happens");
            thread::sleep(Duration::from_millis(150));
            if answers < SLOW_ANSWERS {
                answers += 1;
                table[0].answer(&asked);
                asked = table[0].next("asked");
            }
        }
        while asked["event"] == "asked" {
            table[0].answer(&asked);
            asked = table[0].next_of(&["asked", "finished"]);
        }
        finish_undisturbed(&mut table);
        table
    }

    fn lose_servers(&self) {
        for player in &self.players {
            player.machine().ignore(&self.servers);
        }
    }
}

/// A lab with a meeting point, and a player for each router or, for `None`, public address.
struct World {
    homes: Homes,
    point: MeetingPoint,
    _lab: Lab,
}

impl Deref for World {
    type Target = Homes;

    fn deref(&self) -> &Homes {
        &self.homes
    }
}

impl World {
    fn new(homes: &[Option<Router>]) -> Option<Self> {
        Self::with(|machine| Some(MeetingPoint::ours(machine, "")), homes)
    }

    fn with(
        start: impl FnOnce(&Machine) -> Option<MeetingPoint>,
        homes: &[Option<Router>],
    ) -> Option<Self> {
        let mut lab = Lab::new()?;
        let point = start(&lab.public())?;
        let player = |&home: &Option<Router>| Player::meeting_at(&point, &lab.home(home));
        Some(Self {
            homes: Homes {
                players: homes.iter().map(player).collect(),
                servers: vec![point.machine.clone()],
            },
            point,
            _lab: lab,
        })
    }
}

fn finish_undisturbed(table: &mut [Process]) {
    assert_eq!(finish_together(table)["drops"], json!({}));
    assert!(
        table
            .iter()
            .all(|player| player.seen("paused").next().is_none())
    );
}

#[test]
fn a_relay_that_cuts_circuits_every_few_seconds_drops_nobody() {
    let limits = "--circuit-seconds 3 --circuit-bytes 32768";
    let start = |machine: &Machine| Some(MeetingPoint::ours(machine, limits));
    let Some(world) = World::with(start, &[Some(RandomPorts); 2]) else {
        return;
    };
    let start = OnceCell::new();
    let is_cut_twice = |_: &[Process]| start.get_or_init(Instant::now).elapsed().as_secs() > 6;
    let table = world.play_until(is_cut_twice);
    let routes: Vec<_> = table[0].seen("connection").map(|it| &it["route"]).collect();
    assert!(!routes.is_empty() && routes.iter().all(|&route| route == "relayed"));
}

#[test]
fn a_relay_is_found_through_the_dht_and_remembered_when_the_meeting_point_is_gone() {
    let Some(mut lab) = Lab::new() else { return };
    let Some(relay) = MeetingPoint::js_libp2p(&lab.public()) else {
        return;
    };
    let mut gateway = relay.js_libp2p_gateway(&lab.public()).unwrap();
    let players = [(); 2].map(|()| Player::meeting_at(&gateway, &lab.behind(RandomPorts)));
    for _ in 0..2 {
        finish_undisturbed(&mut gather(&players, "code", SHORT, ""));
        gateway.process.kill();
    }
}

#[test]
fn a_player_who_can_be_reached_relays_once_the_meeting_point_is_gone() {
    let Some(mut world) = World::new(&[None, Some(RandomPorts), Some(RandomPorts)]) else {
        return;
    };
    let mut table = world.sit(LONG, 150);
    let started = table[1].next("started");
    table[2].play_a_little();
    world.point.process.kill();
    table[2].kill();
    table[2] = world.players[2].run("resume --pace 150");
    table[2].connected(started["colours"][0].as_str().unwrap(), "relayed");
    finish_undisturbed(&mut table);
}

#[test]
fn a_failure_to_join_names_its_step() {
    let Some(mut world) = World::new(&[Some(RandomPorts); 3]) else {
        return;
    };
    let (mut host, expired) = world.players[0].host("", "code");
    world.players[2].join(&expired, "--watch").next("lobby");
    let guest = &world.homes.players[1];
    host.kill();
    let attempts = [
        ("7KQ2M-X9D4T", "no room has this code"),
        (&expired, "it may have closed"),
    ];
    for (mut attempt, words) in
        attempts.map(|(code, words)| (guest.join(code, "--join-timeout 9"), words))
    {
        assert!(attempt.end().errors.contains(words));
    }
    world.point.process.kill();
    assert!(
        guest
            .join(&expired, "--join-timeout 9")
            .end()
            .errors
            .contains("no meeting point answers: check")
    );
}
