//! Rematches, and paused games that go on as new ones.

use cavalcade_core::Colour::Red;
use cavalcade_core::{Game, Holder, Level, Log};

use super::player;
use crate::simulator::world::{World, seconds, terms};
use crate::{Command, Event, Prompt, Role, Sequel};

fn short_game(players: usize) -> World {
    World::playing_by(3, players, terms(Game::CaNguaTwoDice, 1))
}

impl World {
    /// Waits until these machines have all left `old` for one next game, and counts its players.
    pub(super) fn players_after(&mut self, old: &Log, addresses: &[usize]) -> usize {
        let id = |world: &World, address: usize| world.machines[address].log().charter().id();
        self.run_until(seconds(30), |world| {
            (addresses.iter()).all(|&address| id(world, address) != old.charter().id())
        });
        assert!(
            addresses
                .iter()
                .all(|&it| id(self, it) == id(self, addresses[0]))
        );
        self.machines[addresses[0]].log().charter().players().len()
    }
}

#[test]
fn a_rematch_waits_for_all_and_has_fresh_dice() {
    let mut world = World::playing_by(3, 3, terms(Game::CaNguaTwoDice, 1));
    world.join(3, Role::Watch);
    let old = world.finish(&[0, 1, 2, 3]);
    world.command(1, Command::AskFor(Sequel::Rematch));
    world.command(2, Command::AskFor(Sequel::Rematch));
    world.run_for(seconds(30));
    assert_eq!(world.machines[0].view().sequels.len(), 2);
    assert_eq!(world.machines[1].log(), &old);

    world.crash(3);
    world.crash(0);
    world.run_until(seconds(60), |world| world.machines[1].log() != &old);
    world.join(3, Role::Watch);
    let is_new = |world: &World, it: usize| world.machines[it].final_head() != Some(old.head());
    world.run_until(seconds(600), |world| {
        (1..4).all(|address| is_new(world, address))
    });
    let new = world.finish(&[1, 2, 3]);
    assert_eq!(
        new.charter().seat(Red).unwrap().holder,
        Holder::Computer(Level::Medium)
    );
    for (_, now) in new.charter().signatories() {
        assert!(
            old.charter()
                .signatories()
                .all(|(_, then)| then.anchor != now.anchor)
        );
    }
}

#[test]
fn a_paused_table_can_go_on_as_a_new_game_that_names_the_old() {
    let mut world = World::playing(4, 4);
    world.stop_at(0, Prompt::Roll);
    world.crash(0);
    world.crash(3);
    world.run_until_told(1, &Event::Paused);
    world.run_until_told(2, &Event::Paused);
    let old = world.machines[1].log().clone();
    world.command(1, Command::AskFor(Sequel::GoOn));
    world.command(2, Command::AskFor(Sequel::GoOn));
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
    assert_ne!(new.charter().id(), old.charter().id());
}

#[test]
fn a_connection_that_falters_costs_nobody_the_rematch() {
    let mut world = short_game(2);
    let old = world.finish(&[0, 1]);
    world.split(&[1]);
    world.command(0, Command::AskFor(Sequel::Rematch));
    world.run_for(seconds(5));
    world.heal();
    world.command(1, Command::AskFor(Sequel::Rematch));
    assert_eq!(world.players_after(&old, &[0, 1]), 2);
}

#[test]
fn players_who_hear_each_other_only_through_a_third_get_their_rematch() {
    let mut world = short_game(3);
    let old = world.finish(&[0, 1, 2]);
    world.disconnect(0, 2);
    world.run_for(seconds(10));
    for address in 0..3 {
        world.command(address, Command::AskFor(Sequel::Rematch));
    }
    assert_eq!(world.players_after(&old, &[0, 1, 2]), 3);
}

#[test]
fn a_player_who_comes_back_too_late_is_told_that_the_other_went_on() {
    let mut world = World::playing(4, 2);
    world.stop_at(1, Prompt::Roll);
    world.crash(1);
    world.run_until_told(0, &Event::Paused);
    let old = world.machines[0].log().clone();
    world.command(0, Command::AskFor(Sequel::GoOn));
    assert_eq!(world.players_after(&old, &[0]), 1);
    world.restart(1);
    world.run_for(seconds(3));
    assert_eq!(world.machines[1].view().moved_on, player(0).into());
}

#[test]
fn a_player_who_comes_back_during_the_rematch_learns_the_result() {
    let mut world = short_game(3);
    world.run_until(seconds(60), |world| world.machines[2].log().steps() > 2);
    world.crash(2);
    let old = world.finish(&[0, 1]);
    world.command(0, Command::AskFor(Sequel::Rematch));
    world.command(1, Command::AskFor(Sequel::Rematch));
    assert_eq!(world.players_after(&old, &[0, 1]), 2);
    world.restart(2);
    world.run_until(seconds(10), |world| {
        world.machines[2].final_head() == Some(old.head())
    });
}
