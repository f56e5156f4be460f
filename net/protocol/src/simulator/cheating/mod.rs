//! One random game in which some players do anything that their keys allow, at random.

mod cheater;
mod forgery;

use std::time::Duration;

use cavalcade_core::{Game, Level};

use super::machine::Machine;
use super::network::Address;
use super::promises::{Broken, Odds};
use super::storm::Tally;
use super::world::{World, seconds, terms};
use crate::{Command, Prompt, SeatPlan};
use cheater::Cheater;

/// For this long the honest people take their time. A dishonest majority is then let go.
const SLOW_START: Duration = seconds(60);
/// How often they look for a vote or an offer on their screens.
const GLANCE: Duration = seconds(5);
/// A game that makes no roll or move for this long is stuck.
const LONGEST_STALL: Duration = seconds(600);

pub struct CheatingStorm {
    pub world: World,
    cheaters: Vec<Cheater>,
    honest: Vec<Address>,
}

impl CheatingStorm {
    pub fn new(seed: u64) -> Self {
        let mut world = World::new(seed, 4);
        let chance = &mut world.chance;
        let (players, cheaters) = if chance.percent(75) {
            (chance.pick(&[2, 3, 3, 3, 3, 4, 4]), 1)
        } else {
            chance.pick(&[(3, 2), (3, 2), (4, 2), (4, 3)])
        };
        let mut terms = terms(Game::CaNguaTwoDice, chance.pick(&[1, 1, 1, 1, 2]));
        terms.timer_seconds = chance.percent(30).then(|| chance.pick(&[2, 6, 15]));
        let longest_thought = terms.timer_seconds.map_or(20_000, |it| it as usize * 900);
        let computers = vec![SeatPlan::Computer(Level::Medium); chance.below(5 - players)];
        world.network.delay_ms = 1..chance.pick(&[2, 50, 300]);
        world.machines.truncate(players);
        for machine in &mut world.machines {
            machine.preferences.patience =
                seconds(world.chance.pick(&[1, 8, 8, 8, 20, 20, 20, 60]));
            machine.thinking_ms =
                Some(0..world.chance.pick(&[300, longest_thought, longest_thought]));
        }
        world.start(terms, computers);
        world.promises.odds = match cheaters {
            1 => Odds::OneCheater,
            _ => Odds::Outnumbered,
        };
        let mut honest: Vec<Address> = (0..players).collect();
        let cheaters = (0..cheaters).map(|_| {
            let address = honest.remove(world.chance.below(honest.len()));
            Cheater::new(&mut world, address)
        });
        Self {
            cheaters: cheaters.collect(),
            world,
            honest,
        }
    }

    pub fn play(&mut self) -> Result<Tally, Broken> {
        let started = self.world.now;
        let (mut head, mut moved_at) = (self.witness().log().head(), started);
        while !is_over_for(&self.honest, &self.world) {
            self.let_cheat_for(GLANCE)?;
            let (now, latest) = (self.world.now, self.witness().log().head());
            if std::mem::replace(&mut head, latest) != latest {
                moved_at = now;
            }
            let is_late = now >= started + SLOW_START;
            if is_late && self.world.promises.odds == Odds::Outnumbered {
                break;
            } else if now >= moved_at + LONGEST_STALL {
                // The only opponent can always withhold its last signature.
                let is_unconfirmed =
                    self.witness().view().prompt == (Prompt::Finished { confirmed: false });
                if is_unconfirmed && !self.has_honest_majority() {
                    break;
                }
                return Err(Broken::Stuck);
            }
            for address in self.honest.clone() {
                self.glance(address, is_late);
            }
        }
        if self.has_honest_majority() {
            for &address in &self.honest {
                self.world.checked_record(address)?;
            }
        }
        Ok(Tally {
            forgeries: self.cheaters.iter().map(Cheater::forgeries).sum(),
            ..Tally::of(self.witness().log())
        })
    }

    fn witness(&self) -> &Machine {
        &self.world.machines[self.honest[0]]
    }

    const fn has_honest_majority(&self) -> bool {
        self.honest.len() > self.cheaters.len()
    }

    fn let_cheat_for(&mut self, time: Duration) -> Result<(), Broken> {
        let end = self.world.now + time;
        while self.world.now < end && !is_over_for(&self.honest, &self.world) {
            let next = (self.cheaters.iter()).fold(end, |next, it| next.min(it.strikes_at()));
            let has_mail = |_: &World| self.cheaters.iter().any(Cheater::has_mail);
            self.world.try_until(next - self.world.now, has_mail)?;
            for cheater in &mut self.cheaters {
                cheater.advance(&mut self.world);
            }
        }
        self.world.promises.verdict()
    }

    /// What an honest person does besides rolling and moving.
    fn glance(&mut self, address: Address, is_in_a_hurry: bool) {
        let may_give_up = !self.has_honest_majority();
        let world = &mut self.world;
        if is_in_a_hurry {
            world.machines[address].thinking_ms = Some(0..300);
        }
        let view = world.machines[address].view();
        let cheaters = view.log.charter().players() - world.honest_players(&view.log);
        let is_taken_up = |offer: &Command| match *offer {
            Command::VoteIdle(idler) => cheaters.contains(idler),
            Command::Object(_) | Command::PlayOn => true,
            _ => false,
        };
        let offers = view.offers.into_iter().filter(is_taken_up);
        let offers = offers.chain(view.benched.then_some(Command::Return));
        for command in offers {
            if world.chance.percent(50) {
                world.command(address, command);
            }
        }
        if may_give_up && world.chance.percent(15) {
            world.command(address, Command::EndGame);
        }
        let is_outnumbered = world.promises.odds == Odds::Outnumbered;
        if is_outnumbered && world.machines[address].journal.is_some() && world.chance.percent(3) {
            world.crash(address);
            world.restart(address);
        }
    }
}

fn is_over_for(addresses: &[Address], world: &World) -> bool {
    (addresses.iter()).all(|&address| world.machines[address].journal.is_none())
}
