use std::time::Duration;

use cavalcade_core::{Colour, Game, Log, Record, Rules, Terms};

use super::chance::Chance;
use super::machine::{Cheat, Machine};
use super::network::{Address, Network, Packet};
use super::promises::{Broken, Promises};
use crate::client::{Client, MeshEvent, Plan, ReadPermit};
use crate::wire::Frame;
use crate::{Command, Invitation, Role, RoomPlan, SeatPlan};

/// Machines, a network and a clock that jumps to whatever is next.
pub struct World {
    pub seed: u64,
    pub now: Duration,
    pub chance: Chance,
    pub machines: Vec<Machine>,
    pub network: Network,
    pub promises: Promises,
}

pub const fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// A game with this many horses of each colour.
pub fn terms(game: Game, horses: u8) -> Terms {
    let mut setup = *game.rules().setup();
    setup.horses = horses;
    Terms::new(Rules::try_from(setup).unwrap())
}

impl World {
    /// Machines that are neither running nor connected.
    pub fn new(seed: u64, machines: usize) -> Self {
        let mut network = Network::default();
        network.delay_ms = 5..6;
        Self {
            seed,
            now: Duration::ZERO,
            chance: Chance::new(seed),
            machines: (0..machines)
                .map(|address| Machine::new(address, seed))
                .collect(),
            network,
            promises: Promises::default(),
        }
    }

    /// A short game that has just begun, with machine 0 in the first seat, 1 in the next, and so on.
    pub fn playing(seed: u64, players: usize) -> Self {
        Self::playing_by(seed, players, terms(Game::CaNgua, 2))
    }

    pub fn playing_by(seed: u64, players: usize, terms: Terms) -> Self {
        let mut world = Self::new(seed, players);
        world.start(terms, Vec::new());
        world
    }

    /// Takes every machine through the lobby, with these further seats after theirs.
    pub fn start(&mut self, terms: Terms, more_seats: Vec<SeatPlan>) {
        let guests = vec![SeatPlan::Open; self.machines.len() - 1];
        self.host(self.plan(terms, [guests, more_seats].concat()));
        for guest in 1..self.machines.len() {
            self.join(guest, Role::Play(Vec::new()));
        }
        self.run_until(seconds(60), |world| {
            world.machines.iter().all(|it| it.table().is_some())
        });
    }

    /// A room with machine 0 in the first seat, and then these.
    pub fn plan(&self, terms: Terms, others: Vec<SeatPlan>) -> RoomPlan {
        let seats = [SeatPlan::Here(self.machines[0].name.clone())]
            .into_iter()
            .chain(others);
        RoomPlan::new(terms, Colour::ALL.into_iter().zip(seats).collect())
    }

    pub fn host(&mut self, plan: RoomPlan) {
        self.launch(0, Plan::Host(plan));
    }

    pub fn launch(&mut self, address: Address, plan: Plan) {
        self.machines[address].launch(plan, self.now);
        self.drive_client(address, |_, _| {});
    }

    /// Starts a machine on a quick match, among those who are seeking the same.
    pub fn seek(&mut self, address: Address, rules: Rules, players: Option<usize>) {
        self.launch(address, Plan::QuickMatch { rules, players });
        self.connect_to_all(address);
    }

    /// The invitation to the room that machine 0 is in, or was in last.
    pub fn invitation(&self) -> Invitation {
        match self.machines[0].venue {
            Some(crate::client::Venue::Room(code)) => code.into(),
            _ => Machine::room_code(0, 1).into(),
        }
    }

    /// Starts a machine on the invitation, and on what it has saved of that room.
    pub fn accept_invitation(&mut self, address: Address, role: Role) {
        let invitation = self.invitation();
        let plan = match self.machines[address].saved() {
            Some(saved) => Plan::Resume(Box::new(saved.invited(invitation, role))),
            None => Plan::Join(invitation, role),
        };
        self.launch(address, plan);
        self.connect_to_all(address);
    }

    /// Starts a machine, a new one if need be, and waits for the room's answer.
    pub fn join(&mut self, address: Address, role: Role) {
        if address == self.machines.len() {
            self.machines.push(Machine::new(address, self.seed));
        }
        self.accept_invitation(address, role);
        self.run_until(seconds(60), |world| {
            world.machines[address].stage() != crate::Stage::Knocking
        });
    }

    pub fn cheat(
        &mut self,
        address: Address,
        cheat: impl FnMut(&Machine, Address, Frame) -> Vec<Frame> + 'static,
    ) {
        self.machines[address].is_honest = false;
        self.machines[address].cheat = Some(Box::new(cheat) as Cheat);
    }

    pub fn command(&mut self, address: Address, command: Command) {
        self.drive_client(address, |client, now| client.handle_command(command, now));
    }

    pub fn connect(&mut self, one: Address, other: Address) {
        let (first, second) = (&self.machines[one], &self.machines[other]);
        let keys = (first.identity.key(), second.identity.key());
        let can_connect = first.is_running()
            && second.is_running()
            && first.venue == second.venue
            && keys.0 != keys.1;
        if can_connect && self.network.connections.insert((one, other)) {
            self.network.connections.insert((other, one));
            self.report(one, MeshEvent::Connected(keys.1));
            if self.network.connections.contains(&(one, other)) {
                self.report(other, MeshEvent::Connected(keys.0));
            }
        }
    }

    pub fn connect_to_all(&mut self, address: Address) {
        for other in 0..self.machines.len() {
            self.connect(address, other);
        }
    }

    pub fn disconnect(&mut self, one: Address, other: Address) {
        if self.network.connections.remove(&(one, other)) {
            self.network.connections.remove(&(other, one));
            for (here, there) in [(one, other), (other, one)] {
                let key = self.machines[there].identity.key();
                self.report(here, MeshEvent::Disconnected(key));
            }
        }
    }

    /// Silently loses everything between these machines and all the others.
    pub fn split(&mut self, side: &[Address]) {
        for &here in side {
            for there in (0..self.machines.len()).filter(|there| !side.contains(there)) {
                self.network.cuts.extend([(here, there), (there, here)]);
            }
        }
    }

    pub fn heal(&mut self) {
        self.network.cuts.clear();
        for address in 0..self.machines.len() {
            self.connect_to_all(address);
        }
    }

    pub fn crash(&mut self, address: Address) {
        let machine = &mut self.machines[address];
        (
            machine.client,
            machine.click_at,
            machine.outputs_until_crash,
        ) = (None, None, None);
        machine.is_asleep = false;
        machine.moves.clear();
        machine.interrupt_disk(&mut self.chance);
        for other in self.network.neighbours(address) {
            self.disconnect(address, other);
        }
    }

    pub fn restart(&mut self, address: Address) {
        self.machines[address].restart(self.now);
        self.drive(address, |_, _| {});
        self.connect_to_all(address);
    }

    pub fn honest_players(&self, log: &Log) -> cavalcade_core::Players {
        let dishonest = self.machines.iter().filter(|machine| !machine.is_honest);
        let dishonest =
            dishonest.filter_map(|machine| log.charter().player_with(machine.identity.key()));
        log.charter().players() - dishonest.collect::<cavalcade_core::Players>()
    }

    /// Lets the next thing happen, unless that is after `end`.
    fn step(&mut self, end: Duration) -> bool {
        enum Next {
            Arrival,
            Timer(Address),
            Click(Address),
            Disk(Address),
            Move(Address),
        }
        let machines = self
            .machines
            .iter()
            .enumerate()
            .filter(|(_, machine)| !machine.is_asleep)
            .flat_map(|(address, machine)| {
                let timer = machine.client.as_ref().and_then(|client| {
                    *machine.deadline.get_or_init(|| {
                        if client.is_closed() {
                            None
                        } else {
                            client.next_deadline()
                        }
                    })
                });
                [
                    timer.map(|at| (at, Next::Timer(address))),
                    machine.click_at.map(|at| (at, Next::Click(address))),
                    machine
                        .disk
                        .busy
                        .as_ref()
                        .map(|&(at, _)| (at, Next::Disk(address))),
                    machine
                        .moves
                        .front()
                        .map(|&(at, _)| (at, Next::Move(address))),
                ]
            });
        let arrival = self.network.next_arrival().map(|at| (at, Next::Arrival));
        let next = [arrival]
            .into_iter()
            .chain(machines)
            .flatten()
            .min_by_key(|&(at, _)| at);
        let Some((at, next)) = next.filter(|&(at, _)| at <= end) else {
            self.now = end;
            return false;
        };
        self.promises.count_step(at > self.now);
        self.now = self.now.max(at);
        match next {
            Next::Timer(address) => self.drive_client(address, Client::handle_time),
            Next::Disk(address) => self.finish_disk_request(address),
            Next::Move(address) => self.enter_next_venue(address),
            Next::Click(address) => {
                let command = self.machines[address].click(&mut self.chance);
                self.promises
                    .note_click(self.machines[address].replica(), &command);
                self.command(address, command);
            }
            Next::Arrival => {
                if let Some(Packet { from, to, bytes }) = self.network.take() {
                    let key = self.machines[from].identity.key();
                    self.report(to, MeshEvent::Frame(key, bytes, ReadPermit::new(())));
                }
            }
        }
        true
    }

    /// Runs until the goal is reached or the time is up, and says which.
    pub fn try_until(
        &mut self,
        limit: Duration,
        mut goal: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Broken> {
        let end = self.now + limit;
        loop {
            self.promises.verdict()?;
            if goal(self) {
                return Ok(true);
            } else if !self.step(end) {
                return Ok(false);
            }
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, limit: Duration, goal: impl FnMut(&Self) -> bool) {
        let outcome = self.try_until(limit, goal);
        assert_eq!(outcome, Ok(true), "seed {}\n{}", self.seed, self.describe());
    }

    #[track_caller]
    pub fn run_for(&mut self, time: Duration) {
        assert_eq!(
            self.try_until(time, |_| false),
            Ok(false),
            "seed {}",
            self.seed
        );
    }

    /// Runs until these machines hold the record of one finished game, and gives that game.
    #[track_caller]
    pub fn finish(&mut self, addresses: &[Address]) -> Log {
        let head = |world: &Self, address: Address| world.machines[address].final_head();
        self.run_until(seconds(7200), |world| {
            addresses.iter().all(|&it| head(world, it).is_some())
        });
        assert!(
            addresses
                .iter()
                .all(|&address| head(self, address) == head(self, addresses[0]))
        );
        let bytes = self.machines[addresses[0]]
            .record
            .as_ref()
            .unwrap()
            .to_bytes();
        Record::from_bytes(&bytes).unwrap().log().clone()
    }

    /// The game in a machine's record, if that verifies and ends as the longest settled log does.
    pub fn checked_record(&self, address: Address) -> Result<Log, Broken> {
        let bytes = self.machines[address].record.as_ref().map(Record::to_bytes);
        let record = bytes.and_then(|bytes| Record::from_bytes(&bytes).ok());
        let is_whole = |log: &Log| {
            let settled = self.promises.settled(log.charter().id());
            settled.is_some_and(|it| it.head() == log.head() && it.find(log.mark()).is_some())
        };
        let log = record.map(|record| record.log().clone());
        log.filter(is_whole).ok_or(Broken::BadRecord)
    }

    pub fn describe(&self) -> String {
        let address = |key| self.machines.iter().position(|it| it.key() == key);
        let mut text = String::new();
        for (index, machine) in self.machines.iter().enumerate() {
            text += &format!(
                "{index}{}:",
                if machine.is_honest { "" } else { ", a cheater" }
            );
            let view = machine.node().map(|node| node.view());
            if let Some((view, room)) = view.as_ref().and_then(|it| Some((it, it.room.as_ref()?))) {
                let host = view.host().and_then(|it| address(it.key));
                let people = view
                    .people
                    .iter()
                    .map(|it| (address(it.key), it.is_here, it.part));
                let rounds = room.evening.rounds().iter().map(|round| {
                    let keys = Vec::from_iter(round.keys().filter_map(address));
                    let games = round.tables().iter();
                    let held =
                        games.map(|it| room.evening.record(it.game).map(|it| it.log().steps()));
                    (round.number(), round.id(), keys, Vec::from_iter(held))
                });
                text += &format!(
                    " host {host:?}, {} of {} rounds over, {:?}\n   {:?}\n   {:?}\n  ",
                    room.rounds_over,
                    room.round,
                    view.check(crate::Action::Start),
                    Vec::from_iter(people),
                    Vec::from_iter(rounds),
                );
            } else if let Some(view) = machine.client.as_ref().map(|it| it.view()) {
                let exit = machine.node().and_then(|it| it.room.exit());
                text += &format!(" failure {:?}, exit {exit:?}", view.failure);
            }
            if let Some(table) = machine.table() {
                let (me, replica, log) = (table.me(), table.replica(), table.log());
                let (view, halted_for) = (replica.current().view(), replica.halted_for());
                let (prompt, present, members) = (table.prompt(), log.present(), log.members());
                text += &format!(
                    " {me:?} {prompt:?} {log:?} view {view} halted for {halted_for:?}, {present:?} of {members:?}"
                );
            }
            text.push('\n');
        }
        text
    }
}
