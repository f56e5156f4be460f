//! Small pictures that are made of a few flat shapes, on a disc of radius 10.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use eframe::egui::cache::{ComputerMut, FrameCache};
use eframe::egui::{Mesh, Painter, Pos2, Shape, Stroke, vec2};

use super::triangles;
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

/// It is turned into triangles once, for as long as it stays put.
pub fn paint(painter: &Painter, parts: &'static [Part], centre: Pos2, radius: f32) {
    // One that springs up starts from nothing, or by rounding from less.
    if radius <= 0.0 {
        return;
    }
    let sticker = Sticker {
        parts,
        centre,
        unit: radius / 10.0,
        pixels_per_point: painter.pixels_per_point(),
    };
    let mesh = painter.ctx().memory_mut(|memory| {
        let cache = memory
            .caches
            .cache::<FrameCache<Arc<Mesh>, StickerMesher>>();
        cache.get(sticker).clone()
    });
    painter.add(Shape::mesh(mesh));
}

#[derive(Clone, Copy)]
struct Sticker {
    parts: &'static [Part],
    centre: Pos2,
    unit: f32,
    pixels_per_point: f32,
}

impl Hash for Sticker {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.parts, state);
        let sizes = [
            self.centre.x,
            self.centre.y,
            self.unit,
            self.pixels_per_point,
        ];
        sizes.map(f32::to_bits).hash(state);
    }
}

impl Sticker {
    fn shape(&self, part: &Part, side: f32) -> Shape {
        let place = |&[x, y]: &[f32; 2]| self.centre + vec2(side * x, y) * self.unit;
        match *part {
            Part::Oval(at, [width, height], fill) => {
                Shape::ellipse_filled(place(&at), vec2(width, height) * self.unit, rgb(fill))
            }
            Part::Patch(corners, fill) => {
                Shape::convex_polygon(corners.iter().map(place).collect(), rgb(fill), Stroke::NONE)
            }
            Part::Line(points, width, ink) => Shape::line(
                points.iter().map(place).collect(),
                (width * self.unit, rgb(ink)),
            ),
            Part::Both(part) => Shape::Vec(vec![self.shape(part, 1.0), self.shape(part, -1.0)]),
        }
    }
}

#[derive(Default)]
struct StickerMesher;

impl ComputerMut<Sticker, Arc<Mesh>> for StickerMesher {
    fn compute(&mut self, sticker: Sticker) -> Arc<Mesh> {
        let shapes = sticker.parts.iter().map(|part| sticker.shape(part, 1.0));
        triangles(shapes.collect(), sticker.pixels_per_point)
    }
}
