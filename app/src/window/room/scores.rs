//! The score of an evening, which is in wins, or of a party, which is in points.

use cavalcade_core::Score;
use cavalcade_net::{RoomView, View};
use eframe::egui::{RichText, Ui};

use super::handle::{RoomDialog, RoomHandle};
use super::names::everybody;
use super::rounds;
use crate::platform::RecordFile;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, heading, note};
use crate::window::{lettering, theme};

pub struct ScoreLine<'a> {
    pub name: String,
    /// The wins or the points.
    pub figure: usize,
    pub score: &'a Score,
}

/// Best first, under the names that people have now.
pub fn lines<'a>(view: &View, room: &'a RoomView) -> Vec<ScoreLine<'a>> {
    let scores = room.evening.scores();
    let names = Vec::from_iter(scores.iter().map(|score| {
        let key = score.person.key;
        match view.member(key) {
            Some(member) if score.person.companion.is_none() => (key, &member.names[0]),
            _ => (key, &score.name),
        }
    }));
    let line = |(score, &(key, name)): (&'a Score, _)| ScoreLine {
        name: words::person(key, name, names.iter().copied().chain(everybody(view))),
        figure: if room.format.is_party() {
            score.points as usize
        } else {
            score.wins
        },
        score,
    };
    scores.iter().zip(&names).map(line).collect()
}

/// The wins so far in a line, once an evening has had more than one game.
pub fn summary(view: &View, room: &RoomView) -> Option<String> {
    let lines = lines(view, room);
    if room.format.is_party() || room.round < 2 || lines.len() < 2 {
        return None;
    }
    let wins = |it: &ScoreLine| format!("{}\u{a0}{}", lettering::isolate(&it.name), it.figure);
    let wins = Vec::from_iter(lines.iter().map(wins)).join(", ");
    Some(tr!("score-summary", wins = wins))
}

fn title(ui: &mut Ui, room: &RoomView) {
    match room.evening.scores() {
        _ if room.format.is_party() && rounds::is_on(room) => heading(ui, tr!("party-standings")),
        _ if room.format.is_party() => heading(ui, rounds::progress(room).unwrap_or_default()),
        // In the headings' font a 0 looks like a letter.
        [first, second] => {
            let text = tr!("score-two", first = first.wins, second = second.wins);
            ui.label(RichText::new(text).font(theme::strong(19.0)))
        }
        _ => heading(ui, tr!("score-evening")),
    };
}

/// Nothing is shown until a game counts.
pub fn card(ui: &mut Ui, app: &mut AppState, handle: &mut RoomHandle, room: &RoomView) {
    let lines = lines(&handle.view().room, room);
    if lines.is_empty() {
        return;
    }
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let start = |ui: &mut Ui| title(ui, room);
        widgets::row_with_end(ui, 30.0, start, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if Button::symbol(Icon::SAVE, tr!("export-evening")).clicked(ui) {
                let file = RecordFile::Evening(room.evening.clone());
                app.ask(AppRequest::Export(file));
            }
            if Button::symbol(Icon::SCREEN, tr!("scoreboard")).clicked(ui) {
                handle.open(RoomDialog::Scoreboard);
            }
        });
        for line in &lines {
            let who = |ui: &mut Ui| {
                widgets::badge(ui, &line.score.rank.to_string());
                widgets::name(ui, &line.name);
            };
            widgets::row_with_end(ui, 28.0, who, |ui| {
                let Score {
                    wins,
                    games,
                    abandoned,
                    ..
                } = *line.score;
                ui.label(RichText::new(line.figure.to_string()).font(theme::strong(17.0)));
                if room.format.is_party() {
                    note(ui, tr!("score-wins", wins = wins, games = games));
                } else if abandoned > 0 {
                    note(ui, tr!("score-unfinished", count = abandoned));
                }
            });
        }
    });
}
