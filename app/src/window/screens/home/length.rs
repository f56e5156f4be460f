//! Short and Full, with their lengths.

use eframe::egui::{Align2, Ui, vec2};

use crate::window::app_state::AppState;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, tile};

// Horses of each colour.
const SHORT: u8 = 2;
const FULL: u8 = 4;

pub fn show(ui: &mut Ui, app: &mut AppState) {
    widgets::choices(ui, &tr!("home-length"), |ui| {
        ui.columns_const(|[short, full]| {
            length(short, app, SHORT, tr!("length-short"));
            length(full, app, FULL, tr!("length-full"));
        })
    });
}

fn length(ui: &mut Ui, app: &mut AppState, horses: u8, name: String) {
    let rules = app.settings.table.rules_with_horses(horses);
    let length = app.minutes(ui, rules).map_or("…".to_owned(), words::length);
    let about = tr!(
        "length-choice",
        name = name.as_str(),
        horses = horses,
        length = length.as_str()
    );
    let response = tile(ui, 40.0, rules == app.settings.table.rules, &about);
    let centre = response.rect.center();
    let palette = Palette::of(ui);
    for (text, down, font, ink) in [
        (name, -8.0, theme::strong(13.5), palette.ink),
        (length, 8.0, theme::body(12.0), palette.soft_ink),
    ] {
        ui.painter().text(
            centre + vec2(0.0, down),
            Align2::CENTER_CENTER,
            text,
            font,
            ink,
        );
    }
    if response.on_hover_text(about).clicked() {
        app.settings.table.rules = rules;
    }
}
