//! The lobby, chat, spectators and next games.

use cavalcade_core::Colour::{Blue, Green, Red, Yellow};
use cavalcade_core::{CharterError, Game, Holder, Level, Name, PlainText};

use super::player;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Frame, Knock};
use crate::{
    Chat, Command, Node, Occupant, Phrase, Prompt, Refusal, Role, SeatPlan, Seating, Stage,
};

pub const PLAY: Role = Role::Play(Vec::new());

/// A room that waits for its host's word, with this many open seats and guests.
pub fn lobby(open_seats: usize, guests: usize) -> World {
    let mut world = World::new(1, 1);
    let mut plan = world.plan(
        terms(Game::CaNguaTwoDice, 1),
        vec![SeatPlan::Open; open_seats],
    );
    plan.start_when_full = false;
    world.host(plan);
    for guest in 1..=guests {
        world.join(guest, PLAY);
    }
    world.run_for(seconds(1));
    world
}

pub fn seating(world: &World, address: usize) -> Seating {
    let view = world.view_at(address);
    view.seating().expect("it is in the lobby").clone()
}

fn chat(world: &World, address: usize) -> Vec<(Name, bool, Chat)> {
    let lines = world.machines[address]
        .node()
        .unwrap()
        .view()
        .chat
        .into_iter();
    lines
        .map(|line| (line.name, line.is_spectator, line.chat))
        .collect()
}

#[test]
fn guests_see_the_rules_and_the_computer_takes_the_empty_seats() {
    let mut world = lobby(3, 0);
    world.join(1, Role::Play(vec![Name::new("Bà nội").unwrap()]));
    assert_eq!(seating(&world, 1), seating(&world, 0));
    assert_eq!(seating(&world, 1).open_seats(), 1);
    world.command(0, Command::Start(Level::Easy));
    let log = world.finish(&[0, 1]);
    assert_eq!(
        log.charter().colours_of(player(1)).collect::<Vec<_>>(),
        [Green, Yellow]
    );
    assert_eq!(
        log.charter().seat(Blue).unwrap().holder,
        Holder::Computer(Level::Easy)
    );
}

#[test]
fn a_full_room_and_a_started_one_say_so() {
    let mut world = lobby(1, 2);
    assert_eq!(world.machines[2].stage(), Stage::Refused(Refusal::Full));
    world.command(0, Command::Start(Level::Easy));
    world.run_until(seconds(1), |world| world.machines[1].table().is_some());
    world.crash(0);
    world.join(3, PLAY);
    assert_eq!(world.machines[3].stage(), Stage::Refused(Refusal::Started));
}

#[test]
fn a_seat_opens_again_when_its_guest_leaves_or_is_lost() {
    let mut world = lobby(2, 2);
    world.command(1, Command::Leave);
    world.run_until(seconds(1), |world| seating(world, 2).open_seats() == 1);
    world.crash(2);
    world.run_until(seconds(125), |world| seating(world, 0).open_seats() == 2);
    world.command(0, Command::SetSeat(Green, Some(Level::Hard)));
    world.command(0, Command::SetSeat(Red, None));
    let occupants = seating(&world, 0)
        .seats
        .into_iter()
        .map(|seat| seat.occupant);
    assert!(matches!(
        occupants.collect::<Vec<_>>()[..],
        [
            Occupant::Person(..),
            Occupant::Computer(Level::Hard),
            Occupant::Open
        ]
    ));
}

#[test]
fn guests_learn_at_once_that_the_host_has_closed_the_room_and_wait_two_minutes_for_a_lost_one() {
    type Going = fn(&mut World);
    let goings: [(Going, u64); 3] = [
        (|world| world.command(0, Command::Leave), 1),
        (
            |world| world.drive_client(0, |client, now| client.close(now)),
            1,
        ),
        (|world| world.crash(0), 121),
    ];
    for (go, limit) in goings {
        let mut world = lobby(2, 1);
        go(&mut world);
        world.run_until(seconds(limit), |world| {
            world.machines[1].stage() == Stage::Refused(Refusal::HostLeft)
        });
    }
}

#[test]
fn a_removed_guest_stays_out_and_is_not_heard() {
    let mut world = lobby(3, 2);
    world.command(0, Command::Remove(world.machines[2].identity.key()));
    world.run_for(seconds(1));
    assert_eq!(world.machines[2].stage(), Stage::Refused(Refusal::Removed));
    world.command(2, Command::Say(Chat::Phrase(Phrase::OhNo)));
    world.crash(2);
    world.join(2, Role::Watch);
    assert_eq!(world.machines[2].stage(), Stage::Refused(Refusal::Removed));
    assert_eq!(
        (seating(&world, 1).open_seats(), chat(&world, 1)),
        (2, Vec::new())
    );
}

#[test]
fn an_impossible_room_is_refused_before_it_opens() {
    let world = World::new(1, 1);
    let refusal = |change: fn(&mut crate::RoomPlan)| {
        let mut plan = world.plan(terms(Game::CaNgua, 4), vec![SeatPlan::Open; 3]);
        change(&mut plan);
        Node::host(world.machines[0].profile(), plan, world.now).err()
    };
    assert_eq!(
        refusal(|plan| plan.seats.truncate(1)),
        Some(CharterError::Seats)
    );
    assert_eq!(
        refusal(|plan| plan.seats.swap(0, 1)),
        Some(CharterError::Seats)
    );
    assert_eq!(
        refusal(|plan| plan.seats[0].1 = SeatPlan::Open),
        Some(CharterError::Players)
    );
    assert_eq!(
        refusal(|plan| plan.terms.timer_seconds = Some(0)),
        Some(CharterError::Timer(0))
    );
    let first_without_seat = |plan: &mut crate::RoomPlan| {
        plan.terms.first = plan.seats.pop().map(|(colour, _)| colour);
    };
    assert_eq!(
        refusal(first_without_seat),
        Some(CharterError::FirstHasNoSeat(Blue))
    );
}

#[test]
fn a_copied_anchor_gets_no_seat() {
    let mut world = lobby(2, 1);
    let copied = world.machines[1].first_anchor();
    world
        .machines
        .push(crate::simulator::machine::Machine::new(2, 1));
    world.cheat(2, move |_, _, sent| match sent {
        Frame::Knock(Knock::Play(names, _)) => {
            vec![Frame::Knock(Knock::Play(names, copied))]
        }
        other => vec![other],
    });
    world.join(2, PLAY);
    assert_eq!(
        world.machines[2].stage(),
        Stage::Refused(Refusal::CopiedAnchor)
    );
}

#[test]
fn nobody_signs_a_charter_in_which_the_host_has_copied_an_anchor() {
    let mut world = lobby(1, 1);
    world.cheat(0, |_, _, mut sent| {
        if let Frame::Draft(draft) = &mut sent {
            draft.signatories[0].anchor = draft.signatories[1].anchor;
        }
        vec![sent]
    });
    world.cheat(1, |_, _, sent| {
        assert!(!matches!(sent, Frame::Agreement(_)));
        vec![sent]
    });
    world.command(0, Command::Start(Level::Easy));
    world.run_for(seconds(5));
    assert!(seating(&world, 1).starting);
}

#[test]
fn a_guest_refuses_to_sign_other_rules_than_it_was_shown() {
    let mut world = lobby(1, 1);
    world.cheat(0, |_, _, mut sent| {
        if let Frame::Draft(draft) = &mut sent {
            draft.terms.first = Some(Red);
        }
        vec![sent]
    });
    world.command(0, Command::Start(Level::Easy));
    world.run_for(seconds(1));
    assert_eq!(
        world.machines[1].stage(),
        Stage::Refused(Refusal::RulesChanged)
    );
}

#[test]
fn different_rules_shown_to_different_guests_start_no_game() {
    let mut world = lobby(2, 0);
    world.cheat(0, |_, to, mut sent| {
        match &mut sent {
            Frame::Lobby(seating, _) if to == 2 => seating.terms = terms(Game::PetitsChevaux, 4),
            Frame::Draft(draft) if to == 2 => draft.terms = terms(Game::PetitsChevaux, 4),
            _ => {}
        }
        vec![sent]
    });
    world.join(1, PLAY);
    world.join(2, PLAY);
    world.command(0, Command::Start(Level::Easy));
    world.run_for(seconds(60));
    assert!(
        world
            .machines
            .iter()
            .all(|machine| machine.table().is_none())
    );
}

#[test]
fn a_spectator_catches_up_holds_no_dice_and_stalls_nothing() {
    let mut world = World::playing(2, 3);
    world.stop_at(1, Prompt::Move);
    world.crash(0);
    world.join(3, Role::Watch);
    world.run_until(seconds(1), |world| {
        world.machines[3].log() == world.machines[1].log()
    });
    world.join(4, Role::Watch);
    world.split(&[4]);
    world.wake(1);
    let log = world.finish(&[1, 2, 3]);
    assert_eq!(
        (log.charter().players().len(), log.changes().count()),
        (3, 1)
    );
    assert_eq!(world.machines[3].journal, None);
}

#[test]
fn chat_reaches_the_room_and_a_flood_of_it_is_cut() {
    let mut world = lobby(1, 1);
    world.join(2, Role::Watch);
    let hello = Chat::Text(PlainText::new("Chào cả nhà").unwrap());
    world.command(2, Command::Say(hello.clone()));
    world.run_for(seconds(1));
    let line = (world.machines[2].name.clone(), true, hello);
    assert!((0..3).all(|address| chat(&world, address) == [line.clone()]));

    world.cheat(1, |_, _, sent| vec![sent; 500]);
    world.command(1, Command::Say(Chat::Phrase(Phrase::Hello)));
    world.run_for(seconds(1));
    assert_eq!(chat(&world, 0).len(), 1 + 20);
}

#[test]
fn a_host_cannot_make_its_guests_shun_each_other() {
    let mut world = lobby(2, 2);
    let other_guest = world.machines[2].identity.key();
    world.cheat(0, move |_, to, sent| match &sent {
        Frame::Lobby(seating, news) if to == 1 => {
            let mut seating = seating.clone();
            seating.removed.push(other_guest);
            let forged = Frame::Lobby(seating, news.clone());
            vec![sent, forged]
        }
        _ => vec![sent],
    });
    world.command(0, Command::Start(Level::Easy));
    world.run_until(seconds(5), |world| {
        world.machines.iter().all(|it| it.table().is_some())
    });
    world.crash(0);
    world.finish(&[1, 2]);
}

#[test]
fn one_player_cannot_lead_the_spectators_away_from_a_live_game() {
    let mut world = World::playing(5, 3);
    world.join(3, Role::Watch);
    world.stop_at(1, Prompt::Roll);
    let mut alone = World::new(6, 1);
    alone.start(
        terms(Game::CaNgua, 1),
        vec![SeatPlan::Computer(Level::Easy)],
    );
    let bytes = Frame::Charter(alone.machines[0].log().charter().clone()).to_bytes();
    let key = world.machines[0].identity.key();
    world.drive(3, |node, now| node.handle_frame(key, &bytes, now));
    assert_eq!(world.machines[3].log(), world.machines[1].log());
}

#[test]
fn a_spectator_whose_knock_is_lost_on_reconnecting_knocks_again() {
    let mut world = World::playing(7, 2);
    world.join(2, Role::Watch);
    world.disconnect(0, 2);
    world.disconnect(1, 2);
    world.split(&[2]);
    world.connect_to_all(2);
    world.heal();
    world.finish(&[0, 1, 2]);
}
