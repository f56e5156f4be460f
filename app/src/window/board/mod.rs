//! The board and the horses on it.

pub mod backdrop;
mod geometry;
mod horses;
mod look;
pub mod marks;

use cavalcade_core::{Position, Rules};
use eframe::egui::Ui;

pub use geometry::Geometry;
pub use horses::PlacedHorses;
pub use look::{GOLD, Look};

/// A position with nobody at the table. `marks` are painted between the board and the horses.
pub fn paint(ui: &Ui, board: &Geometry, rules: &Rules, position: &Position, marks: impl FnOnce()) {
    backdrop::paint(ui, board, position);
    marks();
    PlacedHorses::new(board, rules, position).paint(ui.painter());
}
