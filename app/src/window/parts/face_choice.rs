//! The faces to pick from.

use eframe::egui::Ui;

use crate::settings::Face;
use crate::window::art::face;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, tile};

const COLUMNS: usize = 6;

/// Gives the face that is clicked.
pub fn show(ui: &mut Ui, current: Option<Face>) -> Option<Face> {
    let mut clicked = None;
    widgets::choices(ui, &tr!("pick-face"), |ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        for row in Face::ALL.chunks(COLUMNS) {
            ui.columns(COLUMNS, |columns| {
                for (ui, &face) in columns.iter_mut().zip(row) {
                    let (side, name) = (ui.available_width(), words::face(face));
                    let response = tile(ui, side, Some(face) == current, &name);
                    face::paint(ui.painter(), face, response.rect.center(), 0.42 * side);
                    if response.on_hover_text(name).clicked() {
                        clicked = Some(face);
                    }
                }
            });
        }
    });
    clicked
}
