//! What a guest signs in a lobby, and a lobby that somebody is missing from.

use cavalcade_core::protocol::Draft;
use cavalcade_core::{Charter, Colour, Game, Level, Origin, Signatory};

use super::rooms::{PLAY, lobby, seating};
use crate::client::Plan;
use crate::simulator::world::{World, seconds, terms};
use crate::table::chain_cache::remembered_chain;
use crate::wire::Frame;
use crate::{Command, Output, Refusal, RoomPlan, SeatPlan, Stage};

/// The charter, if both guests sign this draft when machine 0 hands it to them.
fn collect_signatures(world: &mut World, draft: Draft) -> Option<Charter> {
    let (host, now) = (world.machines[0].identity.clone(), world.now);
    let mut signatures = vec![draft.sign(&host)];
    for guest in [1, 2] {
        let node = world.machines[guest].client_mut().node_mut().unwrap();
        node.handle_frame(host.key(), &Frame::Draft(draft.clone()).to_bytes(), now);
        while let Some(output) = node.poll_output() {
            if let Output::Send(_, bytes) = output
                && let Ok(Frame::Agreement(signature)) = Frame::from_bytes(&bytes)
            {
                signatures.push(signature);
            }
        }
    }
    Charter::try_from((draft, signatures)).ok()
}

/// The draft of the lobby in which each machine has its nth dice.
fn draft(world: &World, nth: [u8; 3]) -> Draft {
    let anchor_of = |key| {
        let address = world
            .machines
            .iter()
            .position(|it| it.identity.key() == key)?;
        let mut secret = world.machines[address].identity.seed();
        secret[0] += 16 * nth[address];
        Some(remembered_chain(key, secret).anchor())
    };
    seating(world, 1).draft(anchor_of).unwrap()
}

#[test]
fn a_host_cannot_seat_two_guests_in_different_games() {
    let mut world = lobby(2, 2);
    world.cheat(0, |_, _, _| Vec::new());
    let signed = |world: &mut World, nth| {
        let draft = draft(world, nth);
        collect_signatures(world, draft.clone());
        world.run_for(seconds(2));
        collect_signatures(world, draft)
    };
    let first = signed(&mut world, [1, 1, 1]).unwrap();
    assert_eq!(signed(&mut world, [2, 1, 1]), None);
    let second = signed(&mut world, [2, 2, 2]).unwrap();

    let host = world.machines[0].identity.key();
    for (guest, charter) in [(1, first), (2, second)] {
        let bytes = Frame::Charter(charter).to_bytes();
        world.drive(guest, |node, now| node.handle_frame(host, &bytes, now));
    }
    world.run_for(seconds(5));
    assert_eq!(
        world.machines[1].log().charter(),
        world.machines[2].log().charter()
    );
}

#[test]
fn a_start_that_was_given_up_is_made_again_with_fresh_anchors_on_any_network() {
    for seed in 0..30 {
        let mut world = World::new(seed, 4);
        world.host(world.plan(terms(Game::CaNguaTwoDice, 1), vec![SeatPlan::Open; 3]));
        world.cheat(3, |_, _, sent| match sent {
            Frame::Agreement(_) => vec![Frame::Farewell],
            other => vec![other],
        });
        for guest in 1..=3 {
            world.join(guest, PLAY);
        }
        let first = world.machines[1].first_anchor();
        world.run_for(std::time::Duration::from_millis(20));
        world.crash(3);
        (world.machines[3].cheat, world.machines[3].dice_used) = (None, 1);
        (world.network.delay_ms, world.network.loss_percent) = (1..300, 10);
        world.join(3, PLAY);
        world.run_until(seconds(60), |world| {
            world.machines.iter().all(|it| it.table().is_some())
        });
        let charter = world.machines[0].log().charter();
        assert!(charter.signatories().all(|(_, it)| it.anchor != first));
    }
}

#[test]
fn a_lobby_refuses_to_start_from_the_middle_of_a_game() {
    let played = World::playing(1, 2).finish(&[0, 1]);
    let origin = Origin::at(played.at(played.steps() / 2).unwrap());
    let mut world = World::new(1, 1);
    let mut plan = world.plan(terms(Game::CaNgua, 2), vec![SeatPlan::Open]);
    plan.terms.origin = Some(origin);
    world.host(plan);
    world.join(1, PLAY);
    world.run_for(seconds(1));
    assert_eq!(world.machines[1].stage(), Stage::Refused(Refusal::MidGame));
    assert_eq!(seating(&world, 0).open_seats(), 1);
}

#[test]
fn a_lobby_survives_a_host_or_a_guest_who_is_gone_for_a_minute() {
    for absent in [0, 1] {
        let mut world = lobby(3, 2);
        let before = seating(&world, 0);
        for other in 0..3 {
            world.disconnect(absent, other);
        }
        world.run_for(seconds(70));
        world.heal();
        world.run_for(seconds(2));
        assert!((0..3).all(|address| seating(&world, address) == before));
        world.command(0, Command::Start(Level::Easy));
        world.finish(&[0, 1, 2]);
    }
}

#[test]
fn a_full_room_does_not_start_without_a_guest_who_is_gone_and_gives_its_seat_to_a_newcomer() {
    let mut world = World::new(1, 1);
    world.host(world.plan(terms(Game::CaNguaTwoDice, 1), vec![SeatPlan::Open; 2]));
    world.join(1, PLAY);
    world.crash(1);
    world.join(2, PLAY);
    world.run_for(seconds(30));
    assert_eq!(
        (seating(&world, 2).open_seats(), seating(&world, 2).starting),
        (0, false)
    );
    world.join(3, PLAY);
    world.finish(&[0, 2, 3]);
}

#[test]
fn a_guest_whose_program_starts_again_keeps_its_colour() {
    let mut world = lobby(3, 2);
    world.command(1, Command::Leave);
    world.run_for(seconds(1));
    let before = seating(&world, 0);
    world.crash(2);
    world.machines[2].dice_used = 1;
    world.join(2, PLAY);
    assert_eq!(seating(&world, 2), before);
}

#[test]
fn two_guests_with_one_identity_are_told_so() {
    let mut world = lobby(2, 1);
    world
        .machines
        .push(crate::simulator::machine::Machine::new(1, 1));
    world.machines[2].dice_used = 1;
    world.launch(2, Plan::Join(world.invitation(), PLAY));
    world.connect(0, 2);
    let is_told = |world: &World, it: usize| {
        world.machines[it].stage() == Stage::Refused(Refusal::SameIdentity)
    };
    world.run_until(seconds(10), |world| is_told(world, 1) || is_told(world, 2));
}

#[test]
fn a_host_with_no_seat_only_watches_even_a_table_of_four() {
    let mut world = World::new(1, 5);
    let seats = Colour::ALL.map(|colour| (colour, SeatPlan::Open));
    world.host(RoomPlan::new(terms(Game::CaNguaTwoDice, 1), seats.into()));
    (1..5).for_each(|address| world.join(address, PLAY));
    let log = world.finish(&[0, 1, 2, 3, 4]);
    assert_eq!(log.charter().players().len(), 4);
    assert_eq!(world.machines[0].view().me, None);
}

#[test]
fn a_host_with_no_seat_rolls_for_a_table_of_computers() {
    let mut world = World::new(1, 1);
    let seats = [Colour::Red, Colour::Yellow].map(|it| (it, SeatPlan::Computer(Level::Easy)));
    world.host(RoomPlan::new(terms(Game::CaNguaTwoDice, 1), seats.into()));
    assert_eq!(world.finish(&[0]).outcome().winners.len(), 1);
}

#[test]
fn a_host_that_was_to_watch_cannot_slip_into_the_charter() {
    let mut world = World::new(1, 3);
    let seats = [Colour::Red, Colour::Yellow].map(|colour| (colour, SeatPlan::Open));
    world.host(RoomPlan::new(terms(Game::CaNguaTwoDice, 1), seats.into()));
    world.cheat(0, |machine, _, mut sent| {
        if let Frame::Draft(draft) = &mut sent {
            draft.signatories.push(Signatory {
                name: machine.name.clone(),
                key: machine.identity.key(),
                anchor: machine.first_anchor(),
            });
        }
        vec![sent]
    });
    world.cheat(1, |_, _, sent| {
        assert!(!matches!(sent, Frame::Agreement(_)));
        vec![sent]
    });
    (1..3).for_each(|address| world.join(address, PLAY));
    world.run_for(seconds(8));
    assert!(seating(&world, 1).starting);
}
