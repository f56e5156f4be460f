mod absences;
mod cheats;
mod clients;
mod disruptions;
mod endings;
mod forgeries;
mod framing;
mod journals;
mod measurements;
mod presence;
mod restores;
mod results;
mod room;
mod samples;
mod storms;

use cavalcade_core::protocol::Signed;
use cavalcade_core::{Game, Log, Mover, Phase, Player, RosterChange};

use super::machine::Machine;
use super::network::Address;
use super::world::{World, seconds, terms};
use crate::wire::{Frame, Message};
use crate::{Event, Preferences, Prompt};

/// Machine `n` is player `n` in every game that [`World::playing`] starts.
const fn player(address: Address) -> Player {
    Player::ALL[address]
}

/// The roster changes of a log, oldest first.
fn changes(log: &Log) -> Vec<&RosterChange> {
    let mut changes: Vec<_> = log.changes().collect();
    changes.reverse();
    changes
}

fn frame(machine: &Machine, signed: Signed) -> Frame {
    Frame::Table(machine.log().charter().id(), Message::Statement(signed))
}

/// The statement in a frame, if that is what it carries.
fn statement(frame: &Frame) -> Option<&Signed> {
    match frame {
        Frame::Table(_, Message::Statement(signed)) => Some(signed),
        _ => None,
    }
}

impl World {
    /// A long game that has just begun, among programs with the default patience.
    fn patient(seed: u64, players: usize, timer_seconds: Option<u32>) -> Self {
        let mut world = Self::new(seed, players);
        for machine in &mut world.machines {
            machine.preferences = Preferences::default();
        }
        let mut terms = terms(Game::CaNgua, 4);
        terms.timer_seconds = timer_seconds;
        world.start(terms, Vec::new());
        world
    }

    /// Plays until a person is to roll or to move, who then leaves the screen. Everything that
    /// does not depend on that person has happened by the end.
    fn stop_at(&mut self, address: Address, prompt: Prompt) {
        self.stop_when(address, |machine| machine.prompt() == Some(prompt));
    }

    /// As [`Self::stop_at`] for a move, where there are at least two to choose from.
    fn stop_at_choice(&mut self, address: Address) {
        self.stop_when(address, |machine| {
            let log = machine.log();
            matches!(log.phase(), Phase::Move(roll) if log.position().legal_moves(log.rules(), roll).len() > 1)
                && log.mover() == Some(Mover::Person(player(address)))
        });
    }

    fn stop_when(&mut self, address: Address, is_due: impl Fn(&Machine) -> bool) {
        self.run_until(seconds(600), |world| {
            let machine = &world.machines[address];
            machine.log().steps() > 4 && is_due(machine)
        });
        let machine = &mut self.machines[address];
        machine.thinking_ms = None;
        machine.click_at = None;
        self.run_for(seconds(1));
    }

    /// The person is back at the screen.
    fn wake(&mut self, address: Address) {
        self.machines[address].thinking_ms = Some(0..20);
        self.drive(address, |_, _| {});
    }

    /// The person clicks once, and leaves the screen again.
    fn click(&mut self, address: Address) {
        let command = self.machines[address].click(&mut self.chance);
        self.command(address, command);
    }

    /// Hands a frame over at once, whatever the network or a cheat would do to it.
    fn deliver(&mut self, from: Address, to: Address, frame: &Frame) {
        let (key, bytes) = (self.machines[from].identity.key(), frame.to_bytes());
        self.drive(to, |node, now| node.handle_frame(key, &bytes, now));
    }

    /// Whether, as far as that machine has settled the game, this one's player is at the table.
    fn sees_present(&self, observer: Address, address: Address) -> bool {
        let settled = self.machines[observer].replica().settled();
        settled.present().contains(player(address))
    }

    /// Waits until these machines have all left `old` for one next game, and counts its players.
    #[track_caller]
    fn players_after(&mut self, old: &Log, addresses: &[Address]) -> usize {
        let charter = |world: &World, address: Address| {
            let charter = world.machines[address].table()?.charter();
            (charter != old.charter()).then(|| charter.clone())
        };
        self.run_until(seconds(30), |world| {
            addresses.iter().all(|&it| charter(world, it).is_some())
        });
        let next = charter(self, addresses[0]);
        assert!(addresses.iter().all(|&it| charter(self, it) == next));
        next.unwrap().players().len()
    }

    fn has_told(&self, address: Address, event: &Event) -> bool {
        self.machines[address].events.contains(event)
    }

    #[track_caller]
    fn run_until_told(&mut self, address: Address, event: &Event) {
        self.run_until(seconds(120), |world| world.has_told(address, event));
    }
}
