//! One past evening or party: its standings, and its games round by round.

use std::sync::Arc;

use cavalcade_core::{Evening, Heading, RankBy};
use eframe::egui::{Id, Ui};

use super::game_card::GameCard;
use super::long_list::LongList;
use crate::platform::RecordFile;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::parts::keep::KeepButton;
use crate::window::parts::standings;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, card, heading, note};

pub struct EveningScreen {
    evening: Arc<Evening>,
    /// Each with the number of its round.
    games: Vec<(u32, GameCard)>,
    /// How many games were dealt of which it has no record.
    missing: usize,
    list: LongList,
    keep: Option<KeepButton>,
}

pub fn title(heading: &Heading) -> String {
    match &heading.name {
        Some(name) => name.to_string(),
        None if heading.is_party => tr!("evening-party"),
        None => tr!("evening"),
    }
}

impl EveningScreen {
    pub fn new(evening: Arc<Evening>, can_keep: bool) -> Self {
        let (mut games, mut missing) = (Vec::new(), 0);
        for round in evening.rounds() {
            for table in round.tables() {
                match evening.record(table.game) {
                    Some(record) => games.push((round.number(), GameCard::new(record.clone()))),
                    None => missing += 1,
                }
            }
        }
        Self {
            keep: can_keep.then(|| KeepButton::new(RecordFile::Evening(evening.clone()))),
            evening,
            games,
            missing,
            list: LongList::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        let title = title(self.evening.heading());
        // Each evening has its own place to be scrolled to.
        let id = Id::new(self.evening.id());
        let screen = |ui: &mut Ui| {
            widgets::scroll(ui, "evening", |ui| {
                card(ui, |ui| self.standings(ui, app));
                self.list.show(ui, self.games.len(), |ui, index, _| {
                    let (round, game) = &self.games[index];
                    game.show(ui, app, &tr!("evening-round", round = *round), false);
                });
            });
        };
        widgets::titled_screen(ui, &title, 740.0, |ui| _ = ui.push_id(id, screen))
    }

    fn standings(&mut self, ui: &mut Ui, app: &mut AppState) {
        ui.spacing_mut().item_spacing.y = 4.0;
        let about = self.evening.heading();
        let scores = self.evening.scores();
        let by = RankBy::of(about.is_party);
        let what = tr!("evening-standings");
        let start = |ui: &mut Ui| _ = heading(ui, &what);
        widgets::row_with_end(ui, 30.0, start, |ui| {
            standings::share(ui, app, &title(about), &what, scores, by)
        });
        standings::table(ui, scores, by, usize::MAX);
        note(ui, standings::rule(by));
        if self.missing > 0 {
            note(ui, tr!("evening-missing", games = self.missing));
        }
        ui.add_space(4.0);
        let export = Button::new(tr!("export-evening")).icon(Icon::SAVE).wide();
        if export.clicked(ui) {
            let file = RecordFile::Evening(Arc::clone(&self.evening));
            app.ask(AppRequest::Export(file));
        }
        if let Some(keep) = &mut self.keep {
            keep.show(ui, app);
        }
    }
}
