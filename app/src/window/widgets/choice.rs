//! Controls that choose among a few values.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Id, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, lerp, pos2, vec2,
};

use super::surface::name_region;
use super::{name_line, note, one_line, row_with_end, show_hover_and_focus, strong};
use crate::window::form::{self, FINGER};
use crate::window::theme::{self, Palette};

/// Between a segment and the edge of its track.
const INSET: f32 = 3.0;

/// Gives screen readers the name of a group of [`tile`]s.
pub fn choices<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let group = ui.scope(|ui| {
        name_region(ui, Role::RadioGroup, name);
        contents(ui)
    });
    group.inner
}

/// A row of values, of which one is chosen.
pub fn segmented<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    segments: impl IntoIterator<Item = (T, String)>,
) {
    choices(ui, name, |ui| show_segments(ui, chosen, segments))
}

fn show_segments<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    segments: impl IntoIterator<Item = (T, String)>,
) {
    let palette = Palette::of(ui);
    let segments = Vec::from_iter(segments);
    let font = theme::strong(13.5);
    let natural = |(_, label): &(T, String)| one_line(ui, label, font.clone(), f32::MAX).size().x;
    let widths: Vec<f32> = segments.iter().map(natural).collect();
    let (id, cells) = lay_out_segments(ui, &widths);
    for (index, ((value, label), cell)) in segments.into_iter().zip(cells).enumerate() {
        let rect = cell.shrink2(vec2(0.0, INSET));
        let selected = value == *chosen;
        let response = ui.interact(cell, id.with(index), Sense::click());
        response
            .widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, selected, &label));
        if selected {
            ui.painter().rect_filled(rect, 8.0, palette.accent);
        } else if response.hovered() {
            ui.painter().rect_filled(rect, 8.0, palette.highlight);
        }
        let ink = if selected {
            palette.on_accent
        } else {
            palette.ink
        };
        let text = name_line(ui, &label, font.clone(), rect.width() - 2.0);
        ui.painter()
            .galley(rect.center() - text.size() / 2.0, text, ink);
        show_hover_and_focus(ui, &response, 8.0);
        if response.clicked() {
            *chosen = value;
        }
    }
}

/// Paints the track, and gives a cell to each label. A narrow window has as many rows as they need.
fn lay_out_segments(ui: &mut Ui, widths: &[f32]) -> (Id, Vec<Rect>) {
    let space = ui.available_width() - 2.0 * INSET;
    let padded = |width: &f32| (width + 12.0).max(FINGER);
    let needed = |row: &[f32]| row.iter().map(padded).sum::<f32>();
    let mut lengths = (1..=widths.len()).map(|rows| widths.len().div_ceil(rows));
    let fits = |&length: &usize| {
        !form::is_compact(ui) || widths.chunks(length).all(|row| needed(row) <= space)
    };
    let rows = widths.chunks(lengths.find(fits).unwrap_or(1));

    let palette = Palette::of(ui);
    let height = form::target(ui, 36.0);
    let (id, track) = ui.allocate_space(vec2(ui.available_width(), height * rows.len() as f32));
    let edge = (1.0, palette.line);
    ui.painter()
        .rect(track, 11.0, palette.well, edge, StrokeKind::Inside);
    let mut cells = Vec::new();
    for (index, row) in rows.enumerate() {
        let mut corner = track.min + vec2(INSET, height * index as f32);
        let spare = (space - needed(row)) / row.len() as f32;
        for width in row.iter().map(|width| padded(width) + spare) {
            cells.push(Rect::from_min_size(corner, vec2(width, height)));
            corner.x += width;
        }
    }
    (id, cells)
}

/// A switch with its name and a sentence about it. Tells whether it changed.
pub fn switch_row(ui: &mut Ui, on: &mut bool, name: &str, sentence: &str) -> bool {
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            strong(ui, name);
            note(ui, sentence);
        });
    };
    row_with_end(ui, 36.0, words, |ui| switch(ui, on, name))
}

fn switch(ui: &mut Ui, on: &mut bool, name: &str) -> bool {
    let palette = Palette::of(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(46.0, form::target(ui, 26.0)), Sense::click());
    let rect = Rect::from_center_size(rect.center(), vec2(46.0, 26.0));
    *on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *on, name));
    let slid = ui.ctx().animate_bool_responsive(response.id, *on);
    let (track, edge, knob) = if *on {
        (palette.accent, palette.accent, palette.on_accent)
    } else {
        (palette.well, palette.soft_ink, palette.soft_ink)
    };
    ui.painter()
        .rect(rect, 13.0, track, (1.5, edge), StrokeKind::Inside);
    let x = lerp(rect.left() + 13.0..=rect.right() - 13.0, slid);
    ui.painter()
        .circle_filled(pos2(x, rect.center().y), 7.0 + 2.5 * slid, knob);
    show_hover_and_focus(ui, &response, 13.0);
    response.clicked()
}

/// A choice as wide as there is room, on which the caller paints.
pub fn tile(ui: &mut Ui, height: f32, selected: bool, name: &str) -> Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), form::target(ui, height)),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, selected, name));
    let (fill, edge) = match (selected, response.hovered()) {
        (true, _) => (palette.highlight, (2.0, palette.accent)),
        (false, true) => (palette.card, (1.5, palette.accent)),
        (false, false) => (palette.card, (1.5, palette.line)),
    };
    ui.painter()
        .rect(rect, 11.0, fill, edge, StrokeKind::Inside);
    show_hover_and_focus(ui, &response, 11.0);
    response
}
