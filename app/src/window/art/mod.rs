//! Everything that is drawn as a picture. It is all vectors, so it is sharp at any size.

pub mod confetti;
pub mod die;
pub mod emblem;
pub mod face;
mod figure;
pub mod horse;
mod icon;
pub mod reaction;
mod sticker;

use std::sync::Arc;

use eframe::egui::epaint::{TessellationOptions, Tessellator};
use eframe::egui::{Mesh, Shape};

pub use figure::Figure;
pub use icon::Icon;

/// For a drawing with no text, which is then kept from one frame to the next.
pub fn triangles(shapes: Vec<Shape>, pixels_per_point: f32) -> Arc<Mesh> {
    let options = TessellationOptions::default();
    let mut tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
    let mut mesh = Mesh::default();
    tessellator.tessellate_shape(Shape::Vec(shapes), &mut mesh);
    Arc::new(mesh)
}
