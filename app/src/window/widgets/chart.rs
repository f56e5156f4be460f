use eframe::egui::{AsIdSalt, Sense, Ui};
use egui_plot::Plot;

/// A plot that is only looked at: it does not pan or zoom, so the screen scrolls over it.
pub fn chart<'a>(ui: &Ui, name: impl AsIdSalt, height: f32) -> Plot<'a> {
    Plot::new(ui.id().with(name))
        .height(height)
        .sense(Sense::hover())
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
}
