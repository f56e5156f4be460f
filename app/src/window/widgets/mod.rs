//! The window's own controls. Each can be reached by keyboard and has a name for screen readers.

mod button;
mod chart;
mod choice;
mod confirm;
mod digits;
mod field;
mod label;
mod surface;

pub use button::Button;
pub use chart::chart;
pub use choice::{choices, segmented, switch_row, tile};
pub use confirm::{Answer, confirm, confirm_or};
pub use digits::pressed_digit;
pub use field::{code_field, complaint, focus_on_opening, name_or, plain_text, slider, text_field};
pub use label::{
    announce, badge, caption, emblem, heading, icon, name, name_line, name_over, name_tag, note,
    one_line, prose, strong, tooltip, two_lines,
};
pub use surface::{
    Tone, banner, card, column, dialog, dim_screen, is_narrow, name_screen, pair, row_with_end,
    scroll, scroll_beyond, scrolling_column, sheet, snug_card, take_focus, titled_screen,
};

use eframe::egui::{Context, CursorIcon, Pos2, Response, StrokeKind, Ui};

use super::theme::Palette;

/// Whether a dialog lies over the screen, and has the keys and the clicks.
pub fn has_dialog(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// Where a click or a tap has just ended.
pub fn clicked_point(ctx: &Context) -> Option<Pos2> {
    let pointer = ctx.input(|input| input.pointer.clone());
    let point = pointer.interact_pos()?;
    pointer.primary_clicked().then_some(point)
}

/// Whether any control has the keyboard.
pub fn has_focus(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_some())
}

/// Shows that a control can be clicked, or that it has the keyboard.
pub fn show_hover_and_focus(ui: &Ui, response: &Response, radius: f32) {
    if response.hovered() && response.enabled() {
        ui.set_cursor_icon(CursorIcon::PointingHand);
    }
    show_focus(ui, response, radius);
}

pub fn show_focus(ui: &Ui, response: &Response, radius: f32) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        let ring = (2.0, Palette::of(ui).ink);
        ui.painter().rect_stroke(
            response.rect.expand(1.0),
            radius + 1.0,
            ring,
            StrokeKind::Outside,
        );
    }
}
