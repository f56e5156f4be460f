//! The coach: what it makes of past games, and what it does during one.

mod danger;
pub mod first_win;
pub mod studies;
mod watcher;

pub use danger::show_danger;
pub use watcher::Watcher;
