//! Each kind of home, through our meeting point and through one that we did not write.

use cavalcade_tests::Router::{PortPreserving, RandomPorts, RandomPortsWithIpv6, UdpBlocked};
use cavalcade_tests::{MeetingPoint, Player, play_once_direct};

use crate::{SHORT, World, finish_undisturbed};

/// Makes two tests of each line: `name: homes => what is played in them`.
macro_rules! through_each_meeting_point {
    (@in $module:ident, $start:expr, $($name:ident: $homes:expr => $play:expr,)*) => {
        mod $module {
            use super::*;
            $(#[test]
            fn $name() {
                if let Some(world) = World::with($start, &$homes) {
                    $play(world);
                }
            })*
        }
    };
    ($($lines:tt)*) => {
        through_each_meeting_point!(@in ours, |at| Some(MeetingPoint::ours(at, "")), $($lines)*);
        through_each_meeting_point!(@in js_libp2p, MeetingPoint::js_libp2p, $($lines)*);
    };
}

through_each_meeting_point! {
    both_public: [None, None] => play_and_remember_the_server,
    the_host_behind_nat: [Some(RandomPorts), None] => play_directly,
    port_preserving_nat: [Some(PortPreserving); 2] => outlive_the_meeting_point,
    ipv6_behind_any_nat: [Some(RandomPortsWithIpv6); 2] => outlive_the_meeting_point,
    random_ports: [Some(RandomPorts); 2] => play_through_the_relay,
    udp_blocked: [Some(UdpBlocked); 2] => play,
    four_in_a_mix: [Some(RandomPorts), Some(PortPreserving), Some(UdpBlocked), None] => play,
    four_in_a_worse_mix: [Some(RandomPorts), Some(RandomPorts), Some(UdpBlocked), None] => play,
    quick_match: [Some(RandomPorts), Some(PortPreserving)] => seek_each_other,
}

fn play(world: World) {
    finish_undisturbed(&mut world.sit(SHORT, 0));
}

fn play_directly(world: World) {
    play_direct_game(&world.players, || ());
}

fn play_and_remember_the_server(world: World) {
    play_direct_game(&world.players, || ());
    let remembered = std::fs::read_to_string(world.players[0].data().join("servers.txt"));
    let remembered = remembered.expect("servers are remembered");
    let first = remembered.lines().nth(1).unwrap_or_default();
    assert!(first.starts_with("/ip4/198.18.1.2/"));
}

fn outlive_the_meeting_point(mut world: World) {
    play_direct_game(&world.players, || world.point.process.kill());
}

fn play_direct_game(players: &[Player], once_direct: impl FnOnce()) {
    finish_undisturbed(&mut play_once_direct(&players[0], &players[1], once_direct));
}

fn play_through_the_relay(world: World) {
    let mut table = world.sit(SHORT, 40);
    finish_undisturbed(&mut table);
    table[0].connected("yellow", "relayed");
}

fn seek_each_other(world: World) {
    let seek = |player: &Player| player.run(&format!("quick-match {SHORT} --seats me,open"));
    finish_undisturbed(&mut world.players.iter().map(seek).collect::<Vec<_>>());
}
