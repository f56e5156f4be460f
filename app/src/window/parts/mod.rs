//! What more than one screen shows.

pub mod check_button;
pub mod copy_button;
pub mod face_choice;
pub mod game_choice;
pub mod house_rules;
pub mod keep;
pub mod nearby;
pub mod standings;
