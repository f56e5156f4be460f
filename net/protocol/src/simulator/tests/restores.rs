//! Journals that are older than what their key has signed: backups, and second copies.

use super::{changes, player};
use crate::simulator::machine::Machine;
use crate::simulator::world::{World, seconds};
use crate::{Command, Event, Prompt};

/// Machine 0 has stopped, and has a journal from 20 steps ago.
fn restored(players: usize, (address, prompt): (usize, Prompt)) -> World {
    let mut world = World::patient(6, players, None);
    world.stop_at(address, prompt);
    let (backup, steps) = (
        world.machines[0].journal.clone(),
        world.machines[0].log().steps(),
    );
    world.wake(address);
    world.run_until(seconds(60), |it| it.machines[0].log().steps() > steps + 20);
    world.stop_at(1, Prompt::Roll);
    world.crash(0);
    world.machines[0].journal = backup;
    world
}

#[test]
fn a_restored_backup_signs_nothing_until_it_has_caught_up() {
    for players in 2..=4 {
        for backed_up_at in [(1, Prompt::Roll), (0, Prompt::Roll), (0, Prompt::Move)] {
            for alone_for in [0, 25] {
                let mut world = restored(players, backed_up_at);
                world.split(&[0]);
                world.restart(0);
                world.run_for(seconds(alone_for));
                world.heal();
                world.run_for(seconds(5));
                world.wake(1);
                let steps = world.machines[1].log().steps();
                world.run_until(seconds(60), |it| it.machines[0].log().steps() > steps + 10);
                assert!(changes(world.machines[0].log()).is_empty());
            }
        }
    }
}

#[test]
fn a_restored_backup_that_leaves_is_not_called_a_cheat() {
    for is_alone in [false, true] {
        let mut world = restored(3, (1, Prompt::Roll));
        if is_alone {
            world.split(&[0]);
        }
        world.restart(0);
        world.command(0, Command::Leave);
        world.drive_client(0, |client, now| client.close(now));
        world.run_until(seconds(5), |world| world.machines[0].client().is_closed());
        assert!(world.machines[0].record.is_some() && world.machines[0].journal.is_none());
        world.crash(0);
        world.heal();
        world.wake(1);
        let members = world.finish(&[1, 2]).members();
        assert_eq!(members.contains(player(0)), is_alone);
    }
}

#[test]
fn of_two_running_copies_of_a_seat_one_stands_back_and_both_are_told() {
    let mut world = World::patient(7, 3, None);
    world.stop_at(1, Prompt::Roll);
    let mut copy = Machine::new(0, 7);
    copy.journal.clone_from(&world.machines[0].journal);
    copy.thinking_ms = None;
    copy.preferences = world.machines[0].preferences;
    world.machines.push(copy);
    // Each of the others is connected to one of the two.
    world.disconnect(0, 2);
    world.machines[3].restart(world.now);
    world.drive_client(3, |_, _| {});
    world.connect(3, 2);
    world.run_for(seconds(5));
    world.wake(1);
    let stands_back = Event::OtherCopy { stands_back: true };
    world.run_until(seconds(60), |world| {
        [0, 3].iter().any(|&it| world.has_told(it, &stands_back))
    });
    let (back, on) = if world.has_told(3, &stands_back) {
        (3, 0)
    } else {
        (0, 3)
    };
    assert!(world.machines[back].view().stands_back && world.machines[back].journal.is_some());
    world.run_for(seconds(1));
    world.crash(back);
    world.connect_to_all(on);
    world.run_until_told(on, &Event::OtherCopy { stands_back: false });
    world.wake(on);
    assert_eq!(world.finish(&[on, 1, 2]).members().len(), 3);
}
