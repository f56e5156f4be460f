//! The shape of the window, from which every screen takes its layout.

use eframe::egui::{Context, Event};

/// The least side of something to tap, in points.
pub const FINGER: f32 = 44.0;
/// The least width that holds two columns, in points.
pub const TWO_COLUMNS: f32 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A desktop's window.
    Wide,
    /// One column, as on a phone that is held upright.
    Tall,
    /// Two columns with little height, as on a phone that lies on its side.
    Short,
}

impl Form {
    pub fn of(ctx: &Context) -> Self {
        let size = ctx.content_rect().size();
        // Controls for fingers are higher.
        let least_height = if is_touched(ctx) { 680.0 } else { 600.0 };
        if size.y > size.x || size.x < TWO_COLUMNS {
            Self::Tall
        } else if size.x < 800.0 || size.y < least_height {
            Self::Short
        } else {
            Self::Wide
        }
    }
}

/// `compact` on a phone or in a window like one, and otherwise `wide`.
pub fn either<T>(ctx: &Context, wide: T, compact: T) -> T {
    if is_compact(ctx) { compact } else { wide }
}

pub fn is_compact(ctx: &Context) -> bool {
    Form::of(ctx) != Form::Wide
}

/// Whether the screen has ever been touched.
pub fn is_touched(ctx: &Context) -> bool {
    ctx.input(|input| input.has_touch_screen())
}

/// Whether the pointer is a finger in this frame.
pub fn is_finger(ctx: &Context) -> bool {
    let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
    ctx.input(|input| input.any_touches() || input.events.iter().any(is_touch))
}

/// The side of a control: `for_mouse`, or more wherever a finger may have to hit it.
pub fn target(ctx: &Context, for_mouse: f32) -> f32 {
    if is_compact(ctx) || is_touched(ctx) {
        for_mouse.max(FINGER)
    } else {
        for_mouse
    }
}
