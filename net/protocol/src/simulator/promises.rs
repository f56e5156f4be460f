//! An observer who sees every frame and every replica, and checks the table's promises.

use std::collections::{HashMap, HashSet};

use cavalcade_core::protocol::{ByPlayer, Claim, Proof, Signed, encode};
use cavalcade_core::{
    GameId, Log, Mark, Move, Mover, Pending, Player, PlayerKey, Players, Step, Toss,
};

use super::machine::Machine;
use crate::Command;
use crate::table::Replica;
use crate::wire::{Frame, Message};

/// Steps at one instant after which the world is taken to be going round in circles.
const MAX_STEPS_AT_ONCE: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Broken {
    /// P1: a link was out before the move that came before its roll was fixed.
    LinkKnownEarly,
    /// P1: a roller revealed before the others had.
    CloserNotLast,
    /// P2: an honest player signed two stories, or was accused.
    HonestPlayerConvicted,
    /// P2: a person's move is in the log that the person never signed.
    ForgedMove,
    /// P3: two honest replicas settled different games.
    Divergence,
    /// P4: the game did not finish although the faults had stopped.
    Stuck,
    /// P4: a final record does not verify, or lacks something that was settled.
    BadRecord,
    /// P5: a roll was given up with no drop.
    SilentVoid,
    /// P6: an honest player who could be reached was dropped.
    HonestPlayerDropped,
    /// P6: a move was made for an honest person who had not run out of time.
    ChoiceTaken,
    /// R1: a signature was sent for a seat that is not on the disk.
    SeatNotSaved,
    /// R1: somebody came back to another role, score or chat.
    NotAsBefore,
    /// R2: people who reach each other are not in one room with one host.
    RoomSplit,
    /// R2: somebody who wants to play does not, and is not told why.
    LeftOutUntold,
    /// R3: the computer has a seat that nobody gave it.
    ComputerUnchosen,
    /// R4: a line of chat is missing, is there twice, or is out of order.
    ChatDiffers,
    /// R4: a line that has reached nobody looks sent.
    ChatLooksSent,
    /// R5: a command was neither carried out nor refused, or was carried out though not offered.
    CommandUnanswered,
    /// S1: a game counts that was not played in this evening.
    GameAdded,
    /// S1: a game of this evening does not count.
    GameErased,
    /// S1: a game counts with another result than its players saw.
    GameChanged,
    /// S1: people who have played on together see different scores.
    ScoresDiffer,
}

/// What the honest players are up against, and so which promises hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Odds {
    #[default]
    Faults,
    /// They hear each other, and decide in time.
    OneCheater,
    /// A cheater plays on with both sides of a split.
    Fork,
    /// Half of the players or more cheat together.
    Outnumbered,
}

impl Odds {
    const fn excuse(self, broken: Broken) -> bool {
        let is_harm = matches!(broken, Broken::HonestPlayerDropped | Broken::ChoiceTaken);
        match self {
            Self::OneCheater => false,
            Self::Faults => is_harm,
            Self::Fork => is_harm || matches!(broken, Broken::Divergence),
            Self::Outnumbered => {
                is_harm || matches!(broken, Broken::Divergence | Broken::ForgedMove)
            }
        }
    }
}

#[derive(Default)]
pub struct Promises {
    games: HashMap<GameId, Observed>,
    /// The seats for which a signature has been overheard.
    seats: HashSet<(PlayerKey, GameId)>,
    pub odds: Odds,
    broken: Option<Broken>,
    steps_at_once: usize,
}

#[derive(Default)]
struct Observed {
    /// The longest log that an honest replica has settled.
    settled: Option<Log>,
    /// What each honest player has sent of its own.
    signed: ByPlayer<Vec<Signed>>,
    /// The moves that people have chosen, each with the log that they saw.
    clicked: HashSet<(Mark, Move)>,
    /// For each honest link, the log for which it was first revealed, and its place in time.
    first_reveals: HashMap<(Player, u32), (Mark, usize)>,
}

impl Promises {
    pub fn verdict(&self) -> Result<(), Broken> {
        self.broken.map_or(Ok(()), Err)
    }

    pub fn count_step(&mut self, has_time_passed: bool) {
        self.steps_at_once = if has_time_passed {
            0
        } else {
            self.steps_at_once + 1
        };
        self.note(
            (self.steps_at_once < MAX_STEPS_AT_ONCE)
                .then_some(())
                .ok_or(Broken::Stuck),
        );
    }

    pub fn settled(&self, game: GameId) -> Option<&Log> {
        self.games.get(&game)?.settled.as_ref()
    }

    /// Takes a frame that an honest player sends.
    pub fn overhear(&mut self, sender: Option<Player>, bytes: &[u8]) {
        let Ok(Frame::Table(game, message)) = Frame::from_bytes(bytes) else {
            return;
        };
        for signed in message
            .statements()
            .filter(|signed| Some(signed.signer) == sender)
        {
            let outcome = self.games.entry(game).or_default().overhear(signed);
            self.note(outcome);
        }
    }

    /// Takes any frame that an honest machine sends.
    pub fn check_seat_is_saved(&mut self, machine: &Machine, bytes: &[u8]) {
        // A frame starts with its kind, and a presence is the first.
        if bytes[0] == 0
            && let Ok(Frame::Presence(_, presence)) = Frame::from_bytes(bytes)
            && let Some(agreement) = presence.agreement
            && !machine.disk.is_full
            && self.seats.insert((machine.key(), agreement.game))
        {
            let is_saved = (machine.files.values()).any(|it| contains(it, &encode(&agreement)));
            self.note(is_saved.then_some(()).ok_or(Broken::SeatNotSaved));
        }
    }

    /// Looks at an honest replica after each of its steps.
    pub fn inspect(&mut self, replica: &Replica, honest: Players) {
        if !(replica.accused() & honest).is_empty() {
            self.note(Err(Broken::HonestPlayerConvicted));
        }
        let log = replica.log();
        if !((honest & log.members()) - log.present()).is_empty() {
            self.note(Err(Broken::HonestPlayerDropped));
        }
        let game = self.games.entry(log.charter().id()).or_default();
        for outcome in game.settle(replica, honest) {
            self.note(outcome);
        }
    }

    pub fn note_click(&mut self, replica: &Replica, command: &Command) {
        if let &Command::Move(_, chosen) = command {
            let game = self.games.entry(replica.log().charter().id()).or_default();
            game.clicked.insert((replica.log().mark(), chosen));
        }
    }

    fn note(&mut self, outcome: Result<(), Broken>) {
        let broken = outcome.err().filter(|&broken| !self.odds.excuse(broken));
        self.broken = self.broken.or(broken);
    }
}

pub fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|it| it == part)
}

impl Observed {
    fn overhear(&mut self, signed: &Signed) -> Result<(), Broken> {
        let earlier = &mut self.signed[signed.signer];
        if earlier.iter().rev().any(|known| known == signed) {
            return Ok(());
        }
        if earlier
            .iter()
            .any(|known| Proof::two_stories(known, signed).is_some())
        {
            return Err(Broken::HonestPlayerConvicted);
        }
        earlier.push(signed.clone());
        if let Claim::Reveal(mark, Some(share)) = signed.claim {
            let order = self.first_reveals.len();
            self.first_reveals
                .entry((signed.signer, share.number))
                .or_insert((mark, order));
        }
        Ok(())
    }

    /// Checks each step that this replica is the first to settle.
    fn settle(&mut self, replica: &Replica, honest: Players) -> Vec<Result<(), Broken>> {
        let log = replica.settled();
        let longest = self
            .settled
            .get_or_insert_with(|| Log::new(log.charter().clone()));
        if longest.find(log.mark()).is_some() {
            return Vec::new();
        } else if log.find(longest.mark()).is_none() {
            return vec![Err(Broken::Divergence)];
        }
        let known = std::mem::replace(longest, log.clone()).steps();
        // A player alone sends nothing, so there is nothing to compare its log with.
        let is_overheard = |log: &Log| log.present().len() > 1;
        let steps = log.since(known).into_iter().filter(|log| is_overheard(log));
        steps.map(|after| self.check_step(after, honest)).collect()
    }

    fn check_step(&self, after: &Log, honest: Players) -> Result<(), Broken> {
        let before = after.before().unwrap();
        match after.last().unwrap() {
            Step::Drew { toss, .. } | Step::Rolled { toss, .. } => self.check_toss(before, toss),
            &Step::Moved {
                chosen,
                by: Mover::Person(mover),
                ..
            } if honest.contains(mover) => {
                let claim = Claim::Move(before.mark(), chosen);
                let is_signed = self.signed[mover]
                    .iter()
                    .rev()
                    .any(|signed| signed.claim == claim);
                is_signed.then_some(()).ok_or(Broken::ForgedMove)?;
                let is_chosen = self.clicked.contains(&(before.mark(), chosen));
                is_chosen.then_some(()).ok_or(Broken::ChoiceTaken)
            }
            Step::Changed(change)
                if change.pending != Pending::Kept && change.dropped.is_empty() =>
            {
                Err(Broken::SilentVoid)
            }
            Step::Changed(change) if change.expelled.iter().any(|&(it, _)| honest.contains(it)) => {
                Err(Broken::HonestPlayerConvicted)
            }
            _ => Ok(()),
        }
    }

    fn check_toss(&self, before: &Log, toss: &Toss) -> Result<(), Broken> {
        let first_reveal = |player| self.first_reveals.get(&(player, toss.number()));
        let reveals = || toss.links().filter_map(|(player, _)| first_reveal(player));
        let is_this_position =
            |log: &Log| (log.head(), log.roll_number()) == (before.head(), toss.number());
        if !reveals().all(|&(mark, _)| before.find(mark).is_some_and(is_this_position)) {
            return Err(Broken::LinkKnownEarly);
        }
        if let Some(Mover::Person(roller)) = before.chooser()
            && let Some(&(_, closed)) = first_reveal(roller)
            && reveals().any(|&(_, order)| order > closed)
        {
            return Err(Broken::CloserNotLast);
        }
        // Numbers are skipped only for a change of players, since the last roll or while it was open.
        let Some(last) = before
            .rewind()
            .find(|log| log.ends_in_toss())
            .and_then(Log::before)
        else {
            return Ok(());
        };
        let lately = before
            .rewind()
            .take_while(|log| log.steps() >= last.steps());
        let mut changes = lately.filter(|log| matches!(log.last(), Some(Step::Changed(_))));
        let is_explained = last.roll_number() + 1 == toss.number() || changes.next().is_some();
        is_explained.then_some(()).ok_or(Broken::SilentVoid)
    }
}

impl Message {
    /// Every statement that this makes known, outside its history.
    pub fn statements(&self) -> impl Iterator<Item = &Signed> {
        let (own, transcript) = match self {
            Self::Statement(signed) => (Some(signed), None),
            Self::Halt(halt) => (Some(&halt.signed), Some(&halt.evidence.transcript)),
            Self::Transcript(transcript) => (None, Some(&**transcript)),
            Self::Proof(_) => (None, None),
        };
        transcript
            .into_iter()
            .flat_map(|it| it.statements())
            .chain(own)
    }
}
