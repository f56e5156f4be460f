//! Who hosts, when a host leaves, sleeps or meets another.

use super::{PLAY, START, after_a_game, lobby, party, reopen, short};
use crate::simulator::world::{World, seconds};
use crate::wire::{Frame, LatestRound};
use crate::{Action, Command, Event, Prompt, Role};

#[test]
fn a_first_lobby_outlives_its_host() {
    for (says_farewell, limit) in [(true, 1), (false, 20)] {
        let mut world = lobby(2, 2);
        if says_farewell {
            world.command(0, Command::Leave);
        } else {
            world.crash(0);
        }
        world.run_until(seconds(limit), |world| {
            world.common_host(&[1, 2]) == Some(1)
        });
        assert_eq!(world.has_told(2, &Event::HostLeft), says_farewell);
        world.crash(0);
        world.join(3, PLAY);
        world.run_for(seconds(20));
        world.command(1, START);
        world.finish(&[1, 2, 3]);
    }
}

#[test]
fn a_guest_who_hears_nobody_blames_its_own_line_and_hosts_only_by_choice() {
    let mut world = lobby(1, 1);
    world.split(&[1]);
    world.run_for(seconds(300));
    assert!(world.room_at(1).is_cut_off && world.host_at(1) == Some(0));
    world.command(1, Command::TakeOver);
    assert_eq!(world.host_at(1), Some(1));
    world.heal();
    world.run_until(seconds(5), |world| world.common_host(&[0, 1]) == Some(0));
}

#[test]
fn a_host_who_resigns_is_still_the_host() {
    let mut world = World::playing_by(4, 3, short());
    world.command(0, Command::Resign);
    world.finish(&[1, 2]);
    world.run_for(seconds(30));
    assert_eq!(world.common_host(&[0, 1, 2]), Some(0));
}

#[test]
fn a_host_whose_laptop_slept_through_two_games_comes_back_to_one_room_and_one_score() {
    let mut world = World::playing_by(4, 3, short());
    world.stop_at(0, Prompt::Roll);
    world.fall_asleep(0);
    (1..3).for_each(|it| world.ask(it, Command::PlayOn));
    let first = world.finish(&[1, 2]);
    world.run_until(seconds(30), |world| {
        world.offers(1, Action::StartWithoutAwaited)
    });
    world.command(1, Command::StartWithoutAwaited(cavalcade_core::Level::Easy));
    let second = world.finish_next(&first, &[1, 2]);
    world.wake_device(0);
    world.wake(0);
    world.run_for(seconds(5));
    assert_eq!(world.common_host(&[0, 1, 2]), Some(0));
    world.assert_one_score(&[0, 1, 2]);
    assert_eq!((world.score(0, 0).0, world.score(0, 1).0), (1, 2));
    world.command(0, START);
    assert_eq!(
        world
            .finish_next(&second, &[1, 2])
            .charter()
            .players()
            .len(),
        3
    );
}

#[test]
fn any_split_is_one_room_again_within_five_seconds_of_healing() {
    for side in [
        &[0][..],
        &[1],
        &[0, 1],
        &[0, 1, 2],
        &[0, 3, 4, 5],
        &[3, 4, 5],
    ] {
        for apart in [10, 20, 25, 45, 200] {
            let mut world = party(10, 6, 1);
            world.split(side);
            world.run_for(seconds(apart));
            world.heal();
            world.run_for(seconds(5));
            assert_eq!(
                world.common_host(&[0, 1, 2, 3, 4, 5]),
                Some(0),
                "{side:?} {apart}"
            );
            assert_eq!(world.room_at(0).awaited, []);
        }
    }
}

#[test]
fn those_who_open_a_kept_room_before_finding_each_other_end_in_one_lobby() {
    let mut world = World::new(5, 4);
    (0..3).for_each(|address| reopen(&mut world, address));
    world.run_for(seconds(10));
    assert!((0..3).all(|address| world.host_at(address) == Some(address)));
    world.heal();
    world.run_for(seconds(5));
    let host = world.common_host(&[0, 1, 2]).unwrap();
    assert_eq!(world.seats_at(host).iter().flatten().count(), 3);

    world.machines[host].thinking_ms = None;
    world.ask(host, START);
    reopen(&mut world, 3);
    world.run_for(seconds(10));
    world.heal();
    world.run_for(seconds(3));
    world.wake(host);
    world.finish(&[0, 1, 2, 3]);
}

#[test]
fn somebody_who_reaches_a_guest_of_a_kept_room_before_its_host_does_not_take_it_over() {
    let (mut world, _) = after_a_game(10, 3);
    world.leave(0);
    assert_eq!(world.common_host(&[1, 2]), Some(1));
    reopen(&mut world, 0);
    world.connect(0, 2);
    world.run_for(seconds(10));
    world.heal();
    world.run_for(seconds(5));
    assert_eq!(world.common_host(&[0, 1, 2]), Some(1));
}

#[test]
fn a_member_who_calls_itself_the_host_is_followed_by_nobody() {
    let mut world = party(11, 6, 2);
    let mut claim = world.machines[3].node().unwrap().room.lobby().clone();
    claim.host = world.machines[3].key();
    claim.opened_at = 0;
    claim.handovers = 9;
    claim.members.swap(0, 3);
    world.cheat(3, move |machine, _, mut sent| {
        if let Frame::Presence(_, presence) = &mut sent {
            presence.host = Some(machine.key());
        }
        vec![sent, Frame::Lobby(Box::new(claim.clone()))]
    });
    for _ in 0..40 {
        world.run_for(seconds(1));
        assert_eq!(world.common_host(&[0, 1, 2, 4, 5]), Some(0));
    }
}

#[test]
fn a_spectator_cannot_end_a_party_whose_host_is_silent() {
    let mut world = party(14, 6, 5);
    world.ask(0, START);
    let scores = world.agreed_standings(1);
    world.join(6, Role::Watch);
    world.run_for(seconds(2));
    let mut claim = world.machines[6].node().unwrap().room.lobby().clone();
    claim.host = world.machines[6].key();
    claim.members.swap(0, 6);
    claim.round = claim.round.map(|it| LatestRound {
        number: 5,
        is_closed: true,
        ..it
    });
    world.split(&[0]);
    world.cheat(6, move |machine, _, mut sent| {
        if let Frame::Presence(_, presence) = &mut sent {
            presence.host = Some(machine.key());
        }
        vec![sent, Frame::Lobby(Box::new(claim.clone()))]
    });
    world.run_for(seconds(30));
    world.crash(6);
    world.heal();
    world.run_for(seconds(30));
    let host = world.common_host(&[0, 1, 2, 3, 4, 5]).unwrap();
    assert_eq!(world.assert_one_score(&[0, 1, 2, 3, 4, 5]), scores);
    assert!((0..6).all(|it| !world.room_at(it).is_over()));
    world.ask(host, START);
    assert_eq!(world.agreed_standings(2)[0].games, 2);
}
