//! What there is to show of one game.

use std::time::Duration;

use cavalcade_core::protocol::ByPlayer;
use cavalcade_core::{Log, Offence, Outcome, Player, Players};

use super::{Away, Command};

/// A game, as one node sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableView {
    /// The game so far. Steps beyond `settled` may, very rarely, be taken back.
    pub log: Log,
    /// How many steps of the log are settled.
    pub settled: u32,
    /// The player at this screen; a spectator is none.
    pub me: Option<Player>,
    /// What is to be done, and by whom.
    pub prompt: Prompt,
    /// When the turn timer runs out, on the clock that the node is given.
    pub timer_ends: Option<Duration>,
    /// Whether each player is there, and if not, why.
    pub attendance: ByPlayer<Attendance>,
    /// What this player may do about others: vote one idle, play on or wait, and welcome one back or
    /// object.
    pub offers: Vec<Command>,
    /// Those who have just been caught cheating, until the log says so.
    pub caught: Vec<(Player, Offence)>,
    /// The player who is there and has kept the table waiting for long, and those who have voted
    /// them idle so far.
    pub idle: Option<(Player, Players)>,
    /// How many votes it takes against the player whose turn it is, or 0 if there can be no vote.
    pub votes_needed: usize,
    /// How many have voted this player idle in this turn.
    pub votes_against_me: usize,
    /// Whether the computer plays for this player, who was voted idle or said that they are away,
    /// until [`Return`](crate::Command::Return).
    pub benched: bool,
    /// Those who have asked to [`GoOn`](crate::Command::GoOn), this player included.
    pub going_on: Players,
    /// Those for whom the game is paused, or who have stalled it for two minutes and cannot be
    /// outvoted. [`EndGame`](crate::Command::EndGame) and [`GoOn`](crate::Command::GoOn) need
    /// nothing from them.
    pub held_up_by: Players,
    /// Those whom the table waits for beyond its patience: a player chose so, or they have yet to
    /// arrive at a game that was taken up again.
    pub waiting_for: Players,
    /// Those who want to come back, and are over the limit or have been objected to.
    pub kept_out: Players,
    /// Whether nobody has come to this game since it was taken up again, as when it has been
    /// finished without this player.
    pub may_be_over: bool,
    /// Whether another running copy has this player's seat, so that this one has stopped.
    pub stands_back: bool,
    /// Those who may not know yet that the game is over. They learn it from this node, while it runs.
    pub missed_the_end: Players,
    /// What this player's record says of the result, once the game has ended or been left here.
    pub outcome: Option<Outcome>,
}

impl TableView {
    /// Those whose attendance is this.
    pub fn who_are(&self, attendance: Attendance) -> Players {
        let players = self.log.charter().players();
        players.filter(|player| self.attendance[player] == attendance)
    }

    /// Those who have said that they are away, this player included.
    pub fn away(&self) -> Players {
        let players = self.log.charter().players();
        players.filter(|player| matches!(self.attendance[player], Attendance::Away(_)))
    }
}

/// Whether a player is at the table. Where several are true, it is the last of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attendance {
    /// They are heard.
    #[default]
    Here,
    /// Nothing has been heard of them for a few seconds.
    Silent,
    /// They have said that they are away.
    Away(Away),
    /// They say that they have left this game for a new one, and will not be back.
    MovedOn,
}

/// What a table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A roll at this screen, by the colour whose turn it is.
    Roll,
    /// A move at this screen.
    Move,
    /// These players: a person's decision, or a program's share of the dice. If it is this player
    /// itself, the computer's roll is about to be made.
    Wait(Players),
    /// The players are agreeing on who is still there.
    Regrouping,
    /// Too few can be reached to go on; these are missing.
    Paused(Players),
    /// The last move is made, and the others' signatures are on their way.
    Confirming,
    /// The game is over and its record is kept.
    Finished {
        /// Whether everybody present signed the last move.
        confirmed: bool,
    },
    /// This player has left for good.
    Left,
}

impl Prompt {
    /// Whether play has ended for this screen, though the last signatures may still be coming.
    pub const fn is_after_play(self) -> bool {
        matches!(self, Self::Confirming | Self::Finished { .. } | Self::Left)
    }
}
