//! A party over the whole screen, to be read from across a room: who has come, every table live,
//! the standings between rounds, and a podium. It goes from one to the next by itself.

mod gathering;
mod podium;
mod stage;
mod standings;
mod tables;

use cavalcade_net::{Action, Part, RoomView};
use eframe::egui::{Align2, Key, Rect, Ui, vec2};

use super::handle::RoomHandle;
use super::invite::Invite;
use super::next_step::{self, NextStep};
use super::people::People;
use super::{rounds, scores, status};
use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::form;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button};
use gathering::Gathering;
use stage::Stage;
use tables::Tables;

/// The seconds for which the standings are shown before a television that hosts deals again.
const INTERVAL: f32 = 20.0;

#[derive(Default)]
pub struct Television {
    /// What is on, and since when.
    act: Option<(Act, f64)>,
    gathering: Gathering,
    tables: Tables,
    is_ready_for_next_round: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Gathering,
    /// Of the round with this number.
    Tables(u32),
    Standings(u32),
    Podium,
}

impl Television {
    pub fn is_ready_for_next_round(&self) -> bool {
        self.is_ready_for_next_round
    }

    /// Tells whether somebody asked to go back.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        handle: &mut RoomHandle,
        people: &People,
        room: &RoomView,
    ) -> bool {
        widgets::name_screen(ui, &tr!("scoreboard"));
        let session = handle.view();
        let view = &session.room;
        self.tables.advance(ui, app, view, room);
        let act = self.act_for(ui, room);
        self.act.take_if(|it| it.0 != act);
        let (_, since) = *self.act.get_or_insert((act, ui.time()));

        let whole = ui
            .max_rect()
            .shrink(0.025 * ui.max_rect().size().min_elem());
        let unit = (whole.height() / 18.0).min(whole.width() / 15.0).max(22.0);
        let (top, rest) = whole.split_top_bottom_at_y(whole.top() + (1.6 * unit).max(48.0));
        let seconds = (ui.time() - since) as f32;
        let is_still = app.settings.window.reduced_motion;
        let stage = Stage {
            ui,
            app,
            view,
            room,
            people,
            unit,
            seconds,
            is_still,
        };
        let invite = Invite::of(&session, app);
        let ways_in = invite.as_ref().and_then(Invite::ways_in);
        // A question would take the television's place, so it offers only what needs none.
        let step = next_step::start(app, handle, room)
            .filter(|it| matches!(it, NextStep::Send(..)) && !matches!(act, Act::Tables(_)));
        let foot_height = if step.is_some() { 56.0 } else { 0.0 } + 1.2 * unit;
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - foot_height);
        let buttons = 2.0 * form::target(ui, 36.0);
        header(
            &stage,
            top.with_max_x(top.right() - buttons),
            act,
            ways_in.map(|it| it.1),
        );
        match act {
            Act::Gathering => self.gathering.show(&stage, body, ways_in),
            Act::Tables(_) => self.tables.show(&stage, rest),
            Act::Standings(_) => standings::show(&stage, body),
            Act::Podium => podium::show(&stage, body),
        }
        if !matches!(act, Act::Tables(_)) {
            let line = foot.with_max_y(foot.top() + 1.2 * unit);
            let text = foot_line(handle, room, act);
            stage.say(
                line,
                Align2::CENTER_CENTER,
                &text,
                theme::strong,
                0.6,
                Palette::of(ui).soft_ink,
            );
        }
        self.follow_interval(ui, handle, act, seconds);
        show_step(ui, handle, foot, step);
        let is_closed = corner(ui, app, handle, people, room, top);
        is_closed || ui.input(|input| input.key_pressed(Key::Escape))
    }

    fn act_for(&self, ui: &Ui, room: &RoomView) -> Act {
        if self.tables.is_on(ui, room) {
            Act::Tables(room.round)
        } else if room.evening.scores().is_empty() {
            Act::Gathering
        } else if room.is_over() {
            Act::Podium
        } else {
            Act::Standings(room.round)
        }
    }

    /// Only the host knows that everybody has come, so the first round takes a click.
    fn follow_interval(&mut self, ui: &Ui, handle: &RoomHandle, act: Act, seconds: f32) {
        let view = &handle.view().room;
        let only_watches = view
            .member(view.key)
            .is_some_and(|me| me.part == Part::Watching);
        let is_party = view.room.as_ref().is_some_and(|it| it.format.is_party());
        let is_interval = only_watches && is_party && matches!(act, Act::Standings(_));
        let was_ready = std::mem::replace(
            &mut self.is_ready_for_next_round,
            is_interval && seconds >= INTERVAL,
        );
        if was_ready != self.is_ready_for_next_round {
            ui.request_repaint();
        } else if is_interval && !was_ready && view.offers(Action::SetTerms) {
            ui.request_repaint_after_secs(INTERVAL - seconds);
        }
    }
}

fn is_final(room: &RoomView, round: u32) -> bool {
    room.format.is_party() && round > 1 && room.format.rounds() == Some(round)
}

fn header(stage: &Stage, rect: Rect, act: Act, code: Option<&str>) {
    let (room, palette) = (stage.room, Palette::of(stage.ui));
    let title = match act {
        Act::Gathering => room
            .name
            .as_ref()
            .map_or_else(|| tr!("television-welcome"), ToString::to_string),
        Act::Tables(round) if is_final(room, round) => tr!("television-final"),
        Act::Tables(round) => tr!(
            "party-round",
            round = round,
            rounds = room.format.rounds().unwrap_or(round)
        ),
        Act::Standings(_) | Act::Podium => {
            rounds::progress(room).unwrap_or_else(|| tr!("score-evening"))
        }
    };
    let mut left = rect;
    if let Some(code) = code
        && act != Act::Gathering
        && rect.width() > 22.0 * stage.unit
    {
        let right;
        (left, right) = rect.split_left_right_at_fraction(0.6);
        let code = tr!("scoreboard-code", code = code);
        stage.say(
            right,
            Align2::RIGHT_CENTER,
            &code,
            theme::strong,
            0.55,
            palette.soft_ink,
        );
    }
    // From afar, the title font's 1 is an I.
    let has_figures = title.contains(|it: char| it.is_ascii_digit());
    let font = if has_figures {
        theme::strong
    } else {
        theme::title
    };
    stage.say(left, Align2::LEFT_CENTER, &title, font, 1.15, palette.ink);
}

fn foot_line(handle: &RoomHandle, room: &RoomView, act: Act) -> String {
    let is_calm = room.awaited.is_empty() && handle.outage().is_none();
    match act {
        Act::Standings(round) if is_calm && is_final(room, round + 1) => {
            tr!("television-final-next")
        }
        _ => status::in_lobby(handle, room),
    }
}

fn show_step(ui: &mut Ui, handle: &mut RoomHandle, foot: Rect, step: Option<NextStep>) {
    if let Some(step) = step {
        let size = vec2(foot.width().min(340.0), 52.0);
        let rect = Align2::CENTER_BOTTOM.align_size_within_rect(size, foot);
        widgets::column(ui, rect, |ui| step.show(ui, handle, Button::large));
    }
}

/// Tells whether the screen is closed.
fn corner(
    ui: &mut Ui,
    app: &mut AppState,
    handle: &RoomHandle,
    people: &People,
    room: &RoomView,
    top: Rect,
) -> bool {
    widgets::column(ui, top, |ui| {
        widgets::row_with_end(
            ui,
            36.0,
            |_| (),
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let is_closed = Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
                let has_scores = !room.evening.scores().is_empty();
                if has_scores && Button::symbol(Icon::SHARE, tr!("share")).clicked(ui) {
                    app.open(Destination::Share(scores::poster(
                        &handle.view().room,
                        people,
                        room,
                    )));
                }
                is_closed
            },
        )
    })
}
