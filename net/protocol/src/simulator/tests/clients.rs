//! What a client decides round its node: disks, joining, quick matches and the farewell.

use std::io::ErrorKind;

use cavalcade_core::{Game, Level, Rules};

use crate::client::{Failure, JoinStep, MeshEvent, MeshStatus, Plan, StorageTrouble};
use crate::simulator::machine::Machine;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::Frame;
use crate::{
    Chat, Command, Invitation, Journal, Occupant, Phrase, Prompt, Refusal, Role, SeatPlan, Seating,
    Stage,
};

fn rules() -> Rules {
    terms(Game::CaNguaTwoDice, 1).rules
}

#[test]
fn a_full_disk_holds_back_what_was_signed_and_loses_nothing_that_arrives() {
    let mut world = World::playing(1, 2);
    world.stop_at(0, Prompt::Roll);
    let (shown, steps) = (
        world.machines[0].client().view().room,
        world.machines[1].log().steps(),
    );
    world.machines[0].disk.is_full = true;
    world.click(0);
    world.command(1, Command::Say(Chat::Phrase(Phrase::YourTurn)));
    world.run_for(seconds(3));
    let view = world.machines[0].client().view();
    let trouble = Some(StorageTrouble::Waiting(ErrorKind::StorageFull));
    assert_eq!((view.room, view.storage), (shown, trouble));
    assert_eq!(world.machines[1].log().steps(), steps);

    world.machines[0].disk.is_full = false;
    world.wake(0);
    assert_eq!(world.finish(&[0, 1]).changes().count(), 0);
    let view = world.machines[0].client().view();
    assert_eq!((view.room.chat.len(), view.storage), (1, None));
}

#[test]
fn a_journal_deleted_in_mid_game_is_written_again() {
    let mut world = World::playing(2, 2);
    world.stop_at(0, Prompt::Roll);
    world.machines[0].journal = None;
    world.click(0);
    let journal = Journal::read(world.machines[0].journal.as_ref().unwrap()).unwrap();
    assert_eq!(journal.log(), world.machines[0].log());
    world.crash(0);
    world.restart(0);
    world.wake(0);
    world.finish(&[0, 1]);
}

#[test]
fn a_journal_stays_until_its_record_is_saved() {
    let mut world = World::playing(3, 2);
    world.stop_at(0, Prompt::Roll);
    world.machines[0].disk.delay_ms = 10..11;
    world.command(0, Command::Leave);
    world.run_until(seconds(1), |world| {
        let busy = &world.machines[0].disk.busy;
        matches!(busy, Some((_, crate::client::DiskRequest::SaveRecord(_))))
    });
    world.machines[0].disk.is_full = true;
    world.run_for(seconds(3));
    let machine = &world.machines[0];
    let trouble = Some(StorageTrouble::NoRecord(ErrorKind::StorageFull));
    assert_eq!(
        (machine.client().view().storage, machine.journal.is_some()),
        (trouble, true)
    );

    world.machines[0].disk.is_full = false;
    world.run_for(seconds(2));
    let machine = &world.machines[0];
    assert!(machine.record.is_some() && machine.journal.is_none());
    assert_eq!(machine.client().view().storage, None);
}

#[test]
fn a_player_who_leaves_and_closes_stays_until_the_farewell_is_heard_or_five_seconds() {
    for (is_heard, expected) in [(true, 0..1), (false, 4..6)] {
        let mut world = World::playing(4, 3);
        world.stop_at(1, Prompt::Roll);
        if !is_heard {
            world.split(&[0]);
        }
        let start = world.now;
        world.command(0, Command::Leave);
        world.drive_client(0, |client, now| client.close(now));
        assert!(!world.machines[0].client().is_closed());
        world.run_until(seconds(10), |world| world.machines[0].client().is_closed());
        assert!(expected.contains(&(world.now - start).as_secs()));
    }
}

#[test]
fn a_wrong_code_is_reported_after_nine_seconds_until_the_room_answers_after_all() {
    let mut world = World::new(5, 2);
    world.launch(1, Plan::Join(Machine::room_code(0, 1).into(), Role::Watch));
    world.run_for(seconds(8));
    assert_eq!(world.machines[1].client().view().failure, None);
    world.run_for(seconds(2));
    let failure = Some(Failure::NotJoined(JoinStep::Searching));
    assert_eq!(world.machines[1].client().view().failure, failure);

    world.host(world.plan(terms(Game::CaNgua, 2), vec![crate::SeatPlan::Open]));
    world.connect(0, 1);
    world.run_for(seconds(2));
    assert_eq!(world.machines[1].client().view().failure, None);
}

#[test]
fn a_client_whose_network_has_failed_asks_to_be_woken_no_more() {
    let mut world = World::new(5, 3);
    world.host(world.plan(terms(Game::CaNgua, 2), vec![crate::SeatPlan::Open]));
    world.launch(1, Plan::Join(world.invitation(), Role::Watch));
    world.seek(2, rules(), None);
    for address in 0..3 {
        world.report(address, MeshEvent::Crashed);
        let client = world.machines[address].client();
        assert_eq!(client.view().failure, Some(Failure::Crashed));
        assert_eq!(client.next_deadline(), None);
    }
}

#[test]
fn each_code_in_a_message_is_tried_until_one_leads_to_a_room() {
    for opens_after in [0, 30] {
        let mut world = World::new(5, 2);
        let code = Machine::room_code(0, 1);
        let message = format!(
            "Not 7KQ2M-X9D4T, nor 4AJTS-4F2YW, but {}",
            code.to_string().to_lowercase()
        );
        let invitation: Invitation = message.parse().unwrap();
        assert_eq!(invitation.codes().position(|it| it == code), Some(2));
        world.launch(1, Plan::Join(invitation, Role::Play(Vec::new())));
        world.run_for(seconds(opens_after));
        world.host(world.plan(terms(Game::CaNgua, 2), vec![crate::SeatPlan::Open]));
        world.run_until(seconds(60), |world| {
            let failure = world.machines[1].client().view().failure;
            assert!(failure.is_none() || opens_after > 0);
            world.machines[1].table().is_some()
        });
        let journal = Journal::read(world.machines[1].journal.as_ref().unwrap()).unwrap();
        assert_eq!(journal.room_code(), Some(code));
    }
}

#[test]
fn a_copy_of_an_identity_is_named_as_such_unless_a_host_lets_it_in() {
    for is_host_reached in [false, true] {
        let mut world = World::new(6, 2);
        let mut plan = world.plan(terms(Game::CaNgua, 1), vec![SeatPlan::Open]);
        plan.starts_with = None;
        world.host(plan);
        world.launch(1, Plan::Join(world.invitation(), Role::Play(Vec::new())));
        let status = MeshStatus {
            has_same_identity: true,
            ..MeshStatus::default()
        };
        world.report(1, MeshEvent::Status(status));
        world.run_for(seconds(2));
        if is_host_reached {
            world.connect(0, 1);
        }
        world.run_for(seconds(5));
        let expected = if is_host_reached {
            Stage::Lobby
        } else {
            Stage::Refused(Refusal::SameIdentity)
        };
        assert_eq!(world.machines[1].stage(), expected);
    }
}

#[test]
fn a_resumed_room_keeps_its_network_key_and_one_that_was_left_does_not() {
    let mut world = World::new(6, 1);
    let mut plan = world.plan(terms(Game::CaNgua, 1), vec![SeatPlan::Open]);
    plan.starts_with = None;
    world.host(plan);
    world.command(0, Command::NameRoom("Fridays".parse().unwrap()));
    let saved_key = |world: &World| Some(world.machines[0].saved()?.network_identity()?.key());
    assert_eq!(saved_key(&world), Some(world.machines[0].key()));
    world.command(0, Command::Leave);
    assert!(world.machines[0].saved().is_some());
    assert_eq!(saved_key(&world), None);
}

#[test]
fn seekers_meet_under_a_topic_of_their_version_rules_and_number() {
    let mut world = World::new(7, 1);
    world.seek(0, Game::CaNgua.rules(), Some(2));
    let topic = [
        &[crate::wire::WIRE_VERSION as u8][..],
        b"\x07ca-ngua\x00\x01\x02",
    ]
    .concat();
    assert_eq!(
        world.machines[0].venue,
        Some(crate::client::Venue::QuickMatch(topic))
    );
}

#[test]
fn seekers_are_dealt_to_tables_and_the_odd_one_plays_the_computer() {
    let mut world = World::new(7, 5);
    for address in 0..5 {
        world.seek(address, rules(), Some(2));
    }
    let seekers = |world: &World| -> Vec<usize> {
        (0..5)
            .filter(|&it| world.machines[it].table().is_none())
            .collect()
    };
    world.run_until(seconds(60), |world| seekers(world).len() == 1);
    let odd = seekers(&world)[0];
    world.drive_client(odd, |client, now| {
        client.fill_with_computers(Level::Easy, now)
    });
    assert_eq!(world.finish(&[odd]).charter().players().len(), 1);
    assert!(
        world
            .machines
            .iter()
            .all(|it| it.client().view().among_strangers)
    );
}

#[test]
fn seekers_of_a_game_of_pairs_wait_until_they_are_four() {
    let mut setup = *rules().setup();
    setup.teams = cavalcade_core::Teams::Either;
    let pairs = setup.try_into().unwrap();
    let mut world = World::new(7, 4);
    (0..2).for_each(|address| world.seek(address, pairs, None));
    world.run_for(seconds(60));
    (2..4).for_each(|address| world.seek(address, pairs, None));
    world.run_until(seconds(60), |world| {
        world.machines.iter().all(|it| it.table().is_some())
    });
    assert_eq!(world.finish(&[0, 1, 2, 3]).charter().players().len(), 4);
}

#[test]
fn a_seeker_signs_no_other_table_than_it_asked_for_and_seeks_again() {
    let tricks: [fn(&mut Seating); 4] = [
        |seating| seating.terms.timer_seconds = Some(1),
        |seating| seating.seats[1].colour = cavalcade_core::Colour::Green,
        |seating| seating.seats[0].occupant = Occupant::Computer(Level::Champion),
        |seating| {
            let mut third = seating.seats[0].clone();
            third.colour = cavalcade_core::Colour::Green;
            seating.seats.insert(1, third);
        },
    ];
    for trick in tricks {
        let mut world = World::new(8, 2);
        let host = usize::from(world.machines[1].identity.key() < world.machines[0].identity.key());
        world.cheat(host, move |_, _, mut sent| {
            if let Frame::Lobby(lobby) = &mut sent {
                trick(&mut lobby.seating);
                if let Some(deal) = &mut lobby.deal {
                    deal.tables = vec![lobby.seating.seats.clone()];
                }
            }
            vec![sent]
        });
        world.cheat(1 - host, |_, _, sent| {
            assert!(!matches!(&sent, Frame::Presence(_, it) if it.agreement.is_some()));
            vec![sent]
        });
        for address in 0..2 {
            world.seek(address, rules(), Some(2));
        }
        world.run_until(seconds(2), |world| {
            world.machines[1 - host].node().is_some()
        });
        world.run_until(seconds(2), |world| {
            world.machines[1 - host].node().is_none()
        });
    }
}

#[test]
fn a_phone_that_sleeps_still_needs_the_computer_that_served_its_page() {
    let mut world = World::new(6, 2);
    let mut plan = world.plan(terms(Game::CaNgua, 1), vec![SeatPlan::Open]);
    plan.starts_with = None;
    world.host(plan);
    world.join(1, Role::Play(Vec::new()));
    let [host, phone] = [0, 1].map(|it| world.machines[it].key());
    let status = MeshStatus {
        page_servers: [(phone, host)].into(),
        ..MeshStatus::default()
    };
    world.report(0, MeshEvent::Status(status));
    world.crash(1);
    world.report(0, MeshEvent::Status(MeshStatus::default()));
    world.run_for(seconds(30));
    assert_eq!(world.machines[0].client().view().relays_for, [phone]);
    world.ask(0, Command::Remove(phone));
    assert_eq!(world.machines[0].client().view().relays_for, []);
}
