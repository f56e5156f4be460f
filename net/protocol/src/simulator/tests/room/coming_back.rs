//! Reloads, sleeps and power cuts.

use super::{PLAY, START, after_a_game, lobby, name, party, short};
use crate::simulator::world::{World, seconds};
use crate::{Attendance, Away, Command, Event, Part, Prompt, Role};

#[test]
fn everybody_in_a_first_lobby_is_as_they_were_after_a_reload_or_a_power_cut() {
    let mut world = lobby(3, 0);
    world.join(1, Role::Play(vec![name("Bà")]));
    world.join(2, Role::Watch);
    world.run_for(seconds(1));
    let screens = |world: &World| [0, 1, 2].map(|it| world.view_at(it));
    let before = screens(&world);
    for address in 0..3 {
        world.reload(address);
        world.run_for(seconds(1));
        assert_eq!(screens(&world), before);
    }
    world.cut_power();
    world.run_for(seconds(1));
    assert_eq!(screens(&world), before);
    assert_eq!(before[0].people[2].part, Part::Watching);
    world.command(0, START);
    world.finish(&[0, 1, 2]);
}

#[test]
fn a_lobby_survives_a_host_or_a_guest_who_is_gone_for_a_minute() {
    for absent in [0, 1] {
        let mut world = lobby(3, 2);
        let before = world.room_at(0).seating;
        world.fall_asleep(absent);
        world.run_for(seconds(70));
        world.wake_device(absent);
        world.run_for(seconds(2));
        assert!((0..3).all(|address| world.room_at(address).seating == before));
        world.command(0, START);
        world.finish(&[0, 1, 2]);
    }
}

#[test]
fn the_score_and_the_name_stay_when_both_restart_in_the_second_game_and_after_it() {
    let (mut world, first) = after_a_game(10, 2);
    world.ask(0, Command::NameRoom(name("Fridays")));
    (0..2).for_each(|it| world.ask(it, Command::Rematch));
    assert!(world.view_at(1).is_playing);
    world.cut_power();
    world.finish_next(&first, &[0, 1]);
    world.cut_power();
    let scores = world.assert_one_score(&[0, 1]);
    assert_eq!(scores[0].wins + scores[1].wins, 2);
    assert_eq!(world.room_at(1).name, Some(name("Fridays")));
}

#[test]
fn a_kept_room_that_all_have_left_opens_with_its_score_and_its_people() {
    let (mut world, _) = after_a_game(10, 2);
    world.ask(0, Command::NameRoom(name("Fridays")));
    let scores = world.scores_at(0);
    world.leave(1);
    world.leave(0);
    world.restart(1);
    assert_eq!(world.scores_at(1), scores);
    world.run_for(seconds(1));
    world.restart(0);
    world.run_until(seconds(5), |world| world.common_host(&[0, 1]).is_some());
    world.run_for(seconds(1));
    assert_eq!(world.seats_at(0).iter().flatten().count(), 2);
    assert_eq!(world.assert_one_score(&[0, 1]), scores);
}

#[test]
fn a_room_with_no_name_is_not_kept_by_somebody_who_leaves_it() {
    let (mut world, _) = after_a_game(10, 2);
    world.leave(1);
    assert!(world.machines[1].saved().is_none());
    world.join(1, PLAY);
    world.run_for(seconds(2));
    assert_eq!(world.assert_one_score(&[0, 1]).len(), 2);
}

#[test]
fn a_party_that_loses_its_power_in_a_round_and_between_two_plays_to_its_end() {
    let mut world = party(11, 6, 3);
    for round in 1..=3 {
        world.ask(0, START);
        if round == 2 {
            world.cut_power();
        }
        let scores = world.agreed_standings(round);
        assert_eq!(
            Vec::from_iter(scores.iter().map(|it| it.games)),
            [round as usize; 6]
        );
        world.cut_power();
        world.run_for(seconds(1));
    }
}

#[test]
fn locking_a_phone_does_not_cancel_stepping_away() {
    let mut world = World::patient(3, 3, None);
    world.stop_at(1, Prompt::Roll);
    world.ask(0, Command::Away(Away::SteppedAway));
    world.fall_asleep(0);
    world.run_for(seconds(5));
    world.wake_device(0);
    world.run_for(seconds(3));
    let attendance = world.machines[1].view().attendance;
    assert_eq!(
        attendance[crate::simulator::tests::player(0)],
        Attendance::Away(Away::SteppedAway)
    );
}

#[test]
fn a_host_who_has_only_its_journal_left_gets_the_party_back_from_the_others() {
    let mut world = party(11, 6, 3);
    world.ask(0, START);
    world.agreed_standings(1);
    world.ask(0, START);
    world.crash(0);
    world.machines[0].files.clear();
    world.restart(0);
    assert!(world.agreed_standings(2).iter().all(|it| it.games == 2));
    let host = world.common_host(&[0, 1, 2, 3, 4, 5]).unwrap();
    world.ask(host, START);
    assert!(world.agreed_standings(3).iter().all(|it| it.games == 3));
}

#[test]
fn somebody_who_resigns_unheard_and_reloads_holds_nobody_up_and_is_last() {
    let mut world = World::playing(4, 3);
    world.stop_at(2, Prompt::Roll);
    world.split(&[2]);
    world.ask(2, Command::Resign);
    world.reload(2);
    world.heal();
    world.finish(&[0, 1, 2]);
    assert_eq!(
        world.assert_one_score(&[0, 1, 2])[2].person.key,
        world.machines[2].key()
    );
}

#[test]
fn a_result_that_nobody_has_confirmed_is_there_after_a_reload_and_can_still_be_confirmed() {
    let mut world = World::playing_by(14, 2, short());
    let has_won = |world: &World, it: usize| world.machines[it].log().is_decided();
    world.run_until(seconds(600), |world| has_won(world, 0) || has_won(world, 1));
    let winner = usize::from(has_won(&world, 1));
    world.split(&[winner]);
    world.run_for(seconds(60));
    let screen = |world: &World| {
        let (view, table) = (world.view_at(winner), world.machines[winner].view());
        let part = view.member(view.key).unwrap().part;
        (table.prompt, table.outcome, part)
    };
    let (prompt, outcome, part) = screen(&world);
    assert_eq!(prompt, Prompt::Finished { confirmed: false });
    world.reload(winner);
    world.run_for(seconds(10));
    assert_eq!(screen(&world), (prompt, outcome, part));
    assert!(!world.machines[winner].client().view().is_done);
    world.heal();
    world.finish(&[0, 1]);
    let is_told = |it: &Event| {
        matches!(
            it,
            Event::Finished {
                confirmed: true,
                ..
            }
        )
    };
    assert!(world.machines[winner].events.iter().any(is_told));
}

#[test]
fn an_evening_goes_on_after_both_have_closed_their_windows_between_games() {
    let (mut world, first) = after_a_game(10, 2);
    let scores = world.assert_one_score(&[0, 1]);
    (0..2).for_each(|it| world.quit(it));
    (0..2).for_each(|it| world.restart(it));
    world.run_for(seconds(2));
    assert_eq!(world.assert_one_score(&[0, 1]), scores);
    (0..2).for_each(|it| world.ask(it, Command::Rematch));
    world.finish_next(&first, &[0, 1]);
}
