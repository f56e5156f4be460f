//! Each kind of home, through our meeting point and through one that we did not write. `kubo.rs`
//! plays the same scenarios.

use cavalcade_tests::Router::{PortPreserving, RandomPorts, RandomPortsWithIpv6, UdpBlocked};
use cavalcade_tests::{Machine, MeetingPoint, Player, Router, play_once_direct};

use super::{Homes, SHORT, World, finish_undisturbed};

pub type Scenario = (&'static str, &'static [Option<Router>], fn(&Homes));

/// Makes two tests and a [`Scenario`] of each line: `name: homes => what is played in them`.
macro_rules! through_each_meeting_point {
    (@in $module:ident, $start:expr, $($name:ident: $homes:expr => $play:expr,)*) => {
        mod $module {
            use super::*;
            $(#[test]
            fn $name() {
                if let Some(world) = World::with($start, &$homes) {
                    $play(&world);
                }
            })*
        }
    };
    ($($name:ident: $homes:expr => $play:expr,)*) => {
        pub const SCENARIOS: &[Scenario] = &[$((stringify!($name), &$homes, $play),)*];
        through_each_meeting_point!(@in ours, |at| Some(MeetingPoint::ours(at, "")), $($name: $homes => $play,)*);
        through_each_meeting_point!(@in js_libp2p, MeetingPoint::js_libp2p, $($name: $homes => $play,)*);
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

fn play(homes: &Homes) {
    finish_undisturbed(&mut homes.sit(SHORT, 0));
}

fn play_directly(homes: &Homes) {
    play_direct_game(&homes.players, || ());
}

fn play_and_remember_the_server(homes: &Homes) {
    play_direct_game(&homes.players, || ());
    let remembered = std::fs::read_to_string(homes.players[0].data().join("servers.txt"));
    let remembered = remembered.expect("servers are remembered");
    let first = remembered.lines().nth(1).unwrap_or_default();
    let is_first = |server: &Machine| first.starts_with(&format!("/ip4/{}/", server.address()));
    assert!(homes.servers.iter().any(is_first));
}

fn outlive_the_meeting_point(homes: &Homes) {
    play_direct_game(&homes.players, || homes.lose_servers());
}

fn play_direct_game(players: &[Player], once_direct: impl FnOnce()) {
    finish_undisturbed(&mut play_once_direct(&players[0], &players[1], once_direct));
}

fn play_through_the_relay(homes: &Homes) {
    let mut table = homes.sit(SHORT, 40);
    finish_undisturbed(&mut table);
    table[0].connected("yellow", "relayed");
}

fn seek_each_other(homes: &Homes) {
    let seek = |player: &Player| player.run(&format!("quick-match {SHORT} --seats me,open"));
    finish_undisturbed(&mut homes.players.iter().map(seek).collect::<Vec<_>>());
}
