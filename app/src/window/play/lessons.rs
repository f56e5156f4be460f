//! What a first game explains: each thing once, when it first happens.

use cavalcade_core::{Lane, Log, Place, Rules, Step};
use eframe::egui::{Context, Frame, Label, RichText, Ui};

use super::shown_game::{Awaited, ShownGame, is_chosen_here, plays_again};
use crate::settings::{Lesson, WindowSettings};
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button};

/// The seconds for which a lesson stays if another is due, and if none is.
const LEAST_TIME: f64 = 5.0;
const USUAL_TIME: f64 = 15.0;

#[derive(Default)]
pub struct Lessons {
    /// The one that is shown, and since when.
    shown: Option<(Lesson, f64)>,
    /// How far the game had come at the last call.
    steps: u32,
}

impl Lessons {
    /// A lesson goes only when the game moves on, so a slow reader has all the time they need.
    pub fn advance(
        &mut self,
        ctx: &Context,
        settings: &mut WindowSettings,
        game: ShownGame,
        may_take_back: bool,
    ) {
        if !settings.explain || game.table.me.is_none() || game.is_over() || game.is_skipping {
            *self = Self::default();
            return;
        }
        // One that finds another in its place waits until the thing happens again.
        let due = due(game, settings, may_take_back);
        let next = due.iter().find(|it| !settings.explained.contains(it));
        let steps = game.shown().steps();
        if std::mem::replace(&mut self.steps, steps) != steps {
            let time = next.map_or(USUAL_TIME, |_| LEAST_TIME);
            self.shown.take_if(|(lesson, since)| {
                *since + time <= ctx.time() || (is_for_the_moment(*lesson) && !due.contains(lesson))
            });
        }
        if self.shown.is_none()
            && let Some(&next) = next
        {
            self.shown = Some((next, ctx.time()));
            settings.explained.push(next);
        }
    }

    pub fn show(&self, ui: &mut Ui, settings: &mut WindowSettings, rules: &Rules) {
        let Some((lesson, _)) = self.shown else {
            return;
        };
        let palette = Palette::of(ui);
        let words = |ui: &mut Ui| {
            widgets::icon(ui, Icon::BULB, 22.0, palette.accent);
            let text = RichText::new(text(lesson, rules)).font(theme::body(13.5));
            widgets::announce(&ui.add(Label::new(text).wrap()));
        };
        let stop = |ui: &mut Ui| {
            Button::symbol(Icon::CLOSE, tr!("explain-stop"))
                .small()
                .clicked(ui)
        };
        let frame = Frame::new()
            .fill(palette.highlight)
            .corner_radius(12)
            .inner_margin(6);
        if frame
            .show(ui, |ui| widgets::row_with_end(ui, 36.0, words, stop))
            .inner
        {
            settings.explain = false;
        }
    }
}

/// Whether it tells what to do now, and would be wrong a moment later.
const fn is_for_the_moment(lesson: Lesson) -> bool {
    use Lesson::{Choosing, RollingAgain, TakingBack, Walking};
    matches!(lesson, Choosing | RollingAgain | TakingBack | Walking)
}

/// What there is to explain about this moment.
fn due(game: ShownGame, settings: &WindowSettings, may_take_back: bool) -> Vec<Lesson> {
    let log = game.shown();
    let mut lessons = Vec::from_iter(of_last_step(log, game));
    match game.awaited() {
        Awaited::Roll if plays_again(log) && matches!(log.last(), Some(Step::Moved { .. })) => {
            lessons.push(Lesson::RollingAgain);
        }
        Awaited::Roll => lessons.push(Lesson::Goal),
        Awaited::Move(roll) => {
            let moves = log.position().legal_moves(log.rules(), roll);
            lessons.extend((moves.len() > 1).then_some(Lesson::Choosing));
            let may_walk = !settings.auto_move && moves.iter().any(|it| it.from != Place::STABLE);
            lessons.extend(may_walk.then_some(Lesson::Walking));
        }
        Awaited::Nothing => {}
    }
    lessons.extend(may_take_back.then_some(Lesson::TakingBack));
    lessons
}

fn of_last_step(log: &Log, game: ShownGame) -> Option<Lesson> {
    let (before, rules) = (log.before()?, log.rules());
    match *log.last()? {
        Step::Moved { chosen, .. } if !before.position().captures(rules, chosen).is_empty() => {
            Some(Lesson::Capture)
        }
        _ if !is_chosen_here(before, game.table) => None,
        Step::Moved { chosen, .. } if chosen.from == Place::STABLE => Some(Lesson::Running),
        Step::Moved { chosen, .. } if chosen.to >= Place::FOOT => Some(Lesson::Lane),
        Step::Rolled {
            colour, lost: true, ..
        } => {
            let horses = log.position().horses(rules, colour);
            horses
                .iter()
                .all(|&it| it == Place::STABLE)
                .then_some(Lesson::Entry)
        }
        _ => None,
    }
}

fn text(lesson: Lesson, rules: &Rules) -> String {
    match lesson {
        Lesson::Goal => tr!("lesson-goal"),
        Lesson::Entry => tr!("lesson-entry", roll = words::entry_roll(rules)),
        Lesson::Running => tr!("lesson-running"),
        Lesson::RollingAgain => tr!("lesson-again"),
        Lesson::Choosing => tr!("lesson-choosing"),
        Lesson::Walking => tr!("lesson-walking"),
        Lesson::TakingBack => tr!("lesson-taking-back"),
        Lesson::Capture => tr!("lesson-capture"),
        Lesson::Lane if rules.setup().lane == Lane::Free => tr!("lesson-lane-free"),
        Lesson::Lane => tr!("lesson-lane-numbered"),
    }
}
