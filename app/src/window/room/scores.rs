//! The score of an evening, or the standings of a party.

use cavalcade_core::Score;
use cavalcade_net::View;
use eframe::egui::{RichText, Ui};

use super::{Room, people};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, heading, note};

pub struct ScoreLine {
    /// From 1. Those with the same points and wins share it.
    pub rank: usize,
    pub name: String,
    pub score: Score,
}

/// Best first, under the names that people have now.
pub fn lines(view: &View) -> Vec<ScoreLine> {
    let scores = view.scoreboard.scores();
    let names = Vec::from_iter(scores.iter().map(|score| {
        let key = score.person.key;
        let present = match score.person.companion {
            None => people::present_name(view, key),
            Some(_) => None,
        };
        (key, present.unwrap_or(&score.name))
    }));
    let line = |(score, (key, name)): (&Score, _)| ScoreLine {
        rank: score.rank,
        name: words::person(key, name, names.iter().copied()),
        score: score.clone(),
    };
    scores.iter().zip(names.iter().copied()).map(line).collect()
}

pub fn points(score: &Score) -> String {
    score.points.to_string()
}

/// Nothing is shown until a game has been finished.
pub fn card(ui: &mut Ui, app: &mut AppState, room: &mut Room, title: String) {
    let view = room.view();
    let lines = lines(&view.room);
    if lines.is_empty() {
        return;
    }
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let title = |ui: &mut Ui| _ = ui.vertical(|ui| heading(ui, title));
        widgets::row_with_end(ui, 30.0, title, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if Button::symbol(Icon::SAVE, tr!("export-all")).clicked(ui) {
                let records = view.room.scoreboard.records().cloned().collect();
                app.ask(AppRequest::ExportAll(records));
            }
            if Button::symbol(Icon::SCREEN, tr!("scoreboard")).clicked(ui) {
                room.open_scoreboard(ui);
            }
        });
        for line in &lines {
            let who = |ui: &mut Ui| {
                widgets::badge(ui, &line.rank.to_string());
                widgets::name(ui, &line.name);
            };
            widgets::row_with_end(ui, 28.0, who, |ui| {
                let Score { wins, games, .. } = line.score;
                ui.label(RichText::new(points(&line.score)).font(theme::strong(17.0)));
                note(ui, tr!("score-wins", wins = wins, games = games));
            });
        }
    });
}
