//! Every table of a round, live.

use std::collections::BTreeMap;

use cavalcade_core::{ByColour, Colour, GameId, Log, Phase, Place, Step};
use cavalcade_net::{RoomView, TableSummary, View};
use eframe::egui::{Align2, Rect, Ui, Vec2, vec2};

use super::stage::{self, Stage};
use super::{gathering, is_final};
use crate::platform::Effect;
use crate::window::app_state::AppState;
use crate::window::board::{GOLD, Geometry};
use crate::window::parts::standings;
use crate::window::playback::{BoardView, Playback, race};
use crate::window::room::{names, names_of};
use crate::window::text::{narration, tr, words};
use crate::window::theme::{self, LIGHT, Palette};

/// The seconds for which the finalists are presented, and for which the last result stays.
const PRESENTATION: f32 = 6.0;
const LAST_RESULT: f64 = 5.0;
/// For how many steps a capture or a finish is the news of its table.
const NEWS: usize = 14;

#[derive(Default)]
pub struct Tables {
    games: BTreeMap<GameId, Playback>,
    /// When something was last being played or shown.
    live_at: Option<f64>,
}

impl Tables {
    pub fn advance(&mut self, ui: &Ui, app: &AppState, view: &View, room: &RoomView) {
        let now = ui.time();
        self.games
            .retain(|&game, _| room.tables.iter().any(|it| it.game == game));
        let mut is_live = false;
        let tables = if room.format.is_party() {
            &room.tables[..]
        } else {
            &[]
        };
        for table in tables {
            let Some(log) = latest(view, room, table) else {
                is_live |= !table.is_over;
                continue;
            };
            let playback = self
                .games
                .entry(table.game)
                .or_insert_with(|| Playback::new(log.clone()));
            playback.follow(&log);
            // Four tables' dice and hooves would be a din.
            let sounds = playback
                .advance(now, &app.settings.window, false)
                .into_iter();
            for sound in sounds.filter(|it| matches!(it, Effect::Capture | Effect::Home)) {
                app.play(sound);
            }
            if let Some(seconds) = playback.next_frame(now) {
                ui.request_repaint_after_secs(seconds);
            }
            is_live |= !table.is_over || !playback.is_caught_up();
        }
        // The window may have rested since the last frame, so the time is taken when play ends.
        if is_live {
            self.live_at = Some(f64::INFINITY);
        } else if let Some(at) = &mut self.live_at {
            *at = at.min(now);
        }
    }

    pub fn is_on(&self, ui: &Ui, room: &RoomView) -> bool {
        let left = self.live_at.map_or(0.0, |at| at + LAST_RESULT - ui.time());
        if left > 0.0 && left.is_finite() {
            ui.request_repaint_after_secs(left as f32);
        }
        left > 0.0 && !room.tables.is_empty()
    }

    pub fn show(&self, stage: &Stage, rect: Rect) {
        let room = stage.room;
        if is_final(room, room.round) && stage.seconds < PRESENTATION && self.has_hardly_begun() {
            (stage.ui).request_repaint_after_secs(PRESENTATION - stage.seconds);
            return present_finalists(stage, rect);
        }
        let cells = stage::grid(rect, room.tables.len(), 1.1);
        for ((number, table), cell) in (1..).zip(&room.tables).zip(cells) {
            let cell = cell.shrink(0.15 * stage.unit);
            match self.games.get(&table.game) {
                Some(playback) => show_table(stage, cell, number, table, playback),
                None => {
                    let names = names_of(stage.view, &table.keys);
                    let ink = Palette::of(stage.ui).soft_ink;
                    stage.say(
                        cell,
                        Align2::CENTER_CENTER,
                        &(names + "…"),
                        theme::strong,
                        0.7,
                        ink,
                    );
                }
            }
        }
    }

    /// A television that is switched on in the middle of the final goes straight to it.
    fn has_hardly_begun(&self) -> bool {
        self.games.values().all(|it| it.shown().steps() < 60)
    }
}

/// As much as is known of a game. Its record has the end, which a spectator may have missed.
fn latest(view: &View, room: &RoomView, table: &TableSummary) -> Option<Log> {
    let own = view.stage.table().map(|it| &it.log);
    let live = view
        .overview
        .iter()
        .chain(own)
        .find(|log| log.charter().id() == table.game);
    match room.evening.record(table.game) {
        Some(record) if table.is_over => Some(record.log().clone()),
        _ => live.cloned(),
    }
}

fn present_finalists(stage: &Stage, rect: Rect) {
    let (top, rest) = rect.split_top_bottom_at_fraction(0.25);
    let ink = Palette::of(stage.ui).accent;
    stage.say(
        top,
        Align2::CENTER_CENTER,
        &tr!("television-finalists"),
        theme::title,
        1.5,
        ink,
    );
    let keys = stage.room.tables.first().map_or(&[][..], |it| &it.keys);
    let finalists = Vec::from_iter(names::everybody(stage.view).filter(|it| keys.contains(&it.0)));
    let cells = stage::grid(rest.shrink(stage.unit), finalists.len(), 0.95);
    for (index, (&(key, name), cell)) in finalists.iter().zip(cells).enumerate() {
        let start = 0.5 * index as f32;
        let face = stage.people.faces.of(key, name);
        let label = names::label(stage.view, key, name);
        gathering::portrait(
            stage,
            cell,
            face,
            &label,
            stage.motion(start, start + 0.5),
            true,
        );
    }
}

/// The board, with the race and the news beside it or under it.
fn show_table(stage: &Stage, cell: Rect, number: usize, table: &TableSummary, playback: &Playback) {
    let (log, unit) = (playback.shown(), stage.unit);
    let is_beside = cell.width() > 1.3 * cell.height();
    let (square, rest) = if is_beside {
        let side = cell.height().min(0.56 * cell.width());
        let (left, right) = cell.split_left_right_at_x(cell.left() + side);
        let rest = Rect::from_center_size(right.center(), vec2(right.width() - 0.5 * unit, side));
        (left, rest)
    } else {
        let side = cell.width().min(0.68 * cell.height());
        let (top, bottom) = cell.split_top_bottom_at_y(cell.top() + side);
        let size = vec2(cell.width().min(1.25 * side), bottom.height() - 0.2 * unit);
        (
            top,
            Align2::CENTER_BOTTOM.align_size_within_rect(size, bottom),
        )
    };
    let ui = stage.ui;
    let seats = ByColour::from_fn(|colour| {
        stage
            .people
            .seat(ui, stage.app, stage.view, log.charter(), colour)
    });
    let view = BoardView {
        board: Geometry::new(square, log.rules().setup().game, Colour::Red),
        log,
        motion: playback.motion(ui.time()),
    };
    view.paint_ground(ui, &seats);
    view.paint_horses(ui.painter());
    view.paint_reactions(ui.painter(), &seats);

    let (line, lanes) =
        rest.split_top_bottom_at_y(rest.top() + (1.2 * unit).min(0.25 * rest.height()));
    let is_over = table.is_over && playback.is_caught_up();
    let (text, ink) = match news(stage.room, table, log, is_over) {
        Some(news) => {
            ui.painter()
                .rect_filled(line.shrink(0.08 * unit), 0.3 * unit, GOLD);
            (news, LIGHT.ink)
        }
        None if number == 1 && is_final(stage.room, stage.room.round) => {
            (tr!("television-top-table"), Palette::of(ui).accent)
        }
        None => (
            tr!("party-table", number = number),
            Palette::of(ui).soft_ink,
        ),
    };
    stage.say(
        line.shrink2(Vec2::X * 0.25 * unit),
        Align2::CENTER_CENTER,
        &text,
        theme::strong,
        0.68,
        ink,
    );
    let count = log.charter().seats().len() as f32;
    if lanes.height() >= 34.0 * count {
        race::lanes(
            ui,
            lanes.with_max_y(lanes.top() + lanes.height().min(2.4 * unit * count)),
            log,
            &seats,
        );
    } else {
        race::strip(
            ui,
            lanes.with_max_y(lanes.top() + lanes.height().min(1.6 * unit)),
            log,
            &seats,
        );
    }
}

/// The result, or else a capture or a finish that has just happened.
fn news(room: &RoomView, table: &TableSummary, log: &Log, is_over: bool) -> Option<String> {
    if is_over && let Some(record) = room.evening.record(table.game) {
        return Some(standings::headline(log.charter(), &record.outcome()));
    } else if log.phase() == Phase::Over {
        return Some(standings::headline(log.charter(), &log.outcome()));
    }
    log.rewind().take(NEWS).find_map(|step| {
        let (&Step::Moved { colour, chosen, .. }, before) =
            (step.last()?, step.before()?.position())
        else {
            return None;
        };
        if step.position().ranking().len() > before.ranking().len() {
            Some(tr!(
                "told-finished",
                name = words::seat(log.charter(), colour)
            ))
        } else if chosen.to == Place::CENTRE || !before.captures(log.rules(), chosen).is_empty() {
            narration::last_step(step)
        } else {
            None
        }
    })
}
