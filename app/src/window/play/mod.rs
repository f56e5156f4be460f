//! A game on the screen.

mod alerts;
mod board_view;
mod figures;
mod game;
mod layout;
pub mod length;
mod move_list;
mod narration;
pub mod pace;
mod picker;
mod playback;
mod prompt;
mod result_overlay;
mod side;
mod skip;
mod stable;
pub mod standings;
mod tap;

pub use board_view::BoardView;
pub use game::Game;
pub use layout::BoardLayout;
pub use move_list::MoveList;
pub use playback::Playback;
