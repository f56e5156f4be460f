//! The hash-chained log of a game's inputs, from which every player derives the same position.

mod audit;
mod change;
mod history;
mod outcome;
mod places;
mod play;
mod proof;
mod state;
mod step;

use std::fmt;
use std::sync::Arc;

pub use audit::VoidRoll;
pub use change::{Change, MAX_LEAP, MAX_RETURNS};
pub use history::History;
use history::Stretch;
pub use outcome::{EndedBy, Outcome};
pub(crate) use places::Race;
pub use places::{Forfeit, Standing};
pub use play::LogError;
pub use proof::{Offence, Proof};
use state::State;
pub use step::{Mover, Pending, Phase, RosterChange, Step};

use crate::charter::{Charter, Origin};
use crate::hash::Hash;
use crate::mark::Mark;
use crate::players::{Player, Players};
use crate::rules::{ByColour, Ply, Position, Rules};
use crate::signed::Signed;

/// A game so far. A log never changes: a step makes a new one that shares the old, so a clone is
/// cheap and every earlier moment of the game is a `Log` too.
#[derive(Clone)]
pub struct Log(Arc<Moment>);

struct Moment {
    charter: Charter,
    /// The log before the last step, and that step.
    last: Option<(Log, Step)>,
    mark: Mark,
    state: State,
    /// The last whole stretch of the log before the last step.
    stretch: Option<Arc<Stretch>>,
}

impl Log {
    /// The log of a game that has not begun.
    pub fn new(charter: Charter) -> Self {
        Self(Arc::new(Moment {
            mark: Mark {
                steps: 0,
                head: charter.id(),
            },
            state: State::opening(&charter),
            last: None,
            stretch: None,
            charter,
        }))
    }

    /// The agreement under which the game is played.
    pub fn charter(&self) -> &Charter {
        &self.0.charter
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.charter().rules()
    }

    /// The log's length and head.
    pub fn mark(&self) -> Mark {
        self.0.mark
    }

    /// The number of steps.
    pub fn steps(&self) -> u32 {
        self.mark().steps
    }

    /// Where the horses stand, and whose turn it is once the draw is made.
    pub fn position(&self) -> &Position {
        &self.0.state.position
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        self.0.state.phase
    }

    /// The number of the pending roll, or of the roll whose move is awaited.
    pub fn roll_number(&self) -> u32 {
        self.0.state.number
    }

    /// The players who have neither left nor been expelled.
    pub fn members(&self) -> Players {
        self.0.state.members
    }

    /// The members with whom the table is playing. The computer stands in for the others.
    pub fn present(&self) -> Players {
        self.0.state.present
    }

    /// Whether a player has come back as often as anyone may without everybody's agreement.
    pub fn has_used_up_returns(&self, player: Player) -> bool {
        self.0.state.returns[player] >= MAX_RETURNS
    }

    /// The last step.
    pub fn last(&self) -> Option<&Step> {
        self.0.last.as_ref().map(|(_, step)| step)
    }

    /// Whether the last step threw the dice, for a turn or to draw who starts.
    pub fn ends_in_toss(&self) -> bool {
        matches!(self.last(), Some(Step::Drew { .. } | Step::Rolled { .. }))
    }

    /// The log before the last step.
    pub fn before(&self) -> Option<&Self> {
        self.0.last.as_ref().map(|(before, _)| before)
    }

    /// This log and every earlier one, back to the empty log.
    pub fn rewind(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |log| log.before())
    }

    /// The log as it was with this many steps.
    pub fn at(&self, steps: u32) -> Option<&Self> {
        self.rewind().nth(self.steps().checked_sub(steps)? as usize)
    }

    /// The log with this mark, if this one is it or grew from it.
    pub fn find(&self, mark: Mark) -> Option<&Self> {
        self.at(mark.steps).filter(|log| log.mark() == mark)
    }

    /// The log after each step that followed the first `steps`, oldest first.
    pub fn since(&self, steps: u32) -> Vec<&Self> {
        let mut later: Vec<_> = self
            .rewind()
            .take_while(|log| log.steps() > steps)
            .collect();
        later.reverse();
        later
    }

    /// The head after the last roll or move. Who goes or comes after that does not alter it.
    pub fn head(&self) -> Hash {
        let mut played = self.rewind().skip_while(|log| log.change().is_some());
        played.next().unwrap_or(self).mark().head
    }

    /// Every roll that was played out, with its move.
    pub fn plies(&self) -> Vec<Ply> {
        self.since(0).into_iter().filter_map(Self::ply).collect()
    }

    /// How many times the seats have rolled. The draw is not counted.
    pub fn rolls(&self) -> usize {
        let is_roll = |log: &&Self| matches!(log.last(), Some(Step::Rolled { .. }));
        self.rewind().filter(is_roll).count()
    }

    /// How many times the table went on without each seat's player.
    pub fn drops(&self) -> ByColour<u32> {
        let mut drops = ByColour::default();
        let dropped = self.changes().flat_map(|change| change.dropped.iter());
        for colour in dropped.flat_map(|player| self.charter().colours_of(player)) {
            drops[colour] += 1;
        }
        drops
    }

    /// Every roster change, the latest first.
    pub fn changes(&self) -> impl Iterator<Item = &RosterChange> {
        self.rewind().filter_map(Self::change)
    }

    /// The reveal that gave each player's latest link, for those who have had a hand in a toss.
    pub(crate) fn last_reveals(&self) -> impl Iterator<Item = &Signed> {
        self.0.state.last_reveals.values()
    }

    fn change(&self) -> Option<&RosterChange> {
        match self.last()? {
            Step::Changed(change) => Some(change),
            _ => None,
        }
    }

    fn ply(&self) -> Option<Ply> {
        let (before, step) = self.0.last.as_ref()?;
        let (roll, chosen) = match *step {
            Step::Rolled { roll, lost, .. } if lost => (roll, None),
            Step::Moved { roll, chosen, .. } => (roll, Some(chosen)),
            _ => return None,
        };
        Some(Ply {
            before: *before.position(),
            roll,
            chosen,
            after: *self.position(),
        })
    }
}

impl Origin {
    /// The position at the end of this log.
    pub fn at(log: &Log) -> Self {
        Self::new(log.charter().id(), log.mark(), log.position())
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.mark() == other.mark()
    }
}

impl Eq for Log {}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mark { steps, head } = self.mark();
        write!(f, "Log({steps} steps, {head:?}, {:?})", self.phase())
    }
}

/// Frees the chain in a loop: recursion would overflow the stack on a long game.
impl Drop for Moment {
    fn drop(&mut self) {
        let mut last = self.last.take();
        while let Some((Log(before), _)) = last {
            last = Arc::into_inner(before).and_then(|mut moment| moment.last.take());
        }
    }
}
