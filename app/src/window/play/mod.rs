//! A live game: what the player is asked, and how they answer.

mod after_game;
mod alerts;
mod game;
mod go_on;
mod lessons;
mod narration;
mod pause_card;
mod picker;
mod prompt;
mod result_card;
mod result_overlay;
mod shown_game;
mod side;
mod skip;
mod statistics;
mod take_back;
mod tap;
mod walk;

use cavalcade_core::{Move, Roll};

pub use game::GameScreen;

/// What the controls beside the board ask of the screen.
enum SideRequest {
    TurnBoard,
    Hint(Roll),
    Play(Move),
    /// One square more, for the horse that is walked or shown.
    Walk(Roll),
    TakeBack,
    Skip,
    ReopenOverlay,
}
