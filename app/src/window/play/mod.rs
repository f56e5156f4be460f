//! A game on the screen.

mod alerts;
mod board_view;
mod game;
mod layout;
mod move_list;
mod picker;
mod playback;
mod prompt;
mod result_overlay;
mod side;
mod stable;
pub mod standings;

pub use board_view::BoardView;
pub use game::Game;
pub use layout::board_and_side;
pub use move_list::MoveList;
pub use playback::tempo;
