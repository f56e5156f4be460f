//! The end of a party.

use eframe::egui::{Align2, Color32, CornerRadius, Rect, pos2, vec2};

use super::stage::Stage;
use super::standings;
use crate::window::art::{confetti, face};
use crate::window::board::GOLD;
use crate::window::room::scores::{self, ScoreLine};
use crate::window::theme::{self, LIGHT, Palette, rgb};

/// The seconds after which the winner has risen.
const CROWNED: f32 = 3.0;

pub fn show(stage: &Stage, rect: Rect) {
    let lines = scores::lines(stage.view, stage.room);
    let (best, others) = lines.split_at(lines.len().min(3));
    let (podium, rest) = if others.is_empty() {
        (rect, rect)
    } else if rect.width() > rect.height() {
        rect.split_left_right_at_fraction(0.62)
    } else {
        rect.split_top_bottom_at_fraction(0.55)
    };
    let podium = podium.shrink(0.3 * stage.unit);
    let width = (podium.width() / 3.0).min(0.5 * podium.height());
    // The winner stands in the middle, and rises last.
    for (line, (column, start)) in best.iter().zip([(0.0, 2.2), (-1.0, 1.2), (1.0, 0.2)]) {
        let centre = podium.center() + vec2(column * width, 0.0);
        let column = Rect::from_center_size(centre, vec2(0.96 * width, podium.height()));
        step(stage, column, line, stage.motion(start, start + 0.8));
    }
    standings::show_rest(stage, rest, others);
    let falling = stage.seconds - CROWNED;
    if !stage.is_still && falling < confetti::DURATION {
        confetti::paint(stage.ui.painter(), stage.ui.content_rect(), falling);
        stage.ui.request_repaint();
    }
}

/// Those who are level stand equally high.
fn step(stage: &Stage, column: Rect, line: &ScoreLine, risen: f32) {
    stage.describe(column, &standings::describe(line));
    let (share, metal): (f32, Color32) = match line.score.rank {
        1 => (0.48, GOLD),
        2 => (0.36, rgb(0xcdd3da)),
        _ => (0.26, rgb(0xdda06a)),
    };
    let (painter, height) = (stage.ui.painter(), column.height());
    let block = column.with_min_y(column.bottom() - share * height * risen);
    let corners = CornerRadius {
        sw: 0,
        se: 0,
        ..(0.3 * stage.unit).into()
    };
    painter.rect_filled(block, corners, metal);
    let radius = (0.4 * column.width()).min(0.17 * height);
    let name = Rect::from_x_y_ranges(column.x_range(), block.top() - 0.13 * height..=block.top());
    let centre = pos2(column.center().x, name.top() - radius);
    painter.circle_filled(centre, 1.08 * radius * risen, metal);
    face::paint(painter, line.face(stage.people), centre, radius * risen);
    if risen < 1.0 {
        return;
    }
    stage.write(
        name,
        Align2::CENTER_CENTER,
        &line.name,
        theme::strong,
        1.1,
        Palette::of(stage.ui).ink,
    );
    let (top, bottom) = block
        .with_max_y(block.top() + 0.25 * height)
        .split_top_bottom_at_fraction(0.62);
    stage.write(
        top,
        Align2::CENTER_CENTER,
        &line.score.rank.to_string(),
        theme::strong,
        2.2,
        LIGHT.ink,
    );
    let figure = scores::figure(stage.room, line);
    stage.write(
        bottom,
        Align2::CENTER_TOP,
        &figure,
        theme::strong,
        0.75,
        LIGHT.ink,
    );
}
