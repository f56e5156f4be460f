//! A game in progress: a [`Replica`], and the clocks that tell it when to act.

mod commands;
mod conduct;
mod gossip;
mod journal;
mod regrouping;
mod replica;
mod report;
mod timers;
mod turn;

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::protocol::{ByPlayer, Progress};
use cavalcade_core::{Charter, Hash, Log, Phase, Player, PlayerKey, Players};

use conduct::Conduct;
use gossip::Contact;
pub(crate) use gossip::Status;
pub use journal::{Journal, JournalError};
use regrouping::Attempt;
#[cfg(test)]
pub(crate) use replica::{Grounds, Lockstep};
pub(crate) use replica::{Message, Replica, Saved, Secrets};
use report::Report;
use timers::Timer;

use crate::model::{Output, Preferences};

/// Timers fired in one call. Computer seats could otherwise play a whole game without a breath.
const MAX_FIRINGS: usize = 16;

#[derive(Debug)]
pub(crate) struct Table {
    replica: Replica,
    preferences: Preferences,
    now: Duration,
    /// The connected players and spectators.
    contacts: BTreeMap<PlayerKey, Contact>,
    conduct: ByPlayer<Conduct>,
    last_heartbeat: Duration,
    waiting: Waiting,
    /// The opening of the view for which this player has halted.
    attempt: Option<Attempt>,
    /// The number of the roll that the person has asked for.
    wanted_roll: Option<u32>,
    /// The number of a roll that the turn timer made, so that its move follows at once.
    timed_out_roll: Option<u32>,
    benched: bool,
    welcomes: Players,
    report: Report,
    /// Outputs that must wait for the next journal write, and those that are in order already.
    outputs: Vec<Output>,
    flushed: Vec<Output>,
}

/// What the table has been waiting for, and since when.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    head: Hash,
    number: u32,
    /// When the game last moved on. A view change alone does not give a person more time.
    game_since: Duration,
    progress: Progress,
    awaited: Players,
    /// When the table began to wait for just these players, in this view.
    input_since: Duration,
}

impl Table {
    pub fn new(replica: Replica, preferences: Preferences, note: Vec<u8>, now: Duration) -> Self {
        let mut table = Self {
            waiting: Waiting {
                head: replica.log().head(),
                number: replica.log().roll_number(),
                game_since: now,
                progress: replica.current().progress(),
                awaited: replica.current().awaited(),
                input_since: now,
            },
            replica,
            preferences,
            now,
            contacts: BTreeMap::new(),
            conduct: ByPlayer::from_fn(|_| Conduct::new(now)),
            last_heartbeat: now,
            attempt: None,
            wanted_roll: None,
            timed_out_roll: None,
            benched: false,
            welcomes: Players::NONE,
            report: Report::new(note),
            outputs: Vec::new(),
            flushed: Vec::new(),
        };
        table.announce_start();
        table
    }

    #[cfg(test)]
    pub const fn replica(&self) -> &Replica {
        &self.replica
    }

    #[cfg(test)]
    pub fn halt_for_no_reason(&mut self) {
        self.halt();
    }

    pub const fn log(&self) -> &Log {
        self.replica.log()
    }

    pub fn charter(&self) -> &Charter {
        self.log().charter()
    }

    pub fn me(&self) -> Option<Player> {
        self.replica.me()
    }

    /// Sets the clock. Every other handler is called after this one and before [`Self::advance`].
    pub fn handle_time(&mut self, now: Duration) {
        self.now = self.now.max(now);
    }

    /// Does all that is due, and hands over what is to be written, sent and told.
    pub fn advance(&mut self) -> Vec<Output> {
        self.observe();
        for _ in 0..MAX_FIRINGS {
            let is_due = |&timer: &Timer| self.deadline(timer).is_some_and(|at| at <= self.now);
            let Some(timer) = Timer::ALL.into_iter().find(is_due) else {
                break;
            };
            self.fire(timer);
            self.observe();
        }
        self.flush();
        std::mem::take(&mut self.flushed)
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        Timer::ALL
            .into_iter()
            .filter_map(|timer| self.deadline(timer))
            .min()
    }

    /// Notes the time of whatever has just changed in the replica.
    fn observe(&mut self) {
        let current = self.replica.current();
        let game = (current.log().head(), current.log().roll_number());
        let has_moved_on = game != (self.waiting.head, self.waiting.number);
        if has_moved_on {
            (self.waiting.head, self.waiting.number) = game;
            self.waiting.game_since = self.now;
        }
        let input = (current.progress(), current.awaited());
        // That one of several players has answered gives the others no more time.
        if input.0 != self.waiting.progress || !(input.1 - self.waiting.awaited).is_empty() {
            self.waiting.input_since = self.now;
        }
        (self.waiting.progress, self.waiting.awaited) = input;

        let revealed = current.revealed();
        self.observe_attempt();
        self.withdraw_false_ending();
        for player in Player::ALL {
            self.conduct[player].forgive(has_moved_on, revealed.contains(player));
        }
        self.benched |= self.me().is_some_and(|me| self.is_voted_idle(me));
    }

    pub fn is_over(&self) -> bool {
        self.log().phase() == Phase::Over
    }

    /// Whether a spectator should go on to that game: its players have left this one behind, over or
    /// with no quorum, and not just one of them who wants to lead the audience away.
    pub fn is_succeeded_by(&self, next: &Charter) -> bool {
        let movers = next
            .signatories()
            .map(|(_, it)| self.charter().player_with(it.key));
        movers.collect::<Option<Players>>().is_some_and(|movers| {
            let stayers = self.log().present() - self.silent() - movers;
            self.is_over() || !stayers.is_quorum_of(self.log().members())
        })
    }

    /// This player, while it has a part in deciding how the game goes on.
    fn member(&self) -> Option<Player> {
        let has_a_part = !self.replica.has_left()
            && !self.replica.current().is_complete()
            && self.replica.next_view() < u32::MAX;
        self.me()
            .filter(|&me| has_a_part && self.log().members().contains(me))
    }
}
