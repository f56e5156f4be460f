//! A game in progress: a [`Replica`], and the clocks that tell it when to act.

mod absences;
mod catch_up;
#[cfg(test)]
pub(crate) mod chain_cache;
mod commands;
mod go_on;
mod gossip;
mod idle;
mod journal;
mod patience;
mod receipts;
mod replica;
mod report;
mod returns;
#[cfg(test)]
pub(crate) mod sabotage;
mod stopwatch;
mod strikes;
mod timers;
mod turn;
mod view_change;

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::protocol::{ByPlayer, Progress};
use cavalcade_core::{Charter, Colour, Hash, Log, Player, PlayerKey, Players};

use absences::Absences;
use catch_up::CatchUp;
use gossip::TablePeer;
pub use journal::{Journal, JournalError, JournalSummary};
use patience::PatienceFloor;
use receipts::Receipts;
#[cfg(test)]
pub(crate) use replica::{Checkpoint, HaltReasons, Lockstep};
pub(crate) use replica::{Replica, Secrets, Snapshot};
use report::Report;
use returns::Returns;
use stopwatch::Stopwatch;
use strikes::Strikes;
use timers::Timer;
use view_change::Attempt;

use crate::model::{Event, Output, Preferences};
use crate::rate::Allowance;

/// Timers fired in one call. Computer seats could otherwise play a whole game without a breath.
const MAX_FIRINGS: usize = 16;

#[derive(Debug)]
pub(crate) struct Table {
    replica: Replica,
    preferences: Preferences,
    now: Duration,
    /// The connected players and spectators.
    peers: BTreeMap<PlayerKey, TablePeer>,
    players: ByPlayer<PlayerState>,
    /// Those of whom there has been no sign since the game was taken up again.
    unheard: Players,
    last_heartbeat: Duration,
    waiting: Waiting,
    patience_floor: PatienceFloor,
    /// The opening of the view for which this player has halted.
    attempt: Option<Attempt>,
    /// Those who were late in this view or held up its opening, and so gave others cause to halt.
    delayers: Players,
    catch_up: Option<CatchUp>,
    is_paused: bool,
    absences: Absences,
    returns: Returns,
    receipts: Receipts,
    /// The number of the roll that the person has asked for.
    wanted_roll: Option<u32>,
    /// The number of a roll that the turn timer made, so that its move follows at once.
    timed_out_roll: Option<u32>,
    /// Whether a quorum voted the person idle. The player then does not ask to come back.
    is_benched: bool,
    /// Whether this program plays for a person who is not at the screen.
    is_standing_in: bool,
    /// Whether the person wants no rematch. The program may stay for those who missed the end.
    has_left_finished_game: bool,
    report: Report,
    /// Outputs that must wait for the next journal write, and those that are in order already.
    outputs: Vec<Output>,
    flushed: Vec<Output>,
}

/// What is known here of how another player behaves.
#[derive(Clone, Copy, Debug, Default)]
struct PlayerState {
    /// When it was last heard, here or by somebody who is heard here.
    last_alive: Duration,
    /// Since when it has had a halt that this player has not followed.
    halted_since: Option<Duration>,
    /// How many of its halts are still followed at once.
    follows: Allowance,
    /// How many of its halts, and of its acceptances and votes, are still forwarded at once.
    halt_forwards: Allowance,
    other_forwards: Allowance,
    strikes: Strikes,
    /// Whether it has said that it holds the finished game.
    has_the_end: bool,
}

/// What the table has been waiting for, and since when.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    head: Hash,
    number: u32,
    /// When the game last moved on.
    game_since: Duration,
    /// How long since then the person whose turn it is has been awaited alone.
    thinking: Stopwatch,
    /// How long since then this player has waited for others, pauses apart.
    stalled: Stopwatch,
    is_idle_told: bool,
    voted_against: Option<Player>,
    progress: Progress,
    awaited: Players,
    /// When the table began to wait for just these players, in this view.
    input_since: Duration,
}

impl Waiting {
    fn new(replica: &Replica, now: Duration) -> Self {
        Self {
            head: replica.log().head(),
            number: replica.log().roll_number(),
            game_since: now,
            thinking: Stopwatch::default(),
            stalled: Stopwatch::default(),
            is_idle_told: false,
            voted_against: None,
            progress: replica.current().progress(),
            awaited: replica.current().awaited(),
            input_since: now,
        }
    }
}

impl Table {
    pub fn new(
        replica: Replica,
        preferences: Preferences,
        note: Vec<u8>,
        is_among_strangers: bool,
        now: Duration,
    ) -> Self {
        let mut table = Self {
            waiting: Waiting::new(&replica, now),
            replica,
            preferences,
            now,
            peers: BTreeMap::new(),
            players: ByPlayer::from_fn(|_| PlayerState {
                last_alive: now,
                ..PlayerState::default()
            }),
            unheard: Players::NONE,
            last_heartbeat: now,
            patience_floor: PatienceFloor::default(),
            attempt: None,
            delayers: Players::NONE,
            catch_up: None,
            is_paused: false,
            absences: Absences::default(),
            returns: Returns::new(is_among_strangers),
            receipts: Receipts::default(),
            wanted_roll: None,
            timed_out_roll: None,
            is_benched: false,
            is_standing_in: false,
            has_left_finished_game: false,
            report: Report::new(note),
            outputs: Vec::new(),
            flushed: Vec::new(),
        };
        table.announce_start();
        table
    }

    /// This table, signing nothing until it has learnt what the others hold. A journal may be older
    /// than what this player has signed.
    pub fn resumed(self) -> Self {
        Self {
            catch_up: Some(CatchUp::after_resume(self.now)),
            unheard: self.others(self.log().members()),
            ..self
        }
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
        self.send_receipt();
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
        self.observe_inputs();
        self.observe_attempt();
        self.observe_catch_up();
        self.observe_absences();
        self.observe_halts();
        self.observe_returns();
        self.observe_thinking();
        self.observe_idleness();
        self.withdraw_false_ending();
        self.tell_late_result();
    }

    fn observe_inputs(&mut self) {
        self.strike_late_inputs();
        let before = self.waiting;
        let after = Waiting {
            awaited: self.awaited(),
            ..Waiting::new(&self.replica, self.now)
        };
        if (after.head, after.number) != (before.head, before.number) {
            self.waiting = after;
            for player in Player::ALL {
                self.players[player].strikes.forgive_delays();
            }
        }
        // That one of several players has answered gives the others no more time.
        if after.progress != before.progress || !(after.awaited - before.awaited).is_empty() {
            self.waiting.input_since = self.now;
        }
        self.waiting.progress = after.progress;
        self.waiting.awaited = after.awaited;
    }

    pub fn is_over(&self) -> bool {
        self.replica.current().is_over() || self.report.confirmed().is_some()
    }

    /// This player, while it has a part in deciding how the game goes on.
    fn member(&self) -> Option<Player> {
        let has_a_part = !self.replica.has_left()
            && !self.report.has_withdrawn()
            && !self.replica.current().is_complete();
        self.me()
            .filter(|&me| has_a_part && self.log().members().contains(me))
    }

    /// This player, while it may halt and accept.
    fn view_changer(&self) -> Option<Player> {
        let me = self.member()?;
        let may_halt = self.catch_up.is_none() && self.replica.may_halt();
        may_halt.then_some(me)
    }

    fn is_present(&self) -> bool {
        self.me()
            .is_some_and(|me| self.log().present().contains(me))
    }

    /// These players, without this one.
    fn others(&self, players: Players) -> Players {
        players.filter(|player| Some(player) != self.me())
    }

    /// Tells an event for each seat of these players.
    fn tell_of(&mut self, players: Players, event: impl Fn(Colour) -> Event) {
        let charter = self.replica.log().charter();
        let colours = players.iter().flat_map(|player| charter.colours_of(player));
        self.outputs.extend(colours.map(event).map(Output::Event));
    }
}

#[cfg(test)]
impl Table {
    pub const fn replica(&self) -> &Replica {
        &self.replica
    }

    pub const fn replica_mut(&mut self) -> &mut Replica {
        &mut self.replica
    }

    pub fn halt_for_no_reason(&mut self) {
        self.halt();
    }

    pub fn holds_anything_against(&self, player: Player) -> bool {
        self.players[player].strikes != Strikes::default()
    }
}
