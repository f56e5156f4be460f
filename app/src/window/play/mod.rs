//! A game on the screen.

mod alerts;
mod curtain;
mod game;
mod layout;
mod move_list;
mod picker;
mod playback;
mod prompt;
mod side;
mod stable;
mod stage;
pub mod standings;

pub use game::Game;
pub use layout::board_and_side;
pub use move_list::MoveList;
pub use playback::tempo;
pub use stage::Stage;
