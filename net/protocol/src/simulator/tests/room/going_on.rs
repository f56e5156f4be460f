//! Games that are held up, and go on as new ones.

use super::{START, short};
use crate::simulator::tests::player;
use crate::simulator::world::{World, seconds};
use crate::{Attendance, Command, Event, Prompt};

#[test]
fn a_paused_table_goes_on_without_its_host_as_a_new_game_that_names_the_old() {
    let mut world = World::playing(4, 4);
    world.stop_at(0, Prompt::Roll);
    world.crash(0);
    world.crash(3);
    world.run_until_told(1, &Event::Paused);
    world.run_until_told(2, &Event::Paused);
    let old = world.machines[1].log().clone();
    world.command(1, Command::GoOn);
    world.command(2, Command::GoOn);
    world.run_until(seconds(5), |world| world.machines[1].record.is_some());
    assert_eq!(
        world.machines[1].record.as_ref().unwrap().log().rolls(),
        old.rolls()
    );
    let new = world.finish(&[1, 2]);
    let origin = new.charter().terms().origin.clone().unwrap();
    assert_eq!(
        (origin.game(), origin.mark()),
        (old.charter().id(), old.mark())
    );
    assert_eq!(new.at(0).unwrap().position(), old.position());
    assert!(world.scores_at(1).iter().all(|it| it.wins == 0));
}

#[test]
fn a_player_who_comes_back_too_late_is_told_that_the_other_went_on() {
    let mut world = World::playing(4, 2);
    world.stop_at(1, Prompt::Roll);
    world.crash(1);
    world.run_until_told(0, &Event::Paused);
    let old = world.machines[0].log().clone();
    world.command(0, Command::GoOn);
    assert_eq!(world.players_after(&old, &[0]), 1);
    // Winning the rest of it is no win against a level.
    assert_eq!(world.machines[0].log().charter().level_faced(), None);
    world.restart(1);
    world.run_for(seconds(3));
    assert_eq!(
        world.machines[1].view().who_are(Attendance::MovedOn),
        player(0).into()
    );
}

#[test]
fn the_halves_of_a_table_that_each_go_on_meet_again_in_one_room_with_one_score() {
    for (players, side) in [(2, &[0][..]), (4, &[0, 1])] {
        let all = Vec::from_iter(0..players);
        let mut world = World::playing_by(8, players, short());
        world.stop_at(0, Prompt::Roll);
        world.split(side);
        world.wake(0);
        world.run_for(seconds(40));
        (0..players).for_each(|address| world.ask(address, Command::GoOn));
        world.finish(side);
        world.finish(&all[side.len()..]);
        world.heal();
        world.run_for(seconds(5));
        assert_eq!(world.common_host(&all), Some(0));
        let scores = world.assert_one_score(&all);
        assert_eq!(scores.len(), players);
        assert!(
            scores
                .iter()
                .all(|it| (it.games, it.wins, it.abandoned) == (1, 0, 1))
        );
        let old = world.machines[0].log().clone();
        world.command(0, START);
        assert_eq!(world.players_after(&old, &[0]), players);
    }
}
