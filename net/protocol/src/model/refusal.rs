//! The ways of saying no.

use serde::{Deserialize, Serialize};

/// Why there is no place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("the room has as many people as it can take: try again later")]
    Crowded,
    #[error("the host has removed you from the room")]
    Removed,
    #[error("the host offers other rules or seats than the ones that you asked for")]
    RulesChanged,
    #[error(
        "another program in this room has your identity, as happens when a data folder is copied: one of you needs a new one"
    )]
    SameIdentity,
}

/// Why a command is not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Reason {
    #[error("there is no room yet, or this player has left it")]
    NotInRoom,
    #[error("only the host can do that")]
    NotHost,
    #[error("a quick match cannot be changed")]
    AmongStrangers,
    #[error("that cannot be done at a party")]
    AtParty,
    #[error("this room does not play a set number of rounds")]
    NoRoundsPlanned,
    #[error("where rounds are planned, only the games that are dealt are played")]
    RoundsPlanned,
    #[error("a party has places for {0} people")]
    PartyFull(usize),
    #[error("no round is left to play")]
    NoRoundsLeft,
    #[error("no more rounds can be added")]
    TooManyRounds,
    #[error("a game is still being played")]
    GameOn,
    #[error("no game is being played")]
    NoGameOn,
    #[error("no game has been played yet")]
    NoGameYet,
    #[error("the next game is being dealt")]
    Dealing,
    #[error("somebody who has a seat is away, or still in another game")]
    SomebodyAwaited,
    #[error("a round needs people at two screens or more")]
    TooFewPeople,
    #[error("this player has no seat")]
    NoSeat,
    #[error("a person has that seat")]
    SeatTaken,
    #[error("no game can be played with those seats and rules")]
    Unplayable,
    #[error("a screen has up to four people, each with a name of their own")]
    Names,
    #[error("nobody else in the room has that key")]
    NoSuchPerson,
    #[error("the host is there, or has only just gone")]
    HostIsThere,
    #[error("that would change nothing")]
    NoChange,
    #[error("this line of chat was not sent: write less often")]
    TooFast,
    #[error("this player has no seat in a game that is being played")]
    NotPlaying,
    #[error("that roll or move is not due")]
    NotDue,
    #[error("nobody has paused the game, or stalled it for two minutes")]
    NotHeldUp,
    #[error("there is nobody at the table about whom that can be decided now")]
    NobodyMissing,
}
