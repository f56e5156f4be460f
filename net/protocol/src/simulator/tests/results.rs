//! One game's result, when its players resign unheard, stay away or are killed at the end.

use cavalcade_core::Colour::{Green, Red, Yellow};
use cavalcade_core::{Forfeit, Game, Level, Pending, Record, Step};

use super::player;
use crate::client::DiskRequest;
use crate::simulator::world::{World, seconds, terms};
use crate::{Away, Command, Event, Journal, Preferences, Prompt, SeatPlan};

fn short_game(seed: u64, players: usize) -> World {
    let mut world = World::new(seed, players);
    for machine in &mut world.machines {
        machine.preferences = Preferences::default();
    }
    world.start(terms(Game::CaNguaTwoDice, 1), Vec::new());
    world
}

fn journal_at(world: &World, address: usize) -> Journal {
    Journal::read(world.machines[address].journal.as_ref().unwrap()).unwrap()
}

#[test]
fn a_roller_with_no_connection_is_not_shown_its_die() {
    for stays_away in [false, true] {
        let mut world = World::patient(30, 3, None);
        world.stop_at(0, Prompt::Roll);
        let before = world.machines[0].view().log;
        world.split(&[0]);
        world.click(0);
        let rolled = world.machines[0].log().clone();
        assert_eq!(rolled.rolls(), before.rolls() + 1);
        for _ in 0..if stays_away { 30 } else { 2 } {
            let view = world.machines[0].view();
            assert_eq!(view.log, before);
            assert!(matches!(view.prompt, Prompt::Wait(_) | Prompt::Paused(_)));
            world.run_for(seconds(1));
        }
        world.heal();
        world.wake(0);
        let log = world.finish(&[0, 1, 2]);
        let has_passed = log.changes().any(|it| it.pending == Pending::LostTurn(Red));
        assert_eq!(has_passed, stays_away);
        assert_eq!(log.find(rolled.mark()).is_none(), stays_away);
    }
}

#[test]
fn a_restart_does_not_show_the_die_either() {
    let mut world = World::patient(30, 3, None);
    world.stop_at(0, Prompt::Roll);
    let before = world.machines[0].view().log;
    world.split(&[0]);
    world.click(0);
    world.run_for(seconds(1));
    world.crash(0);
    world.restart(0);
    world.split(&[0]);
    assert!(world.machines[0].log().rolls() > before.rolls());
    assert_eq!(world.machines[0].view().log, before);
}

#[test]
fn a_roller_whose_only_opponent_has_gone_is_told_of_the_pause() {
    let mut moves_due = 0;
    for seed in 0..12 {
        let mut world = World::patient(seed, 2, None);
        world.stop_at(0, Prompt::Roll);
        world.crash(1);
        world.click(0);
        moves_due += usize::from(world.machines[0].log().mover().is_some());
        world.run_until_told(0, &Event::Paused);
        assert_eq!(world.machines[0].view().held_up_by, player(1).into());
    }
    assert!(moves_due > 0);
}

#[test]
fn whoever_resigns_and_stays_to_the_end_keeps_the_real_result() {
    let mut world = World::patient(18, 3, None);
    world.stop_at(0, Prompt::Roll);
    world.command(2, Command::Resign);
    world.run_for(seconds(10));
    assert_eq!(world.machines[2].view().outcome.unwrap().ended_by, None);
    world.wake(0);
    let log = world.finish(&[0, 1]);
    world.run_for(seconds(5));
    let [winners, resigners] = [0, 2].map(|it| world.machines[it].record.clone().unwrap());
    assert_eq!(resigners.summary(), winners.summary());
    assert_eq!(world.machines[2].view().outcome, Some(log.outcome()));
}

#[test]
fn of_two_who_both_resign_unheard_neither_has_won() {
    let mut world = short_game(19, 2);
    world.stop_at(0, Prompt::Roll);
    world.disconnect(0, 1);
    for address in 0..2 {
        world.command(address, Command::Resign);
        world.run_for(seconds(40));
    }
    let [one, other] = [0, 1].map(|it| world.machines[it].record.clone().unwrap());
    let scores = one.merged(&other).scores();
    let told = scores.iter().map(|it| (it.games, it.wins, it.points));
    assert_eq!(Vec::from_iter(told), [(1, 0, 0); 2]);
}

#[test]
fn somebody_who_resigns_unheard_and_never_comes_back_is_last() {
    let mut came_home = 0;
    for seed in 20..30 {
        let mut world = short_game(seed, 3);
        world.split(&[2]);
        world.command(2, Command::Resign);
        world.quit(2);
        let last = world.finish(&[0, 1]).outcome().standings[2];
        assert_eq!((last.colour, last.forfeit), (Yellow, Some(Forfeit::Absent)));
        came_home += usize::from(last.is_home);
    }
    assert!(came_home > 0);
}

#[test]
fn an_idle_vote_does_not_read_as_walked_out_in_a_record_that_was_cut_short() {
    let mut world = World::patient(31, 3, None);
    world.stop_at(1, Prompt::Move);
    world.run_for(seconds(20));
    world.ask(0, Command::VoteIdle(player(1)));
    let replica = world.machines[2].replica();
    assert_eq!(replica.votes().count(), 1);
    let cut_short = replica.record().with_last_words(replica.votes().cloned());
    let read = Record::from_bytes(&cut_short.to_bytes()).unwrap();
    assert!(!read.outcome().walked_out.contains(&Green));
}

#[test]
fn resigning_or_discarding_keeps_the_position_on_the_board() {
    for players in [1, 3] {
        let mut world = World::new(5, players);
        let computers = vec![SeatPlan::Computer(Level::Hard); 3 - players];
        world.start(terms(Game::CaNgua, 4), computers);
        world.stop_when(0, |machine| {
            let follows_move = matches!(machine.log().last(), Some(Step::Moved { .. }));
            machine.prompt() == Some(Prompt::Roll) && follows_move
        });
        let on_the_board = world.machines[0].view().log;
        assert_eq!(
            world.machines[0].replica().record().log_as_seen(),
            on_the_board
        );
        assert_eq!(journal_at(&world, 0).record().log_as_seen(), on_the_board);
        world.split(&[0]);
        world.command(0, Command::Resign);
        world.run_for(seconds(5));
        let record = world.machines[0].record.as_ref().unwrap();
        assert_eq!(record.log_as_seen(), on_the_board);
    }
}

#[test]
fn a_program_that_is_killed_just_before_it_writes_the_record_writes_it_when_resumed() {
    for address in 0..3 {
        let mut world = short_game(7, 3);
        world.machines[address].disk.delay_ms = 5..6;
        world.run_until(seconds(600), |world| {
            let busy = &world.machines[address].disk.busy;
            matches!(busy, Some((_, DiskRequest::SaveRecord(_))))
        });
        let log = world.machines[address].log().clone();
        (0..3).for_each(|it| world.crash(it));
        assert_eq!(world.machines[address].record, None);
        assert!(journal_at(&world, address).record().is_confirmed());
        world.restart(address);
        world.run_for(seconds(1));
        assert_eq!(world.machines[address].final_head(), Some(log.head()));
        assert_eq!(world.machines[address].journal, None);
    }
}

#[test]
fn one_sleep_is_one_drop_even_if_the_device_runs_for_a_moment_in_between() {
    let mut world = World::patient(3, 3, None);
    for machine in &mut world.machines {
        machine.thinking_ms = Some(1000..2000);
    }
    world.stop_at(0, Prompt::Roll);
    world.command(0, Command::Away(Away::Asleep));
    for _ in 0..2 {
        world.split(&[0]);
        world.run_for(seconds(40));
        world.heal();
        world.run_for(seconds(5));
    }
    world.command(0, Command::Return);
    world.run_for(seconds(5));
    assert!(world.sees_present(1, 0));
    assert_eq!(world.machines[1].log().drops()[Red], 1);
}
