//! Coming in, seats, and changes to the next game.

use std::time::Duration;

use cavalcade_core::Colour::{Blue, Green, Red, Yellow};
use cavalcade_core::{CharterError, Colour, Game, Holder, Level};

use super::{PLAY, START, lobby, name, short};
use crate::client::Plan;
use crate::simulator::machine::Machine;
use crate::simulator::tests::player;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::Frame;
use crate::{
    Action, Command, Event, LeftOut, Node, Occupant, Part, Reason, Refusal, Role, RoomPlan,
    SeatPlan, Stage,
};

#[test]
fn guests_see_the_rules_and_the_computer_takes_the_open_seats_at_a_click() {
    let mut world = lobby(3, 0);
    world.join(1, Role::Play(vec![name("Bà nội")]));
    assert_eq!(world.room_at(1).seating, world.room_at(0).seating);
    assert_eq!(world.room_at(1).free_seats, 1);
    world.assert_refused(1, START, Reason::NotHost);
    world.command(0, START);
    let log = world.finish(&[0, 1]);
    assert_eq!(
        Vec::from_iter(log.charter().colours_of(player(1))),
        [Green, Yellow]
    );
    assert_eq!(
        log.charter().seat(Blue).unwrap().holder,
        Holder::Computer(Level::Easy)
    );
}

#[test]
fn whoever_finds_the_room_full_is_told_so_and_gets_the_seat_that_the_host_opens() {
    let mut world = lobby(1, 2);
    assert_eq!(world.machines[2].stage(), Stage::Lobby);
    assert_eq!(world.room_at(2).left_out, Some(LeftOut::Full));
    world.ask(0, Command::SetSeat(Blue, None));
    assert_eq!(world.seats_at(2), [Some(0), Some(1), None, Some(2)]);
    assert_eq!(world.room_at(2).left_out, None);
}

#[test]
fn a_seat_opens_when_its_guest_leaves_and_is_kept_for_one_who_is_lost_until_another_needs_it() {
    let mut world = lobby(2, 2);
    world.ask(1, Command::Leave);
    assert_eq!(world.seats_at(2), [Some(0), None, Some(2), None]);
    world.ask(0, Command::SetSeat(Green, Some(Level::Hard)));
    world.assert_refused(0, Command::SetSeat(Red, None), Reason::SeatTaken);
    assert_eq!(
        world.room_at(2).seating.occupant(Green),
        Some(&Occupant::Computer(Level::Hard))
    );

    world.ask(0, Command::SetSeat(Blue, None));
    world.join(3, PLAY);
    world.crash(2);
    world.run_for(seconds(600));
    assert_eq!(world.seats_at(0), [Some(0), None, Some(2), Some(3)]);
    world.join(4, PLAY);
    assert_eq!(world.seats_at(4), [Some(0), None, Some(4), Some(3)]);
    world.restart(2);
    world.run_for(seconds(1));
    assert_eq!(world.room_at(2).left_out, Some(LeftOut::Full));
}

#[test]
fn a_full_room_does_not_start_without_a_guest_who_is_gone() {
    let mut world = World::new(1, 1);
    world.host(world.plan(short(), vec![SeatPlan::Open; 2]));
    world.join(1, PLAY);
    world.crash(1);
    world.join(2, PLAY);
    world.run_for(seconds(30));
    assert_eq!(world.room_at(2).awaited, [world.machines[1].key()]);
    world.assert_refused(0, START, Reason::SomebodyAwaited);
    world.join(3, PLAY);
    world.finish(&[0, 2, 3]);
}

#[test]
fn a_free_colour_is_taken_at_once_and_another_persons_only_by_agreement() {
    let mut world = lobby(2, 2);
    world.ask(2, Command::ChangeSeat(Yellow, Blue));
    assert_eq!(world.seats_at(1), [Some(0), Some(1), None, Some(2)]);

    world.assert_refused(2, Command::ChangeSeat(Green, Yellow), Reason::NoSeat);
    world.ask(2, Command::ChangeSeat(Blue, Green));
    assert_eq!(world.seats_at(1), [Some(0), Some(1), None, Some(2)]);
    assert_eq!(world.room_at(1).swaps, [(Blue, Green)]);

    world.ask(1, Command::ChangeSeat(Green, Blue));
    world.ask(0, Command::ChangeSeat(Red, Yellow));
    world.run_for(seconds(3));
    assert_eq!(world.seats_at(2), [None, Some(2), Some(0), Some(1)]);
}

#[test]
fn a_swap_can_be_declined_and_withdrawn() {
    let mut world = lobby(2, 2);
    for (address, answer) in [(1, Command::DeclineSwap), (2, Command::WithdrawSwap)] {
        world.ask(2, Command::ChangeSeat(Yellow, Green));
        assert_eq!(world.room_at(1).swaps, [(Yellow, Green)]);
        world.ask(address, answer);
        assert_eq!(world.room_at(1).swaps, []);
        assert!(!world.offers(1, Action::DeclineSwap));
    }
    assert!(world.has_told(2, &Event::SwapDeclined));
    assert_eq!(world.seats_at(0), [Some(0), Some(1), Some(2), None]);
}

#[test]
fn people_change_their_names_add_companions_and_move_between_playing_and_watching() {
    let mut world = lobby(3, 2);
    world.ask(2, Command::Rename(name("Đức")));
    world.assert_refused(2, Command::SetCompanions(vec![name("Đức")]), Reason::Names);
    world.ask(2, Command::SetCompanions(vec![name("Bà")]));
    world.join(3, Role::Watch);
    world.ask(3, Command::Sit);
    assert_eq!(world.seats_at(3), [Some(0), Some(1), Some(2), Some(2)]);

    world.ask(1, Command::Watch);
    assert_eq!(world.seats_at(1), [Some(0), Some(3), Some(2), Some(2)]);
    assert_eq!(world.view_at(2).people[1].part, Part::Watching);
    world.ask(0, START);
    world.finish(&[0, 1, 2, 3]);
    let names = Vec::from_iter(world.scores_at(1).into_iter().map(|it| it.name));
    assert!(names.len() == 4 && names.contains(&name("Đức")) && names.contains(&name("Bà")));
}

#[test]
fn new_terms_are_shown_for_three_seconds_before_a_guest_signs_them() {
    let mut world = lobby(1, 1);
    let new = terms(Game::PetitsChevaux, 1);
    world.command(0, Command::SetTerms(Box::new(new.clone())));
    world.command(0, START);
    world.run_for(Duration::from_millis(2900));
    let shown = world.room_at(1);
    assert_eq!(
        (shown.earlier_terms, &shown.seating.terms),
        (Some(short()), &new)
    );
    assert!(world.machines[1].table().is_none());
    assert_eq!(world.finish(&[0, 1]).charter().terms(), &new);
}

#[test]
fn a_removed_guest_is_told_and_stays_out_until_the_host_undoes_it() {
    let mut world = lobby(2, 2);
    let (key, name) = (world.machines[2].key(), world.machines[2].name.clone());
    world.ask(0, Command::Remove(key));
    for _ in 0..2 {
        world.run_for(seconds(4));
        assert_eq!(world.machines[2].stage(), Stage::Refused(Refusal::Removed));
        assert_eq!(world.seats_at(1), [Some(0), Some(1), None, None]);
        world.crash(2);
        world.accept_invitation(2, PLAY);
    }
    assert_eq!(world.room_at(0).removed, [(key, name)]);
    world.crash(2);
    world.ask(0, Command::Readmit(key));
    world.join(2, PLAY);
    world.ask(0, START);
    world.finish(&[0, 1, 2]);
}

#[test]
fn a_guests_refusal_turns_no_newcomer_away() {
    let mut world = lobby(2, 1);
    world.machines.push(Machine::new(2, 1));
    world.accept_invitation(2, PLAY);
    world.deliver(1, 2, &Frame::Refusal(Refusal::Removed));
    world.run_for(seconds(5));
    world.deliver(1, 2, &Frame::Refusal(Refusal::Removed));
    world.run_for(seconds(5));
    assert_eq!(world.seats_at(2), [Some(0), Some(1), Some(2), None]);
}

#[test]
fn two_guests_with_one_identity_are_told_so() {
    let mut world = lobby(2, 1);
    world.machines.push(Machine::new(1, 1));
    world.launch(2, Plan::Join(world.invitation(), PLAY));
    world.connect(0, 2);
    let is_told = |it: &Machine| it.stage() == Stage::Refused(Refusal::SameIdentity);
    world.run_until(seconds(20), |world| world.machines.iter().any(is_told));
}

#[test]
fn an_impossible_room_is_refused_before_it_opens() {
    let world = World::new(1, 1);
    let refusal = |change: fn(&mut RoomPlan)| {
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
        refusal(|plan| plan.terms.timer_seconds = Some(0)),
        Some(CharterError::Timer(0))
    );
    let first_without_seat = |plan: &mut RoomPlan| {
        plan.terms.first = plan.seats.pop().map(|(colour, _)| colour);
    };
    assert_eq!(
        refusal(first_without_seat),
        Some(CharterError::FirstHasNoSeat(Blue))
    );
}

#[test]
fn a_host_with_no_seat_only_watches_even_a_table_of_four() {
    let mut world = World::new(1, 5);
    let seats = Colour::ALL.map(|colour| (colour, SeatPlan::Open));
    world.host(RoomPlan::new(short(), seats.into()));
    (1..5).for_each(|address| world.join(address, PLAY));
    let log = world.finish(&[0, 1, 2, 3, 4]);
    assert_eq!(log.charter().players().len(), 4);
    assert_eq!(world.machines[0].view().me, None);
}

#[test]
fn a_host_with_no_seat_rolls_for_a_table_of_computers() {
    let mut world = World::new(1, 1);
    let seats = [Red, Yellow].map(|it| (it, SeatPlan::Computer(Level::Easy)));
    world.host(RoomPlan::new(short(), seats.into()));
    assert_eq!(world.finish(&[0]).outcome().winners.len(), 1);
}

#[test]
fn a_hundred_guests_who_come_and_go_leave_nothing_behind() {
    let mut world = lobby(1, 0);
    let size = |world: &World| format!("{:?}", world.machines[0].node()).len();
    let mut sizes = Vec::new();
    for guest in 1..=100 {
        world.join(guest, PLAY);
        world.quit(guest);
        sizes.push(size(&world));
    }
    assert!(sizes[99] < sizes[9] + 100, "{sizes:?}");
}
