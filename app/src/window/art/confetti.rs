//! The shower that greets a winner.

use cavalcade_core::Colour;
use eframe::egui::emath::Rot2;
use eframe::egui::{Painter, Rect, Shape, Stroke, vec2};

use crate::window::theme::PlayerColours;

/// How long it falls, in seconds.
pub const DURATION: f32 = 4.0;

pub fn paint(painter: &Painter, sky: Rect, seconds: f32) {
    for (piece, colour) in (0..140u8).zip(Colour::ALL.into_iter().cycle()) {
        // Multiples of irrational numbers scatter the pieces evenly, the same way in every frame.
        let scatter = |step: f32| (f32::from(piece) * step).fract();
        let fallen = (seconds - 1.5 * scatter(0.754_877)) / (1.7 + 0.7 * scatter(0.569_84));
        if !(0.0..1.0).contains(&fallen) {
            continue;
        }
        let whirl = seconds * (3.0 + 5.0 * scatter(0.414_213)) + f32::from(piece);
        let centre = sky.lerp_inside(vec2(scatter(0.618_034), fallen * 1.04 - 0.02))
            + vec2(14.0 * (whirl / 2.0).sin(), 0.0);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            centre
                + Rot2::from_angle(whirl / 3.0) * vec2(7.0 * x, (1.0 + 3.0 * whirl.sin().abs()) * y)
        });
        painter.add(Shape::convex_polygon(
            corners.into(),
            PlayerColours::of(colour).coat,
            Stroke::NONE,
        ));
    }
}
