//! The playing piece: a horse's head on a plinth.

use std::sync::LazyLock;

use cavalcade_core::Colour;
use eframe::egui::emath::Rot2;
use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, pos2, vec2};

use super::{Figure, drawing, emblem};
use crate::window::theme::{PlayerColours, rgb};

// Drawn in a square of 100, facing right.
const MANE: &str =
    "M46 15C36 11 27 16 24 23C17 26 14 33 15 39C10 44 9 52 12 57C8 63 9 71 13 75L30 80L50 30Z";
const HEAD: &str = "M23 84C19 60 22 34 41 21C40 14 42 8 45 4C50 7 54 12 55 17C64 19 70 26 74 34L88 52\
    C92 58 88 67 80 66C75 66 73 62 69 60C64 60 60 59 56 56C58 65 73 69 74 84Z";
const PLINTH: &str =
    "M22 82H75C80 82 83 86 83 90V93C83 95 82 96 80 96H17C15 96 14 95 14 93V90C14 86 17 82 22 82Z";
const SHINE: &str = "M29 50C30 41 34 34 42 28";
const EYE: Color32 = rgb(0x2a1a12);

static PARTS: LazyLock<[Figure; 4]> =
    LazyLock::new(|| [MANE, HEAD, PLINTH, SHINE].map(|path| Figure::new(path, 0.15)));

/// One horse, ready to paint.
#[derive(Clone, Copy, Debug)]
pub struct Horse {
    pub colour: Colour,
    pub centre: Pos2,
    pub height: f32,
    pub faces_left: bool,
    /// How far it is off the ground.
    pub lift: f32,
    /// How far it rears, in radians.
    pub tilt: f32,
    pub mood: Mood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mood {
    Calm,
    /// It has captured, or won.
    Proud,
    /// It has been captured.
    Dazed,
}

impl Horse {
    pub fn new(colour: Colour, centre: Pos2, height: f32) -> Self {
        Self {
            colour,
            centre,
            height,
            faces_left: false,
            lift: 0.0,
            tilt: 0.0,
            mood: Mood::Calm,
        }
    }

    pub fn paint(&self, painter: &Painter) {
        let Pos2 { x, y } = self.centre;
        let pose = [x, y, self.height, self.lift, self.tilt].map(f32::to_bits);
        let key = ("horse", self.colour, self.faces_left, self.mood, pose);
        drawing::paint(painter, key, || self.shapes());
    }

    fn shapes(&self) -> Vec<Shape> {
        let shades = PlayerColours::of(self.colour);
        let unit = self.height / 100.0;
        let side = if self.faces_left { -1.0 } else { 1.0 };
        let rearing = Rot2::from_angle(-self.tilt);
        let place = |point: Pos2| {
            let offset = rearing * (point - pos2(49.0, 50.0));
            self.centre + vec2(side * offset.x, offset.y) * unit - vec2(0.0, self.lift)
        };
        let ground = self.centre + vec2(0.0, 45.0 * unit);
        let mut shapes = vec![Shape::ellipse_filled(
            ground,
            vec2(42.0, 9.0) * unit,
            Color32::from_black_alpha(55),
        )];
        let [mane, head, plinth, shine] = &*PARTS;
        let parts = [
            (mane, shades.mane),
            (head, shades.coat),
            (plinth, shades.mane),
        ];
        // A pale rim keeps the horse clear of a square of its own colour, and of a dark board.
        let rim = Stroke::new(9.0 * unit, rgb(0xfffaf0));
        shapes.extend(parts.map(|(part, _)| part.outline(place, rim)));
        for (part, fill) in parts {
            shapes.push(part.fill(place, fill));
            shapes.push(part.outline(place, Stroke::new((3.2 * unit).max(1.0), shades.outline)));
        }
        let gloss = shades.coat.lerp_to_gamma(Color32::WHITE, 0.4);
        let dot =
            |x, y, radius: f32, fill| Shape::circle_filled(place(pos2(x, y)), radius * unit, fill);
        shapes.extend([
            shine.outline(place, Stroke::new(3.0 * unit, gloss)),
            emblem::shape(
                self.colour,
                place(pos2(42.0, 67.0)),
                10.0 * unit,
                shades.ink,
            ),
            dot(82.0, 57.0, 1.8, shades.outline),
        ]);
        let line = |points: &[(f32, f32)]| {
            let points = points.iter().map(|&(x, y)| place(pos2(x, y)));
            Shape::line(points.collect(), (3.0 * unit, EYE))
        };
        match self.mood {
            Mood::Calm => {
                shapes.extend([
                    dot(62.0, 35.0, 4.8, Color32::WHITE),
                    dot(63.0, 35.4, 2.9, EYE),
                ]);
            }
            Mood::Proud => shapes.extend([
                line(&[(56.0, 38.0), (59.0, 33.0), (64.0, 33.0), (67.0, 38.0)]),
                line(&[(66.0, 51.0), (70.0, 58.0), (78.0, 62.0)]),
                dot(57.0, 47.0, 4.5, rgb(0xffb3b3)),
            ]),
            Mood::Dazed => shapes.extend([
                dot(61.0, 35.0, 9.0, Color32::WHITE),
                line(&[(56.0, 30.0), (66.0, 40.0)]),
                line(&[(66.0, 30.0), (56.0, 40.0)]),
                dot(78.0, 69.0, 5.0, rgb(0xff8fa3)),
            ]),
        }
        shapes
    }
}
