//! What a player shows to others, as packet captures and the others' own logs have it.

use std::collections::BTreeSet;

use cavalcade_net::Invitation;
use cavalcade_tests::{
    Capture, Lab, Machine, MeetingPoint, Player, Process, finish_together, program,
};
use tempfile::TempDir;

const SHORT: &str = "--rule horses=1";

fn peer_ids(packets: &str) -> BTreeSet<&str> {
    let starts = packets.match_indices("12D3KooW");
    starts
        .filter_map(|(at, _)| packets.get(at..at + 52))
        .collect()
}

#[test]
fn two_rooms_of_one_player_share_no_key_and_a_resumed_room_keeps_its_own() {
    let Some(mut lab) = Lab::new() else { return };
    let player = Player::on_lan(&lab.on_lan());
    let mut shown = Vec::new();
    for _ in 0..2 {
        let capture = Capture::start(player.machine());
        let (mut room, link) = player.host(SHORT, "link");
        let link: Invitation = link.parse().unwrap();
        room.next("lobby");
        room.kill();
        let guest = Player::on_lan(&lab.on_lan());
        let mut table = [
            player.run("resume"),
            guest.join(&link.code().to_string(), ""),
        ];
        finish_together(&mut table);

        let packets = capture.finish();
        let ids = BTreeSet::from_iter(peer_ids(&packets).into_iter().map(str::to_owned));
        assert!(
            ids.contains(&link.inviter().unwrap().0.to_string()),
            "{ids:?}"
        );
        assert!(ids.len() <= 2, "the host's and the guest's: {ids:?}");
        shown.push(ids);
    }
    assert!(shown[0].is_disjoint(&shown[1]), "{shown:?}");
}

/// Both have public addresses, so that friends would connect directly.
fn strangers_learn_no_address(point: &MeetingPoint, machines: [Machine; 2]) {
    let players = (machines.each_ref()).map(|it| Player::meeting_at(point, it).logging());
    let captures = machines.each_ref().map(Capture::start);
    let seek = |player: &Player| player.run(&format!("quick-match --seats me,open {SHORT}"));
    let mut table = players.each_ref().map(seek);
    finish_together(&mut table);
    for (index, capture) in captures.into_iter().enumerate() {
        let (server, other) = (point.machine.address(), machines[1 - index].address());
        let (packets, log) = (capture.finish(), table[index].errors());
        assert!(
            packets.contains(&format!(" {server}.")) && !packets.contains(&format!(" {other}."))
        );
        assert!(
            log.contains("a directory came") && log.contains("identified"),
            "{log}"
        );
        assert!(!log.contains(&format!("/{other}/")), "{log}");
    }
}

#[test]
fn strangers_who_meet_at_our_relay_learn_no_address() {
    let Some(mut lab) = Lab::new() else { return };
    let point = MeetingPoint::ours(&lab.public(), "");
    strangers_learn_no_address(&point, [(); 2].map(|()| lab.public()));
}

#[test]
fn strangers_who_meet_at_kubo_learn_no_address() {
    let Some(mut lab) = Lab::new() else { return };
    if let Some(point) = MeetingPoint::kubo(&lab.looking_public()) {
        strangers_learn_no_address(&point, [(); 2].map(|()| lab.looking_public()));
    }
}

#[test]
fn a_seeker_with_no_relay_is_told_so() {
    let Some(mut lab) = Lab::new() else { return };
    let mut point = MeetingPoint::ours(&lab.public(), "");
    let player = Player::meeting_at(&point, &lab.public());
    point.process.kill();
    player
        .run("quick-match")
        .wait_for_error("who meet only through a relay");
}

#[test]
fn a_game_with_no_open_seat_sends_nothing() {
    let Some(mut lab) = Lab::new() else { return };
    let (machine, data) = (lab.on_lan(), TempDir::new().unwrap());
    for (flags, is_silent) in [("", true), ("--network lan --pace 50", false)] {
        let capture = Capture::start(&machine);
        let arguments =
            format!("host --headless --autoplay easy --seats me,medium {SHORT} {flags}");
        let mut host = machine.command(program());
        host.args(arguments.split_whitespace())
            .arg("--data-dir")
            .arg(data.path());
        finish_together(&mut [Process::spawn(&mut host)]);
        let packets = capture.finish();
        assert_eq!(packets.is_empty(), is_silent, "{packets}");
    }
}
