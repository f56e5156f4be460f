//! Rounds at several tables.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use cavalcade_core::{Evening, Game, Level};

use super::{PLAY, START, name, party, party_of, short};
use crate::simulator::world::{World, seconds, terms};
use crate::{Command, Event, FileId, Hearing, LeftOut, Preferences, Role, RoomPlan, Stage};

impl World {
    fn leave_unattended(&mut self) {
        for address in 0..self.machines.len() {
            let preferences = Preferences {
                is_unattended: true,
                ..self.machines[address].preferences
            };
            self.machines[address].preferences = preferences;
            self.command(address, Command::Prefer(preferences));
        }
    }
}

#[test]
fn seven_play_three_rounds_and_the_leaders_meet_in_the_last() {
    let mut world = party(1, 7, 3);
    world.leave_unattended();
    let before_last = world.agreed_standings(2);
    let last = world.agreed_standings(3);
    assert!(last.len() == 7 && last.iter().all(|score| score.games == 3));
    assert_eq!(last.iter().map(|it| it.points).sum::<u32>(), 7 * 3 * 3);
    let leaders = Vec::from_iter(before_last[..4].iter().map(|score| score.person.key));
    assert_eq!(world.room_at(5).tables[0].keys, leaders);

    let mut files = world.machines[5].files.iter();
    let (_, file) = files.find(|it| matches!(it.0, FileId::Evening(_))).unwrap();
    assert_eq!(Evening::from_bytes(file).unwrap().scores(), last);
    world.run_until(seconds(3), |world| {
        world.machines.iter().all(|it| it.client().view().is_done)
    });
}

#[test]
fn a_party_is_named_changes_its_game_adds_a_round_and_seats_a_shared_screen() {
    let mut world = party(2, 4, 1);
    world.join(4, Role::Play(vec![name("Bà")]));
    world.ask(0, Command::NameRoom(name("The club")));
    world.ask(0, START);
    assert_eq!(world.agreed_standings(1).len(), 6);
    assert!(
        world
            .view_at(1)
            .people
            .iter()
            .all(|it| it.hearing == Hearing::Friend)
    );

    let other = terms(Game::CaNgua, 1);
    world.ask(0, Command::SetTerms(Box::new(other.clone())));
    world.ask(0, Command::AddRound);
    world.ask(0, START);
    assert!(world.agreed_standings(2).iter().all(|it| it.games == 2));
    assert_eq!(world.machines[4].log().charter().terms(), &other);
    assert_eq!(
        world.room_at(4).evening.heading().name,
        Some(name("The club"))
    );
}

#[test]
fn a_party_goes_on_over_a_bad_network_when_its_host_or_a_guest_is_killed_and_resumed() {
    for (people, victim) in [(5, 0), (6, 4), (9, 7)] {
        let mut world = party(2, people, 2);
        world.leave_unattended();
        world.run_until(seconds(60), |world| {
            world.machines[victim]
                .table()
                .is_some_and(|it| it.log().steps() > 4)
        });
        world.network.delay_ms = 1..100;
        world.network.loss_percent = 5;
        world.crash(victim);
        world.run_for(seconds(12));
        world.restart(victim);
        let games = world.agreed_standings(2).into_iter().map(|it| it.games);
        assert_eq!(Vec::from_iter(games), vec![2; people]);
    }
}

#[test]
fn a_party_that_waits_for_a_sleeper_stays_whole_while_its_host_or_everybody_is_cut_off() {
    for is_everybody in [false, true] {
        let mut world = party(3, 8, 2);
        world.ask(0, START);
        world.agreed_standings(1);
        world.fall_asleep(7);
        world.leave_unattended();
        world.run_for(seconds(8));
        let cut_off = if is_everybody { 0..8 } else { 0..1 };
        cut_off.for_each(|it| world.split(&[it]));
        world.run_for(seconds(45));
        world.heal();
        world.run_for(seconds(2));
        world.wake_device(7);
        let scores = world.agreed_standings(2);
        let in_both = scores.iter().filter(|it| it.games == 2).count();
        assert!(
            in_both == 8 || (!is_everybody && in_both >= 6),
            "{scores:?}"
        );
    }
}

#[test]
fn whoever_has_finished_watches_and_the_host_closes_a_round_that_one_table_holds_up() {
    let mut world = party(4, 6, 2);
    world.ask(0, START);
    (3..6).for_each(|it| {
        world.machines[it].thinking_ms = None;
        world.machines[it].click_at = None;
    });
    world.finish(&[0, 1, 2]);
    assert_eq!(world.view_at(0).people[3].hearing, Hearing::Apart);
    world.command(1, Command::WatchTable(world.room_at(1).running[0]));
    world.run_for(seconds(2));
    assert_eq!(world.machines[1].log(), world.machines[3].log());

    world.ask(0, Command::CloseRound);
    let scores = world.agreed_standings(1);
    assert!(world.has_told(4, &Event::RoundClosed));
    assert_eq!(scores.iter().filter(|it| it.abandoned == 1).count(), 3);
    world.ask(0, START);
    (3..6).for_each(|address| world.wake(address));
    assert!(world.agreed_standings(2).iter().all(|it| it.games == 2));
}

#[test]
fn programs_close_a_round_whose_last_table_has_been_held_up_for_two_minutes() {
    let mut world = party(4, 5, 2);
    world.ask(0, START);
    world.leave_unattended();
    world.crash(4);
    let start = world.now;
    assert_eq!(world.agreed_standings(1).len(), 5);
    assert!((120..160).contains(&(world.now - start).as_secs()));
    world.agreed_standings(2);
}

#[test]
fn people_come_and_go_between_rounds_and_one_who_resigned_plays_the_next() {
    let mut world = party(5, 6, 2);
    world.ask(0, START);
    world.command(4, Command::Resign);
    world.agreed_standings(1);
    world.ask(2, Command::Leave);
    world.crash(2);
    world.join(6, PLAY);
    world.join(7, Role::Watch);
    world.run_for(seconds(2));
    world.command(0, START);
    world.agreed_standings(2);
    let mut dealt = world.tables_at(7).concat();
    dealt.sort_unstable();
    assert_eq!(dealt, [0, 1, 3, 4, 5, 6]);
}

#[test]
fn a_seventeenth_takes_no_place_of_somebody_whose_line_has_dropped_in_a_game() {
    let mut world = party(6, 16, 1);
    world
        .machines
        .iter_mut()
        .for_each(|it| it.thinking_ms = None);
    world.ask(0, START);
    world.split(&[9]);
    world.run_for(seconds(30));
    world.join(16, PLAY);
    world.heal();
    world.run_for(seconds(5));
    assert_eq!(world.room_at(16).left_out, Some(LeftOut::Full));
    assert!(world.view_at(9).is_playing && world.room_at(9).left_out.is_none());
}

#[test]
fn a_party_of_sixteen_costs_each_under_ten_kilobytes_a_second_and_deals_on_at_once() {
    let mut world = party_of(6, 16, RoomPlan::party(terms(Game::CaNguaTwoDice, 2), 2));
    world.network.delay_ms = 20..21;
    let bytes = Rc::new(RefCell::new([0; 16]));
    for (from, machine) in world.machines.iter_mut().enumerate() {
        let bytes = Rc::clone(&bytes);
        machine.thinking_ms = Some(300..700);
        machine.cheat = Some(Box::new(move |_, to, frame| {
            for end in [from, to] {
                bytes.borrow_mut()[end] += frame.to_bytes().len();
            }
            vec![frame]
        }));
    }
    let start = world.now;
    world.leave_unattended();
    world.run_until(seconds(600), |world| {
        world.machines.iter().all(|it| it.record.is_some())
    });
    let over_at = world.now;
    world.run_until(seconds(60), |world| {
        world.machines.iter().all(|it| it.games.len() == 2)
    });
    let most = bytes.borrow().into_iter().max().unwrap();
    let (rate, pause) = (
        most as f64 / (world.now - start).as_secs_f64(),
        world.now - over_at,
    );
    println!("the busiest sent and received {rate:.0} bytes a second, and the pause was {pause:?}");
    assert!(rate < 10_000.0 && pause < Duration::from_secs(2));
}

#[test]
fn removing_somebody_from_the_hosts_own_table_does_not_stop_the_party() {
    let mut world = party(8, 6, 2);
    world.machines[0].thinking_ms = None;
    world.ask(0, START);
    world.ask(0, Command::Remove(world.machines[1].key()));
    world.run_for(seconds(3));
    world.wake(0);
    world.finish(&[0, 2]);
    world.crash(1);
    world.agreed_standings(1);
    world.ask(0, START);
    assert_eq!(world.tables_at(0).concat().len(), 5);
}

#[test]
fn the_first_guest_deals_on_when_the_host_has_gone_and_the_hosts_games_still_count() {
    for says_farewell in [true, false] {
        let mut world = party(9, 7, 2);
        world.command(0, START);
        world.agreed_standings(1);
        if says_farewell {
            world.ask(0, Command::Leave);
        }
        world.crash(0);
        world.run_until(seconds(22), |world| {
            world.common_host(&[1, 2, 3, 4, 5, 6]) == Some(1)
        });
        world.run_for(seconds(1));
        world.command(
            1,
            if says_farewell {
                START
            } else {
                Command::StartWithoutAwaited(Level::Easy)
            },
        );
        let mut games = Vec::from_iter(world.agreed_standings(2).iter().map(|it| it.games));
        games.sort_unstable();
        assert_eq!(games, [1, 2, 2, 2, 2, 2, 2]);
    }
}

#[test]
fn somebody_whose_table_finished_out_of_its_reach_gets_the_result_and_the_next_round() {
    let mut world = party_of(13, 6, RoomPlan::party(short(), 2));
    world.ask(0, START);
    world.network.cuts.extend([(3, 5), (4, 5), (5, 3), (5, 4)]);
    world.finish(&[0, 1, 2]);
    world.finish(&[3, 4, 5]);
    (3..5).for_each(|address| world.ask(address, Command::Leave));
    world.run_for(seconds(5));
    world.ask(0, START);
    assert!(world.tables_at(0)[0].contains(&5));
    assert!(matches!(world.machines[5].stage(), Stage::Table(_)));
}

#[test]
fn a_television_follows_every_table_through_a_reload_and_holds_nobody_up() {
    let mut world = party(4, 7, 1);
    let television = 7;
    world.join(television, Role::Watch);
    world.ask(television, Command::FollowAll(true));
    for player in 0..7 {
        let preferences = Preferences {
            pace: seconds(1),
            ..world.machines[player].preferences
        };
        world.command(player, Command::Prefer(preferences));
    }
    world.ask(0, START);
    let sees_both = |world: &World| {
        let logs = world.view_at(television).overview;
        logs.len() == 2 && logs.iter().all(|log| log.rolls() > 2)
    };
    world.run_until(seconds(20), sees_both);
    world.reload(television);
    world.run_for(seconds(1));
    world.ask(television, Command::FollowAll(true));
    world.run_until(seconds(10), sees_both);

    assert_eq!(world.agreed_standings(1).len(), 7);
    assert!(world.view_at(television).overview.is_empty());
    assert!(world.machines[television].games.is_empty());
}
