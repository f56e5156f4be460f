//! The screen on which Home's rules are changed.

use cavalcade_core::Terms;
use eframe::egui::{Label, RichText, Ui};

use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::parts::{game_choice, house_rules};
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, card, strong};

/// The minutes from which a game's length is a warning.
const VERY_LONG: f32 = 60.0;

pub fn show(ui: &mut Ui, app: &mut AppState) -> bool {
    let minutes = app.minutes(ui, app.settings.table.rules);
    let table = &mut app.settings.table;
    widgets::titled_screen(ui, &tr!("house-rules"), 680.0, |ui| {
        let game = table.rules.setup().game;
        let changed = table.terms() != Terms::new(game.rules());
        let summary = |ui: &mut Ui| _ = ui.vertical(|ui| strong(ui, words::game(game)));
        if widgets::row_with_end(ui, 34.0, summary, |ui| {
            Button::new(tr!("rules-reset"))
                .small()
                .enabled(changed)
                .clicked(ui)
        }) {
            table.rules = game.rules();
            table.first = None;
            table.timer_seconds = None;
        }
        length(ui, minutes);
        let mut colours = table.seats();
        colours.sort();
        widgets::scroll(ui, "house-rules", |ui| {
            card(ui, |ui| game_choice::variants(ui, table));
            house_rules::cards(ui, table, &colours)
        });
    })
}

/// It keeps its height, so that no switch moves from under the pointer.
fn length(ui: &mut Ui, minutes: Option<f32>) {
    let palette = Palette::of(ui);
    let length = minutes.map_or("…".to_owned(), words::length);
    let (icon, ink, text) = match minutes {
        Some(VERY_LONG..) => (
            Icon::WARNING,
            palette.bad,
            tr!("length-warning", length = length),
        ),
        _ => (
            Icon::CLOCK,
            palette.soft_ink,
            tr!("length-about", length = length),
        ),
    };
    let text = RichText::new(text).font(theme::strong(13.5)).color(ink);
    let row = |ui: &mut Ui| {
        widgets::icon(ui, icon, 20.0, ink);
        widgets::announce(&ui.add(Label::new(text).wrap()));
    };
    let height = if widgets::is_narrow(ui) { 36.0 } else { 20.0 };
    widgets::row_with_end(ui, height, row, |_| ());
}
