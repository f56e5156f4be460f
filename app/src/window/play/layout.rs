use eframe::egui::{Rect, Vec2, pos2, vec2};

const MARGIN: f32 = 12.0;

/// Splits the window into the largest square for the board, and a column beside it.
pub fn board_and_side(window: Rect) -> (Rect, Rect) {
    let room = window.shrink(MARGIN);
    let narrowest = (0.27 * room.width()).clamp(252.0, 340.0);
    let square = (room.width() - narrowest - MARGIN)
        .min(room.height())
        .max(1.0);
    let side = (room.width() - square - MARGIN).min(400.0);
    let left = room.center().x - (square + MARGIN + side) / 2.0;
    let board = Rect::from_min_size(
        pos2(left, room.center().y - square / 2.0),
        Vec2::splat(square),
    );
    (
        board,
        Rect::from_min_size(
            pos2(board.right() + MARGIN, room.top()),
            vec2(side, room.height()),
        ),
    )
}
