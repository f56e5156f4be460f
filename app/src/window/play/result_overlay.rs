//! The card that lies over the board when play stops: the result, or a pause.

use std::time::Duration;

use cavalcade_core::{Log, Phase, Players};
use cavalcade_net::{Command, Prompt, Sequel, TableView};
use eframe::egui::{Align2, Area, Id, Order, RichText, Ui, vec2};

use super::figures::{self, Stopwatch};
use super::game::own_colour;
use super::standings;
use crate::settings::Speed;
use crate::window::art::horse::Horse;
use crate::window::art::{Icon, confetti};
use crate::window::board::{Geometry, marks};
use crate::window::form::{self, Form};
use crate::window::room::Room;
use crate::window::screens::{Page, ReviewScreen};
use crate::window::shell::{Departure, Request, Shell};
use crate::window::text::{tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, card, heading, note};

pub struct ResultOverlay {
    cause: Option<Cause>,
    since: f64,
    /// The player has put it aside, to see the board.
    is_hidden: bool,
    has_taken_focus: bool,
    stopwatch: Stopwatch,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Over,
    Paused(Players),
}

impl ResultOverlay {
    pub fn new(from: &Log) -> Self {
        Self {
            cause: None,
            since: 0.0,
            is_hidden: false,
            has_taken_focus: false,
            stopwatch: Stopwatch::new(from),
        }
    }

    /// Follows the game, and tells whether it has just been won.
    pub fn notice(&mut self, shown: &Log, prompt: Prompt, now: f64) -> bool {
        let cause = match prompt {
            _ if shown.phase() == Phase::Over => Some(Cause::Over),
            Prompt::Paused(missing) => Some(Cause::Paused(missing)),
            _ => None,
        };
        let is_new = cause != self.cause;
        if is_new {
            (self.cause, self.since, self.is_hidden) = (cause, now, false);
            self.has_taken_focus = false;
        }
        is_new && shown.position().turn().is_none()
    }

    pub fn keep_time(&mut self, clock: Duration) {
        let is_over = self.cause == Some(Cause::Over);
        self.stopwatch.follow(is_over, clock);
    }

    pub fn is_due(&self) -> bool {
        self.cause.is_some()
    }

    pub fn reopen(&mut self) {
        (self.is_hidden, self.has_taken_focus) = (false, false);
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        board: &Geometry,
        shell: &mut Shell,
        room: &mut Room,
        table: &TableView,
    ) {
        let Some(cause) = self.cause.filter(|_| !self.is_hidden) else {
            return;
        };
        marks::dim(ui.painter(), board);
        let area = Area::new(Id::new("overlay"))
            .order(Order::Middle)
            .fade_in(false);
        let screen = ui.content_rect().shrink(8.0);
        let is_split = Form::of(ui) == Form::Short && cause == Cause::Over;
        area.pivot(Align2::CENTER_CENTER)
            .fixed_pos(form::either(ui, board.centre, screen.center()))
            .show(ui.ctx(), |ui| {
                ui.set_width(screen.width().min(if is_split { 720.0 } else { 420.0 }));
                let name = match cause {
                    Cause::Over => tr!("result-name"),
                    Cause::Paused(_) => tr!("paused-title"),
                };
                widgets::take_focus(ui, &name, &mut self.has_taken_focus);
                let contents = |ui: &mut Ui| match cause {
                    Cause::Over => widgets::pair(ui, |ui, part| match part {
                        0 => self.result(ui, table),
                        _ => next_steps(ui, shell, room, table),
                    }),
                    Cause::Paused(missing) => self.pause(ui, shell, room, table, missing),
                };
                card(ui, |ui| {
                    widgets::at_most(ui, screen.height() - 32.0, contents)
                });
                let (seconds, settings) = ((ui.time() - self.since) as f32, &shell.settings.window);
                let is_festive = !settings.reduced_motion && settings.speed != Speed::Instant;
                if is_festive
                    && table.log.position().turn().is_none()
                    && seconds < confetti::DURATION
                {
                    confetti::paint(&ui.layer_painter(ui.layer_id()), ui.content_rect(), seconds);
                    ui.request_repaint();
                }
            });
    }

    fn result(&mut self, ui: &mut Ui, table: &TableView) {
        let log = &table.log;
        let (_, top) =
            ui.allocate_space(vec2(ui.available_width(), form::either(ui, 124.0, 112.0)));
        if let Some(&winner) = log.position().ranking().first() {
            let horse = Horse {
                tilt: 0.12,
                ..Horse::new(winner, top.center(), 76.0)
            };
            marks::glow(ui.painter(), &horse, true);
            horse.paint(ui.painter());
        }
        let corner = top.with_min_x(top.right() - form::target(ui, 36.0));
        self.is_hidden |= widgets::column(ui, corner, |ui| {
            Button::symbol(Icon::CLOSE, tr!("see-board")).clicked(ui)
        });
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(standings::headline(log)).font(theme::title(28.0)));
        });
        standings::show(ui, log);
        figures::show(ui, log, &self.stopwatch);
        if table.prompt == (Prompt::Finished { confirmed: false }) {
            note(ui, tr!("replay-unconfirmed"));
        }
    }

    fn pause(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        room: &mut Room,
        table: &TableView,
        missing: Players,
    ) {
        let names = |players| words::players(table.log.charter(), players);
        heading(ui, tr!("paused-title"));
        ui.label(if table.moved_on.is_empty() {
            tr!("paused-why", names = names(missing))
        } else {
            tr!("paused-moved-on", names = names(table.moved_on))
        });
        ui.add_space(4.0);
        self.is_hidden |= Button::new(tr!("paused-wait"))
            .icon(Icon::CLOCK)
            .primary()
            .wide()
            .clicked(ui);
        if table.me.is_some() {
            if Button::new(tr!("save-for-later"))
                .icon(Icon::SAVE)
                .wide()
                .clicked(ui)
            {
                shell.ask(Request::Depart(Departure::ForNow));
            }
            sequel(
                ui,
                room,
                table,
                Sequel::GoOn,
                Button::new(tr!("paused-go-on")).icon(Icon::PLAY),
                true,
            );
            note(ui, tr!("paused-go-on-about"));
        }
    }
}

/// What can follow a game.
fn next_steps(ui: &mut Ui, shell: &mut Shell, room: &mut Room, table: &TableView) {
    let log = &table.log;
    // Beside the result, they are level with the ranking.
    ui.add_space(if Form::of(ui) == Form::Short {
        112.0
    } else {
        4.0
    });
    if table.me.is_some_and(|me| log.members().contains(me)) {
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
            shell.open(Page::Review(ReviewScreen::new(
                review,
                log.clone(),
                own_colour(table),
            )));
        }
        let record = room
            .record()
            .filter(|_| matches!(table.prompt, Prompt::Finished { .. }));
        let button = Button::new(tr!("history-replay"))
            .icon(Icon::CLOCK)
            .wide()
            .enabled(record.is_some());
        if let (true, Some(record)) = (button.clicked(replay), record) {
            shell.ask(Request::OpenRecord(record));
        }
    });
    if Button::new(tr!("go-home"))
        .icon(Icon::HOME)
        .quiet()
        .wide()
        .clicked(ui)
    {
        shell.ask(Request::Leave);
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
