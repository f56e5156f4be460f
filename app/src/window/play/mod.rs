//! A live game: what the player is asked, and how they answer.

mod alerts;
mod game;
mod narration;
mod pause_card;
mod picker;
mod prompt;
mod result_card;
mod result_overlay;
mod sequel;
mod side;
mod situation;
mod skip;
mod statistics;
mod tap;

use cavalcade_core::Roll;

pub use game::GameScreen;

/// What the controls beside the board ask of the screen. The table hears of none of it.
enum Request {
    TurnBoard,
    Hint(Roll),
    Skip,
    ReopenOverlay,
}
