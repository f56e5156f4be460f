//! The card that lies over the board when play stops: the result, a pause, or another copy.

use std::time::Duration;

use cavalcade_core::{Log, Outcome, Phase, Players};
use cavalcade_net::{Command, Prompt, Sequel, TableView};
use eframe::egui::{Align2, Area, Id, Order, RichText, Ui, vec2};

use super::alerts;
use super::game::own_colour;
use super::statistics::{self, Stopwatch};
use crate::settings::Speed;
use crate::window::app_state::{AppRequest, AppState, Departure, Destination};
use crate::window::art::horse::Horse;
use crate::window::art::{Icon, confetti};
use crate::window::board::{Geometry, marks};
use crate::window::form::{self, Form};
use crate::window::parts::standings;
use crate::window::room::{Room, party};
use crate::window::text::{tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, card, heading, note};

/// How long the card ignores a player who was still clicking on the board, in seconds.
const STRAY_CLICKS: f32 = 0.8;
/// A player counts as still clicking for this long after a click, in seconds.
const STILL_CLICKING: f32 = 10.0;

pub struct ResultOverlay {
    cause: Option<Cause>,
    /// When the card was first drawn for this cause.
    since: Option<f64>,
    /// The player has put it aside, to see the board.
    is_hidden: bool,
    has_taken_focus: bool,
    stopwatch: Stopwatch,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Over,
    Paused(Players),
    OtherCopy,
}

impl ResultOverlay {
    pub fn new(from: &Log) -> Self {
        Self {
            cause: None,
            since: None,
            is_hidden: false,
            has_taken_focus: false,
            stopwatch: Stopwatch::new(from),
        }
    }

    /// Follows the game, and tells whether it has just been won.
    pub fn notice(&mut self, shown: &Log, table: &TableView) -> bool {
        let cause = match table.prompt {
            _ if table.stands_back => Some(Cause::OtherCopy),
            _ if is_over(shown, table) => Some(Cause::Over),
            Prompt::Paused(missing) => Some(Cause::Paused(missing)),
            _ => None,
        };
        let is_new = cause != self.cause;
        if is_new {
            (self.cause, self.since, self.is_hidden) = (cause, None, false);
            self.has_taken_focus = false;
        }
        is_new && cause == Some(Cause::Over) && is_to_celebrate(table)
    }

    pub fn keep_time(&mut self, clock: Duration) {
        let is_over = self.cause == Some(Cause::Over);
        self.stopwatch.follow(is_over, clock);
    }

    pub fn is_due(&self) -> bool {
        self.cause.is_some()
    }

    pub fn has_result(&self) -> bool {
        self.cause == Some(Cause::Over)
    }

    pub fn reopen(&mut self) {
        (self.is_hidden, self.has_taken_focus) = (false, false);
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        board: &Geometry,
        app: &mut AppState,
        room: &mut Room,
        table: &TableView,
    ) {
        let Some(cause) = self.cause.filter(|_| !self.is_hidden) else {
            return;
        };
        match Form::of(ui) {
            Form::Wide => marks::dim(ui.painter(), board),
            // There the card also lies over cards of its own colour.
            Form::Tall | Form::Short => widgets::dim_screen(ui),
        }
        let area = Area::new(Id::new("overlay"))
            .order(Order::Middle)
            .fade_in(false);
        let screen = ui.content_rect().shrink(8.0);
        let is_split = Form::of(ui) == Form::Short && cause != Cause::OtherCopy;
        area.pivot(Align2::CENTER_CENTER)
            .fixed_pos(form::either(ui, board.centre, screen.center()))
            .show(ui.ctx(), |ui| {
                ui.set_width(screen.width().min(if is_split { 720.0 } else { 420.0 }));
                let name = match cause {
                    Cause::Over => tr!("result-name"),
                    Cause::Paused(_) => tr!("paused-title"),
                    Cause::OtherCopy => tr!("other-copy-title"),
                };
                widgets::take_focus(ui, &name, &mut self.has_taken_focus);
                let seconds = self.seconds_shown(ui);
                ignore_stray_clicks(ui, seconds);
                let contents = |ui: &mut Ui| match cause {
                    Cause::Over => widgets::pair(ui, |ui, part| match part {
                        0 => self.result(ui, table, is_split),
                        _ => next_steps(ui, app, room, table, is_split),
                    }),
                    Cause::Paused(missing) => widgets::pair(ui, |ui, part| match part {
                        0 => why_paused(ui, table, missing),
                        _ => self.ways_on(ui, app, room, table),
                    }),
                    Cause::OtherCopy => other_copy(ui, app),
                };
                card(ui, |ui| {
                    widgets::scroll_beyond(ui, screen.height() - 32.0, contents)
                });
                let settings = &app.settings.window;
                let is_festive = !settings.reduced_motion && settings.speed != Speed::Instant;
                if is_festive && seconds < confetti::DURATION && is_to_celebrate(table) {
                    confetti::paint(&ui.layer_painter(ui.layer_id()), ui.content_rect(), seconds);
                    ui.request_repaint();
                }
            });
    }

    fn seconds_shown(&mut self, ui: &Ui) -> f32 {
        match ui.is_sizing_pass() {
            true => 0.0,
            false => (ui.time() - *self.since.get_or_insert(ui.time())) as f32,
        }
    }

    /// A card that `is_split` has its ranking in the other half.
    fn result(&mut self, ui: &mut Ui, table: &TableView, is_split: bool) {
        let (log, outcome) = (&table.log, standings::outcome_at(table));
        let height = match outcome.winners.is_empty() {
            true => form::target(ui, 36.0),
            false => form::either(ui, 124.0, 112.0),
        };
        let (_, top) = ui.allocate_space(vec2(ui.available_width(), height));
        for (index, &winner) in outcome.winners.iter().enumerate() {
            let aside = 96.0 * (index as f32 - (outcome.winners.len() as f32 - 1.0) / 2.0);
            let horse = Horse {
                tilt: 0.12,
                ..Horse::new(winner, top.center() + vec2(aside, 0.0), 76.0)
            };
            marks::glow(ui.painter(), &horse, true);
            horse.paint(ui.painter());
        }
        let corner = top.with_min_x(top.right() - form::target(ui, 36.0));
        self.is_hidden |= widgets::column(ui, corner, |ui| {
            Button::symbol(Icon::CLOSE, tr!("see-board")).clicked(ui)
        });
        ui.vertical_centered(|ui| {
            let headline = match outcome.winners.is_empty() && has_resigned(table, &outcome) {
                true => tr!("result-you-resigned"),
                false => standings::headline(log.charter(), &outcome),
            };
            ui.label(RichText::new(headline).font(theme::title(28.0)));
            if let Some(remarks) = standings::remarks(log, &outcome) {
                note(ui, remarks);
            }
        });
        if !is_split {
            standings::show(ui, log.charter(), &outcome);
        }
        statistics::show(ui, log, &self.stopwatch);
        if table.prompt == (Prompt::Finished { confirmed: false }) {
            note(ui, tr!("replay-unconfirmed"));
        }
    }

    fn ways_on(&mut self, ui: &mut Ui, app: &mut AppState, room: &mut Room, table: &TableView) {
        ui.add_space(4.0);
        self.is_hidden |= Button::new(tr!("paused-wait"))
            .icon(Icon::CLOCK)
            .primary()
            .wide()
            .clicked(ui);
        if !table.held_up_by.is_empty() {
            if Button::new(tr!("save-for-later"))
                .icon(Icon::SAVE)
                .wide()
                .clicked(ui)
            {
                app.ask(AppRequest::Depart(Departure::ForNow));
            }
            // At a party only what is dealt is played.
            let may_go_on = room.view().room.party.is_none();
            if may_go_on {
                let button = Button::new(alerts::go_on_label(table)).icon(Icon::PLAY);
                sequel(ui, room, table, Sequel::GoOn, button, true);
            }
            if Button::new(tr!("end-game"))
                .icon(Icon::FLAG)
                .wide()
                .clicked(ui)
            {
                room.send(Command::EndGame);
            }
            if may_go_on {
                note(ui, tr!("paused-go-on-about"));
            }
        }
    }
}

/// The card comes unasked, so a click that was meant for the board could leave the room.
fn ignore_stray_clicks(ui: &mut Ui, seconds_shown: f32) {
    let is_clicking = ui.input(|input| input.pointer.time_since_last_click() < STILL_CLICKING);
    if is_clicking && seconds_shown < STRAY_CLICKS {
        // It is too brief to be worth greying the card out.
        let opacity = ui.opacity();
        ui.disable();
        ui.set_opacity(opacity);
        ui.request_repaint_after_secs(STRAY_CLICKS - seconds_shown);
    }
}

/// Whether this player's game is over, and all of it has been shown.
pub fn is_over(shown: &Log, table: &TableView) -> bool {
    let has_ended = matches!(table.prompt, Prompt::Finished { .. } | Prompt::Left);
    shown.phase() == Phase::Over || (has_ended && !table.stands_back && *shown == table.log)
}

fn has_resigned(table: &TableView, outcome: &Outcome) -> bool {
    let own = own_colour(table);
    (outcome.standings.iter()).any(|it| Some(it.colour) == own && it.forfeit.is_some())
}

fn is_to_celebrate(table: &TableView) -> bool {
    let outcome = standings::outcome_at(table);
    !outcome.winners.is_empty() && !has_resigned(table, &outcome)
}

fn why_paused(ui: &mut Ui, table: &TableView, missing: Players) {
    let names = |players| words::players(table.log.charter(), players);
    heading(ui, tr!("paused-title"));
    let away: Players = table.away.iter().map(|it| it.0).collect();
    let mut sentences: Vec<String> = alerts::reasons_away(table, missing).collect();
    sentences.push(if !table.moved_on.is_empty() {
        tr!("paused-moved-on", names = names(table.moved_on))
    } else if table.may_be_over {
        tr!("paused-may-be-over", names = names(missing))
    } else if (missing - away).is_empty() {
        tr!("paused-until-back")
    } else {
        tr!("paused-why", names = names(missing - away))
    });
    ui.label(sentences.join(" "));
}

fn other_copy(ui: &mut Ui, app: &mut AppState) {
    heading(ui, tr!("other-copy-title"));
    widgets::announce(&ui.label(tr!("other-copy")));
    let home = Button::new(tr!("go-home")).icon(Icon::HOME).primary();
    if home.wide().clicked(ui) {
        app.ask(AppRequest::Leave);
    }
}

/// What can follow a game.
fn next_steps(ui: &mut Ui, app: &mut AppState, room: &mut Room, table: &TableView, is_split: bool) {
    let log = &table.log;
    if is_split {
        standings::show(ui, log.charter(), &standings::outcome_at(table));
    }
    ui.add_space(4.0);
    // Whoever resigns a game that so ends may ask for another.
    let is_cut_short = log.phase() != Phase::Over;
    let is_member = |me| is_cut_short || log.members().contains(me);
    let view = room.view();
    if let Some(next) = party::after_result(&view.room, log.charter().id()) {
        let button = match next {
            Command::WatchTable(_) => Button::new(tr!("party-watch-next")).icon(Icon::EYE),
            _ => Button::new(tr!("party-standings")).icon(Icon::CUP),
        };
        if button.primary().large().wide().clicked(ui) {
            room.send(next);
        }
    } else if table.prompt != Prompt::Left && table.me.is_some_and(is_member) {
        let is_ready = matches!(table.prompt, Prompt::Finished { .. });
        sequel(
            ui,
            room,
            table,
            Sequel::Rematch,
            Button::new(tr!("rematch"))
                .icon(Icon::AGAIN)
                .primary()
                .large(),
            is_ready,
        );
    }
    ui.columns_const(|[review, replay]| {
        if Button::new(tr!("review"))
            .icon(Icon::CHART)
            .wide()
            .clicked(review)
        {
            app.open(Destination::Review(log.clone(), own_colour(table)));
        }
        let record = room.record().filter(|_| table.outcome.is_some());
        let button = Button::new(tr!("history-replay"))
            .icon(Icon::CLOCK)
            .wide()
            .enabled(record.is_some());
        if let (true, Some(record)) = (button.clicked(replay), record) {
            app.ask(AppRequest::OpenRecord(record));
        }
    });
    let home = Button::new(tr!("go-home")).icon(Icon::HOME).quiet().wide();
    let goes_home = if view.room.lobby.is_some() || view.room.party.is_some() {
        ui.columns_const(|[left, right]| {
            if Button::new(tr!("back-to-lobby"))
                .icon(Icon::PEOPLE)
                .wide()
                .clicked(left)
            {
                room.send(Command::BackToLobby);
            }
            home.clicked(right)
        })
    } else {
        home.clicked(ui)
    };
    if goes_home {
        app.ask(AppRequest::Leave);
    }
}

/// The button that asks for a next game, and who has asked so far.
fn sequel(
    ui: &mut Ui,
    room: &mut Room,
    table: &TableView,
    kind: Sequel,
    button: Button,
    is_ready: bool,
) {
    let askers: Players = table
        .sequels
        .iter()
        .filter(|asked| asked.1 == kind)
        .map(|asked| asked.0)
        .collect();
    let has_asked = table.me.is_some_and(|me| askers.contains(me));
    if button.wide().enabled(is_ready && !has_asked).clicked(ui) {
        room.send(Command::AskFor(kind));
    }
    if has_asked {
        widgets::announce(&note(ui, tr!("sequel-waiting")));
    } else if !askers.is_empty() {
        let names = words::players(table.log.charter(), askers);
        widgets::announce(&note(ui, tr!("sequel-asked", names = names)));
    }
}
