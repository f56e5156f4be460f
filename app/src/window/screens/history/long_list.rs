//! A list of any length, of which only the rows in and near the window are drawn.

use eframe::egui::{Ui, UiBuilder};

/// The height of a row that has not been drawn yet.
const GUESS: f32 = 190.0;

/// The height of each row, with the gap below it, when it was last drawn.
#[derive(Default)]
pub struct LongList(Vec<f32>);

impl LongList {
    /// `row` is given the number of a row, and the height that is kept for it.
    pub fn show(&mut self, ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize, f32)) {
        let heights = &mut self.0;
        heights.resize(count, GUESS);
        // The Tab key and screen readers need a next row to go to.
        let near = ui.clip_rect().y_range().expand(2.0 * GUESS);
        let (start, mut above, mut index) = (ui.cursor().top(), 0.0, 0);
        while index < count && start + above + heights[index] < near.min {
            above += heights[index];
            index += 1;
        }
        ui.add_space(above);
        while index < count && ui.cursor().top() < near.max {
            let top = ui.cursor().top();
            let gap = ui.spacing().item_spacing.y;
            let builder = UiBuilder::new().id(ui.id().with(("row", index)));
            ui.scope_builder(builder, |ui| row(ui, index, heights[index] - gap));
            heights[index] = ui.cursor().top() - top;
            index += 1;
        }
        ui.add_space(heights[index..].iter().sum());
    }
}
