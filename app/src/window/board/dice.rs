//! Where a roll's dice lie.

use cavalcade_core::Roll;
use eframe::egui::{Rect, vec2};

use super::{Geometry, Look};
use crate::window::art::die::Die;

/// Side by side in a dice box, each so many `squares` wide.
pub fn dice(board: &Geometry, tray: Rect, roll: Roll, squares: f32) -> impl Iterator<Item = Die> {
    let size = squares * board.cell;
    let red_pips = board.look == Look::Vietnamese;
    let count = roll.faces().len();
    (0..count).map(move |index| {
        let from_middle = index as f32 - (count - 1) as f32 / 2.0;
        let centre = tray.center() + vec2(from_middle * size * 1.18, 0.0);
        Die {
            red_pips,
            ..Die::new(roll.faces()[index], centre, size)
        }
    })
}
