//! The board and the horses on it.

pub mod backdrop;
mod dice;
mod geometry;
mod horses;
mod look;
pub mod marks;
pub mod reasons;

use cavalcade_core::{Move, Position, Roll, Rules};
use eframe::egui::Ui;

pub use dice::dice;
pub use geometry::Geometry;
pub use horses::PlacedHorses;
pub use look::{GOLD, Look};

/// A position with nobody at the table. `marks` are painted between the board and the horses.
pub fn paint(ui: &Ui, board: &Geometry, rules: &Rules, position: &Position, marks: impl FnOnce()) {
    backdrop::paint(ui, board, position);
    marks();
    PlacedHorses::new(board, rules, position).paint(ui.painter());
}

/// The same with a roll, and one of its moves.
pub fn paint_move(
    ui: &Ui,
    board: &Geometry,
    rules: &Rules,
    position: &Position,
    roll: Roll,
    chosen: Move,
) {
    let Some(colour) = position.turn() else {
        return;
    };
    paint(ui, board, rules, position, || {
        reasons::paint_roll(ui.painter(), board, board.dice_box(colour), roll);
        if let Some(trail) = marks::Trail::new(board, rules, position, roll, chosen) {
            trail.paint(ui.painter());
        }
        let horses = PlacedHorses::new(board, rules, position);
        if let Some(horse) = horses.spotlight(board, colour, chosen.from) {
            marks::glow(ui.painter(), &horse, true);
        }
    });
}
