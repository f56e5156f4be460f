//! One past game, with its result and what can be done with it.

use cavalcade_core::{Outcome, Record};
use eframe::egui::Ui;

use crate::platform::RecordFile;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::parts::{house_rules, standings};
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, card, note};

pub struct GameCard {
    record: Record,
    outcome: Outcome,
}

impl GameCard {
    pub fn new(record: Record) -> Self {
        Self {
            outcome: record.outcome(),
            record,
        }
    }

    /// Tells whether the player wants to delete it. `when` is its date, or its round.
    pub fn show(&self, ui: &mut Ui, app: &mut AppState, when: &str, can_delete: bool) -> bool {
        let (log, outcome) = (self.record.log(), &self.outcome);
        let mut wants_deleting = false;
        card(ui, |ui| {
            ui.spacing_mut().item_spacing = [16.0, 4.0].into();
            widgets::pair(ui, |ui, part| {
                if part == 1 {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    return standings::show(ui, log.charter(), outcome);
                }
                standings::heading(ui, log.charter(), outcome);
                let about = format!("{}\n{when}", words::game(log.rules().setup().game));
                let about = |ui: &mut Ui| _ = note(ui, about);
                let buttons = |ui: &mut Ui| self.file_buttons(ui, app, can_delete);
                wants_deleting = widgets::row_with_end(ui, 36.0, about, buttons);
                if let Some(remarks) = standings::remarks(log, outcome) {
                    ui.label(remarks);
                }
                house_rules::differences(ui, log.charter().terms());
                ui.add_space(4.0);
                ui.horizontal_wrapped(|ui| self.screen_buttons(ui, app));
            });
        });
        wants_deleting
    }

    fn file_buttons(&self, ui: &mut Ui, app: &mut AppState, can_delete: bool) -> bool {
        ui.spacing_mut().item_spacing.x = 4.0;
        let delete = Button::symbol(Icon::TRASH, tr!("delete")).small();
        let wants_deleting = can_delete && delete.clicked(ui);
        let export = Button::symbol(Icon::SAVE, tr!("export")).small();
        if export.clicked(ui) {
            app.ask(AppRequest::Export(RecordFile::Game(self.record.clone())));
        }
        wants_deleting
    }

    fn screen_buttons(&self, ui: &mut Ui, app: &mut AppState) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let replay = Button::new(tr!("history-replay")).icon(Icon::PLAY).small();
        if replay.clicked(ui) {
            app.open(Destination::Replay(Box::new(self.record.clone())));
        }
        let review = Button::new(tr!("review")).icon(Icon::CHART).small();
        if review.clicked(ui) {
            let log = self.record.log_as_seen();
            let outcome = self.outcome.clone();
            app.open(Destination::Review(log, outcome, None));
        }
    }
}
