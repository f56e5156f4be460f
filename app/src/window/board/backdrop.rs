//! The empty board.

use std::f32::consts::TAU;

use cavalcade_core::{ByColour, Colour, Place, Position};
use eframe::egui::epaint::RectShape;
use eframe::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::geometry::{CENTRE_RADIUS, HALF_SIDE, STEP_DEPTH, lane, places};
use super::look::{GOLD, Materials};
use super::{Geometry, Look};
use crate::window::art::{drawing, emblem};
use crate::window::theme::{self, PlayerColours};

/// The colours that are not in this position are faded.
pub fn paint(ui: &Ui, board: &Geometry, position: &Position) {
    let playing = ByColour::from_fn(|colour| position.plays(colour));
    let backdrop = Backdrop {
        board: *board,
        playing,
        dark: ui.visuals().dark_mode,
    };
    let sizes = [board.centre.x, board.centre.y, board.cell].map(f32::to_bits);
    let key = (sizes, board.look, board.nearest, playing, backdrop.dark);
    drawing::paint(ui.painter(), key, || backdrop.shapes());
    if board.cell < 14.0 {
        return;
    }
    let font = theme::strong((board.cell * 0.46).round());
    for colour in Colour::ALL {
        let ink = if playing[colour] {
            PlayerColours::of(colour).ink
        } else {
            backdrop.materials().ink
        };
        for (step, place) in (1..).zip(lane()) {
            ui.painter().text(
                board.place(colour, place),
                Align2::CENTER_CENTER,
                step,
                font.clone(),
                ink,
            );
        }
    }
}

struct Backdrop {
    board: Geometry,
    playing: ByColour<bool>,
    dark: bool,
}

/// How much of its colour is left to a seat that nobody holds.
const FADED: f32 = 0.3;

impl Backdrop {
    fn shapes(&self) -> Vec<Shape> {
        let mut shapes = self.frame();
        shapes.extend(Colour::ALL.map(|colour| self.track(colour)));
        for colour in Colour::ALL {
            shapes.extend(self.stable(colour));
            shapes.extend(self.squares(colour));
            shapes.extend(self.lane(colour));
        }
        shapes.extend(self.centre());
        shapes
    }

    fn materials(&self) -> Materials {
        self.board.look.materials(self.dark)
    }

    fn field(&self, colour: Colour) -> Color32 {
        self.materials()
            .tint(colour, if self.playing[colour] { 1.0 } else { FADED })
    }

    fn stroke(&self, cells: f32, colour: Color32) -> Stroke {
        Stroke::new(cells * self.board.cell, colour)
    }

    fn frame(&self) -> Vec<Shape> {
        let (board, materials) = (&self.board, self.materials());
        let inset = |cells: f32| board.square_at(board.centre, 2.0 * (HALF_SIDE - cells));
        let shadow = inset(0.05).translate(vec2(0.0, 0.12 * board.cell));
        let shadow = RectShape::filled(shadow, board.rounding(0.8), Color32::from_black_alpha(70));
        let inlay = self.stroke(0.045, materials.inlay);
        vec![
            shadow.with_blur_width(0.4 * board.cell).into(),
            Shape::rect_filled(inset(0.0), board.rounding(0.8), materials.frame),
            Shape::rect_stroke(inset(0.17), board.rounding(0.66), inlay, StrokeKind::Middle),
            Shape::rect_filled(inset(0.36), board.rounding(0.52), materials.ground),
        ]
    }

    /// The line that joins a colour's squares.
    fn track(&self, colour: Colour) -> Shape {
        let way = places(1, 15).map(|place| self.board.place(colour, place));
        let materials = self.materials();
        let stroke = match self.board.look {
            Look::French => self.stroke(0.22, materials.ground.lerp_to_gamma(materials.inlay, 0.4)),
            Look::Vietnamese => {
                self.stroke(0.07, materials.inlay.lerp_to_gamma(materials.frame, 0.35))
            }
        };
        Shape::line(way.collect(), stroke)
    }

    fn stable(&self, colour: Colour) -> Vec<Shape> {
        let (board, materials) = (&self.board, self.materials());
        let stable = board.stable(colour);
        let mut shapes = vec![Shape::rect_filled(
            stable,
            board.rounding(0.42),
            self.field(colour),
        )];
        if board.look == Look::Vietnamese && self.playing[colour] {
            let gilding = self.stroke(0.04, self.field(colour).lerp_to_gamma(GOLD, 0.75));
            let border = stable.shrink(0.11 * board.cell);
            shapes.push(Shape::rect_stroke(
                border,
                board.rounding(0.2),
                gilding,
                StrokeKind::Middle,
            ));
        }
        if self.playing[colour] {
            shapes.push(Shape::rect_filled(
                board.paddock(colour),
                board.rounding(0.3),
                materials.tint(colour, 0.12),
            ));
        } else {
            let ink = materials.tint(colour, FADED + 0.18);
            shapes.push(emblem::shape(
                colour,
                stable.center(),
                1.2 * board.cell,
                ink,
            ));
        }
        shapes
    }

    /// A colour's quarter of the ring, from the foot of its lane onwards.
    fn squares(&self, colour: Colour) -> Vec<Shape> {
        let board = &self.board;
        let materials = self.materials();
        let shades = PlayerColours::of(colour);
        let radius = 0.43 * board.cell;
        let line = PlayerColours::line(colour, self.dark);
        let wash = match (self.dark, colour) {
            (true, _) => 0.5,
            (false, Colour::Yellow) => 0.45,
            (false, _) => 0.36,
        };
        let (fill, edge) = match board.look {
            Look::French => (materials.tint(colour, wash), self.stroke(0.04, line)),
            Look::Vietnamese => (materials.paper, self.stroke(0.075, line)),
        };
        let mut shapes = Vec::new();
        for place in places(1, 13).chain([Place::FOOT]) {
            let centre = board.place(colour, place);
            let fill = if place == Place::START {
                shades.field
            } else {
                fill
            };
            shapes.push(Shape::circle_filled(centre, radius, fill));
            shapes.push(Shape::circle_stroke(
                centre,
                radius - edge.width / 2.0,
                edge,
            ));
        }
        let arrow = |x: f32, y: f32, ink| {
            let corners = [vec2(-0.17, 0.09), vec2(0.0, -0.1), vec2(0.17, 0.09)];
            let points = corners.map(|corner| board.point(colour, vec2(x, y) + corner));
            Shape::line(points.into(), self.stroke(0.08, ink))
        };
        shapes.extend([
            arrow(-1.0, 6.9, shades.ink),
            arrow(-1.0, 7.12, shades.ink),
            arrow(
                0.0,
                7.0,
                if self.dark {
                    materials.ink
                } else {
                    shades.mane
                },
            ),
        ]);
        shapes
    }

    fn lane(&self, colour: Colour) -> Vec<Shape> {
        let board = &self.board;
        let across = (board.point(colour, vec2(0.9, STEP_DEPTH - 0.08)) - board.centre).abs();
        let step = |place| {
            let rect = Rect::from_center_size(board.place(colour, place), across);
            Shape::rect_filled(rect, board.rounding(0.2), self.field(colour))
        };
        lane().map(step).collect()
    }

    fn centre(&self) -> Vec<Shape> {
        let (board, materials) = (&self.board, self.materials());
        let radius = CENTRE_RADIUS * board.cell;
        let mut shapes = vec![Shape::circle_filled(board.centre, radius, materials.frame)];
        match board.look {
            Look::French => {
                for colour in Colour::ALL {
                    let arc = (0..=12u8)
                        .map(|part| Vec2::angled(TAU * (0.125 + f32::from(part) / 48.0)) * 0.84);
                    let corners = arc
                        .chain([Vec2::ZERO])
                        .map(|corner| board.point(colour, corner));
                    let edge = self.stroke(0.04, materials.frame);
                    shapes.push(Shape::convex_polygon(
                        corners.collect(),
                        materials.tint(colour, 0.7),
                        edge,
                    ));
                }
                shapes.push(Shape::circle_filled(
                    board.centre,
                    0.4 * board.cell,
                    materials.frame,
                ));
                shapes.extend(self.star(5, 0.31, 0.14));
            }
            Look::Vietnamese => {
                for ring in [0.86, 0.74] {
                    let gilding = self.stroke(0.035, materials.inlay);
                    shapes.push(Shape::circle_stroke(
                        board.centre,
                        ring * board.cell,
                        gilding,
                    ));
                }
                shapes.extend(self.star(12, 0.68, 0.27));
            }
        }
        shapes
    }

    /// A golden star in the middle of the board.
    fn star(&self, rays: u8, outer: f32, inner: f32) -> Vec<Shape> {
        let Geometry { centre, cell, .. } = self.board;
        let point = |ray: f32, cells: f32| {
            centre + Vec2::angled(TAU * (ray / f32::from(rays) - 0.25)) * cells * cell
        };
        let kite = |ray: f32| {
            let corners = vec![
                centre,
                point(ray - 0.5, inner),
                point(ray, outer),
                point(ray + 0.5, inner),
            ];
            Shape::convex_polygon(corners, GOLD, Stroke::NONE)
        };
        let heart = Shape::circle_filled(centre, inner * cell, GOLD);
        (0..rays).map(f32::from).map(kite).chain([heart]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::theme::contrast;

    #[test]
    fn the_numbers_of_a_faded_lane_can_still_be_read() {
        for look in [Look::French, Look::Vietnamese] {
            for materials in [look.materials(false), look.materials(true)] {
                for colour in Colour::ALL {
                    assert!(contrast(materials.ink, materials.tint(colour, FADED)) >= 4.5);
                }
            }
        }
    }
}
