//! What a person, or a program in their place, asks of a [`Node`](crate::Node).

use std::time::Duration;

use cavalcade_core::{Colour, GameId, Level, Move, Name, Player, PlayerKey, Terms};
use serde::{Deserialize, Serialize};

use super::{Chat, Faces};

/// A request. It is carried out, or answered with [`Event::Refused`](crate::Event::Refused).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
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
    /// Keeps a player who often drops out from coming back, if that is [offered](crate::TableView::offers).
    Object(Player),
    /// Tells the others at the table, if there are any, why this player will not answer for a while.
    Away(Away),
    /// The device has woken. A person who had stepped away before it slept is still away.
    Wake,
    /// Does not wait for those who are away or silent, if that is [offered](crate::TableView::offers).
    PlayOn,
    /// Has the table wait for them, until they are back or somebody plays on.
    Wait,
    /// Gives the game up, and stays in the room.
    Resign,
    /// Ends a game that others [hold up](crate::TableView::held_up_by). Its record is unfinished,
    /// and names them.
    EndGame,
    /// Asks to go on from such a game as a new one, with the computer in their seats. It starts when
    /// all who are still there ask, and gives no points.
    GoOn,

    /// The host deals the next game or round. The computer takes any open seat, at this level.
    Start(Level),
    /// The same, without [those who are awaited](crate::RoomView::awaited).
    StartWithoutAwaited(Level),
    /// Asks for the next game. It starts when every seat is filled, and all in them have asked.
    Rematch,
    /// Takes that back.
    WithdrawRematch,
    /// The host ends the games of a round that are still being played. They count as they stand.
    CloseRound,
    /// The host plans one round more.
    AddRound,
    /// The host starts the score again from nothing.
    NewScore,
    /// The host changes the rules or the timer. Rules that need four seats get them.
    SetTerms(Box<Terms>),
    /// The host opens a seat that no person holds, or gives it to the computer. A colour that was
    /// not in the game joins it.
    SetSeat(Colour, Option<Level>),
    /// The host takes a colour that no person holds out of the game.
    CloseSeat(Colour),
    /// Moves from the first colour to the second. If a person has that, they swap once both have
    /// asked. The host moves anybody at once.
    ChangeSeat(Colour, Colour),
    /// Takes back this screen's request for a swap.
    WithdrawSwap,
    /// Turns down those who ask for a colour of this screen's.
    DeclineSwap,
    /// Takes another name, from the next game on.
    Rename(Name),
    /// Says who else is at this screen, from the next game on.
    SetCompanions(Vec<Name>),
    /// Asks for seats for the people at this screen, from the next game on.
    Sit,
    /// Gives them up, to watch.
    Watch,
    /// The host puts somebody out of the room, and keeps them out.
    Remove(PlayerKey),
    /// The host lets somebody whom it put out join again.
    Readmit(PlayerKey),
    /// The host names the room, so that everybody in it can keep it.
    NameRoom(Name),
    /// Becomes the host of a room whose host has been out of reach for a while.
    TakeOver,
    /// Says something to everybody in the room.
    Say(Chat),
    /// Turns to the room from a game that this player does not play, or no longer does.
    BackToLobby,
    /// Turns to one of [the games that are on](crate::RoomView::running).
    WatchTable(GameId),
    /// Follows every table of a party at once, or no longer does. They are in the
    /// [overview](crate::View::overview).
    FollowAll(bool),
    /// Shows the others a face for each person at this screen.
    SetFaces(Faces),

    /// Changes how this player plays.
    Prefer(Preferences),
    /// Leaves the room, and any game in it for good. To keep both for later, just drop the node.
    Leave,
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
    /// Whether nobody is at the screen. Such a host deals each round once its people are ready,
    /// and closes one that is held up.
    pub is_unattended: bool,
    /// Whether the turn timer stands still. It does only in a game that has no other player.
    pub pauses_timer: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            patience: Duration::from_secs(20),
            autoplay: None,
            pace: Duration::ZERO,
            computer_pace: Duration::ZERO,
            is_unattended: false,
            pauses_timer: false,
        }
    }
}

impl Preferences {
    pub(crate) fn within_limits(self) -> Self {
        let hour = Duration::from_secs(3600);
        let patience = self.patience.clamp(Duration::from_millis(200), hour);
        Self {
            patience,
            pace: self.pace.min(hour),
            computer_pace: self.computer_pace.min(patience / 4),
            ..self
        }
    }
}
