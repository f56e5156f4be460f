use eframe::egui::{Color32, Mesh, Pos2, Shape, Stroke, pos2};
use kurbo::{BezPath, PathEl};

/// An outline given as an SVG path. egui fills only convex shapes; this fills any.
pub struct Figure {
    contours: Vec<Contour>,
}

#[derive(Default)]
struct Contour {
    points: Vec<Pos2>,
    /// Empty unless the contour is closed.
    triangles: Vec<u32>,
}

impl Figure {
    /// `tolerance` is how far the outline may stray from a curve, in the path's own units.
    pub fn new(svg_path: &str, tolerance: f64) -> Self {
        let path = BezPath::from_svg(svg_path).expect("the built-in paths are valid");
        let mut contours: Vec<Contour> = Vec::new();
        kurbo::flatten(path, tolerance, |element| {
            if matches!(element, PathEl::MoveTo(_)) {
                contours.push(Contour::default());
            }
            let Some(contour) = contours.last_mut() else {
                return;
            };
            match element.end_point() {
                Some(point) => contour.points.push(pos2(point.x as f32, point.y as f32)),
                None => contour.close(),
            }
        });
        Self { contours }
    }

    /// The inside, with a hard edge: draw [`outline`](Self::outline) over it.
    pub fn fill(&self, place: impl Fn(Pos2) -> Pos2, colour: Color32) -> Shape {
        let mut mesh = Mesh::default();
        for contour in &self.contours {
            let first = mesh.vertices.len() as u32;
            mesh.indices
                .extend(contour.triangles.iter().map(|index| first + index));
            for &point in &contour.points {
                mesh.colored_vertex(place(point), colour);
            }
        }
        Shape::mesh(mesh)
    }

    pub fn outline(&self, place: impl Fn(Pos2) -> Pos2, stroke: Stroke) -> Shape {
        let mut shapes = Vec::new();
        for contour in &self.contours {
            let points: Vec<Pos2> = contour.points.iter().copied().map(&place).collect();
            if contour.triangles.is_empty() {
                let cap = |&end| Shape::circle_filled(end, stroke.width / 2.0, stroke.color);
                shapes.extend(points.first().into_iter().chain(points.last()).map(cap));
                shapes.push(Shape::line(points, stroke));
            } else {
                shapes.push(Shape::closed_line(points, stroke));
            }
        }
        Shape::Vec(shapes)
    }

    /// The inside, with a smooth edge.
    pub fn solid(&self, place: impl Fn(Pos2) -> Pos2, colour: Color32) -> Shape {
        Shape::Vec(vec![
            self.fill(&place, colour),
            self.outline(&place, Stroke::new(0.8, colour)),
        ])
    }
}

impl Contour {
    fn close(&mut self) {
        if let [first, .., last] = self.points[..]
            && first.distance(last) < 0.01
        {
            self.points.pop();
        }
        let corners = self.points.iter().map(|point| [point.x, point.y]);
        earcut::Earcut::new().earcut(corners, &[], &mut self.triangles);
    }
}
