//! What every part of the television has at hand.

use cavalcade_net::{RoomView, View};
use eframe::egui::emath::easing;
use eframe::egui::{Align2, Color32, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::window::app_state::AppState;
use crate::window::room::People;
use crate::window::widgets;

pub struct Stage<'a> {
    pub ui: &'a Ui,
    pub app: &'a AppState,
    pub view: &'a View,
    pub room: &'a RoomView,
    pub people: &'a People,
    /// The height of a headline's letters, which follows from the size of the screen.
    pub unit: f32,
    /// How long this part has been on.
    pub seconds: f32,
    pub is_still: bool,
}

impl Stage<'_> {
    /// From 0 to 1, for a motion that takes the seconds from `start` to `end` of this part.
    pub fn motion(&self, start: f32, end: f32) -> f32 {
        if self.is_still || self.seconds >= end {
            return 1.0;
        }
        (self.ui).request_repaint_after_secs((start - self.seconds).max(0.0));
        easing::cubic_in_out(((self.seconds - start) / (end - start)).max(0.0))
    }

    /// One line of up to so many `units` high. It is made smaller to fit, and then shorter.
    pub fn write(
        &self,
        rect: Rect,
        align: Align2,
        text: &str,
        font: fn(f32) -> FontId,
        units: f32,
        ink: Color32,
    ) {
        let size = (units * self.unit)
            .min(0.8 * rect.height())
            .round()
            .max(11.0);
        let mut sizes = [1.0, 0.85, 0.7]
            .into_iter()
            .map(|it| font((it * size).round().max(11.0)));
        let fits =
            |font: &FontId| !widgets::one_line(self.ui, text, font.clone(), rect.width()).elided;
        let font = sizes
            .clone()
            .find(fits)
            .or(sizes.next_back())
            .expect("there are sizes");
        let mut galley = widgets::name_line(self.ui, text, font.clone(), rect.width());
        // A sentence is not cut short as a name is.
        if text.ends_with(['.', '!', '…']) && galley.text() != text {
            galley = widgets::two_lines(self.ui, text, font, rect.width());
        }
        let corner = align.align_size_within_rect(galley.size(), rect).min;
        self.ui
            .painter()
            .galley(corner - galley.rect.min.to_vec2(), galley, ink);
    }

    /// The same, and for a screen reader too.
    pub fn say(
        &self,
        rect: Rect,
        align: Align2,
        text: &str,
        font: fn(f32) -> FontId,
        units: f32,
        ink: Color32,
    ) {
        self.write(rect, align, text, font, units, ink);
        self.describe(rect, text);
    }

    pub fn describe(&self, rect: Rect, text: &str) {
        let id = self
            .ui
            .id()
            .with((text, rect.left() as i32, rect.top() as i32));
        let response = self.ui.interact(rect, id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    }
}

/// Cuts a rectangle into so many cells, in the way that best holds something of this shape, which is
/// its width over its height.
pub fn grid(rect: Rect, count: usize, shape: f32) -> impl Iterator<Item = Rect> {
    let cell = move |columns: usize| {
        rect.size() / vec2(columns as f32, count.div_ceil(columns).max(1) as f32)
    };
    let held = |&columns: &usize| cell(columns).y.min(cell(columns).x / shape);
    // Of two ways that are equally good, the one with fewer columns has wider cells.
    let columns = (1..=count)
        .rev()
        .max_by(|one, other| held(one).total_cmp(&held(other)))
        .unwrap_or(1);
    (0..count).map(move |index| {
        let (row, size) = (index / columns, cell(columns));
        // A last row that is not full is centred.
        let lacking = columns - columns.min(count - row * columns);
        let place = vec2((index % columns) as f32 + lacking as f32 / 2.0, row as f32);
        Rect::from_min_size(rect.min + size * place, size)
    })
}
