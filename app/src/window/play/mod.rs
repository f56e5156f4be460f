//! A live game: what the player is asked, and how they answer.

mod after_game;
mod alerts;
mod game;
mod go_on;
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
mod tap;

use cavalcade_core::Roll;

pub use game::GameScreen;

/// What the controls beside the board ask of the screen. The table hears of none of it.
enum SideRequest {
    TurnBoard,
    Hint(Roll),
    Skip,
    ReopenOverlay,
}
