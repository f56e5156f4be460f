//! The window. It shows what a session publishes and sends it commands, and holds no rule itself.

mod app;
mod art;
mod board;
mod leaving;
mod notices;
mod play;
mod records;
mod room;
mod screens;
mod shell;
mod sitting;
mod task;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod voice;
mod widgets;

use anyhow::anyhow;
use eframe::egui::ViewportBuilder;

use crate::cli::Launch;
use app::App;

const SMALLEST: [f32; 2] = [800.0, 600.0];

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    crate::desktop::register_in_background();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?;
    let viewport = ViewportBuilder::default()
        .with_app_id("cavalcade")
        .with_icon(icon)
        .with_inner_size([1120.0, 760.0])
        .with_min_inner_size(SMALLEST);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let create: eframe::AppCreator =
        Box::new(|context| Ok(Box::new(App::new(&context.egui_ctx, launch))));
    eframe::run_native("Cavalcade", options, create).map_err(|error| {
        anyhow!("the window cannot be opened ({error}); a table also runs with --headless")
    })
}
