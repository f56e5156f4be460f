use cavalcade_core::{Game, Level};

use super::{after_a_game, short};
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Activity, Frame};
use crate::{Command, Prompt, Role, SeatPlan, Stage};

#[test]
fn a_spectator_catches_up_holds_no_dice_and_stalls_nothing() {
    let mut world = World::playing(2, 3);
    world.stop_at(1, Prompt::Move);
    world.join(3, Role::Watch);
    world.run_for(seconds(1));
    assert_eq!(world.machines[3].log(), world.machines[1].log());
    world.join(4, Role::Watch);
    world.split(&[4]);
    world.crash(0);
    world.wake(1);
    let log = world.finish(&[1, 2, 3]);
    assert_eq!(
        (log.charter().players().len(), log.changes().count()),
        (3, 1)
    );
    assert!(world.machines[3].games.is_empty());
}

#[test]
fn somebody_who_comes_while_the_host_is_lost_is_let_in_by_the_next() {
    let mut world = World::playing(2, 3);
    world.stop_at(1, Prompt::Move);
    world.crash(0);
    world.join(3, Role::Watch);
    world.run_for(seconds(1));
    assert_eq!(world.machines[3].log(), world.machines[1].log());
}

#[test]
fn a_spectator_who_missed_the_end_and_the_next_game_has_the_score() {
    for games in [1, 2] {
        let mut world = World::playing_by(11, 2, terms(Game::CaNguaTwoDice, 4));
        world.join(2, Role::Watch);
        world.run_until(seconds(1), |world| world.machines[2].table().is_some());
        world.split(&[2]);
        let first = world.finish(&[0, 1]);
        if games == 2 {
            (0..2).for_each(|player| world.ask(player, Command::Rematch));
            world.finish_next(&first, &[0, 1]);
        }
        world.heal();
        world.run_for(seconds(10));
        assert_eq!(world.machines[2].final_head(), Some(first.head()));
        assert_eq!(world.assert_one_score(&[0, 1, 2])[0].games, games);
    }
}

#[test]
fn a_spectator_sees_the_end_when_every_player_has_resigned() {
    for players in [1, 2] {
        let mut world = World::new(14, players);
        world.start(
            terms(Game::CaNguaTwoDice, 4),
            vec![SeatPlan::Computer(Level::Easy); 2],
        );
        world.stop_at(0, Prompt::Roll);
        world.join(players, Role::Watch);
        world.run_for(seconds(1));
        (0..players).for_each(|player| world.command(player, Command::Resign));
        world.run_for(seconds(30));
        assert!(world.machines[players].prompt().unwrap().is_after_play());
        assert_eq!(
            world.assert_one_score(&Vec::from_iter(0..=players)).len(),
            players
        );
    }
}

#[test]
fn one_player_cannot_lead_the_spectators_to_a_game_of_its_own() {
    let mut alone = World::new(6, 1);
    alone.start(short(), vec![SeatPlan::Computer(Level::Easy)]);
    let charter = alone.machines[0].log().charter().clone();
    let lure = move |_: &_, _, mut sent| {
        if let Frame::Presence(_, presence) = &mut sent {
            presence.activity = Activity::Plays {
                game: charter.id(),
                is_held_up: false,
            };
        }
        vec![sent, Frame::Charter(charter.clone(), None)]
    };

    let mut world = World::playing(5, 3);
    world.join(3, Role::Watch);
    world.stop_at(1, Prompt::Roll);
    world.cheat(0, lure.clone());
    world.run_for(seconds(5));
    assert_eq!(world.machines[3].log(), world.machines[1].log());

    let (mut world, _) = after_a_game(6, 2);
    world.join(2, Role::Watch);
    world.cheat(0, lure);
    world.run_for(seconds(5));
    assert_eq!(world.machines[2].stage(), Stage::Lobby);
}
