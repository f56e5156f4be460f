use serde::{Deserialize, Serialize};

/// Why there is no place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("the room is full: ask its host to open a seat, or join as a spectator")]
    Full,
    #[error("that game has already started: you can join it as a spectator")]
    Started,
    #[error(
        "you already have a seat in that game: continue it from your unfinished games, or watch it if it is not among them"
    )]
    AlreadySeated,
    #[error("the host has removed you from the room")]
    Removed,
    #[error("the host has closed the room, or cannot be reached any more: ask for a new code")]
    HostLeft,
    #[error("the host asked you to sign other rules or seats than the ones that you were shown")]
    RulesChanged,
    #[error("the room has as many spectators as it can take: try again later")]
    TooManySpectators,
    #[error("your dice commitment is a copy of another player's")]
    CopiedAnchor,
    #[error("the host wants to start from the middle of a game, which a lobby does not allow")]
    MidGame,
    #[error(
        "another program in this room has your identity, as happens when a data folder is copied: one of you needs a new one"
    )]
    SameIdentity,
}
