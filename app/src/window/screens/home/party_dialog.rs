//! The dialog that opens a party.

use cavalcade_net::{Plan, RoomPlan};
use eframe::egui::Ui;

use crate::settings::TableSettings;
use crate::window::art::Icon;
use crate::window::parts::house_rules;
use crate::window::text::{tr, words};
use crate::window::widgets::{Button, caption, note, segmented, strong};

pub struct PartyDialog {
    rounds: u32,
}

impl Default for PartyDialog {
    fn default() -> Self {
        Self { rounds: 3 }
    }
}

impl PartyDialog {
    pub fn show(&mut self, ui: &mut Ui, table: &TableSettings) -> Option<Plan> {
        let mut terms = table.terms();
        // The host deals the seats, and so must not also decide which of them starts.
        terms.first = None;
        note(ui, tr!("party-about"));
        strong(ui, words::game(terms.rules.setup().game));
        house_rules::differences(ui, &terms);
        caption(ui, tr!("party-rounds"));
        let rounds = (1..=6).map(|rounds: u32| (rounds, rounds.to_string()));
        segmented(ui, &tr!("party-rounds"), &mut self.rounds, rounds);
        ui.add_space(6.0);
        let open = Button::new(tr!("party-open")).icon(Icon::CUP).primary();
        (open.large().wide().clicked(ui)).then(|| Plan::Host(RoomPlan::party(terms, self.rounds)))
    }
}
