//! Before the first round: the way in, and each person who comes by it.

use cavalcade_core::{Name, PlayerKey};
use cavalcade_net::Part;
use eframe::egui::emath::easing;
use eframe::egui::{Align2, Rect, Vec2, vec2};

use super::stage::{self, Stage};
use crate::platform::Effect;
use crate::settings::Face;
use crate::window::art::face;
use crate::window::board::GOLD;
use crate::window::room::{names, qr_code};
use crate::window::text::tr;
use crate::window::theme::{self, Palette};

/// The seconds for which somebody's face grows, and for which they are greeted.
const GROWING: f64 = 0.5;
const GREETED: f64 = 6.0;

/// Each screen that has been seen, and when it came.
#[derive(Default)]
pub struct Gathering(Option<Vec<(PlayerKey, f64)>>);

impl Gathering {
    pub fn show(&mut self, stage: &Stage, rect: Rect, ways_in: Option<(&str, &str)>) {
        let ui = stage.ui;
        let view = stage.view;
        let palette = Palette::of(ui);
        let (first, second) = if rect.width() > rect.height() {
            rect.split_left_right_at_fraction(0.4)
        } else {
            rect.split_top_bottom_at_fraction(0.52)
        };
        match ways_in {
            Some((link, code)) => way_in(stage, first.shrink(0.2 * stage.unit), link, code),
            None => stage.say(
                first,
                Align2::CENTER_CENTER,
                &tr!("invite-dead-end"),
                theme::body,
                0.6,
                palette.ink,
            ),
        }
        self.note_arrivals(stage);
        let guests = view.people.iter().filter(|it| it.part != Part::Watching);
        let guests: Vec<(PlayerKey, &Name)> = guests
            .flat_map(|it| it.names.iter().map(|name| (it.key, name)))
            .collect();
        let (greeting, crowd) = second.split_top_bottom_at_y(second.top() + 1.4 * stage.unit);
        let mut latest = None;
        for (&(key, name), cell) in guests
            .iter()
            .zip(stage::grid(crowd, guests.len().max(6), 0.95))
        {
            let label = names::label(view, key, name);
            let age = self.age(ui.time(), key);
            let growth = if stage.is_still {
                1.0
            } else {
                (age / GROWING).min(1.0) as f32
            };
            if age < GREETED {
                ui.request_repaint_after_secs(if growth < 1.0 {
                    0.0
                } else {
                    (GREETED - age) as f32
                });
                latest = Some(label.clone());
            }
            let face = stage.people.faces.of(key, name);
            portrait(
                stage,
                cell,
                face,
                &label,
                easing::back_out(growth),
                age < GREETED,
            );
        }
        if let Some(name) = latest {
            let text = tr!("television-arrived", name = name);
            stage.say(
                greeting,
                Align2::CENTER_CENTER,
                &text,
                theme::title,
                0.95,
                palette.accent,
            );
        }
    }

    /// Those who were there before the television are no news.
    fn note_arrivals(&mut self, stage: &Stage) {
        let is_news = self.0.is_some();
        let seen = self.0.get_or_insert_default();
        for member in &stage.view.people {
            if seen.iter().all(|it| it.0 != member.key) {
                seen.push((member.key, if is_news { stage.ui.time() } else { f64::MIN }));
                if is_news {
                    stage.app.play(Effect::HorseOut);
                }
            }
        }
    }

    fn age(&self, now: f64, key: PlayerKey) -> f64 {
        let seen = self.0.iter().flatten().find(|it| it.0 == key);
        seen.map_or(f64::MAX, |it| now - it.1)
    }
}

fn way_in(stage: &Stage, mut rect: Rect, link: &str, code: &str) {
    let (unit, palette) = (stage.unit, Palette::of(stage.ui));
    if link.starts_with("http:") {
        let foot;
        (rect, foot) = rect.split_top_bottom_at_y(rect.bottom() - 0.6 * unit);
        let advice = tr!("invite-mobile-data");
        stage.say(
            foot,
            Align2::CENTER_CENTER,
            &advice,
            theme::body,
            0.4,
            palette.soft_ink,
        );
    }
    let side = rect.width().min(rect.height() - 2.6 * unit).max(1.0);
    let block = Rect::from_center_size(rect.center(), vec2(rect.width(), side + 2.6 * unit));
    let (above, rest) = block.split_top_bottom_at_y(block.top() + 1.1 * unit);
    let (middle, below) = rest.split_top_bottom_at_y(rest.top() + side);
    stage.say(
        above,
        Align2::CENTER_TOP,
        &tr!("television-scan"),
        theme::strong,
        0.7,
        palette.ink,
    );
    let square = Rect::from_center_size(middle.center(), Vec2::splat(side));
    qr_code::paint(stage.ui, link, square);
    stage.describe(square, &tr!("invite-qr"));
    stage.say(
        below,
        Align2::CENTER_CENTER,
        code,
        theme::strong,
        1.15,
        palette.accent,
    );
}

/// A face over its name, at this share of its full size.
pub fn portrait(stage: &Stage, cell: Rect, face: Face, name: &str, growth: f32, is_lit: bool) {
    let size = (cell.width() / 0.95)
        .min(cell.height())
        .min(6.0 * stage.unit);
    let centre = cell.center() - vec2(0.0, 0.12 * size);
    let radius = 0.33 * size * growth;
    if is_lit {
        stage.ui.painter().circle_filled(centre, 1.1 * radius, GOLD);
    }
    face::paint(stage.ui.painter(), face, centre, radius);
    let line = Rect::from_center_size(
        cell.center() + vec2(0.0, 0.36 * size),
        vec2(0.96 * cell.width(), 0.26 * size),
    );
    stage.say(
        line,
        Align2::CENTER_CENTER,
        name,
        theme::strong,
        0.85,
        Palette::of(stage.ui).ink,
    );
}
