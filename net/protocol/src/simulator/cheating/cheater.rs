//! A player who runs the real program, tampers with all that it sends, and adds its own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use cavalcade_core::Player;
use cavalcade_core::protocol::{Claim, Proof, Signed};

use super::forgery::Forger;
use crate::Command;
use crate::simulator::chance::Chance;
use crate::simulator::network::{Address, Packet};
use crate::simulator::world::World;
use crate::table::{HaltReasons, Lockstep};
use crate::wire::{Frame, Message};

/// How many of its own frames it keeps, to send them again.
const TAPE: usize = 64;

pub struct Cheater {
    address: Address,
    player: Player,
    /// What its program wants to send.
    outbox: Rc<RefCell<Vec<(Address, Frame)>>>,
    /// What it does to each kind of frame for each player, if not to send it at once.
    habits: BTreeMap<(Address, Kind), Habit>,
    /// A careful cheater sends nothing that convicts it, and so stays at the table.
    is_careful: bool,
    signed: Vec<Signed>,
    tape: Vec<Frame>,
    /// The game and the journal as they were at each earlier strike.
    past: Vec<Lockstep>,
    backups: Vec<Vec<u8>>,
    longest_rest_ms: usize,
    strikes_at: Duration,
    forgeries: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Input,
    Halt,
    Acceptance,
    Transcript,
    Heartbeat,
}

#[derive(Clone, Copy)]
enum Habit {
    Withhold,
    Delay(Duration),
    /// Each frame is up to this many milliseconds late, so they overtake each other.
    Shuffle(usize),
}

impl Kind {
    const ALL: [Self; 5] = [
        Self::Input,
        Self::Halt,
        Self::Acceptance,
        Self::Transcript,
        Self::Heartbeat,
    ];

    fn of(frame: &Frame) -> Self {
        match frame {
            Frame::Table(_, Message::Statement(signed)) => match signed.claim {
                Claim::Accept(_) => Self::Acceptance,
                _ => Self::Input,
            },
            Frame::Table(_, Message::Halt(_)) => Self::Halt,
            Frame::Table(..) => Self::Transcript,
            _ => Self::Heartbeat,
        }
    }
}

impl Cheater {
    pub fn new(world: &mut World, address: Address) -> Self {
        let outbox = Rc::new(RefCell::new(Vec::new()));
        let intercepted = outbox.clone();
        world.cheat(address, move |_, to, frame| {
            intercepted.borrow_mut().push((to, frame));
            Vec::new()
        });
        Self {
            address,
            player: world.machines[address].replica().me().unwrap(),
            outbox,
            habits: BTreeMap::new(),
            is_careful: world.chance.percent(80),
            signed: Vec::new(),
            tape: Vec::new(),
            past: Vec::new(),
            backups: Vec::new(),
            longest_rest_ms: world.chance.pick(&[3000, 10_000, 30_000]),
            strikes_at: world.now + world.chance.millis(0..10_000),
            forgeries: 0,
        }
    }

    pub fn has_mail(&self) -> bool {
        !self.outbox.borrow().is_empty()
    }

    pub const fn strikes_at(&self) -> Duration {
        self.strikes_at
    }

    pub const fn forgeries(&self) -> usize {
        self.forgeries
    }

    /// Treats its program's frames by its habits, and strikes if the time has come.
    pub fn advance(&mut self, world: &mut World) {
        for (to, frame) in self.outbox.take() {
            let delay = match self.habits.get(&(to, Kind::of(&frame))) {
                Some(Habit::Withhold) => continue,
                Some(&Habit::Delay(delay)) => delay,
                Some(&Habit::Shuffle(longest)) => world.chance.millis(0..longest),
                None => Duration::ZERO,
            };
            self.send(world, to, frame, delay);
        }
        if self.strikes_at <= world.now {
            self.strike(world);
            self.strikes_at = world.now + world.chance.millis(1..self.longest_rest_ms);
        }
    }

    /// Plays a few tricks at once, on some of the others.
    fn strike(&mut self, world: &mut World) {
        let machine = &world.machines[self.address];
        self.past.push(machine.replica().current().clone());
        self.backups.extend(machine.journal.clone());
        let others = (0..world.machines.len()).filter(|&it| it != self.address);
        let mut targets: Vec<Address> = others.collect();
        if world.chance.percent(70) {
            targets = vec![world.chance.pick(&targets)];
        }
        if world.chance.percent(30) {
            let flood = self.forger(world).flood();
            self.aim(world, &targets, &flood, Duration::ZERO);
        }
        let mut delay = Duration::ZERO;
        for _ in 0..=world.chance.below(3) {
            let forged = self.play_trick(world, &targets);
            delay += world.chance.millis(0..200);
            self.aim(world, &targets, &forged, delay);
        }
    }

    /// Sends these frames, and whatever its program has just said, to these players alone.
    fn aim(&mut self, world: &mut World, targets: &[Address], forged: &[Frame], delay: Duration) {
        self.forgeries += forged.len();
        let aimed = (targets.iter()).flat_map(|&to| forged.iter().map(move |it| (to, it.clone())));
        for (to, frame) in self.outbox.take().into_iter().chain(aimed) {
            if targets.contains(&to) {
                self.send(world, to, frame, delay);
            }
        }
    }

    fn forger<'a>(&'a self, world: &'a mut World) -> Forger<'a> {
        Forger {
            machines: &world.machines,
            machine: &world.machines[self.address],
            past: &self.past,
            tape: &self.tape,
            is_careful: self.is_careful,
            chance: &mut world.chance,
        }
    }

    fn play_trick(&mut self, world: &mut World, targets: &[Address]) -> Vec<Frame> {
        match world.chance.below(20) {
            0..=2 => self.habits.clear(),
            3..=5 => self.take_up_habit(targets, &mut world.chance),
            6..=9 => self.halt(world),
            10 => self.change_pace(world),
            11 if world.chance.percent(20) => self.restore_backup(world),
            11 => return Vec::from_iter(world.chance.choose(&self.tape).cloned()),
            _ => return self.forger(world).anything(),
        }
        Vec::new()
    }

    fn take_up_habit(&mut self, targets: &[Address], chance: &mut Chance) {
        let longest = chance.pick(&[1500, 5000, 12_000, 25_000]);
        let delay = Habit::Delay(chance.millis(0..longest));
        let habit = chance.pick(&[Habit::Withhold, delay, delay, Habit::Shuffle(longest)]);
        for kind in Kind::ALL.into_iter().filter(|_| chance.percent(60)) {
            self.habits
                .extend(targets.iter().map(|&to| ((to, kind), habit)));
        }
    }

    /// Has its program halt, and blame the same players from now on.
    fn halt(&self, world: &mut World) {
        let reasons = HaltReasons {
            blames: world.chance.players() | world.chance.players(),
            welcomes: world.chance.players(),
            leaving: false,
        };
        world.drive(self.address, |node, now| {
            let table = node.table_mut().unwrap();
            table.replica_mut().forced_reasons = Some(reasons);
            table.halt_for_no_reason();
            node.handle_time(now);
        });
    }

    /// Its person walks away, or comes back.
    fn change_pace(&self, world: &mut World) {
        world.machines[self.address].thinking_ms = world.chance.percent(70).then_some(0..300);
        world.command(self.address, Command::Return);
    }

    fn restore_backup(&self, world: &mut World) {
        if let Some(backup) = world.chance.choose(&self.backups) {
            world.crash(self.address);
            world.machines[self.address].journal = Some(backup.clone());
            world.restart(self.address);
        }
    }

    fn send(&mut self, world: &mut World, to: Address, frame: Frame, delay: Duration) {
        if self.is_careful && !self.keeps_to_its_story(&frame) {
            return;
        }
        let (from, bytes) = (self.address, frame.to_bytes());
        world.network.send(
            Packet { from, to, bytes },
            world.now + delay,
            &mut world.chance,
        );
        if self.tape.len() == TAPE {
            self.tape.swap_remove(world.chance.below(TAPE));
        }
        self.tape.push(frame);
    }

    /// Whether this frame contradicts nothing that was sent. If so, it is taken to be sent.
    fn keeps_to_its_story(&mut self, frame: &Frame) -> bool {
        let Frame::Table(_, message) = frame else {
            return true;
        };
        for new in message.statements().filter(|it| it.signer == self.player) {
            if self.signed.iter().rev().any(|old| old == new) {
                continue;
            } else if (self.signed.iter()).any(|old| Proof::two_stories(old, new).is_some()) {
                return false;
            }
            self.signed.push(new.clone());
        }
        !matches!(message, Message::Proof(proof) if proof.culprit() == self.player)
    }
}
