//! The score of an evening, which is in wins, or of a party, which is in points.

use cavalcade_core::{Name, RankBy, Score};
use cavalcade_net::{RoomView, View};
use eframe::egui::{RichText, Ui, Vec2};

use super::handle::{RoomDialog, RoomHandle};
use super::names::everybody;
use super::people::People;
use super::rounds;
use crate::platform::RecordFile;
use crate::settings::Face;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::{Icon, face};
use crate::window::parts::standings;
use crate::window::poster::{Poster, PosterLine};
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, heading, note};
use crate::window::{lettering, theme};

pub struct ScoreLine<'a> {
    pub name: String,
    /// The wins or the points.
    pub figure: usize,
    pub score: &'a Score,
    /// What the room knows them by.
    plain_name: Name,
}

impl ScoreLine<'_> {
    pub fn face(&self, people: &People) -> Face {
        people.faces.of(self.score.person.key, &self.plain_name)
    }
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
        plain_name: name.clone(),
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

pub fn figure(room: &RoomView, line: &ScoreLine) -> String {
    standings::figure(line.score, RankBy::of(room.format.is_party()))
}

pub fn poster(view: &View, people: &People, room: &RoomView) -> Poster {
    let line = |it: &ScoreLine| PosterLine {
        rank: Some(it.score.rank),
        name: it.name.clone(),
        figure: figure(room, it),
        face: Some(it.face(people)),
        colour: None,
    };
    let game = words::game(room.seating.terms.rules.setup().game);
    Poster {
        title: rounds::progress(room).unwrap_or_else(|| tr!("score-evening")),
        subtitle: room.name.as_ref().map_or(game, ToString::to_string),
        lines: lines(view, room).iter().map(line).collect(),
    }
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
pub fn card(
    ui: &mut Ui,
    app: &mut AppState,
    handle: &mut RoomHandle,
    people: &People,
    room: &RoomView,
) {
    let lines = lines(&handle.view().room, room);
    if lines.is_empty() {
        return;
    }
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let start = |ui: &mut Ui| _ = ui.vertical(|ui| title(ui, room));
        widgets::row_with_end(ui, 30.0, start, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if Button::symbol(Icon::SAVE, tr!("export-evening")).clicked(ui) {
                let file = RecordFile::Evening(room.evening.clone());
                app.ask(AppRequest::Export(file));
            }
            if Button::symbol(Icon::SCREEN, tr!("scoreboard")).clicked(ui) {
                handle.open(RoomDialog::Television);
            }
            if Button::symbol(Icon::SHARE, tr!("share")).clicked(ui) {
                app.open(Destination::Share(poster(
                    &handle.view().room,
                    people,
                    room,
                )));
            }
        });
        for line in &lines {
            let who = |ui: &mut Ui| {
                widgets::badge(ui, &line.score.rank.to_string());
                let (_, picture) = ui.allocate_space(Vec2::splat(26.0));
                face::paint(ui.painter(), line.face(people), picture.center(), 13.0);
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
