//! Each colour's own symbol, for those who cannot tell the colours apart.

use std::sync::LazyLock;

use cavalcade_core::{ByColour, Colour};
use eframe::egui::{Color32, Painter, Pos2, Shape};

use super::Figure;
use crate::window::theme::PlayerColours;

static EMBLEMS: LazyLock<ByColour<Figure>> = LazyLock::new(|| {
    let path = |colour| match colour {
        // A heart, a triangle, a star and a diamond.
        Colour::Red => {
            "M0 9C-13 0-10-9-4.6-8.5C-2.5-8.3-1-7 0-5C1-7 2.5-8.3 4.6-8.5C10-9 13 0 0 9Z"
        }
        Colour::Green => "M0-10L9.5 7H-9.5Z",
        Colour::Yellow => "M0-10.5L3-3.8L10.3-3L4.8 2L6.4 9L0 5.4L-6.4 9L-4.8 2L-10.3-3L-3-3.8Z",
        Colour::Blue => "M0-10.5L8 0L0 10.5L-8 0Z",
    };
    ByColour::from_fn(|colour| Figure::new(path(colour), 0.1))
});

pub fn shape(colour: Colour, centre: Pos2, radius: f32, ink: Color32) -> Shape {
    EMBLEMS[colour].solid(|point| centre + point.to_vec2() * radius / 10.0, ink)
}

/// The symbol on a disc of its colour.
pub fn paint_disc(painter: &Painter, colour: Colour, centre: Pos2, radius: f32) {
    let shades = PlayerColours::of(colour);
    painter.circle_filled(centre, radius, shades.field);
    painter.add(shape(colour, centre, radius * 0.55, shades.ink));
}

/// A partner's symbol, on a disc that stands out from another colour's field.
pub fn paint_partner(painter: &Painter, partner: Colour, centre: Pos2, radius: f32) {
    painter.circle_filled(centre, 1.16 * radius, Color32::WHITE);
    paint_disc(painter, partner, centre, radius);
}
