//! What a person, or a program in their place, asks of a [`Node`](crate::Node).

use std::time::Duration;

use cavalcade_core::{Colour, GameId, Level, Move, Name, Player, PlayerKey, Terms};
use serde::{Deserialize, Serialize};

use super::{Chat, Sequel};

/// A request. One that does not fit the moment, such as a second click, is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The host starts the game, and the computer takes the open seats at this level.
    Start(Level),
    /// The host opens a seat that no person holds, or gives it to the computer. A colour that was
    /// not in the game joins it.
    SetSeat(Colour, Option<Level>),
    /// The host puts a guest or a spectator out of the lobby, and keeps them out.
    Remove(PlayerKey),
    /// Rolls the dice, if the roll with this number is still this player's to make.
    Roll(u32),
    /// Moves a horse with the roll that has this number.
    Move(u32, Move),
    /// Votes to hand an idle player's seats to the computer.
    VoteIdle(Player),
    /// Takes this player's seats back after such a vote, or after being [`Away`](Self::Away).
    Return,
    /// Agrees to let back a player who has used up their returns, and withdraws any objection.
    Welcome(Player),
    /// Asks for a next game with the same people. It starts when all who are still here ask.
    AskFor(Sequel),
    /// Says something to everybody in the room.
    Say(Chat),
    /// Changes how this player plays.
    Prefer(Preferences),
    /// Leaves the lobby, or the game for good. To keep a game for later, just drop the node.
    Leave,
    /// Gives the game up: this player ranks below all who stay. If that leaves one side, the game
    /// is over, and this player may still ask for a rematch.
    Resign,
    /// Ends a game that others [hold up](crate::TableView::held_up_by). Its record is unfinished,
    /// and names them.
    EndGame,
    /// Tells the others why this player will not answer for a while.
    Away(Away),
    /// Does not wait for [those who are away](crate::TableView::may_play_on_without).
    PlayOn,
    /// Has the table wait for them, until they are back or somebody plays on.
    Wait,
    /// Keeps an [objectable](crate::TableView::objectable) player from coming back again.
    Object(Player),
    /// The host changes the rules or the timer. Rules that need four seats get them.
    SetTerms(Box<Terms>),
    /// The host takes a colour that no person holds out of the game.
    CloseSeat(Colour),
    /// Moves from the first colour to the second. If a person has that, they swap once both have
    /// asked. The host moves anybody at once.
    ChangeSeat(Colour, Colour),
    /// Takes another name, in a lobby or for the next round of a party.
    Rename(Name),
    /// A spectator takes an open seat, or plays in the next round of a party.
    Sit,
    /// Gives up this player's seats in a lobby, or its place in a party's next rounds, to watch.
    Watch,
    /// The host lets somebody whom it put out join again.
    Readmit(PlayerKey),
    /// The host names the room, so that everybody in it can keep it.
    NameRoom(Name),
    /// Turns from a game that is over to the lobby, or to the standings of a party.
    BackToLobby,
    /// The host of a party deals the next round to all who are ready.
    Deal,
    /// The host of a party deals each round from now on as soon as the people are ready.
    DealWhenReady,
    /// The host of a party stops waiting for the tables that have not finished.
    CloseRound,
    /// At a party, watches this game of the current round, once this player's own is over.
    WatchTable(GameId),
}

/// Why a player is not at the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Away {
    /// The game is saved for later, and the program closes.
    Saved,
    /// The device is going to sleep.
    Asleep,
    /// The person has stepped away, and the program runs on.
    SteppedAway,
}

/// How one player plays. Nothing here is agreed with the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    /// How long a silent player is waited for, from a fifth of a second to an hour. One that
    /// proves too short for the other players grows by itself, up to the default.
    pub patience: Duration,
    /// The level that rolls and moves for this player.
    pub autoplay: Option<Level>,
    /// How long `autoplay` waits before each roll.
    pub pace: Duration,
    /// How long to wait before each of the computer's rolls that this player closes, so that
    /// people can follow them. At most a quarter of `patience` is waited.
    pub computer_pace: Duration,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            patience: Duration::from_secs(20),
            autoplay: None,
            pace: Duration::ZERO,
            computer_pace: Duration::ZERO,
        }
    }
}

impl Preferences {
    pub(crate) fn within_limits(self) -> Self {
        let hour = Duration::from_secs(3600);
        let patience = self.patience.clamp(Duration::from_millis(200), hour);
        Self {
            patience,
            autoplay: self.autoplay,
            pace: self.pace.min(hour),
            computer_pace: self.computer_pace.min(patience / 4),
        }
    }
}
