//! Real life at the table: players who sleep, step away, come back often or are impatient.

use std::time::Duration;

use cavalcade_core::Colour::Yellow;
use cavalcade_core::{Game, Players};

use super::{changes, player};
use crate::simulator::world::{World, seconds, terms};
use crate::{Attendance, Away, Command, Event, Prompt};

impl World {
    /// Machine 2 vanishes at its own roll, and starts again once it is dropped. Says whether it is
    /// let back.
    fn lose_a_turn_and_return(&mut self) -> bool {
        self.stop_at(2, Prompt::Roll);
        self.crash(2);
        self.run_until(seconds(60), |world| !world.sees_present(0, 2));
        self.restart(2);
        self.wake(2);
        let is_back = self.try_until(seconds(60), |world| world.sees_present(0, 2));
        is_back.unwrap()
    }

    fn think_slowly(&mut self) {
        for machine in &mut self.machines {
            machine.thinking_ms = Some(1000..2000);
        }
    }
}

#[test]
fn in_a_private_room_a_player_comes_back_any_number_of_times_until_somebody_objects() {
    let mut world = World::patient(1, 3, None);
    world.think_slowly();
    for turns_lost in 0..8 {
        let may_object = world.machines[1]
            .view()
            .offers
            .contains(&Command::Object(player(2)));
        assert_eq!(may_object, turns_lost >= 3);
        if !may_object {
            world.command(1, Command::Object(player(2)));
        }
        assert!(world.lose_a_turn_and_return());
    }
    assert_eq!(world.machines[0].log().drops_of(player(2)), 8);

    world.command(1, Command::Object(player(2)));
    assert!(!world.lose_a_turn_and_return());
    assert!((0..3).all(|address| world.has_told(address, &Event::KeptOut(Yellow))));
    world.command(1, Command::Welcome(player(2)));
    world.run_until(seconds(60), |world| world.sees_present(0, 2));
}

#[test]
fn after_a_quick_match_the_limit_holds_through_a_restart_and_all_are_told_when_it_bites() {
    let mut world = World::new(2, 3);
    world.think_slowly();
    for address in 0..3 {
        world.seek(address, terms(Game::CaNgua, 4).rules, Some(3));
    }
    world.run_until(seconds(60), |world| {
        world.machines.iter().all(|it| it.table().is_some())
    });
    world.machines.sort_by_key(|machine| machine.replica().me());
    for address in 0..3 {
        world.crash(address);
    }
    for address in 0..3 {
        world.restart(address);
    }
    let returns = [(); 4].map(|()| world.lose_a_turn_and_return());
    assert_eq!(returns, [true, true, true, false]);
    let colour = world.machines[0]
        .log()
        .charter()
        .colours_of(player(2))
        .next();
    let kept_out = Event::KeptOut(colour.unwrap());
    assert!((0..3).all(|address| world.has_told(address, &kept_out)));
}

/// Machine 2 closes its program at its own roll.
fn saved_at_its_roll() -> World {
    let mut world = World::patient(3, 3, None);
    world.stop_at(2, Prompt::Roll);
    world.drive_client(2, |client, now| client.close(now));
    assert!(world.machines[2].client().is_closed());
    world.run_for(Duration::from_millis(10));
    world.crash(2);
    world
}

#[test]
fn a_player_who_saves_says_so_and_the_others_may_play_on_at_once() {
    let mut world = saved_at_its_roll();
    assert!(world.has_told(0, &Event::Away(Yellow, Away::Saved)));
    let view = world.machines[0].view();
    assert_eq!(view.away(), player(2).into());
    assert_eq!(view.attendance[player(2)], Attendance::Away(Away::Saved));
    assert!(view.offers.contains(&Command::PlayOn));
    world.command(0, Command::PlayOn);
    world.run_until(seconds(3), |world| !world.sees_present(0, 2));

    world.think_slowly();
    world.restart(2);
    world.run_for(seconds(10));
    assert!(world.sees_present(0, 2) && world.machines[0].view().away().is_empty());
}

#[test]
fn one_player_can_have_the_table_wait_until_another_plays_on() {
    for comes_back in [true, false] {
        let mut world = saved_at_its_roll();
        world.command(0, Command::Wait);
        world.run_for(seconds(3600));
        assert_eq!(world.machines[1].view().waiting_for, player(2).into());
        if comes_back {
            world.restart(2);
            world.wake(2);
        } else {
            world.command(1, Command::PlayOn);
        }
        assert_eq!(changes(&world.finish(&[0, 1])).is_empty(), comes_back);
    }
}

#[test]
fn the_program_of_a_player_who_stepped_away_plays_for_them_if_the_others_will_not_wait() {
    for players in [2, 3] {
        let mut world = World::patient(4, players, None);
        world.stop_at(1, Prompt::Roll);
        let rolls = world.machines[0].log().rolls();
        world.command(1, Command::Away(Away::SteppedAway));
        world.run_for(seconds(60));
        assert_eq!(world.machines[0].log().rolls(), rolls);
        world.machines[0].thinking_ms = Some(1000..2000);
        world.command(0, Command::PlayOn);
        world.run_for(seconds(20));
        assert!(world.machines[1].view().benched && world.machines[0].log().rolls() > rolls + 5);

        world.command(1, Command::Return);
        world.run_for(seconds(60));
        assert_eq!(world.machines[1].prompt(), Some(Prompt::Roll));
        assert!(world.machines[0].view().away().is_empty());
        assert!(changes(world.machines[0].log()).is_empty());
    }
}

/// Everybody has stopped for the night, and all but machine 2 have started again.
fn next_evening() -> World {
    let mut world = World::patient(5, 3, None);
    world.stop_at(2, Prompt::Roll);
    for address in 0..3 {
        world.crash(address);
    }
    world.run_for(seconds(86_400));
    world.restart(0);
    world.run_for(seconds(300));
    world.restart(1);
    world.run_for(seconds(1));
    world
}

#[test]
fn the_last_to_arrive_is_waited_for() {
    let mut world = next_evening();
    world.run_for(seconds(110));
    assert_eq!(world.machines[0].view().waiting_for, player(2).into());
    world.restart(2);
    world.wake(2);
    assert!(changes(&world.finish(&[0, 1, 2])).is_empty());
}

#[test]
fn the_last_to_arrive_is_waited_for_two_minutes_or_until_somebody_plays_on() {
    for (plays_on, limit) in [(false, 150), (true, 5)] {
        let mut world = next_evening();
        if plays_on {
            world.command(1, Command::PlayOn);
        }
        world.run_until(seconds(limit), |world| !world.sees_present(0, 2));
        assert_eq!(world.machines[0].view().waiting_for, Players::NONE);
    }
}

#[test]
fn a_short_patience_at_one_player_stalls_and_drops_nobody() {
    for players in 2..=4 {
        let length = |patience| {
            let mut world = World::new(6, players);
            world.network.delay_ms = 100..300;
            for machine in &mut world.machines {
                machine.preferences.patience = seconds(20);
                machine.thinking_ms = Some(1000..3000);
            }
            world.machines[0].preferences.patience = patience;
            world.start(terms(Game::CaNguaTwoDice, 2), Vec::new());
            let log = world.finish(&[0, 1]);
            assert!(changes(&log).is_empty());
            assert!(world.machines[1].replica().current().view() <= 4);
            world.now / log.rolls() as u32
        };
        let (hasty, calm) = (length(Duration::from_millis(200)), length(seconds(20)));
        assert!(hasty < calm * 5 / 4, "{hasty:?} a roll, against {calm:?}");
    }
}
