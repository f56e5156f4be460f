//! The standings over the whole screen, to be read from across a room.

use cavalcade_net::{RoomView, SessionView};
use eframe::egui::{
    Align2, Key, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::rounds;
use super::scores::{self, ScoreLine};
use crate::window::art::Icon;
use crate::window::form;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button};

/// More lines than this take two columns, on a screen that is wider than high.
const LONGEST_COLUMN: usize = 8;

/// Tells whether the player asked to go back.
pub fn show(ui: &mut Ui, view: &SessionView, room: &RoomView) -> bool {
    widgets::name_screen(ui, &tr!("scoreboard"));
    let whole = ui.max_rect().shrink(0.03 * ui.max_rect().size().min_elem());
    let letters = (whole.size().min_elem() / 12.0).clamp(24.0, 72.0);
    let corner = whole.with_min_x(whole.right() - form::target(ui, 36.0));
    let is_closed = widgets::column(ui, corner, |ui| {
        Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui)
    });
    let top = whole.shrink2(vec2(corner.width(), 0.0));
    let below = widgets::column(ui, top, |ui| {
        ui.vertical_centered(|ui| header(ui, view, room, letters));
        ui.min_rect().bottom()
    });
    let body = whole.with_min_y(below + 0.3 * letters);
    table(ui, body, &scores::lines(&view.room, room));
    is_closed || ui.input(|input| input.key_pressed(Key::Escape))
}

fn header(ui: &mut Ui, view: &SessionView, room: &RoomView, letters: f32) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = rounds::progress(room).unwrap_or_else(|| tr!("score-evening"));
    ui.label(RichText::new(title).font(theme::title(letters)));
    if let Some(invitation) = &view.invitation {
        let code = tr!("scoreboard-code", code = invitation.code().to_string());
        let font = theme::strong((0.42 * letters).max(13.0));
        ui.label(RichText::new(code).font(font).weak());
    }
}

fn table(ui: &mut Ui, body: Rect, lines: &[ScoreLine]) {
    let Some(leader) = lines.first() else {
        let empty = RichText::new(tr!("scoreboard-empty")).font(theme::body(20.0));
        let middle = body.with_min_y(body.center().y - 30.0);
        return widgets::column(ui, middle, |ui| {
            _ = ui.vertical_centered(|ui| ui.label(empty))
        });
    };
    let columns = 1 + usize::from(lines.len() > LONGEST_COLUMN && body.width() > body.height());
    let rows = lines.len().div_ceil(columns);
    let width = (body.width() / columns as f32).min(1.8 * body.height());
    let size = vec2(width, (body.height() / rows as f32).min(width / 7.0));
    let corner = pos2(body.center().x - width * columns as f32 / 2.0, body.top());
    for (index, line) in lines.iter().enumerate() {
        let cell = vec2((index / rows) as f32, (index % rows) as f32);
        let rect = Rect::from_min_size(corner + size * cell, size).shrink(0.06 * size.y);
        let share = line.figure as f32 / leader.figure.max(1) as f32;
        row(ui, rect, line, share);
    }
}

/// A bar under the name shows this `share` of the leader's score.
fn row(ui: &Ui, rect: Rect, line: &ScoreLine, share: f32) {
    let (palette, painter, height) = (Palette::of(ui), ui.painter(), rect.height());
    let (points, radius) = (line.figure.to_string(), 0.25 * height);
    let response = ui.interact(
        rect,
        ui.id().with((&line.name, line.score.person.key)),
        Sense::hover(),
    );
    response.widget_info(|| {
        let (rank, name) = (tr!("rank", rank = line.score.rank), line.name.as_str());
        let text = tr!(
            "scoreboard-line",
            rank = rank,
            name = name,
            points = points.as_str()
        );
        WidgetInfo::labeled(WidgetType::Label, true, text)
    });
    let (disc, digits, edge) = match line.score.rank {
        1 => (palette.accent, palette.on_accent, palette.accent),
        _ => (palette.well, palette.ink, palette.line),
    };
    painter.rect_filled(rect, radius, palette.card);
    painter.rect_filled(
        rect.with_max_x(rect.left() + share * rect.width()),
        radius,
        palette.highlight,
    );
    painter.rect_stroke(rect, radius, (1.5, edge), StrokeKind::Inside);

    let at = |x: f32| pos2(x, rect.center().y);
    let (centre, font) = (
        at(rect.left() + 0.55 * height),
        theme::strong((0.42 * height).round()),
    );
    painter.circle_filled(centre, 0.36 * height, disc);
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        line.score.rank,
        font.clone(),
        digits,
    );
    let (end, large) = (
        at(rect.right() - 0.3 * height),
        theme::strong((0.54 * height).round()),
    );
    let points = painter.text(end, Align2::RIGHT_CENTER, points, large, palette.ink);
    let left = rect.left() + 1.15 * height;
    let name = widgets::name_line(ui, &line.name, font, points.left() - left - 0.2 * height);
    painter.galley(at(left) - vec2(0.0, name.size().y / 2.0), name, palette.ink);
}
