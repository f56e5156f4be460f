//! One random evening or party: accidents at any step, perhaps cheaters, then calm and one more round.

mod accidents;
mod cheater;
mod habits;
mod promises;

use std::collections::BTreeSet;
use std::time::Duration;

use cavalcade_core::{Game, GameId};

use super::network::Address;
use super::promises::Broken;
use super::world::{World, seconds, terms};
use crate::room::Exit;
use crate::{Action, Command, Format, Refusal, Role, RoomPlan, SeatPlan};
use cheater::Cheaters;
pub use cheater::{evening_of_last_week, played_again};

/// How often people look at their screens.
const GLANCE: Duration = seconds(2);
/// Long enough for a host who has gone unheard to be replaced by the last in line.
const SETTLING_TIME: Duration = seconds(45);
const LONGEST_ROUND: Duration = seconds(900);

/// What happened in some evenings, to show that the storms reach every case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoomTally {
    pub games: usize,
    pub unfinished_games: usize,
    /// Rounds that the two sides of a split both dealt.
    pub twin_rounds: usize,
    pub reloads: usize,
    pub changes_of_host: usize,
    pub lines: usize,
}

impl std::iter::Sum for RoomTally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, it| Self {
            games: sum.games + it.games,
            unfinished_games: sum.unfinished_games + it.unfinished_games,
            twin_rounds: sum.twin_rounds + it.twin_rounds,
            reloads: sum.reloads + it.reloads,
            changes_of_host: sum.changes_of_host + it.changes_of_host,
            lines: sum.lines + it.lines,
        })
    }
}

/// What the storm remembers of the person at one machine.
#[derive(Default)]
struct Person {
    /// False before they have come, and after they have left.
    is_in: bool,
    /// What they have said since they came.
    said: Vec<String>,
    /// The games that they had played before they came.
    earlier_games: BTreeSet<GameId>,
    held_up_since: Option<Duration>,
}

pub struct RoomStorm {
    pub world: World,
    people: Vec<Person>,
    cheaters: Cheaters,
    /// Whether people give the computer a seat while the storm lasts, and whether anybody has.
    may_choose_computer: bool,
    has_chosen_computer: bool,
    has_anybody_left: bool,
    is_calm: bool,
    last_host: Option<Address>,
    tally: RoomTally,
}

impl RoomStorm {
    pub fn new(seed: u64, has_cheaters: bool) -> Self {
        let mut world = World::new(seed, 8);
        let terms = terms(Game::CaNguaTwoDice, 1);
        let is_party = world.chance.percent(35);
        let (plan, screens, early) = if is_party {
            let plan = RoomPlan::party(terms, world.chance.pick(&[2, 3]));
            (plan, world.chance.pick(&[6, 7, 8]), 6)
        } else {
            let seats = world
                .chance
                .pick(&[2, 3, 3, 4])
                .max(3 * usize::from(has_cheaters));
            let mut plan = world.plan(terms, vec![SeatPlan::Open; seats - 1]);
            plan.format = Format::Table(world.chance.percent(25).then_some(3));
            plan.starts_with = world.chance.percent(50).then_some(0);
            (plan, seats + world.chance.below(2), seats)
        };
        world.machines.truncate(screens);
        world.network.delay_ms = 1..world.chance.pick(&[2, 50, 300]);
        let is_unattended = plan.format.rounds().is_some() && world.chance.percent(30);
        for machine in &mut world.machines {
            machine.thinking_ms = Some(0..world.chance.pick(&[50, 300, 1000]));
            machine.disk.delay_ms = 0..world.chance.pick(&[0, 0, 10, 100]);
            machine.preferences.is_unattended = is_unattended;
            machine.first_day += world.chance.millis(0..600_000);
        }
        world.host(plan);
        let mut people = Vec::from_iter((0..screens).map(|_| Person::default()));
        people[0].is_in = true;
        for (address, person) in people.iter_mut().enumerate().take(early).skip(1) {
            world.accept_invitation(address, Role::Play(Vec::new()));
            person.is_in = true;
        }
        let cheaters = match (has_cheaters, is_party) {
            (false, _) => Vec::new(),
            (true, false) => vec![world.chance.below(early)],
            (true, true) => {
                let one = world.chance.below(early - 1);
                vec![one, one + 1]
            }
        };
        Self {
            cheaters: Cheaters::new(&mut world, cheaters),
            may_choose_computer: world.chance.percent(50),
            has_chosen_computer: is_party,
            has_anybody_left: false,
            is_calm: false,
            last_host: Some(0),
            tally: RoomTally::default(),
            people,
            world,
        }
    }

    pub fn play(&mut self) -> Result<RoomTally, Broken> {
        // The room exists once its host has written it.
        self.world
            .try_until(seconds(1), |world| world.machines[0].room_file().is_some())?;
        self.world.network.loss_percent = self.world.chance.pick(&[0, 0, 0, 5]);
        for _ in 0..5 + self.world.chance.below(30) {
            let longest = self.world.chance.pick(&[50, 1000, 5000, 40_000]);
            let time = self.world.chance.millis(0..longest);
            self.go_on_for(time)?;
            self.strike()?;
            self.cheaters.strike(&mut self.world);
        }
        self.calm();
        self.settle(|storm| storm.check_one_room())?;
        self.is_calm = true;
        self.cheaters.stop();
        self.play_one_more_round()?;
        self.settle(|storm| {
            storm
                .check_one_room()
                .and(storm.check_chat())
                .and(storm.check_score())
        })?;
        Ok(self.tally())
    }

    /// Waits, with nobody clicking, until this holds.
    fn settle(&mut self, check: impl Fn(&Self) -> Result<(), Broken>) -> Result<(), Broken> {
        let end = self.world.now + SETTLING_TIME;
        loop {
            self.world.try_until(2 * GLANCE, |_| false)?;
            let outcome = check(self);
            if outcome.is_ok() || self.world.now > end {
                return outcome;
            }
        }
    }

    fn tally(&self) -> RoomTally {
        let evening = self.world.room_at(self.honest()[0]).evening;
        let numbers = BTreeSet::from_iter(evening.rounds().iter().map(|it| it.number()));
        let unfinished = evening
            .records()
            .filter(|it| it.0.outcome().ended_by.is_none());
        RoomTally {
            games: evening.records().count(),
            unfinished_games: unfinished.count(),
            twin_rounds: evening.rounds().len() - numbers.len(),
            ..self.tally
        }
    }

    /// Lets time pass, in which people look at their screens and do the usual.
    fn go_on_for(&mut self, time: Duration) -> Result<(), Broken> {
        let end = self.world.now + time;
        while self.world.now < end {
            self.world
                .try_until(GLANCE.min(end - self.world.now), |_| false)?;
            if std::env::var_os("TRACE").is_some() {
                println!("at {:?}\n{}", self.world.now, self.world.describe());
            }
            self.cheaters.look(&self.world);
            self.check_screens()?;
            for address in 0..self.people.len() {
                self.glance(address);
            }
        }
        Ok(())
    }

    /// The accidents stop, and everybody who has not left is back.
    fn calm(&mut self) {
        self.world.network.loss_percent = 0;
        self.cheaters.withhold_nothing();
        for address in 0..self.people.len() {
            self.world.machines[address].outputs_until_crash = None;
            // What a cheater has sent may have got it turned away.
            if self.cheaters.includes(address) {
                self.world.crash(address);
            }
            if self.people[address].is_in {
                self.come_back(address);
            } else if self.present().len() < 3 || self.world.chance.percent(50) {
                self.come(address, Role::Play(Vec::new()));
            }
        }
        self.world.heal();
    }

    /// A host may put anybody out, and a cheater may become the host while its refusal is on its way.
    fn is_put_out_by_cheater(&self, address: Address) -> bool {
        let machines = &self.world.machines;
        machines[address].node().is_some_and(|node| {
            let host = machines
                .iter()
                .position(|it| it.key() == node.room.lobby().host);
            node.room.exit() == Some(Exit::Refused(Refusal::Crowded))
                && host.is_some_and(|it| self.cheaters.includes(it))
        })
    }

    fn play_one_more_round(&mut self) -> Result<(), Broken> {
        for address in self.present() {
            self.world.command(address, Command::Sit);
        }
        let (start, witness) = (self.world.now, self.present()[0]);
        let before = self.world.room_at(witness).round;
        loop {
            let room = self.world.room_at(witness);
            if room.rounds_over > before {
                break;
            } else if self.world.now > start + LONGEST_ROUND {
                return Err(Broken::Stuck);
            }
            if let Some(host) = self.world.host_at(witness)
                && room.format.rounds().is_some_and(|it| it <= before)
                && self.world.view_at(host).offers(Action::AddRound)
            {
                self.world.command(host, Command::AddRound);
            }
            self.go_on_for(GLANCE)?;
        }
        // No further round is to be in the middle of its games when the screens are compared.
        for address in self.present() {
            let mut preferences = self.world.machines[address].preferences;
            preferences.is_unattended = false;
            self.world.command(address, Command::Prefer(preferences));
            self.world.command(address, Command::WithdrawRematch);
        }
        let present = self.present();
        self.world.try_until(GLANCE, |_| false)?;
        while present.iter().any(|&it| self.world.view_at(it).is_playing) {
            self.world.try_until(GLANCE, |_| false)?;
            if self.world.now > start + 2 * LONGEST_ROUND {
                return Err(Broken::Stuck);
            }
            present.iter().for_each(|&it| self.mind_table(it));
        }
        Ok(())
    }

    /// Those who have come, and have neither left nor been put out.
    fn present(&self) -> Vec<Address> {
        let is_in = |&it: &Address| self.people[it].is_in && !self.is_put_out_by_cheater(it);
        Vec::from_iter((0..self.people.len()).filter(is_in))
    }

    fn honest(&self) -> Vec<Address> {
        let mut present = self.present();
        present.retain(|&it| !self.cheaters.includes(it));
        present
    }
}
