//! An eframe window of the game's size with nothing in it, to measure the game's memory against.

use eframe::egui::ViewportBuilder;

fn main() -> eframe::Result {
    let viewport = ViewportBuilder::default().with_inner_size([1120.0, 760.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    eframe::run_ui_native("Empty", options, |_, _| {})
}
