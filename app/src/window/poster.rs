//! A result or the standings, as a picture or a text to send to somebody.

use cavalcade_core::Colour;
use eframe::egui::{Align2, Rect, Ui, Vec2, pos2, vec2};

use super::art::horse::Horse;
use super::art::{emblem, face};
use super::lettering::isolate;
use super::theme::{self, LIGHT};
use super::widgets;
use crate::settings::Face;

// In units, of which a line takes one.
const WIDTH: f32 = 9.0;
const HEAD: f32 = 2.5;
const FOOT: f32 = 1.3;

pub struct Poster {
    pub title: String,
    pub subtitle: String,
    pub lines: Vec<PosterLine>,
}

pub struct PosterLine {
    pub rank: Option<usize>,
    pub name: String,
    pub figure: String,
    pub face: Option<Face>,
    pub colour: Option<Colour>,
}

impl Poster {
    pub fn text(&self) -> String {
        let mut lines = vec![self.title.clone(), format!("Cavalcade · {}", self.subtitle)];
        for line in &self.lines {
            let rank = line.rank.map_or("–".to_owned(), |rank| format!("{rank}."));
            lines.push(format!("{rank} {} · {}", isolate(&line.name), line.figure));
        }
        lines.join("\n")
    }

    /// The largest that fits at the top of `space`.
    pub fn place_in(&self, space: Rect) -> Rect {
        let shape = vec2(WIDTH, HEAD + self.lines.len() as f32 + FOOT);
        let size = (shape * (space.size() / shape).min_elem())
            .floor()
            .max(Vec2::splat(1.0));
        Rect::from_min_size(
            pos2(space.center().x - size.x / 2.0, space.top()).round(),
            size,
        )
    }

    /// It is light in any theme, and has square corners, as a picture does.
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let (painter, unit) = (ui.painter(), rect.width() / WIDTH);
        let at = |x: f32, y: f32| rect.min + vec2(x, y) * unit;
        painter.rect_filled(rect, 0.0, LIGHT.card);
        painter.rect_filled(rect.with_max_y(at(0.0, HEAD - 0.3).y), 0.0, LIGHT.accent);
        for (text, font, y) in [
            (&self.title, theme::title((0.75 * unit).round()), 0.85),
            (&self.subtitle, theme::body((0.38 * unit).round()), 1.62),
        ] {
            let text = widgets::name_line(ui, text, font, (WIDTH - 0.6) * unit);
            painter.galley(
                at(WIDTH / 2.0, y) - text.size() / 2.0,
                text,
                LIGHT.on_accent,
            );
        }
        for (index, line) in self.lines.iter().enumerate() {
            let y = HEAD + index as f32 + 0.5;
            if line.rank == Some(1) {
                let band = Rect::from_min_max(at(0.3, y - 0.48), at(WIDTH - 0.3, y + 0.48));
                painter.rect_filled(band, 0.25 * unit, LIGHT.highlight);
            }
            let font = theme::strong((0.42 * unit).round());
            if let Some(rank) = line.rank {
                painter.text(
                    at(0.85, y),
                    Align2::CENTER_CENTER,
                    rank,
                    font.clone(),
                    LIGHT.accent,
                );
            }
            let (centre, radius) = (at(1.75, y), 0.4 * unit);
            match (line.face, line.colour) {
                (Some(_), Some(colour)) => {
                    face::paint_seated(painter, line.face, colour, centre, radius)
                }
                (Some(face), None) => face::paint(painter, face, centre, radius),
                (None, Some(colour)) => emblem::paint_disc(painter, colour, centre, radius),
                (None, None) => {}
            }
            let end = at(WIDTH - 0.6, y);
            let small = theme::body((0.36 * unit).round());
            let figure = painter.text(
                end,
                Align2::RIGHT_CENTER,
                &line.figure,
                small,
                LIGHT.soft_ink,
            );
            let has_picture = line.face.is_some() || line.colour.is_some();
            let start = at(if has_picture { 2.45 } else { 1.4 }, y);
            let name =
                widgets::name_line(ui, &line.name, font, figure.left() - start.x - 0.2 * unit);
            painter.galley(start - vec2(0.0, name.size().y / 2.0), name, LIGHT.ink);
        }
        let y = rect.height() / unit - 0.65;
        Horse::new(Colour::Red, at(WIDTH / 2.0 - 1.2, y), 0.65 * unit).paint(painter);
        let start = at(WIDTH / 2.0 - 0.75, y);
        let font = theme::title((0.48 * unit).round());
        painter.text(start, Align2::LEFT_CENTER, "Cavalcade", font, LIGHT.ink);
    }
}
