//! What the controls stand on.

use eframe::egui::accesskit::{self, Role};
use eframe::egui::{
    Align, Align2, Color32, Frame, Id, Key, Label, Layout, Margin, Modal, Rect, RichText,
    ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2,
};

use super::{Button, announce, has_dialog, has_focus, heading, icon};
use crate::window::art::Icon;
use crate::window::form::{self, Form};
use crate::window::text::tr;
use crate::window::theme::{self, Palette};

/// What dims a screen under something that floats.
const BACKDROP: Color32 = Color32::from_black_alpha(120);

fn card_frame(palette: &Palette) -> Frame {
    Frame::new()
        .fill(palette.card)
        .corner_radius(16)
        .shadow(palette.card_shadow())
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    card_with_margin(ui, form::either(ui, 16, 12), contents)
}

/// A card for a list, which needs all the room that it can get.
pub fn snug_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    card_with_margin(ui, 10, contents)
}

fn card_with_margin<R>(ui: &mut Ui, margin: i8, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    };
    card_frame(Palette::of(ui))
        .inner_margin(margin)
        .show(ui, filled)
        .inner
}

/// Lays `contents` out from the top of `rect`.
pub fn column<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let builder = UiBuilder::new()
        .max_rect(rect)
        .layout(Layout::top_down(Align::Min));
    contents(&mut ui.new_child(builder))
}

/// A row in which `end` is laid out from the right, and `start` has what is left. One that is high
/// enough for a control grows with its controls on a touch screen.
pub fn row_with_end<R>(
    ui: &mut Ui,
    height: f32,
    start: impl FnOnce(&mut Ui),
    end: impl FnOnce(&mut Ui) -> R,
) -> R {
    let row = |ui: &mut Ui| {
        let spacing = ui.spacing().item_spacing;
        let result = end(ui);
        ui.spacing_mut().item_spacing = spacing;
        ui.with_layout(Layout::left_to_right(Align::Center), start);
        result
    };
    let has_control = height >= 30.0;
    let height = if has_control {
        form::target(ui, height)
    } else {
        height
    };
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), row)
        .inner
}

/// Two things side by side, or one above the other where that would leave each too narrow.
pub fn pair(ui: &mut Ui, mut show: impl FnMut(&mut Ui, usize)) {
    if is_narrow(ui) {
        (0..2).for_each(|index| _ = ui.vertical(|ui| show(ui, index)));
    } else {
        ui.columns(2, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ui.vertical(|ui| show(ui, index));
            }
        });
    }
}

/// Whether there is room for one column only.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.available_width() < 500.0
}

/// The rest of a screen, as a column of cards that scrolls wherever the pointer is.
pub fn scroll(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let narrow = ui.available_rect_before_wrap();
    let wide = Rect::from_x_y_ranges(ui.content_rect().x_range(), narrow.y_range());
    scroll_between(ui, name, wide, narrow, |ui| {
        scroll_by_key(ui, narrow.height());
        ui.spacing_mut().item_spacing.y = form::either(ui, 12.0, 10.0);
        ui.add_space(4.0);
        contents(ui);
        ui.add_space(8.0);
    });
}

/// A [`column`] that scrolls if its contents are too long.
pub fn scrolling_column(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    // The cards' shadows and the scroll bar need a little more.
    scroll_between(ui, name, rect.expand2(vec2(6.0, 0.0)), rect, contents);
}

fn scroll_between(
    ui: &mut Ui,
    name: &str,
    outer: Rect,
    inner: Rect,
    contents: impl FnOnce(&mut Ui),
) {
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false);
    column(ui, outer, |ui| {
        area.show(ui, |ui| {
            let rect = Rect::from_x_y_ranges(inner.x_range(), ui.max_rect().y_range());
            ui.scope_builder(UiBuilder::new().max_rect(rect), contents);
        });
    });
}

/// The contents of something that floats, which scroll if they are higher than `height`.
pub fn scroll_beyond(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().min_scrolled_height(height);
    area.max_height(height).show(ui, contents);
}

/// A screen of text has no control for the Tab key to bring into view.
fn scroll_by_key(ui: &Ui, height: f32) {
    let presses =
        |up, down| ui.input(|input| input.num_presses(up) as f32 - input.num_presses(down) as f32);
    let mut distance = presses(Key::PageUp, Key::PageDown) * 0.85 * height;
    // The arrows move the focus, if there is one.
    if !has_focus(ui) {
        distance += presses(Key::ArrowUp, Key::ArrowDown) * 60.0;
    }
    if distance != 0.0 {
        ui.scroll_with_delta(vec2(0.0, distance));
    }
}

/// Has screen readers take all that is in `ui` as one thing.
pub(super) fn name_region(ui: &Ui, role: Role, name: &str) {
    name_node(ui, ui.unique_id(), role, name);
}

fn name_node(ui: &Ui, id: Id, role: Role, name: &str) {
    let Rect { min, max } = ui.max_rect();
    let bounds = accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into());
    ui.ctx().accesskit_node_builder(id, |node| {
        node.set_bounds(bounds);
        node.set_role(role);
        node.set_label(name);
    });
}

/// Tells screen readers which screen this is. They say so whenever the player comes to it.
pub fn name_screen(ui: &Ui, name: &str) {
    let id = Id::new("screen");
    name_node(ui, id, Role::Pane, name);
    (ui.ctx()).accesskit_node_builder(id, |node| node.set_live(accesskit::Live::Polite));
}

/// Takes the keyboard for a card that lies over a screen, so that Tab goes on to its buttons.
pub fn take_focus(ui: &Ui, name: &str, has_taken: &mut bool) {
    let sense = Sense::focusable_noninteractive();
    let response = ui.interact(ui.max_rect(), ui.id().with("focus"), sense);
    (ui.ctx()).accesskit_node_builder(response.id, |node| node.set_role(Role::GenericContainer));
    name_screen(ui, name);
    if !ui.is_sizing_pass() && !std::mem::replace(has_taken, true) && !ui.text_edit_focused() {
        response.request_focus();
    }
}

/// A screen with a title, at most `width` wide. Tells whether the player asked to go back.
pub fn titled_screen(ui: &mut Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    name_screen(ui, title);
    let whole = ui.max_rect();
    let side = ((whole.width() - width) / 2.0).max(form::either(ui, 20.0, 10.0));
    let rect = whole
        .shrink2(vec2(side, 0.0))
        .with_min_y(whole.top() + form::either(ui, 14.0, 4.0));
    let escape = !has_dialog(ui) && ui.input(|input| input.key_pressed(Key::Escape));
    column(ui, rect, |ui| {
        let back = ui.horizontal(|ui| {
            let back = Button::symbol(Icon::BACK, tr!("back")).clicked(ui);
            ui.add(
                Label::new(RichText::new(title).font(theme::title(form::either(ui, 28.0, 23.0))))
                    .truncate(),
            );
            back
        });
        ui.add_space(form::either(ui, 4.0, -6.0));
        contents(ui);
        back.inner || escape
    })
}

/// A question over the whole window. Tells whether it was waved away, by Escape or a click outside.
pub fn dialog(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let margin = form::either(ui, 24, 14);
    let space = ui.content_rect().size() - Vec2::splat(2.0 * f32::from(margin) + 18.0);
    // A phone's keyboard covers the lower half of the screen.
    let anchor = match Form::of(ui) {
        Form::Tall if space.x < 500.0 => (Align2::CENTER_TOP, 8.0),
        _ => (Align2::CENTER_CENTER, 0.0),
    };
    modal(ui, title, margin, anchor, |ui| {
        ui.set_width(space.x.min(420.0));
        scroll_beyond(ui, space.y, |ui| {
            heading(ui, title);
            contents(ui);
        });
    })
}

/// A card of fixed size over the foot of the window. Tells whether it was waved away.
pub fn sheet(ui: &Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let space = ui.content_rect().size() - Vec2::splat(34.0);
    modal(ui, name, 10, (Align2::CENTER_BOTTOM, -6.0), |ui| {
        let (_, rect) = ui.allocate_space(space.min(vec2(480.0, 380.0)));
        column(ui, rect, contents);
    })
}

/// Dims the screen as a dialog does, but leaves its controls working.
pub fn dim_screen(ui: &Ui) {
    ui.painter().rect_filled(ui.content_rect(), 0.0, BACKDROP);
}

fn modal(
    ui: &Ui,
    name: &str,
    margin: i8,
    (anchor, offset): (Align2, f32),
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let (id, palette) = (Id::new(name), Palette::of(ui));
    let frame = card_frame(palette).stroke((1.0, palette.line));
    let modal = Modal::new(id)
        .area(Modal::default_area(id).anchor(anchor, [0.0, offset]))
        .frame(frame.inner_margin(margin))
        .backdrop_color(BACKDROP);
    let named = |ui: &mut Ui| {
        name_region(ui, Role::Dialog, name);
        contents(ui);
    };
    modal.show(ui.ctx(), named).should_close()
}

/// Whether a banner brings good news or bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
}

/// A message that must not be missed. `end` may add a button to it.
pub fn banner<R>(ui: &mut Ui, tone: Tone, text: &str, end: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    let (symbol, ink) = match tone {
        Tone::Good => (Icon::CHECK, palette.good),
        Tone::Bad => (Icon::WARNING, palette.bad),
    };
    let message = |ui: &mut Ui| {
        icon(ui, symbol, 22.0, ink);
        ui.vertical(|ui| {
            ui.add_space(5.0);
            announce(&ui.label(text));
        });
    };
    let frame = Frame::new()
        .fill(palette.card)
        .stroke((1.5, ink))
        .corner_radius(12);
    frame
        .inner_margin(Margin::symmetric(12, 8))
        .show(ui, |ui| row_with_end(ui, 30.0, message, end))
        .inner
}
