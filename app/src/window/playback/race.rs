//! The people at a table, and how far each has come.

use cavalcade_core::{ByColour, Colour, Log, Place};
use eframe::egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, lerp, pos2, vec2};

use super::SeatStatus;
use crate::window::art::horse::Horse;
use crate::window::art::{Icon, face};
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets;

/// The share of the whole way that a colour's horses have come.
fn progress(log: &Log, colour: Colour) -> f32 {
    if log.position().ranking().contains(&colour) {
        return 1.0;
    }
    let horses = log.position().horses(log.rules(), colour);
    let come: f32 = horses.iter().map(|place| f32::from(place.get())).sum();
    come / (f32::from(Place::CENTRE.get()) * horses.len() as f32)
}

/// A lane for each seat, with its face and name. Its text grows with the rectangle.
pub fn lanes(ui: &Ui, rect: Rect, log: &Log, status: &ByColour<SeatStatus>) {
    let palette = Palette::of(ui);
    let painter = ui.painter();
    let seats = log.charter().seats();
    let height = rect.height() / seats.len() as f32;
    for (index, seat) in seats.iter().enumerate() {
        let corner = rect.min + vec2(0.0, height * index as f32);
        let row = Rect::from_min_size(corner, vec2(rect.width(), height));
        let colour = seat.colour;
        let name = words::seat(log.charter(), seat.colour);
        let progress = progress(log, colour);
        let response = ui.interact(
            row,
            ui.id().with(("lane", log.charter().id(), colour)),
            Sense::hover(),
        );
        response.widget_info(|| {
            let text = tr!(
                "race-lane",
                name = name.as_str(),
                percent = (100.0 * progress) as u32
            );
            WidgetInfo::labeled(WidgetType::Label, true, text)
        });
        let picture = row.left_center() + vec2(0.42 * height, 0.0);
        face::paint_seated(painter, status[colour].face, colour, picture, 0.39 * height);

        let left = row.left() + height;
        let right = row.right() - 0.5 * height;
        let font = theme::strong((0.3 * height).max(13.0).round());
        let name = widgets::name_line(ui, &name, font, row.right() - left);
        painter.galley(pos2(left, row.top() + 0.04 * height), name, palette.ink);
        let level = row.top() + 0.76 * height;
        let track =
            Rect::from_x_y_ranges(left..=right, level..=level).expand2(vec2(0.0, 0.07 * height));
        let reached = lerp(left + 0.2 * height..=right - 0.1 * height, progress);
        painter.rect_filled(track, height, palette.line);
        painter.rect_filled(
            track.with_max_x(reached),
            height,
            PlayerColours::of(colour).field,
        );
        let (goal, ink) = match progress {
            1.0 => (Icon::CUP, palette.accent),
            _ => (Icon::FLAG, palette.soft_ink),
        };
        goal.paint(
            painter,
            pos2(right + 0.28 * height, level - 0.1 * height),
            0.42 * height,
            ink,
        );
        Horse::new(colour, pos2(reached, level - 0.09 * height), 0.48 * height).paint(painter);
    }
}

/// All the seats on one track, where there is no room for lanes.
pub fn strip(ui: &Ui, rect: Rect, log: &Log, status: &ByColour<SeatStatus>) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let radius = 0.42 * rect.height();
    let left = rect.left() + radius;
    let right = rect.right() - 2.6 * radius;
    let level = rect.center().y;
    let track = Rect::from_x_y_ranges(left..=right + radius, level - 3.0..=level + 3.0);
    painter.rect_filled(track, 3.0, palette.line);
    let flag = pos2(rect.right() - 0.7 * radius, level);
    Icon::FLAG.paint(painter, flag, 1.5 * radius, palette.soft_ink);

    let seats = log.charter().seats().iter();
    let mut racers = Vec::from_iter(seats.map(|it| (it.colour, progress(log, it.colour))));
    racers.sort_by(|one, other| one.1.total_cmp(&other.1));
    // Each keeps a little ahead of the one behind, so that none is hidden.
    let gap = 1.1 * radius;
    let furthest = right - gap * (racers.len() - 1) as f32;
    for (behind, (colour, progress)) in racers.into_iter().enumerate() {
        let at = lerp(left..=furthest, progress) + gap * behind as f32;
        face::paint_seated(
            painter,
            status[colour].face,
            colour,
            pos2(at, level),
            radius,
        );
    }
}
