//! The entry point on a desktop, which joins the command line to the window.

use std::process::ExitCode;

use anyhow::anyhow;
use eframe::egui::ViewportBuilder;

use crate::cli;
use crate::launch::Launch;
use crate::platform::{desktop, display};
use crate::window::App;

/// Does what the program's arguments ask.
pub fn run() -> ExitCode {
    desktop::attach_console();
    cli::run(open_window)
}

/// Returns when the window is closed.
fn open_window(launch: Launch) -> anyhow::Result<()> {
    desktop::register_in_background();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../assets/icon.png"))?;
    let viewport = ViewportBuilder::default()
        .with_app_id("cavalcade")
        .with_icon(icon)
        .with_inner_size([1120.0, 760.0])
        .with_min_inner_size([360.0, 360.0]);
    let mut options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    display::configure(&mut options);
    let create: eframe::AppCreator = Box::new(|context| {
        display::attach(context);
        Ok(Box::new(App::new(&context.egui_ctx, launch)))
    });
    eframe::run_native("Cavalcade", options, create).map_err(|error| {
        tracing::debug!(%error, "the window did not open");
        let cause = match error {
            // winit's own words name a line of its source.
            eframe::Error::WinitEventLoop(_) => "no display can be reached".to_owned(),
            other => other.to_string(),
        };
        anyhow!("the window cannot be opened ({cause}); a table also runs with --headless")
    })
}
