//! Small pictures that are made of a few flat shapes, on a disc of radius 10.

use eframe::egui::{Painter, Pos2, Shape, Stroke, vec2};

use super::drawing;
use crate::window::theme::rgb;

pub const INK: u32 = 0x2e2018;
pub const WHITE: u32 = 0xffffff;

/// Colours are written as in CSS. Later parts lie on top.
#[derive(Clone, Copy)]
pub enum Part {
    /// Its centre, its radii and its colour.
    Oval([f32; 2], [f32; 2], u32),
    /// A convex shape.
    Patch(&'static [[f32; 2]], u32),
    /// Its points, its width and its colour.
    Line(&'static [[f32; 2]], f32, u32),
    /// This part and its mirror image.
    Both(&'static Part),
}

pub fn paint(painter: &Painter, parts: &'static [Part], centre: Pos2, radius: f32) {
    // One that springs up starts from nothing, or by rounding from less.
    if radius <= 0.0 {
        return;
    }
    let key = (
        parts.as_ptr(),
        [centre.x, centre.y, radius].map(f32::to_bits),
    );
    drawing::paint(painter, key, || {
        let shapes = parts.iter().map(|it| it.shape(centre, radius / 10.0, 1.0));
        shapes.collect()
    });
}

impl Part {
    fn shape(&self, centre: Pos2, unit: f32, side: f32) -> Shape {
        let place = |&[x, y]: &[f32; 2]| centre + vec2(side * x, y) * unit;
        match *self {
            Self::Oval(at, [width, height], fill) => {
                Shape::ellipse_filled(place(&at), vec2(width, height) * unit, rgb(fill))
            }
            Self::Patch(corners, fill) => {
                Shape::convex_polygon(corners.iter().map(place).collect(), rgb(fill), Stroke::NONE)
            }
            Self::Line(points, width, ink) => {
                Shape::line(points.iter().map(place).collect(), (width * unit, rgb(ink)))
            }
            Self::Both(part) => Shape::Vec(
                [1.0, -1.0]
                    .map(|side| part.shape(centre, unit, side))
                    .into(),
            ),
        }
    }
}
