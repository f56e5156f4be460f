//! Connections that have to last for minutes, or for an hour. All are opt-in.

use std::time::Duration;

use cavalcade_tests::Router::{PortPreserving, RandomPorts};
use cavalcade_tests::{Machine, MeetingPoint};

use super::{SHORT, World, finish_undisturbed};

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
            // After two minutes the others are told that the player to roll is idle.
            let mut events = table.iter().flat_map(|player| &player.events);
            assert_eq!(events.find(|it| it["event"] != "idle"), None);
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
