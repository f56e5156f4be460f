//! The standings between rounds. Each line slides from where it stood before the round.

use eframe::egui::{Align2, Rect, StrokeKind, lerp, pos2, vec2};

use super::stage::Stage;
use crate::window::art::face;
use crate::window::room::scores::{self, ScoreLine};
use crate::window::text::tr;
use crate::window::theme::{self, Palette};

/// More lines than this take two columns, on a screen that is wider than high.
const LONGEST_COLUMN: usize = 8;

pub fn show(stage: &Stage, rect: Rect) {
    let room = stage.room;
    let lines = scores::lines(stage.view, stage.room);
    let earlier = room
        .evening
        .scores_after(room.rounds_over.saturating_sub(1));
    let counted = stage.motion(1.0, 2.2);
    let moved = stage.motion(2.2, 3.4);
    let best = lines.first().map_or(1, |it| it.figure.max(1));
    // Those who rise are painted last, and pass in front.
    for (index, line) in lines.iter().enumerate().rev() {
        let before = earlier.iter().position(|it| it.person == line.score.person);
        let [from, to] = [before.unwrap_or(index), index].map(|it| place(rect, it, lines.len()));
        let had = before.map_or(0, |it| earlier[it].points as usize);
        let gain = line.figure.saturating_sub(had) * usize::from(room.format.is_party());
        let figure = lerp((line.figure - gain) as f32..=line.figure as f32, counted);
        let rank = match before {
            Some(before) if moved < 0.5 => earlier[before].rank,
            _ => line.score.rank,
        };
        let row = Row {
            line,
            rank,
            figure,
            gain,
            share: figure / best as f32,
        };
        row.show(stage, from.lerp_towards(&to, moved));
    }
}

/// The lines from this one on, as they stand.
pub fn show_rest(stage: &Stage, rect: Rect, lines: &[ScoreLine]) {
    for (index, line) in lines.iter().enumerate() {
        let row = Row {
            line,
            rank: line.score.rank,
            figure: line.figure as f32,
            gain: 0,
            share: 0.0,
        };
        row.show(stage, place(rect, index, lines.len()));
    }
}

fn place(rect: Rect, index: usize, count: usize) -> Rect {
    let columns = 1 + usize::from(count > LONGEST_COLUMN && rect.width() > rect.height());
    let rows = count.div_ceil(columns);
    let width = (rect.width() / columns as f32).min(1.8 * rect.height().max(300.0));
    let size = vec2(width, (rect.height() / rows as f32).min(width / 5.8));
    let corner = pos2(rect.center().x - width * columns as f32 / 2.0, rect.top());
    let cell = vec2((index / rows) as f32, (index % rows) as f32);
    Rect::from_min_size(corner + size * cell, size).shrink(0.06 * size.y)
}

struct Row<'a> {
    line: &'a ScoreLine<'a>,
    rank: usize,
    figure: f32,
    /// What the last round added.
    gain: usize,
    /// Of the leader's score, shown as a bar.
    share: f32,
}

impl Row<'_> {
    fn show(&self, stage: &Stage, rect: Rect) {
        let palette = Palette::of(stage.ui);
        let painter = stage.ui.painter();
        let height = rect.height();
        stage.describe(rect, &describe(self.line));
        let radius = 0.25 * height;
        let edge = if self.rank == 1 {
            palette.accent
        } else {
            palette.line
        };
        painter.rect_filled(rect, radius, palette.card);
        painter.rect_filled(
            rect.with_max_x(rect.left() + self.share * rect.width()),
            radius,
            palette.highlight,
        );
        painter.rect_stroke(rect, radius, (1.5, edge), StrokeKind::Inside);

        let part = |left: f32, right: f32| Rect::from_x_y_ranges(left..=right, rect.y_range());
        let start = rect.left();
        let end = rect.right() - 0.25 * height;
        let units = 0.55 * height / stage.unit;
        let write = |rect, align, text: &str, ink| {
            stage.write(rect, align, text, theme::strong, units, ink)
        };
        write(
            part(start, start + 0.9 * height),
            Align2::CENTER_CENTER,
            &self.rank.to_string(),
            palette.accent,
        );
        let picture = rect.left_center() + vec2(1.3 * height, 0.0);
        face::paint(
            painter,
            self.line.face(stage.people),
            picture,
            0.42 * height,
        );
        write(
            part(end - 0.9 * height, end),
            Align2::RIGHT_CENTER,
            &self.figure.round().to_string(),
            palette.ink,
        );
        let mut right = end - 0.9 * height;
        if self.gain > 0 {
            let place = part(right - 0.8 * height, right);
            let gain = format!("+{}", self.gain);
            stage.write(
                place,
                Align2::CENTER_CENTER,
                &gain,
                theme::strong,
                0.7 * units,
                palette.good,
            );
            right = place.left();
        }
        write(
            part(start + 1.9 * height, right),
            Align2::LEFT_CENTER,
            &self.line.name,
            palette.ink,
        );
    }
}

/// For a screen reader.
pub fn describe(line: &ScoreLine) -> String {
    let rank = tr!("rank", rank = line.score.rank);
    let name = line.name.as_str();
    tr!(
        "scoreboard-line",
        rank = rank,
        name = name,
        points = line.figure.to_string()
    )
}
