//! Several games at one table.

use cavalcade_core::Colour::Red;
use cavalcade_core::{Colour, Game, Holder, Level};

use super::{PLAY, START, after_a_game, short};
use crate::simulator::world::{World, seconds, terms};
use crate::{Action, Command, Event, Format, LeftOut, Prompt, Reason, Role, SeatPlan, Stage};

#[test]
fn after_a_game_the_room_is_open_for_another_with_other_terms() {
    let (mut world, old) = after_a_game(1, 2);
    assert!(matches!(world.machines[1].stage(), Stage::Table(_)));
    let new_terms = terms(Game::CaNgua, 1);
    world.ask(0, Command::SetTerms(Box::new(new_terms.clone())));
    assert_eq!(world.machines[1].stage(), Stage::Lobby);
    world.ask(0, START);
    assert_eq!(
        world.finish_next(&old, &[0, 1]).charter().terms(),
        &new_terms
    );
    let scores = world.assert_one_score(&[0, 1]);
    assert_eq!((scores[0].games, scores[0].wins + scores[1].wins), (2, 2));
}

#[test]
fn a_rematch_waits_for_all_shows_who_has_asked_and_has_fresh_dice() {
    let (mut world, old) = after_a_game(3, 3);
    world.ask(0, Command::BackToLobby);
    (1..3).for_each(|it| world.ask(it, Command::Rematch));
    world.run_for(seconds(30));
    let ready = world.view_at(0).people.into_iter().map(|it| it.is_ready);
    assert_eq!(Vec::from_iter(ready), [false, true, true]);
    world.ask(0, Command::Rematch);
    let new = world.finish_next(&old, &[0, 1, 2]);
    for (_, now) in new.charter().signatories() {
        assert!(
            old.charter()
                .signatories()
                .all(|(_, then)| then.anchor != now.anchor)
        );
    }
}

#[test]
fn a_rematch_never_gives_the_computer_the_seat_of_somebody_who_sleeps_or_has_left() {
    for has_left in [false, true] {
        let (mut world, old) = after_a_game(3, 2);
        if has_left {
            world.leave(1);
        } else {
            world.fall_asleep(1);
        }
        world.ask(0, Command::Rematch);
        world.run_for(seconds(300));
        assert_eq!(world.machines[0].log(), &old);
        if has_left {
            world.join(1, PLAY);
        } else {
            world.assert_refused(0, START, Reason::SomebodyAwaited);
            world.wake_device(1);
        }
        world.run_for(seconds(1));
        world.ask(1, Command::Rematch);
        assert_eq!(world.players_after(&old, &[0, 1]), 2);
    }
}

#[test]
fn the_next_host_may_choose_to_play_on_without_one_who_is_lost() {
    let (mut world, old) = after_a_game(3, 3);
    world.crash(0);
    world.run_until(seconds(30), |world| {
        world.offers(1, Action::StartWithoutAwaited)
    });
    world.command(1, Command::StartWithoutAwaited(Level::Hard));
    assert_eq!(world.players_after(&old, &[1, 2]), 2);
    let seat = world.machines[2].log().charter().seat(Red).unwrap();
    assert_eq!(seat.holder, Holder::Computer(Level::Hard));
}

#[test]
fn a_connection_that_falters_or_is_missing_between_two_guests_costs_nobody_the_rematch() {
    let (mut world, old) = after_a_game(3, 3);
    world.split(&[1]);
    world.command(0, Command::Rematch);
    world.run_for(seconds(5));
    world.heal();
    world.disconnect(1, 2);
    (1..3).for_each(|it| world.command(it, Command::Rematch));
    assert_eq!(world.players_after(&old, &[0, 1, 2]), 3);
}

#[test]
fn a_freed_seat_waits_for_a_spectator_to_take_it() {
    let (mut world, old) = after_a_game(2, 3);
    world.join(3, Role::Watch);
    world.leave(1);
    [0, 2]
        .into_iter()
        .for_each(|it| world.ask(it, Command::Rematch));
    world.run_for(seconds(30));
    assert_eq!(world.seats_at(3), [Some(0), None, Some(2), None]);
    world.ask(3, Command::Sit);
    world.ask(3, Command::Rematch);
    assert_eq!(world.players_after(&old, &[0, 2, 3]), 3);
}

#[test]
fn a_latecomer_watches_is_told_why_and_sits_in_the_next_game() {
    for computers in [0, 2] {
        let mut world = World::new(9, 2);
        world.start(short(), vec![SeatPlan::Computer(Level::Easy); computers]);
        world.stop_at(0, Prompt::Roll);
        world.join(2, PLAY);
        world.run_for(seconds(1));
        assert_eq!(world.machines[2].view().me, None);
        assert_eq!(world.room_at(2).left_out, Some(LeftOut::Started));
        world.wake(0);
        let old = world.finish(&[0, 1, 2]);
        (0..3).for_each(|it| world.ask(it, Command::Rematch));
        assert_eq!(world.players_after(&old, &[0, 1, 2]), 3);
        assert_eq!(world.assert_one_score(&[0, 1, 2]).len(), 2);
    }
}

#[test]
fn a_player_who_resigned_gets_the_result_and_is_in_the_rematch() {
    let mut world = World::playing_by(4, 3, short());
    world.stop_at(0, Prompt::Roll);
    world.command(2, Command::Resign);
    world.run_for(seconds(1));
    world.crash(2);
    world.wake(0);
    let old = world.finish(&[0, 1]);
    world.restart(2);
    world.run_for(seconds(3));
    assert_eq!(world.machines[2].final_head(), Some(old.head()));
    assert_eq!(
        world.assert_one_score(&[0, 1, 2])[2].person.key,
        world.machines[2].key()
    );
    (0..3).for_each(|it| world.ask(it, Command::Rematch));
    assert_eq!(world.players_after(&old, &[0, 1, 2]), 3);
}

#[test]
fn of_two_who_resign_to_the_computer_the_later_ranks_higher() {
    for (first, second) in [(0, 1), (1, 0)] {
        let mut world = World::new(13, 2);
        world.start(short(), vec![SeatPlan::Computer(Level::Easy); 2]);
        world.stop_at(second, Prompt::Roll);
        for resigner in [first, second] {
            world.command(resigner, Command::Resign);
            world.run_for(seconds(10));
        }
        for address in 0..2 {
            let record = world.machines[address].record.as_ref().unwrap();
            let last_two = record.outcome().standings.split_off(2);
            let last_two = Vec::from_iter(last_two.iter().map(|it| it.colour));
            assert_eq!(last_two, [second, first].map(|it| Colour::ALL[it]));
        }
        world.assert_one_score(&[0, 1]);
    }
}

#[test]
fn programs_play_a_planned_number_of_games_by_themselves() {
    let mut world = World::new(1, 2);
    world.machines[0].preferences.is_unattended = true;
    let mut plan = world.plan(short(), vec![SeatPlan::Open]);
    plan.format = Format::Table(Some(3));
    world.host(plan);
    world.join(1, PLAY);
    let scores = world.agreed_standings(3);
    assert_eq!(scores[0].wins + scores[1].wins, 3);
    world.run_for(seconds(2));
    assert!(world.machines.iter().all(|it| it.client().view().is_done));
    world.assert_refused(0, START, Reason::NoRoundsLeft);
}

#[test]
fn whoever_resigns_is_told_the_result_before_the_standings() {
    for players in [2, 3] {
        let mut world = World::new(1, players);
        let mut plan = world.plan(short(), vec![SeatPlan::Open; players - 1]);
        plan.format = Format::Table(Some(1));
        world.host(plan);
        (1..players).for_each(|it| world.join(it, PLAY));
        world.run_until(seconds(5), |world| {
            world.machines.iter().all(|it| it.table().is_some())
        });
        world.stop_at(1, Prompt::Roll);
        world.command(1, Command::Resign);
        world.agreed_standings(1);
        let events = world.machines[1].events.iter();
        let mut before = events.take_while(|it| !matches!(it, Event::Standings { .. }));
        assert!(
            before.any(|it| matches!(it, Event::Finished { .. })),
            "{players}"
        );
    }
}

#[test]
fn the_score_starts_again_when_the_host_asks_or_after_six_hours() {
    for is_asked in [true, false] {
        let (mut world, old) = after_a_game(1, 2);
        if is_asked {
            world.ask(0, Command::NewScore);
        } else {
            (0..2).for_each(|it| world.fall_asleep(it));
            world.run_for(seconds(6 * 3600 + 60));
            (0..2).for_each(|it| world.wake_device(it));
            world.run_for(seconds(3));
        }
        assert_eq!(world.assert_one_score(&[0, 1]), []);
        world.ask(0, START);
        world.finish_next(&old, &[0, 1]);
        assert_eq!(world.assert_one_score(&[0, 1])[0].games, 1);
        // The room, and a file for each evening.
        assert_eq!(world.machines[1].files.len(), 3);
    }
}
