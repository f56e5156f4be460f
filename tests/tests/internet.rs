//! Players in different homes, who have nothing but the code and a meeting point.

use std::time::{Duration, Instant};

use cavalcade_tests::Router::{PortPreserving, RandomPorts, RandomPortsWithIpv6, UdpBlocked};
use cavalcade_tests::{
    Lab, Machine, MeetingPoint, Player, Process, Router, finish_together, gather, play_once_direct,
};
use serde_json::json;

const SHORT: &str = "--rule horses=1";
/// Long enough for connections to change in the middle.
const LONG: &str = "--rule horses=2";

/// A lab with a meeting point, and a player for each router or, for `None`, public address.
struct World {
    players: Vec<Player>,
    point: MeetingPoint,
    _lab: Lab,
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
        let player = |home: &Option<Router>| match *home {
            Some(router) => Player::meeting_at(&point, &lab.behind(router)),
            None => Player::meeting_at(&point, &lab.public()),
        };
        Some(Self {
            players: homes.iter().map(player).collect(),
            point,
            _lab: lab,
        })
    }

    fn sit(&self, table: &str, pace: u32) -> Vec<Process> {
        gather(&self.players, "code", table, &format!("--pace {pace}"))
    }

    fn play_directly(&self) {
        finish_undisturbed(&mut play_once_direct(
            &self.players[0],
            &self.players[1],
            || (),
        ));
    }

    fn outlive_the_meeting_point(mut self) {
        let kill = || self.point.process.kill();
        finish_undisturbed(&mut play_once_direct(
            &self.players[0],
            &self.players[1],
            kill,
        ));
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
fn both_public() {
    let Some(world) = World::new(&[None, None]) else {
        return;
    };
    world.play_directly();
    let remembered = std::fs::read_to_string(world.players[0].data().join("servers.txt")).unwrap();
    assert!(
        remembered
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("/ip4/198.18.1.2/")
    );
}

#[test]
fn the_host_behind_nat() {
    let Some(world) = World::new(&[Some(RandomPorts), None]) else {
        return;
    };
    world.play_directly();
}

#[test]
fn both_behind_port_preserving_nat_punch_a_hole_and_outlive_the_meeting_point() {
    let Some(world) = World::new(&[Some(PortPreserving); 2]) else {
        return;
    };
    world.outlive_the_meeting_point();
}

#[test]
fn both_behind_nat_with_random_ports_play_through_the_relay() {
    let Some(world) = World::new(&[Some(RandomPorts); 2]) else {
        return;
    };
    let mut table = world.sit(SHORT, 40);
    finish_undisturbed(&mut table);
    table[0].connected("yellow", "relayed");
}

#[test]
fn udp_blocked() {
    let Some(world) = World::new(&[Some(UdpBlocked); 2]) else {
        return;
    };
    finish_undisturbed(&mut world.sit(SHORT, 0));
}

#[test]
fn four_players_in_a_mix() {
    let homes = [
        Some(RandomPorts),
        Some(PortPreserving),
        Some(UdpBlocked),
        None,
    ];
    let Some(world) = World::new(&homes) else {
        return;
    };
    finish_undisturbed(&mut world.sit(SHORT, 0));
}

#[test]
fn a_relay_that_cuts_circuits_every_few_seconds_drops_nobody() {
    let limits = "--circuit-seconds 3 --circuit-bytes 32768";
    let start = |machine: &Machine| Some(MeetingPoint::ours(machine, limits));
    let Some(world) = World::with(start, &[Some(RandomPorts); 2]) else {
        return;
    };
    // The dice decide a game's length, so it is played again if it was over before two cuts.
    loop {
        let mut table = world.sit(LONG, 70);
        table[0].connected("yellow", "relayed");
        let start = Instant::now();
        table[0].next("finished");
        let length = start.elapsed();
        finish_undisturbed(&mut table);
        assert!(
            table[0]
                .seen("connection")
                .all(|it| it["route"] == "relayed")
        );
        if length > Duration::from_secs(6) {
            break;
        }
    }
}

#[test]
fn seekers_in_different_homes_find_each_other() {
    let Some(world) = World::new(&[Some(RandomPorts), Some(PortPreserving)]) else {
        return;
    };
    let seek = |player: &Player| player.run(&format!("quick-match {SHORT} --seats me,open"));
    finish_undisturbed(&mut world.players.iter().map(seek).collect::<Vec<_>>());
}

#[test]
fn js_libp2p_serves_four_players_in_a_mix() {
    let homes = [Some(RandomPorts), Some(RandomPorts), Some(UdpBlocked), None];
    let Some(world) = World::with(MeetingPoint::js_libp2p, &homes) else {
        return;
    };
    finish_undisturbed(&mut world.sit(SHORT, 0));
}

#[test]
fn js_libp2p_serves_a_hole_punch_and_is_outlived() {
    let Some(world) = World::with(MeetingPoint::js_libp2p, &[Some(PortPreserving); 2]) else {
        return;
    };
    world.outlive_the_meeting_point();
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
#[ignore = "a whole game of about five minutes, to pass both of the relay's limits"]
fn js_libp2p_cuts_circuits_and_drops_nobody() {
    let Some(world) = World::with(MeetingPoint::js_libp2p, &[Some(RandomPorts); 2]) else {
        return;
    };
    let mut table = world.sit("", 900);
    table[0].listen_for(Duration::from_secs(150));
    finish_undisturbed(&mut table);
    assert_eq!(table[0].seen("connection").count(), 1);
}

#[test]
fn ipv6_needs_no_relay_behind_any_nat() {
    let Some(world) = World::new(&[Some(RandomPortsWithIpv6); 2]) else {
        return;
    };
    world.outlive_the_meeting_point();
}

#[test]
#[ignore = "needs a game of half a minute"]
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
#[ignore = "waits nine seconds"]
fn a_failure_to_join_names_its_step() {
    let Some(mut world) = World::new(&[Some(RandomPorts); 2]) else {
        return;
    };
    let (mut host, expired) = world.players[0].host("", "code");
    let guest = &world.players[1];
    guest.join(&expired, "--watch").next("lobby");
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

#[test]
#[ignore = "waits five minutes"]
fn players_who_do_nothing_for_five_minutes_are_still_connected() {
    for router in [PortPreserving, RandomPorts].map(|router| {
        std::thread::spawn(move || {
            let Some(world) = World::new(&[Some(router); 2]) else {
                return;
            };
            let mut table = world.sit(SHORT, 3_600_000);
            for player in &mut table {
                player.listen_for(Duration::from_secs(10));
                assert!(player.seen("connection").next().is_some());
                player.events.clear();
            }
            table[0].listen_for(Duration::from_secs(300));
            table[1].listen_for(Duration::ZERO);
            assert!(table.iter().all(|player| player.events.is_empty()));
        })
    }) {
        router.join().unwrap();
    }
}

#[test]
#[ignore = "takes an hour"]
fn a_game_through_a_public_relays_limits_lasts_an_hour_with_no_break() {
    let limits = "--circuit-seconds 120 --circuit-bytes 131072";
    let start = |machine: &Machine| Some(MeetingPoint::ours(machine, limits));
    let Some(world) = World::with(start, &[Some(RandomPorts); 4]) else {
        return;
    };
    let mut table = world.sit("--rule places=true", 12_000);
    table[0].next("started");
    table[0].listen_for(Duration::from_secs(3660));
    for player in &mut table {
        player.listen_for(Duration::ZERO);
        assert!(player.seen("roll").count() > 250);
        assert_eq!(player.seen("connection").count(), 3);
        assert_eq!(
            player.seen("dropped").count() + player.seen("paused").count(),
            0
        );
    }
}
