//! The second half of a double tap, which would land on the screen that the first brought.

use eframe::egui::{Context, Id, Rect, Sense, Ui, Vec2};

use crate::window::form::FINGER;
use crate::window::widgets;

/// The longest between the halves, in seconds.
const GAP: f64 = 0.4;

/// Where the first half fell, and when.
#[derive(Default)]
pub struct DoubleTap(Option<(Rect, f64)>);

impl DoubleTap {
    /// For a frame in which a click changes the screen.
    pub fn expect(&mut self, ctx: &Context) {
        let point = widgets::clicked_point(ctx);
        self.0 = point.map(|it| (Rect::from_center_size(it, Vec2::splat(FINGER)), ctx.time()));
    }

    /// For the end of a frame, so that it lies on top.
    pub fn swallow(&mut self, ui: &Ui) {
        self.0.take_if(|(_, at)| *at + GAP < ui.time());
        if let Some((rect, _)) = self.0 {
            ui.interact(rect, Id::new("double tap"), Sense::CLICK);
            // A click is given to what the frame before it had there.
            ui.request_repaint_after_secs(GAP as f32 / 4.0);
        }
    }
}
