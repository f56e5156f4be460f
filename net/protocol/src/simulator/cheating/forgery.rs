//! Well-formed frames that no honest program sends. They lie close to the truth, where they may
//! be believed.

use std::sync::Arc;

use cavalcade_core::protocol::{Change, Claim, HaltClaim, Proof, Share, Signed};
use cavalcade_core::{Log, Move, Mover, Phase, Place, Player, Players};

use crate::Away;
use crate::simulator::chance::Chance;
use crate::simulator::machine::Machine;
use crate::table::{Checkpoint, Lockstep};
use crate::wire::{Evidence, Frame, HaltMessage, Intent, Message, Transcript};

/// More statements than a player forwards at once.
const FLOOD: u32 = 20;

pub struct Forger<'a> {
    /// The cheaters among these lend it their keys.
    pub machines: &'a [Machine],
    pub machine: &'a Machine,
    pub past: &'a [Lockstep],
    pub tape: &'a [Frame],
    /// Whether it signs no false link and no bad move.
    pub is_careful: bool,
    pub chance: &'a mut Chance,
}

impl<'a> Forger<'a> {
    pub fn anything(&mut self) -> Vec<Frame> {
        let game = self.machine.log().charter().id();
        let has_accomplice = self.machines.iter().filter(|it| !it.is_honest).count() > 1;
        let message = match self.chance.below(if has_accomplice { 16 } else { 9 }) {
            0 => return Vec::from_iter(self.status()),
            1 => return Vec::from_iter(self.status_with_false_intent()),
            2 => self.hearsay(),
            3..=5 => self.statement().map(Message::Statement),
            6 | 7 => Some(self.view()).map(|view| self.halt(view)),
            _ => self.checkpoint(),
        };
        Vec::from_iter(message.map(|message| Frame::Table(game, message)))
    }

    fn view(&mut self) -> u32 {
        let replica = self.machine.replica();
        let (current, next) = (replica.current().view(), replica.next_view());
        let far = next.saturating_add(self.chance.below(2000) as u32);
        let near = [current, current, next - 1, next, next.saturating_add(1)];
        match self.chance.below(10) {
            0 => self.chance.pick(&[0, far, u32::MAX - 1, u32::MAX]),
            _ => self.chance.pick(&near),
        }
    }

    fn lockstep(&mut self) -> &'a Lockstep {
        match self.chance.choose(self.past) {
            Some(past) if self.chance.percent(30) => past,
            _ => self.machine.replica().current(),
        }
    }

    /// A log that was, or one that could follow it.
    fn log(&mut self) -> Log {
        let lockstep = self.lockstep();
        let log = self.chance.pick(&[lockstep.log(), &lockstep.base().log]);
        let next = match self.chance.below(4) {
            0 => self.legal_move(log).and_then(|it| log.moved(it).ok()),
            1 => {
                let present = self.chance.players();
                self.with_roster(log, present)
            }
            _ => None,
        };
        next.unwrap_or_else(|| log.clone())
    }

    fn with_roster(&mut self, log: &Log, present: Players) -> Option<Log> {
        let change = Change {
            present,
            floor: self.chance.pick(&[0, 0, log.roll_number() + 9]),
            ..Change::default()
        };
        log.changed(change).ok()
    }

    fn legal_move(&mut self, log: &Log) -> Option<Move> {
        let Phase::Move(roll) = log.phase() else {
            return None;
        };
        let moves = log.position().legal_moves(log.rules(), roll);
        Some(self.chance.pick(&moves))
    }

    fn statement(&mut self) -> Option<Signed> {
        let (log, me) = (self.log(), self.machine.replica().me()?);
        let is_false = !self.is_careful && self.chance.percent(20);
        let claim = match self.chance.below(4) {
            0 => Claim::Reveal(log.mark(), share(self.machine, &log, is_false)),
            1 if is_false => {
                let (from, to) = (Place::STABLE, Place::CENTRE);
                Claim::Move(log.mark(), Move { from, to })
            }
            1 if !self.is_careful || log.mover() == Some(Mover::Person(me)) => {
                Claim::Move(log.mark(), self.legal_move(&log)?)
            }
            2 => Claim::Accept(log.mark()),
            _ => Claim::Vote(log.mark(), self.chance.pick(&Player::ALL)),
        };
        Some(self.machine.sign(self.view(), claim))
    }

    fn halt(&mut self, view: u32) -> Message {
        let lockstep = self.lockstep();
        let (log, transcript) = (lockstep.log(), lockstep.transcript());
        let proofs = self.false_proof().filter(|_| self.chance.percent(5));
        let evidence = Evidence {
            transcript,
            proofs: Vec::from_iter(proofs),
        };
        let number = log.roll_number();
        let claim = HaltClaim {
            reached: lockstep.progress(),
            head: log.mark().head,
            settled: lockstep.base().log.mark(),
            first_secret: self.chance.pick(&[0, number, number + 64, u32::MAX]),
            blames: self.chance.players(),
            welcomes: self.chance.players(),
            leaving: self.chance.percent(3),
            evidence: evidence.hash(),
        };
        let signed = self.machine.sign(view, Claim::Halt(claim));
        Message::Halt(Arc::new(HaltMessage { signed, evidence }))
    }

    /// Acceptances or halts for one view after another.
    pub fn flood(&mut self) -> Vec<Frame> {
        let ahead = self.chance.pick(&[0, 100, 100, 100]) * self.past.len() as u32;
        let first = self.machine.replica().next_view().saturating_add(ahead);
        let (accept, halts) = (Claim::Accept(self.log().mark()), self.chance.percent(10));
        let game = self.machine.log().charter().id();
        let junk = |view| {
            if halts {
                self.halt(view)
            } else {
                Message::Statement(self.machine.sign(view, accept))
            }
        };
        let messages = (first..first.saturating_add(FLOOD)).map(junk);
        messages.map(|it| Frame::Table(game, it)).collect()
    }

    /// A log in which only the cheaters are present, signed by them all.
    fn checkpoint(&mut self) -> Option<Message> {
        let mut gang: Vec<&Machine> = self.machines.iter().filter(|it| !it.is_honest).collect();
        gang.sort_by_key(|machine| machine.replica().me());
        let present = gang.iter().filter_map(|it| it.replica().me()).collect();
        // The earliest point that anybody would adopt takes back the most.
        let base = self.machine.replica().current().base();
        let (log, view) = if self.chance.percent(70) {
            (base.log.clone(), base.view)
        } else {
            (self.log(), self.view())
        };
        let log = self.with_roster(&log, present).unwrap_or(log);
        let is_settled = self.chance.percent(25);
        let sign = |machine: &Machine| {
            if is_settled {
                machine.sign(view, Claim::Reveal(log.mark(), share(machine, &log, false)))
            } else {
                machine.sign(view, Claim::Accept(log.mark()))
            }
        };
        let certificate = gang.into_iter().map(sign).collect();
        let checkpoint = Checkpoint {
            view,
            log,
            certificate,
        };
        Some(Message::Transcript(Arc::new(Transcript::of(&checkpoint))))
    }

    /// Something that anybody once signed: as it is, or as evidence against them.
    fn hearsay(&mut self) -> Option<Message> {
        match self.chance.below(3) {
            0 => self.overheard().map(Message::Statement),
            1 => Some(Message::Transcript(Arc::new(self.lockstep().transcript()))),
            _ => self.false_proof().map(Message::Proof),
        }
    }

    fn overheard(&mut self) -> Option<Signed> {
        let heard: Vec<Message> = self.machine.replica().fork_evidence().collect();
        self.chance.choose(&heard)?.signed().cloned()
    }

    fn false_proof(&mut self) -> Option<Proof> {
        let signed = self.overheard()?;
        Some(match self.chance.below(3) {
            0 => Proof::TwoStories(signed, self.overheard()?),
            1 => Proof::FalseLink(signed),
            _ => Proof::BadMove(signed),
        })
    }

    fn status(&mut self) -> Option<Frame> {
        let mut frames = self.tape.iter().rev();
        let (game, mut status) = frames.find_map(|frame| match frame {
            &Frame::Status(game, status) => Some((game, status)),
            _ => None,
        })?;
        let (holdings, player) = (&mut status.holdings, self.chance.pick(&Player::ALL));
        match self.chance.below(6) {
            0 => holdings.reached.view = self.view(),
            1 => holdings.reached.steps = self.chance.pick(&[0, u32::MAX]),
            2 => holdings.halts[player] = self.view(),
            3 => holdings.accused = self.chance.players(),
            4 => holdings.is_complete = true,
            _ => status.hears = self.chance.players(),
        }
        Some(Frame::Status(game, status))
    }

    fn status_with_false_intent(&mut self) -> Option<Frame> {
        let Frame::Status(game, mut status) = self.status()? else {
            return None;
        };
        status.intent = Intent {
            away: self.chance.pick(&[None, Some(Away::Asleep)]),
            waits_for: self.chance.players(),
            plays_on_without: self.chance.players(),
        };
        status.stands_back = self.chance.percent(10);
        status.your_copy_stood_back = self.chance.percent(10);
        Some(Frame::Status(game, status))
    }
}

/// The link that this machine owes at the end of this log, or else its next one.
fn share(machine: &Machine, log: &Log, is_false: bool) -> Option<Share> {
    let (replica, number) = (machine.replica(), log.roll_number());
    let link = (replica.secrets()?.chain).link(number + u32::from(is_false))?;
    (log.link_owners().contains(replica.me()?)).then_some(Share { number, link })
}
