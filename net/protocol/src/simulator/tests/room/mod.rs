//! The room: what each screen shows, step by step.

mod chat;
mod coming_back;
mod dealing;
mod evenings;
mod going_on;
mod hosts;
mod impostors;
mod lobby;
mod parties;
mod score;
mod spectators;
mod storms;

use cavalcade_core::{Colour, Game, Level, Log, Name, Score, Terms};

use crate::client::Plan;
use crate::simulator::machine::Machine;
use crate::simulator::network::Address;
use crate::simulator::world::{World, seconds, terms};
use crate::{Action, Command, Event, Reason, Role, RoomPlan, SeatPlan};

const PLAY: Role = Role::Play(Vec::new());
const START: Command = Command::Start(Level::Easy);

fn short() -> Terms {
    terms(Game::CaNguaTwoDice, 1)
}

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// A room that waits for its host's word, with this many open seats and guests.
fn lobby(open_seats: usize, guests: usize) -> World {
    let mut world = World::new(1, 1);
    let mut plan = world.plan(short(), vec![SeatPlan::Open; open_seats]);
    plan.starts_with = None;
    world.host(plan);
    for guest in 1..=guests {
        world.join(guest, PLAY);
    }
    world.run_for(seconds(1));
    world
}

fn after_a_game(seed: u64, players: usize) -> (World, Log) {
    let mut world = World::playing_by(seed, players, short());
    let log = world.finish(&Vec::from_iter(0..players));
    world.run_for(seconds(2));
    (world, log)
}

/// A party that everybody has come to. Its first round seats them in the order of their addresses.
fn party_of(seed: u64, people: usize, plan: RoomPlan) -> World {
    let mut world = World::new(seed, people);
    world.host(plan);
    (1..people).for_each(|address| world.join(address, PLAY));
    world.run_for(seconds(2));
    world
}

fn party(seed: u64, people: usize, rounds: u32) -> World {
    party_of(seed, people, RoomPlan::party(short(), rounds))
}

/// Opens the kept room on a machine that has saved nothing else of it.
fn reopen(world: &mut World, address: Address) {
    let here = SeatPlan::Here(world.machines[address].name.clone());
    let seats = Colour::ALL
        .into_iter()
        .zip([here, SeatPlan::Open, SeatPlan::Open]);
    let mut plan = RoomPlan::new(short(), seats.collect());
    plan.starts_with = None;
    world.launch(
        address,
        Plan::Reopen(Machine::room_code(0, 1), name("Fridays"), plan),
    );
}

impl World {
    /// The machine in each seat, as this one sees it.
    fn seats_at(&self, address: Address) -> [Option<Address>; 4] {
        let seating = self.room_at(address).seating;
        Colour::ALL.map(|colour| {
            let (key, _) = seating.person_at(colour)?;
            self.machines.iter().position(|it| it.key() == key)
        })
    }

    /// The machines at each table of the latest round.
    fn tables_at(&self, address: Address) -> Vec<Vec<Address>> {
        let machine = |key| self.machines.iter().position(|it| it.key() == key);
        let tables = self.room_at(address).tables.into_iter();
        tables
            .map(|it| it.keys.into_iter().filter_map(machine).collect())
            .collect()
    }

    /// The games, wins and points that one screen shows for a machine's owner.
    fn score(&self, screen: Address, of: Address) -> (usize, usize, u32) {
        let scores = self.scores_at(screen);
        let score = scores
            .iter()
            .find(|it| it.person.key == self.machines[of].key());
        score.map_or((0, 0, 0), |it| (it.games, it.wins, it.points))
    }

    #[track_caller]
    fn assert_one_score(&self, addresses: &[Address]) -> Vec<Score> {
        let scores = self.scores_at(addresses[0]);
        for &address in addresses {
            assert_eq!(
                self.scores_at(address),
                scores,
                "at {address}\n{}",
                self.describe()
            );
        }
        scores
    }

    #[track_caller]
    fn assert_refused(&mut self, address: Address, command: Command, reason: Reason) {
        let refusal = Event::Refused(command.action(), reason);
        self.command(address, command);
        assert_eq!(self.machines[address].events.last(), Some(&refusal));
    }

    fn offers(&self, address: Address, action: Action) -> bool {
        self.view_at(address).offers(action)
    }

    #[track_caller]
    fn finish_next(&mut self, old: &Log, addresses: &[Address]) -> Log {
        let is_new = |it: &Machine| it.final_head().is_some_and(|head| head != old.head());
        self.run_until(seconds(600), |world| {
            addresses.iter().all(|&it| is_new(&world.machines[it]))
        });
        self.finish(addresses)
    }

    /// Runs until every program that is running has told of this round, and gives what they all told.
    #[track_caller]
    fn agreed_standings(&mut self, round: u32) -> Vec<Score> {
        let told = |machine: &Machine| {
            machine.events.iter().rev().find_map(|event| match event {
                Event::Standings {
                    round: it, scores, ..
                } if *it == round => Some(scores.clone()),
                _ => None,
            })
        };
        let running =
            Vec::from_iter((0..self.machines.len()).filter(|&it| self.machines[it].is_running()));
        self.run_until(seconds(400), |world| {
            running
                .iter()
                .all(|&it| told(&world.machines[it]).is_some())
        });
        let all = Vec::from_iter(running.iter().filter_map(|&it| told(&self.machines[it])));
        assert!(all.iter().all(|it| *it == all[0]), "{all:?}");
        self.run_for(seconds(1));
        all[0].clone()
    }

    /// Everybody's power fails, and comes back.
    fn cut_power(&mut self) {
        let all = 0..self.machines.len();
        all.clone().for_each(|it| self.crash(it));
        all.rev().for_each(|it| self.restart(it));
    }
}
