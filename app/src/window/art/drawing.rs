//! Shapes that are turned into triangles once, and kept for as long as they are shown.
//!
//! egui copies every triangle in every frame, so a curve gets no more corners than can be seen.

use std::f32::consts::{PI, TAU};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use eframe::egui::cache::{ComputerMut, FrameCache};
use eframe::egui::epaint::{PathShape, PathStroke, TessellationOptions, Tessellator};
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2, util};

/// How far an outline may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.2;

/// The `key` has all that the `shapes` depend on. They have no text.
pub fn paint(painter: &Painter, key: impl Hash, shapes: impl Fn() -> Vec<Shape>) {
    let drawing = Drawing {
        key: util::hash(key),
        shapes: &shapes,
        pixels_per_point: painter.pixels_per_point(),
    };
    let mesh = painter.ctx().memory_mut(|memory| {
        let cache = memory.caches.cache::<FrameCache<Arc<Mesh>, Mesher>>();
        cache.get(drawing).clone()
    });
    painter.add(Shape::mesh(mesh));
}

#[derive(Clone, Copy)]
struct Drawing<'a> {
    key: u64,
    shapes: &'a dyn Fn() -> Vec<Shape>,
    pixels_per_point: f32,
}

impl Hash for Drawing<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.pixels_per_point.to_bits()).hash(state);
    }
}

#[derive(Default)]
struct Mesher;

impl ComputerMut<Drawing<'_>, Arc<Mesh>> for Mesher {
    fn compute(&mut self, drawing: Drawing) -> Arc<Mesh> {
        let scale = drawing.pixels_per_point;
        let options = TessellationOptions::default();
        let whole = coarse(Shape::Vec((drawing.shapes)()), TOLERANCE / scale);
        let mut mesh = Mesh::default();
        Tessellator::new(scale, options, [1, 1], Vec::new()).tessellate_shape(whole, &mut mesh);
        Arc::new(mesh)
    }
}

fn coarse(shape: Shape, tolerance: f32) -> Shape {
    match shape {
        Shape::Vec(all) => Shape::Vec(all.into_iter().map(|it| coarse(it, tolerance)).collect()),
        Shape::Circle(it) => oval(
            it.center,
            Vec2::splat(it.radius),
            it.fill,
            it.stroke,
            tolerance,
        ),
        Shape::Ellipse(it) if it.angle == 0.0 => {
            oval(it.center, it.radius, it.fill, it.stroke, tolerance)
        }
        Shape::Path(path) => Shape::Path(PathShape {
            points: thinned(&path.points, tolerance),
            ..path
        }),
        other => other,
    }
}

/// A polygon whose corners lie as far outside the oval as its sides lie inside.
fn oval(centre: Pos2, radius: Vec2, fill: Color32, stroke: Stroke, tolerance: f32) -> Shape {
    let pairs = (PI / 2.0 * (radius.max_elem() / (2.0 * tolerance)).sqrt()).ceil();
    let corners = 2.0 * pairs.max(3.0);
    let reach = radius * 2.0 / (1.0 + (PI / corners).cos());
    let corner = |index| centre + reach * Vec2::angled(TAU * index as f32 / corners);
    let points = (0..corners as usize).map(corner).collect();
    Shape::convex_polygon(points, fill, PathStroke::from(stroke).outside())
}

/// Less the points that lie on the straight way between those that are kept.
fn thinned(points: &[Pos2], tolerance: f32) -> Vec<Pos2> {
    let is_straight = |run: &[Pos2]| {
        let (start, way) = (run[0], run[run.len() - 1] - run[0]);
        run[1..run.len() - 1].iter().all(|&point| {
            let along = ((point - start).dot(way) / way.length_sq()).clamp(0.0, 1.0);
            point.distance(start + along * way) <= tolerance
        })
    };
    let (mut kept, mut last) = (Vec::new(), 0);
    for (index, &point) in points.iter().enumerate() {
        if index == 0 || !points.get(last..index + 2).is_some_and(is_straight) {
            kept.push(point);
            last = index;
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    #[test]
    fn a_line_keeps_its_ends_its_corners_and_where_it_turns_back() {
        let line = [(0, 0), (5, 0), (9, 0), (9, 4), (9, 9), (9, 6)];
        let line = line.map(|(x, y)| pos2(x as f32, y as f32));
        assert_eq!(thinned(&line, 0.2), [0, 2, 4, 5].map(|index| line[index]));
    }
}
