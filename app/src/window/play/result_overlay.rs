//! The card that lies over the board when play stops: the result, a pause, or another copy.

use std::time::Duration;

use cavalcade_core::ByColour;
use cavalcade_net::TableView;
use eframe::egui::{Align2, Area, Id, Order, Ui};

use super::result_card::{self, is_to_celebrate};
use super::shown_game::Stop;
use super::statistics::GameTimer;
use super::{after_game, pause_card};
use crate::settings::Speed;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::{Icon, confetti};
use crate::window::board::{Geometry, marks};
use crate::window::form::{self, Form};
use crate::window::playback::SeatStatus;
use crate::window::room::RoomHandle;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, card, heading};

/// How long the card ignores a player who was still clicking on the board, in seconds.
const STRAY_CLICKS: f32 = 0.8;
/// A player counts as still clicking for this long after a click, in seconds.
const STILL_CLICKING: f32 = 10.0;

pub struct ResultOverlay {
    stop: Option<Stop>,
    first_frame: Option<FirstFrame>,
    /// The player has put it aside, to see the board.
    is_hidden: bool,
    has_taken_focus: bool,
    timer: GameTimer,
}

/// How things stood when the card was first drawn for this stop.
#[derive(Clone, Copy)]
struct FirstFrame {
    time: f64,
    /// Asked any later, this would count a click on the card itself.
    was_clicking: bool,
}

impl ResultOverlay {
    pub fn new(timer: GameTimer) -> Self {
        Self {
            stop: None,
            first_frame: None,
            is_hidden: false,
            has_taken_focus: false,
            timer,
        }
    }

    /// Follows the game, and tells whether it has just been won.
    pub fn follow(&mut self, stop: Option<Stop>, table: &TableView, clock: Duration) -> bool {
        let is_new = stop != self.stop;
        if is_new {
            self.stop = stop;
            self.first_frame = None;
            self.reopen();
        }
        self.timer.follow(self.has_result(), clock);
        is_new && self.has_result() && is_to_celebrate(table)
    }

    pub fn has_result(&self) -> bool {
        self.stop == Some(Stop::Over)
    }

    pub fn reopen(&mut self) {
        self.is_hidden = false;
        self.has_taken_focus = false;
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        board: &Geometry,
        app: &mut AppState,
        room: &mut RoomHandle,
        table: &TableView,
        seats: &ByColour<SeatStatus>,
    ) {
        if self.is_hidden {
            return;
        }
        let Some(stop) = self.stop else {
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
        let is_split = Form::of(ui) == Form::Short && stop != Stop::OtherCopy;
        area.pivot(Align2::CENTER_CENTER)
            .fixed_pos(form::either(ui, board.centre, screen.center()))
            .show(ui.ctx(), |ui| {
                ui.set_width(screen.width().min(if is_split { 720.0 } else { 420.0 }));
                let name = match stop {
                    Stop::Over => tr!("result-name"),
                    Stop::Paused(_) => tr!("paused-title"),
                    Stop::OtherCopy => tr!("other-copy-title"),
                };
                widgets::take_focus(ui, &name, &mut self.has_taken_focus);
                let seconds = self.seconds_shown(ui);
                if self.first_frame.is_some_and(|it| it.was_clicking) {
                    ignore_stray_clicks(ui, seconds);
                }
                let contents = |ui: &mut Ui| match stop {
                    Stop::Over => widgets::pair(ui, |ui, part| match part {
                        0 => {
                            self.is_hidden |=
                                result_card::summary(ui, app, table, seats, &self.timer, is_split)
                        }
                        _ => after_game::show(ui, app, room, table, is_split),
                    }),
                    Stop::Paused(missing) => widgets::pair(ui, |ui, part| match part {
                        0 => pause_card::why(ui, table, missing),
                        _ => self.is_hidden |= pause_card::ways_on(ui, app, room, table),
                    }),
                    Stop::OtherCopy => other_copy(ui, app),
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
        if ui.is_sizing_pass() {
            return 0.0;
        }
        let first = self.first_frame.get_or_insert_with(|| FirstFrame {
            time: ui.time(),
            was_clicking: ui.input(|input| input.pointer.time_since_last_click() < STILL_CLICKING),
        });
        (ui.time() - first.time) as f32
    }
}

/// The card comes unasked, so a click that was meant for the board could leave the room.
fn ignore_stray_clicks(ui: &mut Ui, seconds_shown: f32) {
    if seconds_shown < STRAY_CLICKS {
        // It is too brief to be worth greying the card out.
        let opacity = ui.opacity();
        ui.disable();
        ui.set_opacity(opacity);
        ui.request_repaint_after_secs(STRAY_CLICKS - seconds_shown);
    }
}

fn other_copy(ui: &mut Ui, app: &mut AppState) {
    heading(ui, tr!("other-copy-title"));
    widgets::announce(&ui.label(tr!("other-copy")));
    let home = Button::new(tr!("go-home")).icon(Icon::HOME).primary();
    if home.wide().clicked(ui) {
        app.ask(AppRequest::Leave);
    }
}
