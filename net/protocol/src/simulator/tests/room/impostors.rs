//! Somebody who has the code poses as the host to a newcomer.

use super::{PLAY, lobby, reopen};
use crate::client::{MeshEvent, MeshStatus, PeerAddresses, Plan};
use crate::invite::peer_id;
use crate::simulator::machine::Machine;
use crate::simulator::world::{World, seconds};
use crate::wire::Frame;
use crate::{Invitation, Refusal, Stage};

const HOST: usize = 0;
const GUEST: usize = 1;
const IMPOSTOR: usize = 2;
const NEWCOMER: usize = 3;

/// The newcomer has reached only the impostor, who shows itself to nobody else.
fn meeting_the_impostor(by_link: bool) -> World {
    let mut world = lobby(3, 1);
    world
        .machines
        .extend([IMPOSTOR, NEWCOMER].map(|it| Machine::new(it, 1)));
    reopen(&mut world, IMPOSTOR);
    let (code, maker) = (Machine::room_code(0, 1), world.machines[GUEST].key());
    let invitation = if by_link {
        Invitation::new(code, peer_id(maker), [])
    } else {
        code.into()
    };
    world.launch(NEWCOMER, Plan::Join(invitation, PLAY));
    world.connect(IMPOSTOR, NEWCOMER);
    world
}

fn reach_the_room(world: &mut World) {
    let key = world.machines[GUEST].key();
    let peer_addresses = vec![PeerAddresses {
        key,
        network_key: key,
        addresses: Vec::new(),
    }];
    let status = MeshStatus {
        peer_addresses,
        ..MeshStatus::default()
    };
    world.report(NEWCOMER, MeshEvent::Status(status));
    world.connect(GUEST, NEWCOMER);
    world.connect(HOST, NEWCOMER);
}

#[track_caller]
fn assert_in_the_true_room(world: &World) {
    assert_eq!(world.machines[NEWCOMER].stage(), Stage::Lobby);
    assert_eq!(
        world.seats_at(NEWCOMER),
        [Some(HOST), Some(GUEST), Some(NEWCOMER), None]
    );
}

#[test]
fn a_links_guest_waits_for_its_maker_and_believes_only_their_host() {
    let mut world = meeting_the_impostor(true);
    world.run_for(seconds(2));
    assert_eq!(world.machines[NEWCOMER].stage(), Stage::Knocking);
    reach_the_room(&mut world);
    for _ in 0..10 {
        world.deliver(IMPOSTOR, NEWCOMER, &Frame::Refusal(Refusal::Crowded));
        world.run_for(seconds(1));
        assert_in_the_true_room(&world);
    }
}

#[test]
fn a_links_guest_leaves_an_impostor_when_its_maker_is_reached_late() {
    let mut world = meeting_the_impostor(true);
    world.run_for(seconds(10));
    assert_eq!(world.seats_at(NEWCOMER)[0], Some(IMPOSTOR));
    reach_the_room(&mut world);
    world.run_for(seconds(3));
    assert_in_the_true_room(&world);
}

#[test]
fn by_the_code_alone_no_refusal_is_final_while_another_host_answers() {
    let mut world = meeting_the_impostor(false);
    world.run_for(seconds(10));
    world.connect(HOST, NEWCOMER);
    world.run_for(seconds(3));
    assert_eq!(world.seats_at(NEWCOMER)[0], Some(IMPOSTOR));
    world.deliver(IMPOSTOR, NEWCOMER, &Frame::Refusal(Refusal::Removed));
    world.run_for(seconds(5));
    assert_in_the_true_room(&world);
}
