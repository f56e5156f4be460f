//! Relays that die and come back. The `joining` benchmark says what that costs.

use cavalcade_tests::Router::RandomPorts;
use cavalcade_tests::{Lab, MeetingPoint, Player, finish_together};

use super::{SHORT, World, finish_undisturbed};

#[test]
fn an_open_room_is_found_again_after_its_relay_has_restarted() {
    let Some(mut world) = World::new(&[Some(RandomPorts); 2]) else {
        return;
    };
    let (host, code) = world.players[0].host(SHORT, "code");
    world.players[1].join(&code, "--watch").next("lobby");
    world.point.restart_ours();
    finish_undisturbed(&mut [host, world.players[1].join(&code, "")]);
}

#[test]
fn a_relayed_game_has_a_circuit_through_each_of_two_relays_and_misses_neither() {
    let Some(mut lab) = Lab::new() else { return };
    let mut relays = [(); 2].map(|()| MeetingPoint::ours(&lab.public(), ""));
    let players = [(); 2].map(|()| {
        let player = Player::meeting_at(&relays[0], &lab.behind(RandomPorts));
        player.also_meeting_at(&relays[1]).logging()
    });
    for killed in 0..2 {
        // The last seat keeps the game from starting before both circuits are there.
        let (host, code) = players[0].host(&format!("{SHORT} --seats me,open,open"), "code");
        let mut table = vec![host, players[1].join(&code, "")];
        for player in &mut table {
            for relay in &relays {
                player.wait_for_error(&format!("relay=Some(PeerId(\"{}\"))", relay.id()));
            }
        }
        relays[killed].process.kill();
        table.push(players[0].join(&code, ""));
        finish_undisturbed(&mut table);
        relays[killed].restart_ours();
    }
}

/// A desktop relays for phones at its local addresses, which come and go under an open circuit.
#[test]
fn a_guest_with_a_circuit_may_lose_and_regain_every_address_of_its_page() {
    let Some(world) = World::new(&[Some(RandomPorts); 2]) else {
        return;
    };
    let (host, code) = world.players[0].host(&format!("{SHORT} --seats me,open,open"), "code");
    let mut guest = world.players[1].join(&code, "");
    guest.connected("red", "relayed");
    assert!(
        host.events[0]["page"].is_string(),
        "the program has no page"
    );

    let machine = world.players[1].machine();
    let [a, b, c, _] = machine.address().octets();
    machine.sh(&format!(
        "ip -4 address flush lo; ip -4 address flush eth0
         sleep 1
         ip address add 127.0.0.1/8 dev lo; ip address add {}/24 dev eth0
         ip route add default via {a}.{b}.{c}.1",
        machine.address()
    ));
    let last = world.players[0].join(&code, "");
    finish_together(&mut [host, guest, last]);
}
