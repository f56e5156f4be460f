//! The screen on which a host changes the game of its lobby.

use cavalcade_core::{Colour, Terms};
use cavalcade_net::Seating;
use eframe::egui::Ui;

use crate::settings::TableSettings;
use crate::window::app_state::AppState;
use crate::window::parts::{game_choice, house_rules};
use crate::window::text::tr;
use crate::window::widgets::{self, Button, card, note};

/// Nothing is sent until the host leaves it, so that guests are told of all the changes at once.
pub struct TermsEditor {
    table: TableSettings,
}

impl TermsEditor {
    pub fn new(app: &AppState, seating: &Seating) -> Self {
        let mut table = app.settings.table.clone();
        let terms = &seating.terms;
        // Each other game comes with the house rules that it has on Home.
        table.choose_game(terms.rules.setup().game);
        table.rules = terms.rules;
        table.first = terms.first;
        table.timer_seconds = terms.timer_seconds;
        Self { table }
    }

    /// Gives the terms once the host is done.
    pub fn show(&mut self, ui: &mut Ui, seating: &Seating) -> Option<Terms> {
        let colours: Vec<Colour> = seating.seats.iter().map(|seat| seat.colour).collect();
        let (table, mut is_done) = (&mut self.table, false);
        let back = widgets::titled_screen(ui, &tr!("terms-title"), 680.0, |ui| {
            let about = |ui: &mut Ui| _ = ui.vertical(|ui| note(ui, tr!("terms-about")));
            let done = |ui: &mut Ui| Button::new(tr!("done")).primary().clicked(ui);
            is_done = widgets::row_with_end(ui, 38.0, about, done);
            widgets::scroll(ui, "terms", |ui| {
                card(ui, |ui| {
                    game_choice::families(ui, table);
                    game_choice::variants(ui, table);
                });
                house_rules::cards(ui, table, &colours);
            });
        });
        let mut terms = Terms::new(table.rules);
        terms.first = table.first;
        terms.timer_seconds = table.timer_seconds;
        (is_done || back).then_some(terms)
    }
}
