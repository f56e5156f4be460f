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
mod tap;

pub use board_view::BoardView;
pub use game::Game;
pub use layout::BoardLayout;
pub use move_list::MoveList;
pub use playback::tempo;
