//! Controls that take text or a number.

use std::mem::replace;
use std::ops::RangeInclusive;

use cavalcade_core::{Name, PlainText, TextError};
use eframe::egui::{
    EventFilter, Key, Pos2, Rect, Response, RichText, Sense, StrokeKind, Ui, WidgetInfo,
    remap_clamp, vec2,
};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{announce, show_hover_and_focus};
use crate::platform::{self, Edited, LineEdit};
use crate::window::form;
use crate::window::theme::Palette;

/// One line of text, of at most `limit` characters. `name` is shown while it is empty.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, limit: usize) -> Edited {
    let palette = Palette::of(ui);
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), form::target(ui, 38.0)));
    ui.painter().rect_filled(rect, 11.0, palette.well);
    let line = LineEdit {
        id,
        rect,
        text,
        hint: name,
        limit,
    };
    let edited = platform::edit_line(ui, line);
    keep_in_view(ui, rect, edited);
    let edge = if edited.has_focus {
        (2.0, palette.accent)
    } else {
        (1.0, palette.line)
    };
    ui.painter()
        .rect_stroke(rect, 11.0, edge, StrokeKind::Inside);
    // Some Vietnamese keyboards send a letter and its marks apart.
    if edited.changed && !is_nfc(text) {
        *text = text.nfc().collect();
    }
    edited
}

/// Scrolls to a field when it gains the focus or is typed in, and when a phone's keyboard takes
/// part of the window.
fn keep_in_view(ui: &Ui, rect: Rect, field: Edited) {
    let focused_in = field.has_focus.then(|| ui.content_rect());
    let before = ui.data_mut(|data| replace(data.get_temp_mut_or_default(field.id), focused_in));
    if field.has_focus && (focused_in != before || field.changed) {
        ui.scroll_to_rect(rect, None);
    }
}

/// A [`text_field`] for a code or an address, which an input method such as Telex must leave as it is typed.
pub fn code_field(ui: &mut Ui, text: &mut String, name: &str, limit: usize) -> Edited {
    let edited = text_field(ui, text, name, limit);
    if edited.has_focus {
        ui.output_mut(|output| output.ime = None);
    }
    edited
}

/// Gives a field the keyboard when its dialog opens.
pub fn focus_on_opening(ui: &Ui, field: Edited, has_opened: &mut bool) {
    if !ui.is_sizing_pass() && !replace(has_opened, true) {
        platform::focus_line(ui, field.id);
    }
}

/// Says what is wrong with the field above.
pub fn complaint(ui: &mut Ui, text: String) {
    announce(&ui.label(RichText::new(text).color(Palette::of(ui).bad)));
}

/// What was typed in a field, less any control character that was pasted in. `None` if it is blank.
pub fn plain_text<const MAX: usize>(typed: &str) -> Option<PlainText<MAX>> {
    let is_safe = |letter: &char| {
        !matches!(
            PlainText::<MAX>::new(&letter.to_string()),
            Err(TextError::Control(_))
        )
    };
    PlainText::new(&typed.nfc().filter(is_safe).take(MAX).collect::<String>()).ok()
}

pub fn name_or(typed: &str, otherwise: &str) -> Name {
    plain_text(typed)
        .or_else(|| plain_text(otherwise))
        .expect("the messages' names are not blank")
}

/// A whole number, as wide as there is room. The arrow keys move it by `step`.
pub fn slider(
    ui: &mut Ui,
    value: &mut usize,
    range: RangeInclusive<usize>,
    step: usize,
    name: &str,
) -> Response {
    const KNOB: f32 = 10.0;
    let palette = Palette::of(ui);
    // A finger's drag is left to the screen, which may scroll with it.
    let sense = if form::is_touched(ui) {
        Sense::click()
    } else {
        Sense::click_and_drag()
    };
    let size = vec2(ui.available_width(), form::target(ui, 28.0));
    let (rect, mut response) = ui.allocate_exact_size(size, sense);
    let rail = rect.shrink2(vec2(KNOB, rect.height() / 2.0 - 3.0));
    let (low, high) = range.into_inner();
    let scale = low as f32..=high.max(low + 1) as f32;
    let before = *value;
    if let Some(pointer) = slid_to(ui, &response) {
        *value = remap_clamp(pointer.x, rail.x_range(), scale.clone()).round() as usize;
    }
    if response.has_focus() {
        let filter = EventFilter {
            horizontal_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let [less, more] =
            [Key::ArrowLeft, Key::ArrowRight].map(|key| ui.input(|input| input.num_presses(key)));
        *value = (*value + more * step).saturating_sub(less * step);
    }
    *value = (*value).clamp(low, high);
    if *value != before {
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::slider(true, *value as f64, name));

    let x = remap_clamp(*value as f32, scale, rail.x_range());
    let painter = ui.painter();
    painter.rect_filled(rail, 3.0, palette.line);
    painter.rect_filled(rail.with_max_x(x), 3.0, palette.accent);
    painter.circle(
        (x, rail.center().y).into(),
        KNOB - 2.0,
        palette.card,
        (3.0, palette.accent),
    );
    show_hover_and_focus(ui, &response, 8.0);
    response
}

/// Where the pointer puts a slider. A finger must tap it, or move along it.
fn slid_to(ui: &Ui, slider: &Response) -> Option<Pos2> {
    if slider.sense.senses_drag() || slider.clicked() {
        return slider.interact_pointer_pos();
    }
    let (from, to) = ui.input(|it| it.pointer.press_origin().zip(it.pointer.interact_pos()))?;
    let is_on_it = slider.interact_rect.contains(from)
        && ui.layer_id_at(from).is_none_or(|it| it == ui.layer_id());
    let way = (to - from).abs();
    (is_on_it && way.x > 2.0 * way.y.max(5.0)).then_some(to)
}
