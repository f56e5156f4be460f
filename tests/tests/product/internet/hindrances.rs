//! What a host is told when friends in other homes may not get in, and what its link holds.

use cavalcade_net::Invitation;
use cavalcade_tests::Router::{RandomPorts, RandomPortsWithIpv6};
use cavalcade_tests::{Kubo, Lab, MeetingPoint, Player, Process};
use serde_json::json;

const RESERVED: &str = "a relay holds a place";
const CONFIRMED: &str = "is_confirmed=true";

fn host(player: &Player) -> Process {
    player.host("", "code").0
}

fn is_told(host: &mut Process, cause: &str) {
    host.wait_for_error(&format!("warning: {cause}, so players in other homes"));
    let is_full = cause == "no relay has room";
    assert_eq!(host.errors().contains("no relay has room"), is_full);
}

#[test]
fn a_dead_relay_a_lost_connection_and_a_silent_line_are_told_apart() {
    let Some(mut lab) = Lab::new() else { return };
    let mut relay = MeetingPoint::ours(&lab.public(), "");
    let players = [(); 3].map(|()| Player::meeting_at(&relay, &lab.behind(RandomPorts)).logging());
    let mut hosts = players.each_ref().map(host);
    for host in &mut hosts {
        host.wait_for_error(RESERVED);
    }
    players[1].machine().sh("ip route del default");
    players[2].machine().ignore(&[relay.machine.clone()]);
    relay.process.kill();
    is_told(&mut hosts[0], "the relay is down");
    is_told(&mut hosts[1], "this machine has no internet connection");
    is_told(&mut hosts[2], "no meeting point answers");
}

#[test]
fn a_full_relay_and_a_wrong_clock_are_told_apart() {
    let (Some(mut lab), Some(kubo)) = (Lab::new(), Kubo::new()) else {
        return;
    };
    let for_one = kubo.with("Swarm.RelayService.MaxReservations", json!(1));
    let full = for_one.start(&lab.looking_public());
    let free = MeetingPoint::ours(&lab.public(), "");
    let [first, second, early] =
        [&full, &full, &free].map(|at| Player::meeting_at(at, &lab.behind(RandomPorts)).logging());
    let early = early.two_hours_early();
    let mut holder = host(&first);
    holder.wait_for_error(RESERVED);
    let [mut second, mut early] = [&second, &early].map(|it| it.run("host"));
    is_told(&mut second, "no relay has room");
    is_told(
        &mut early,
        "this machine's clock is too far ahead for a relay",
    );
}

#[test]
fn an_address_that_only_looks_public_is_not_taken_for_a_way_in() {
    let (Some(mut lab), Some(kubo)) = (Lab::new(), Kubo::new()) else {
        return;
    };
    let machine = lab.looking_public();
    let kubo = kubo.with_ipv6(lab.add_ipv6_to(&machine)).without_relay();
    let (theirs, ours) = (kubo.start(&machine), MeetingPoint::ours(&lab.public(), ""));
    let on_vpn = lab.behind(RandomPorts);
    on_vpn.sh("ip link add vpn up type bridge; ip address add 25.1.2.3/8 dev vpn");
    let players = [
        (&theirs, lab.behind(RandomPortsWithIpv6)),
        (&theirs, on_vpn),
        (&theirs, lab.public()),
        (&ours, lab.public()),
    ]
    .map(|(point, machine)| Player::meeting_at(point, &machine).logging());
    let mut hosts = players.each_ref().map(|it| it.run("host"));
    let (hidden, open) = hosts.split_at_mut(2);
    for host in hidden {
        is_told(host, "the meeting point knows of no relay");
        assert!(!host.errors().contains(CONFIRMED));
    }
    for host in open {
        host.wait_for_error(CONFIRMED);
    }
}

#[test]
fn a_link_names_the_lan_before_eight_container_bridges() {
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.behind(RandomPorts);
    machine.sh("for n in 17 18 19 20 21 22 23 24; do
                    ip link add br$n up type bridge; ip address add 172.$n.0.1/16 dev br$n
                done");
    let (_room, link) = Player::on_lan(&machine).host("", "link");
    let invitation: Invitation = link.parse().unwrap();
    let first = invitation.inviter().unwrap().1[0].to_string();
    assert!(
        first.starts_with(&format!("/ip4/{}/", machine.address())),
        "{first}"
    );
}
