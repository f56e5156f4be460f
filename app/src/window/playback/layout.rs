use eframe::egui::{Rect, Ui, Vec2, pos2, vec2};

use crate::window::form::{self, FINGER, Form};

/// What a tall window keeps under the board, at the least.
const LEAST_PANEL: f32 = 150.0;

/// Where the parts of a screen with a board go.
pub struct BoardLayout {
    pub toolbar: Rect,
    /// The largest square that leaves room for the rest.
    pub board: Rect,
    /// Under the toolbar, or in a tall window under the board.
    pub panel: Rect,
}

impl BoardLayout {
    pub fn of(ui: &Ui) -> Self {
        let (window, toolbar) = (ui.max_rect(), form::target(ui, 36.0));
        match Form::of(ui) {
            Form::Wide => Self::beside(window, 12.0, 252.0, toolbar),
            Form::Short => Self::beside(window, 6.0, 7.0 * FINGER, toolbar),
            Form::Tall => Self::stacked(window),
        }
    }

    fn beside(window: Rect, margin: f32, least_width: f32, toolbar: f32) -> Self {
        let space = window.shrink(margin);
        let narrowest = (0.27 * space.width()).clamp(least_width, 340.0);
        let square = (space.width() - narrowest - margin).clamp(1.0, space.height().max(1.0));
        let width = (space.width() - square - margin).min(400.0);
        let left = space.center().x - (square + margin + width) / 2.0;
        let corner = pos2(left, space.center().y - square / 2.0);
        let board = Rect::from_min_size(corner, Vec2::splat(square));
        let corner = pos2(board.right() + margin, space.top());
        let side = Rect::from_min_size(corner, vec2(width, space.height()));
        let (toolbar, panel) = side.split_top_bottom_at_y(side.top() + toolbar);
        Self {
            toolbar,
            board,
            panel: panel.with_min_y(panel.top() + margin - 2.0),
        }
    }

    fn stacked(window: Rect) -> Self {
        let top = window.top() + FINGER + 4.0;
        let square = (window.bottom() - top - LEAST_PANEL).min(window.width());
        let square = Vec2::splat(square.max(1.0));
        let board = Rect::from_center_size(pos2(window.center().x, top + square.y / 2.0), square);
        let width = square.x.max(400.0).min(window.width()) - 16.0;
        let column = Rect::from_center_size(window.center(), vec2(width, window.height() - 4.0));
        Self {
            toolbar: column.with_max_y(column.top() + FINGER),
            board,
            panel: Rect::from_x_y_ranges(
                column.x_range(),
                board.bottom() + 8.0..=window.bottom() - 6.0,
            ),
        }
    }
}
