//! Members who run the real program, and send, sign, withhold and replay what their keys allow.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use cavalcade_core::protocol::{ByPlayer, Change, Claim, Share, Signed};
use cavalcade_core::{
    DealtTable, Evening, Game, GameId, Level, Log, Phase, Players, Record, Round, RoundDraft,
};

use crate::client::Plan;
use crate::simulator::machine::Machine;
use crate::simulator::network::{Address, Packet};
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Frame, Items};
use crate::{Command, Refusal, RoomPlan, SeatPlan};

/// How many frames are kept, to be sent again.
const TAPE: usize = 200;

pub struct Cheaters {
    addresses: Vec<Address>,
    tricks: Rc<RefCell<Tricks>>,
    forked: BTreeSet<GameId>,
}

/// What is done to the frames of the cheaters' programs.
#[derive(Default)]
struct Tricks {
    withheld: HashSet<(Address, Discriminant<Frame>)>,
    /// What is offered to anybody who asks.
    offered: Items,
    tape: Vec<Frame>,
}

impl Tricks {
    fn treat(&mut self, to: Address, mut frame: Frame) -> Vec<Frame> {
        let has_offer = !self.offered.records.is_empty();
        match &mut frame {
            Frame::Table(..) | Frame::Status(..) => return vec![frame],
            Frame::Presence(_, presence) if has_offer => presence.holds.evening[0] ^= 1,
            Frame::Items(items) => {
                items.rounds.splice(..0, self.offered.rounds.clone());
                items.records.splice(..0, self.offered.records.clone());
            }
            _ => {}
        }
        if self.tape.len() < TAPE && self.tape.last() != Some(&frame) {
            self.tape.push(frame.clone());
        }
        let is_withheld = self.withheld.contains(&(to, discriminant(&frame)));
        Vec::from_iter((!is_withheld).then_some(frame))
    }

    fn offer(&mut self, rounds: &[Round], record: &Record) {
        self.offered.rounds = rounds.to_vec();
        self.offered.records = vec![record.to_bytes()];
    }
}

impl Cheaters {
    pub fn new(world: &mut World, addresses: Vec<Address>) -> Self {
        let tricks = Rc::new(RefCell::new(Tricks::default()));
        for &address in &addresses {
            let tricks = Rc::clone(&tricks);
            // At their tables they play fairly, so the table's promises are checked for them too.
            world.machines[address].cheat = Some(Box::new(move |_, to, frame| {
                tricks.borrow_mut().treat(to, frame)
            }));
        }
        Self {
            addresses,
            tricks,
            forked: BTreeSet::new(),
        }
    }

    pub fn includes(&self, address: Address) -> bool {
        self.addresses.contains(&address)
    }

    pub fn withhold_nothing(&self) {
        self.tricks.borrow_mut().withheld.clear();
    }

    pub fn stop(&self) {
        self.tricks.take();
    }

    /// Two who have lost a game of three play it again between themselves.
    pub fn look(&mut self, world: &World) {
        let &[one, other] = &self.addresses[..] else {
            return;
        };
        let finished = |address: Address| {
            let table = world.machines[address].table()?;
            let is_signed = table.me().is_some() && table.replica().current().is_complete();
            (is_signed && table.log().present().len() == 3).then(|| table.log())
        };
        if let (Some(real), Some(same)) = (finished(one), finished(other))
            && real == same
            && real.charter().players().len() == 3
            && self.forked.insert(real.charter().id())
            && let Some(fork) = played_again(world, real, [one, other])
        {
            self.tricks.borrow_mut().offer(&[], &fork);
        }
    }

    pub fn strike(&mut self, world: &mut World) {
        let Some(&from) = world.chance.choose(&self.addresses) else {
            return;
        };
        let to = world.chance.below(world.machines.len());
        let old_frame = world.chance.choose(&self.tricks.borrow().tape).cloned();
        let mut sent = Vec::new();
        match world.chance.below(12) {
            0 | 1 => self.withhold_nothing(),
            2..=4 => {
                let kind = old_frame.as_ref().map(discriminant);
                self.tricks
                    .borrow_mut()
                    .withheld
                    .extend(kind.map(|it| (to, it)));
            }
            5 | 6 => sent.extend(old_frame),
            7 => {
                let evening = evening_of_last_week();
                let (record, _) = evening.records().next().unwrap();
                self.tricks.borrow_mut().offer(evening.rounds(), record);
            }
            8 => self.offer_game_of_its_own(world, from),
            9 => world.command(from, Command::CloseRound),
            10 => sent = claim_to_host(world, from, &self.tricks.borrow().tape),
            // A host may put anybody out, and a newcomer cannot tell who the host is.
            _ if host_of(world, to).is_none_or(|it| self.includes(it)) => {}
            _ => sent.push(Frame::Refusal(Refusal::Crowded)),
        }
        for frame in sent {
            let packet = Packet {
                from,
                to,
                bytes: frame.to_bytes(),
            };
            world.network.send(packet, world.now, &mut world.chance);
        }
    }

    /// A game against the computer, in a round that the cheater has signed for this evening.
    fn offer_game_of_its_own(&self, world: &World, address: Address) {
        let view = world.machines[address].node().map(|it| it.view());
        let evening = view.and_then(|it| it.room).map(|it| it.evening);
        let Some(latest) = evening.as_ref().and_then(|it| it.rounds().last()) else {
            return;
        };
        let mut alone = World::new(world.seed + 1, address + 1);
        let seats = vec![SeatPlan::Computer(Level::Random)];
        let plan: RoomPlan = alone.plan(terms(Game::CaNguaTwoDice, 1), seats);
        alone.launch(address, Plan::Alone(plan));
        let game = alone.finish(&[address]).charter().id();
        let machine = &alone.machines[address];
        let draft = RoundDraft {
            tables: vec![DealtTable {
                game,
                keys: vec![machine.key()],
            }],
            ..latest.draft().clone()
        };
        let signature = machine.identity.sign(draft.id());
        let round = Round::try_from((draft, vec![signature])).unwrap();
        self.tricks
            .borrow_mut()
            .offer(&[round], machine.record.as_ref().unwrap());
    }
}

fn host_of(world: &World, address: Address) -> Option<Address> {
    world.machines[address].client.as_ref()?;
    world.host_at(address)
}

/// A presence and a lobby in which the cheater is the oldest host that there can be.
fn claim_to_host(world: &World, address: Address, tape: &[Frame]) -> Vec<Frame> {
    let machine = &world.machines[address];
    let presence = tape
        .iter()
        .rev()
        .find(|it| matches!(it, Frame::Presence(..)));
    let (Some(Frame::Presence(mut serial, mut presence)), Some(node)) =
        (presence.cloned(), machine.node())
    else {
        return Vec::new();
    };
    serial.run += 1;
    presence.host = Some(machine.key());
    let mut lobby = node.room.lobby().clone();
    lobby.host = machine.key();
    lobby.opened_at = 0;
    lobby.handovers += 1;
    lobby.members.sort_by_key(|it| it.key != machine.key());
    vec![
        Frame::Presence(serial, presence),
        Frame::Lobby(Box::new(lobby)),
    ]
}

/// One game of machines 0 and 1, in the room that machine 0 opens first, a week before any world.
pub fn evening_of_last_week() -> Arc<Evening> {
    static EVENING: LazyLock<Arc<Evening>> = LazyLock::new(|| {
        let mut world = World::new(u64::from(u32::MAX), 2);
        for machine in &mut world.machines {
            machine.first_day -= seconds(7 * 24 * 3600);
        }
        world.start(terms(Game::CaNguaTwoDice, 1), Vec::new());
        world.finish(&[0, 1]);
        world.room_at(0).evening
    });
    Arc::clone(&EVENING)
}

/// A longer game under the same charter, between two of its players, and with another winner.
pub fn played_again(world: &World, real: &Log, pair: [Address; 2]) -> Option<Record> {
    let machines = pair.map(|address| &world.machines[address]);
    let present: Players = machines.iter().filter_map(|it| it.replica().me()).collect();
    let reveals = |log: &Log| -> Vec<Signed> {
        let reveal = |machine: &Machine| {
            let (number, secrets) = (log.roll_number(), machine.replica().secrets().unwrap());
            let link = if log.is_decided() {
                None
            } else {
                secrets.chain.link(number)
            };
            let share = link.map(|link| Share { number, link });
            machine.sign(1, Claim::Reveal(log.mark(), share))
        };
        machines.map(reveal).into()
    };
    let play = |floor| {
        let change = Change {
            present,
            floor,
            ..Change::default()
        };
        let mut log = Log::new(real.charter().clone()).changed(change).unwrap();
        while !log.is_decided() {
            log = if let Phase::Move(roll) = log.phase() {
                log.moved(log.position().legal_moves(log.rules(), roll)[0])
            } else {
                let mut by_player = ByPlayer::default();
                for reveal in reveals(&log) {
                    by_player[reveal.signer] = Some(reveal.clone());
                }
                log.rolled(&by_player)
            }
            .unwrap();
        }
        log
    };
    let is_wanted =
        |log: &Log| log.steps() > real.steps() && log.outcome().winners != real.outcome().winners;
    let log = (0..12).map(play).find(is_wanted)?;
    Some(Record::new(log.clone(), reveals(&log)).unwrap())
}
