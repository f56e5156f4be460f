//! A finished game in figures: captures, sixes and the time taken.

use std::time::Duration;

use cavalcade_core::{ByColour, Log, Player, Ply};
use eframe::egui::{Align2, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::shown_game::awaits_first_roll;
use crate::window::art::emblem;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, note};

const ROW: f32 = 20.0;
/// The width of a colour's symbol with its count.
const COUNT: f32 = 50.0;

/// Times a game at this screen, since a log holds no time.
pub struct GameTimer {
    began: Option<Duration>,
    since: Since,
    taken: Option<Duration>,
}

/// Where in the game this screen began to show it.
#[derive(Clone, Copy)]
enum Since {
    Start,
    Return,
    Watching,
}

impl GameTimer {
    /// For a screen that shows the game from this moment on.
    pub fn new(from: &Log, me: Option<Player>) -> Self {
        let since = match me {
            None if from.steps() > 0 => Since::Watching,
            Some(me) if !awaits_first_roll(from, me) => Since::Return,
            _ => Since::Start,
        };
        Self {
            began: None,
            since,
            taken: None,
        }
    }

    pub fn follow(&mut self, is_over: bool, clock: Duration) {
        match self.began {
            None if !is_over => self.began = Some(clock),
            Some(began) if is_over => _ = self.taken.get_or_insert(clock.saturating_sub(began)),
            _ => {}
        }
    }
}

pub fn show(ui: &mut Ui, log: &Log, timer: &GameTimer) {
    let mut captures = ByColour::<usize>::default();
    let mut sixes = ByColour::<usize>::default();
    for Ply {
        before,
        roll,
        chosen,
        ..
    } in log.plies()
    {
        if let Some(colour) = before.turn() {
            captures[colour] += chosen.map_or(0, |it| before.captures(log.rules(), it).len());
            sixes[colour] += roll.faces().iter().filter(|&&face| face == 6).count();
        }
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
        ui.separator();
        counts(ui, log, tr!("figures-captures"), &captures);
        counts(ui, log, tr!("figures-sixes"), &sixes);
        if let Some(seconds) = timer.taken.map(|taken| taken.as_secs()) {
            let name = match timer.since {
                Since::Start => tr!("figures-time"),
                Since::Return => tr!("figures-time-since"),
                Since::Watching => tr!("figures-time-watched"),
            };
            let time = tr!(
                "figures-duration",
                minutes = seconds / 60,
                seconds = seconds % 60
            );
            widgets::row_with_end(
                ui,
                ROW,
                |ui| _ = note(ui, name),
                |ui| widgets::strong(ui, time),
            );
        }
    });
}

fn counts(ui: &mut Ui, log: &Log, name: String, counts: &ByColour<usize>) {
    let (charter, ink) = (log.charter(), Palette::of(ui).ink);
    let each = |ui: &mut Ui| {
        for colour in charter.seats().iter().rev().map(|seat| seat.colour) {
            let (rect, response) = ui.allocate_exact_size(vec2(COUNT, ROW), Sense::hover());
            let (count, left) = (counts[colour], rect.left_center());
            let label = || {
                tr!(
                    "figures-count",
                    name = words::seat(charter, colour),
                    count = count
                )
            };
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, label()));
            emblem::paint_disc(ui.painter(), colour, left + vec2(16.0, 0.0), 8.0);
            let (at, font) = (left + vec2(28.0, 0.0), theme::strong(14.0));
            ui.painter().text(at, Align2::LEFT_CENTER, count, font, ink);
        }
    };
    widgets::row_with_end(ui, ROW, |ui| _ = note(ui, name), each);
}
