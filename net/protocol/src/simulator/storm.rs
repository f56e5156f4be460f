//! One random game: a random table, a storm of faults, and then calm until the end.

use cavalcade_core::{Game, Level, Log, Pending, Rules};

use super::machine::Machine;
use super::promises::Broken;
use super::world::{World, seconds, terms};
use crate::{Command, Role, SeatPlan};

/// What happened in some games, to show that the storms reach every case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    pub rolls: usize,
    pub drops: usize,
    pub returns: usize,
    pub leaves: usize,
    pub lost_turns: usize,
    pub void_rolls: usize,
    pub expulsions: usize,
    pub restarts: usize,
    pub forgeries: usize,
}

impl Tally {
    pub fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            rolls: self.rolls + other.rolls,
            drops: self.drops + other.drops,
            returns: self.returns + other.returns,
            leaves: self.leaves + other.leaves,
            lost_turns: self.lost_turns + other.lost_turns,
            void_rolls: self.void_rolls + other.void_rolls,
            expulsions: self.expulsions + other.expulsions,
            restarts: self.restarts + other.restarts,
            forgeries: self.forgeries + other.forgeries,
        }
    }

    pub fn of(log: &Log) -> Self {
        let pending =
            |wanted: fn(Pending) -> bool| log.changes().filter(|it| wanted(it.pending)).count();
        Self {
            games: 1,
            rolls: log.rolls(),
            drops: log.changes().map(|change| change.dropped.len()).sum(),
            returns: log.changes().map(|change| change.returned.len()).sum(),
            leaves: log.changes().map(|change| change.left.len()).sum(),
            lost_turns: pending(|pending| matches!(pending, Pending::LostTurn(_))),
            void_rolls: pending(|pending| pending == Pending::Void),
            expulsions: log.changes().map(|change| change.expelled.len()).sum(),
            ..Self::default()
        }
    }
}

pub struct Storm {
    pub world: World,
    players: usize,
    leaver: Option<usize>,
    restarts: usize,
}

impl Storm {
    pub fn new(seed: u64) -> Self {
        let mut world = World::new(seed, 4);
        let chance = &mut world.chance;
        let players = chance.pick(&[2, 3, 3, 3, 4, 4, 4]);
        // Two dice make for the shortest games, and the table does not care how horses move.
        let game = if chance.percent(90) {
            Game::CaNguaTwoDice
        } else {
            chance.pick(&Game::ALL)
        };
        let mut terms = terms(game, chance.pick(&[1, 1, 1, 1, 1, 1, 1, 2]));
        terms.timer_seconds = chance.percent(20).then_some(1);
        let computers = chance.below(5 - players);
        let delay_ms = 1..chance.pick(&[2, 50, 400]);
        world.network.delay_ms = delay_ms;
        world.machines.truncate(players);
        for machine in &mut world.machines {
            machine.thinking_ms = Some(0..world.chance.pick(&[1, 300, 1500]));
        }
        if world.chance.percent(15) {
            meet_by_quick_match(&mut world, terms.rules);
        } else {
            world.start(terms, vec![SeatPlan::Computer(Level::Medium); computers]);
        }
        for machine in &mut world.machines {
            machine.disk.delay_ms = 0..world.chance.pick(&[0, 0, 10, 300]);
        }
        if world.chance.percent(10) {
            world.join(players, Role::Watch);
        }
        world.network.loss_percent = world.chance.pick(&[0, 0, 3, 20]);
        world.network.duplicate_percent = world.chance.pick(&[0, 10]);
        Self {
            world,
            players,
            leaver: None,
            restarts: 0,
        }
    }

    pub fn play(&mut self) -> Result<Tally, Broken> {
        for _ in 0..self.world.chance.below(14) {
            self.strike();
            let longest = self.world.chance.pick(&[30, 1000, 10_000, 20_000]);
            let time = self.world.chance.millis(0..longest);
            self.world
                .try_until(time, |world| world.machines.iter().all(is_finished))?;
        }
        self.calm();
        let stayers: Vec<_> = (0..self.world.machines.len())
            .filter(|&it| Some(it) != self.leaver)
            .collect();
        let is_over = |world: &World| stayers.iter().all(|&it| is_finished(&world.machines[it]));
        if !self.world.try_until(seconds(7200), is_over)? {
            return Err(Broken::Stuck);
        }
        let logs = stayers.iter().map(|&it| self.world.checked_record(it));
        let logs = logs.collect::<Result<Vec<_>, _>>()?;
        Ok(Tally {
            restarts: self.restarts,
            ..Tally::of(&logs[0])
        })
    }

    fn strike(&mut self) {
        let world = &mut self.world;
        let (one, other) = (
            world.chance.below(self.players),
            world.chance.below(self.players),
        );
        // A machine that has finished would close its program, and could then help nobody.
        let is_any_finished = world.machines.iter().any(is_finished);
        let is_leaver = self.leaver == Some(one);
        match world.chance.below(22) {
            0..=2 => world.split(&[one]),
            3 => world.split(&[one, other]),
            4 => world
                .network
                .cuts
                .extend((0..self.players).map(|to| (one, to))),
            5 => world
                .network
                .cuts
                .extend((0..self.players).map(|from| (from, one))),
            6 => drop(world.network.cuts.insert((one, other))),
            7 => world.disconnect(one, other),
            8 if !is_any_finished && !is_leaver => world.crash(one),
            9..=11 if !is_any_finished && !is_leaver => {
                world.machines[one].outputs_until_crash = Some(world.chance.below(30));
            }
            12 if self.leaver.is_none()
                && world.machines[one].client.is_some()
                && world.chance.percent(40) =>
            {
                world.machines[one].outputs_until_crash = None;
                world.command(one, Command::Leave);
                self.leaver = Some(one);
            }
            13..=15 => self.restart_all(),
            16 | 17 => world.machines[one].disk.is_full ^= true,
            _ => world.heal(),
        }
    }

    fn restart_all(&mut self) {
        for address in 0..self.players {
            if self.world.machines[address].client.is_none() {
                self.world.restart(address);
                self.restarts += 1;
            }
        }
    }

    fn calm(&mut self) {
        for machine in &mut self.world.machines {
            machine.outputs_until_crash = None;
            machine.disk.is_full = false;
        }
        self.world.network.loss_percent = 0;
        self.restart_all();
        self.world.heal();
    }
}

/// Seats every machine at one table. The seekers' frames come in order, as on a real connection.
fn meet_by_quick_match(world: &mut World, rules: Rules) {
    let players = world.machines.len();
    let delay_ms = std::mem::replace(&mut world.network.delay_ms, 5..6);
    for address in 0..players {
        let pause = world.chance.millis(0..2000);
        world.run_for(pause);
        world.seek(address, rules, Some(players));
    }
    world.run_until(seconds(60), |world| {
        world.machines.iter().all(|it| it.table().is_some())
    });
    world.network.delay_ms = delay_ms;
}

fn is_finished(machine: &Machine) -> bool {
    machine.final_head().is_some() && !machine.is_waiting_for_disk()
}
