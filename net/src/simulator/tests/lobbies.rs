//! Changes in an open lobby.

use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Name};

use super::rooms::{PLAY, lobby, seating};
use crate::simulator::world::{World, seconds, terms};
use crate::{Command, Role};

const SEATS: [Colour; 4] = Colour::ALL;

impl World {
    /// Gives a command, and lets everybody hear of it.
    pub(super) fn ask(&mut self, address: usize, command: Command) {
        self.command(address, command);
        self.run_for(Duration::from_millis(100));
    }

    /// The machine in each seat, as this one sees it.
    pub(super) fn seats_at(&self, address: usize) -> [Option<usize>; 4] {
        let machine_of = |key| self.machines.iter().position(|it| it.identity.key() == key);
        let lobby = self.machines[address].node().unwrap().view().lobby.unwrap();
        SEATS.map(|colour| lobby.seating.key_at(colour).and_then(machine_of))
    }
}

#[test]
fn new_terms_are_shown_for_three_seconds_before_a_guest_signs_them() {
    let mut world = lobby(1, 1);
    let (old, new) = (seating(&world, 1).terms, terms(Game::PetitsChevaux, 1));
    world.command(0, Command::SetTerms(Box::new(new.clone())));
    world.command(0, Command::Start(Level::Easy));
    world.run_for(Duration::from_millis(2900));
    let shown = world.machines[1].node().unwrap().view().lobby.unwrap();
    assert_eq!(
        (shown.earlier_terms, &shown.seating.terms),
        (Some(old), &new)
    );
    assert_eq!(world.finish(&[0, 1]).charter().terms(), &new);
}

#[test]
fn a_free_colour_is_taken_at_once_and_another_persons_only_by_agreement() {
    let mut world = lobby(2, 2);
    world.ask(2, Command::ChangeSeat(SEATS[2], SEATS[3]));
    assert_eq!(world.seats_at(1), [Some(0), Some(1), None, Some(2)]);

    world.ask(2, Command::ChangeSeat(SEATS[1], SEATS[2]));
    world.ask(2, Command::ChangeSeat(SEATS[3], SEATS[1]));
    assert_eq!(world.seats_at(1), [Some(0), Some(1), None, Some(2)]);
    let shown = world.machines[1].node().unwrap().view().lobby.unwrap();
    assert_eq!(shown.swaps, [(SEATS[3], SEATS[1])]);

    world.ask(1, Command::ChangeSeat(SEATS[1], SEATS[3]));
    world.ask(0, Command::ChangeSeat(SEATS[0], SEATS[2]));
    world.run_for(seconds(3));
    assert_eq!(world.seats_at(2), [None, Some(2), Some(0), Some(1)]);
}

#[test]
fn people_change_their_names_and_move_between_playing_and_watching() {
    let mut world = lobby(2, 2);
    world.join(3, Role::Watch);
    let name = Name::new("Đức").unwrap();
    world.ask(2, Command::Rename(name.clone()));
    world.ask(3, Command::Sit);
    assert_eq!(world.seats_at(3), [Some(0), Some(1), Some(2), None]);

    world.ask(1, Command::Watch);
    world.ask(3, Command::Sit);
    assert_eq!(world.seats_at(1), [Some(0), Some(3), Some(2), None]);
    let spectators = world.machines[2].node().unwrap().view().spectators;
    let one = &world.machines[1];
    assert_eq!(spectators, [(one.identity.key(), one.name.clone())]);

    world.ask(0, Command::Start(Level::Easy));
    let log = world.finish(&[0, 1, 2, 3]);
    assert_eq!(log.charter().signatories().nth(2).unwrap().1.name, name);
}

#[test]
fn a_removal_can_be_undone() {
    let mut world = lobby(2, 2);
    let (key, name) = (
        world.machines[1].identity.key(),
        world.machines[1].name.clone(),
    );
    world.ask(0, Command::Remove(key));
    assert_eq!(
        world.machines[0].node().unwrap().view().removed,
        [(key, name)]
    );
    world.crash(1);
    world.ask(0, Command::Readmit(key));
    world.join(1, PLAY);
    world.ask(0, Command::Start(Level::Easy));
    world.finish(&[0, 1, 2]);
}
