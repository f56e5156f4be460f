//! Honest players who miss something, think too long, vanish, leave or come back.

use cavalcade_core::Colour::{Green, Red, Yellow};
use cavalcade_core::{Game, Level, Mover, Pending, Step};

use super::{changes, player};
use crate::simulator::world::{World, seconds, terms};
use crate::{Attendance, Command, Event, Prompt, SeatPlan};

#[test]
fn a_peer_that_misses_a_move_catches_up_by_itself() {
    let mut world = World::playing(1, 3);
    world.stop_at(0, Prompt::Move);
    world.split(&[2]);
    world.click(0);
    world.run_for(seconds(1));
    assert!(world.machines[2].log().steps() < world.machines[1].log().steps());
    world.heal();
    world.wake(0);
    assert!(changes(&world.finish(&[0, 1, 2])).is_empty());
}

#[test]
fn one_broken_connection_stops_nothing() {
    let mut world = World::playing(2, 3);
    world.disconnect(0, 1);
    world.stop_at(0, Prompt::Roll);
    world.run_for(seconds(60));
    world.wake(0);
    assert!(changes(&world.finish(&[0, 1, 2])).is_empty());
    assert_eq!(world.machines[1].replica().current().view(), 0);
}

#[test]
fn a_person_who_is_only_thinking_is_not_missing() {
    let mut world = World::playing(3, 3);
    world.stop_at(1, Prompt::Move);
    world.run_for(seconds(300));
    assert_eq!(
        world.machines[0].prompt(),
        Some(Prompt::Wait(player(1).into()))
    );
    assert_eq!(world.machines[0].replica().current().view(), 0);
}

#[test]
fn the_game_goes_on_when_the_host_leaves_on_its_own_turn() {
    for players in 2..=4 {
        let mut world = World::playing(4, players);
        world.stop_at(0, Prompt::Roll);
        world.command(0, Command::Leave);
        world.run_for(seconds(5));
        assert!(world.machines[0].node().unwrap().is_done());
        assert_eq!(world.machines[0].journal, None);
        let log = world.finish(&(1..players).collect::<Vec<_>>());
        let [change] = changes(&log)[..] else {
            panic!()
        };
        assert_eq!(
            (change.left, change.pending),
            (player(0).into(), Pending::LostTurn(Red))
        );
        assert_eq!(log.drops()[Red], 1, "it left while it owed a link");
    }
}

#[test]
fn leaving_during_another_turn_is_no_drop_and_keeps_the_roll() {
    let mut world = World::playing(5, 3);
    world.stop_at(0, Prompt::Roll);
    let number = world.machines[0].log().roll_number();
    world.command(2, Command::Leave);
    world.run_for(seconds(1));
    assert_eq!(world.machines[0].log().roll_number(), number);
    world.wake(0);
    let log = world.finish(&[0, 1]);
    assert_eq!(
        (changes(&log)[0].pending, log.drops()[Yellow]),
        (Pending::Kept, 0)
    );
    assert!(world.has_told(1, &Event::Left(Yellow)));
}

#[test]
fn a_last_move_that_reached_one_survivor_stands() {
    let mut world = World::playing(6, 4);
    world.stop_at_choice(0);
    world.network.cuts.extend([(0, 2), (0, 3), (1, 2), (1, 3)]);
    world.click(0);
    let moved = world.machines[0].log().mark();
    world.run_until(seconds(1), |world| world.machines[1].log().mark() == moved);
    world.crash(0);
    world.heal();
    assert!(world.finish(&[1, 2, 3]).find(moved).is_some());
}

#[test]
fn the_computer_moves_for_a_roller_who_vanishes_after_the_roll() {
    let mut world = World::playing(7, 3);
    world.stop_at(0, Prompt::Move);
    let rolled = world.machines[0].log().mark();
    world.crash(0);
    let log = world.finish(&[1, 2]);
    assert!(log.find(rolled).is_some());
    assert_eq!(changes(&log)[0].pending, Pending::Kept);
    let stand_in = Mover::Computer(Level::Medium);
    let next = log.at(rolled.steps + 2).unwrap().last().unwrap();
    assert!(matches!(*next, Step::Moved { colour: Red, by, .. } if by == stand_in));
}

#[test]
fn a_roll_is_void_only_if_a_link_went_away_with_its_owner() {
    let mut world = World::playing(8, 3);
    world.stop_at(0, Prompt::Move);
    world.crash(2);
    world.click(0);
    world.wake(0);
    let log = world.finish(&[0, 1]);
    assert_ne!(changes(&log)[0].pending, Pending::Kept);
    assert_eq!(log.drops()[Yellow], 1);
    assert!(
        world.has_told(0, &Event::Dropped(Yellow)) && world.has_told(1, &Event::Dropped(Yellow))
    );
}

#[test]
fn a_table_of_two_pauses_and_owes_the_same_roll_days_later() {
    let mut world = World::playing(9, 2);
    world.stop_at(0, Prompt::Roll);
    let pending = world.machines[0].log().mark();
    world.crash(0);
    world.run_until_told(1, &Event::Paused);
    assert_eq!(
        world.machines[1].prompt(),
        Some(Prompt::Paused(player(0).into()))
    );
    world.crash(1);
    world.run_for(seconds(3 * 86_400));
    world.restart(1);
    world.restart(0);
    world.wake(0);
    let log = world.finish(&[0, 1]);
    assert!(log.find(pending).is_some() && changes(&log).is_empty());
}

#[test]
fn an_even_split_pauses_both_sides_until_it_heals() {
    let mut world = World::playing(10, 4);
    world.stop_at(0, Prompt::Roll);
    world.split(&[0, 1]);
    world.wake(0);
    for address in 0..4 {
        world.run_until_told(address, &Event::Paused);
    }
    world.run_for(seconds(600));
    world.heal();
    assert!(changes(&world.finish(&[0, 1, 2, 3])).is_empty());
}

#[test]
fn among_strangers_a_player_comes_back_three_times_and_then_only_if_all_agree() {
    let mut world = World::playing_by(11, 3, terms(Game::PetitsChevaux, 4));
    for machine in &mut world.machines {
        machine.thinking_ms = Some(1000..2000);
        machine
            .client_mut()
            .node_mut()
            .unwrap()
            .table_mut()
            .unwrap()
            .put_among_strangers();
    }
    let is_present = |world: &World| {
        world.machines[0]
            .replica()
            .settled()
            .present()
            .contains(player(2))
    };
    for comeback in 1..=4 {
        world.crash(2);
        world.run_until(seconds(60), |world| !is_present(world));
        world.restart(2);
        assert_eq!(world.try_until(seconds(30), is_present), Ok(comeback <= 3));
    }
    assert_eq!(
        world.machines[0].view().offers,
        [Command::Welcome(player(2))]
    );
    world.command(0, Command::Welcome(player(2)));
    assert_eq!(world.try_until(seconds(30), is_present), Ok(false));
    world.command(1, Command::Welcome(player(2)));
    world.run_until(seconds(60), is_present);
}

#[test]
fn the_turn_timer_plays_for_a_person_who_has_walked_away() {
    let mut terms = terms(Game::CaNguaTwoDice, 1);
    terms.timer_seconds = Some(30);
    let mut world = World::playing_by(12, 2, terms);
    world.stop_at(1, Prompt::Roll);
    let (ends, steps) = (
        world.machines[1].view().timer_ends.unwrap(),
        world.machines[1].log().steps(),
    );
    world.run_until(seconds(30), |world| world.machines[1].log().steps() > steps);
    assert_eq!(world.now, ends);
    assert!(changes(&world.finish(&[0, 1])).is_empty());
}

#[test]
fn a_quorum_can_bench_an_idle_player_who_returns_only_when_asked_to() {
    let mut world = World::playing_by(13, 3, terms(Game::PetitsChevaux, 4));
    world.stop_at(1, Prompt::Roll);
    assert_eq!(world.machines[0].view().idle, None);
    world.run_for(seconds(10));
    world.command(0, Command::VoteIdle(player(1)));
    world.run_for(seconds(10));
    assert_eq!(
        world.machines[2].view().idle,
        Some((player(1), player(0).into()))
    );
    world.command(2, Command::VoteIdle(player(1)));
    world.run_until_told(1, &Event::Dropped(Green));
    world.stop_at(0, Prompt::Roll);
    world.run_for(seconds(60));
    assert!(world.machines[1].view().benched);
    world.command(1, Command::Return);
    world.wake(1);
    world.wake(0);
    world.run_until_told(2, &Event::Returned(Green));
}

#[test]
fn a_win_that_nobody_countersigns_is_unconfirmed_until_they_do() {
    let mut world = World::playing(14, 2);
    let is_winning = |world: &World, address: usize| {
        let log = world.machines[address].log();
        log.phase() == cavalcade_core::Phase::Over
            && !world.machines[1 - address].table().unwrap().is_over()
    };
    world.run_until(seconds(600), |world| {
        is_winning(world, 0) || is_winning(world, 1)
    });
    let winner = usize::from(is_winning(&world, 1));
    world.disconnect(0, 1);
    world.run_for(seconds(60));
    assert_eq!(
        world.machines[winner].prompt(),
        Some(Prompt::Finished { confirmed: false })
    );
    let bytes = world.machines[winner].record.as_ref().unwrap().to_bytes();
    assert!(
        !cavalcade_core::Record::from_bytes(&bytes)
            .unwrap()
            .is_confirmed()
    );
    assert!(world.machines[winner].journal.is_some());
    world.heal();
    world.finish(&[0, 1]);
    assert_eq!(world.machines[winner].journal, None);
}

#[test]
fn a_game_against_the_computer_is_the_same_table_and_survives_a_crash() {
    let mut world = World::new(15, 1);
    world.start(
        terms(Game::PetitsChevaux, 2),
        vec![SeatPlan::Computer(Level::Easy); 3],
    );
    world.stop_at(0, Prompt::Move);
    let before = world.machines[0].log().clone();
    world.crash(0);
    world.restart(0);
    assert_eq!(
        (world.machines[0].log(), world.machines[0].prompt()),
        (&before, Some(Prompt::Move))
    );
    world.wake(0);
    assert_eq!(world.finish(&[0]).position().ranking().len(), 1);
}

#[test]
fn a_second_click_makes_no_second_roll() {
    let mut world = World::playing(16, 2);
    world.stop_at(0, Prompt::Roll);
    let (number, rolls) = (
        world.machines[0].log().roll_number(),
        world.machines[0].log().rolls(),
    );
    world.machines[1].thinking_ms = None;
    for _ in 0..5 {
        world.command(0, Command::Roll(number));
        world.run_for(seconds(1));
    }
    assert_eq!(world.machines[0].log().rolls(), rolls + 1);
}

#[test]
fn the_same_game_gives_the_same_bytes_whatever_the_order_of_arrivals() {
    let record = |delay_ms, address: usize| {
        let mut world = World::new(17, 4);
        for machine in &mut world.machines {
            machine.preferences.autoplay = Some(Level::Medium);
            machine.thinking_ms = None;
        }
        world.network.delay_ms = delay_ms;
        world.start(terms(Game::CaNguaTwoDice, 1), Vec::new());
        world.finish(&[0, 1, 2, 3]);
        world.machines[address].record.as_ref().unwrap().to_bytes()
    };
    assert_eq!(record(1..2, 0), record(1..300, 3));
}

#[test]
fn the_only_other_player_is_shown_as_silent_well_before_the_pause() {
    let mut world = World::playing(18, 2);
    world.stop_at(0, Prompt::Roll);
    world.crash(1);
    world.run_for(seconds(5));
    assert_eq!(
        world.machines[0].view().who_are(Attendance::Silent),
        player(1).into()
    );
    assert_eq!(world.machines[0].table().unwrap().next_deadline(), None);
}
