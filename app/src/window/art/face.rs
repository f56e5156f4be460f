//! The animals that stand for people.

use cavalcade_core::Colour;
use eframe::egui::{Painter, Pos2, Vec2};

use super::sticker::Part::{self, Both, Line, Oval, Patch};
use super::sticker::{self, INK, WHITE};
use super::{Icon, emblem};
use crate::settings::Face;
use crate::window::theme::{LIGHT, PlayerColours, rgb};

const CREAM: u32 = 0xfff3dd;
const PINK: u32 = 0xf5a3b0;
const EYES: Part = Both(&Oval([2.9, 0.2], [0.95, 1.1], INK));
const GLINTS: Part = Both(&Oval([2.7, -0.2], [0.32, 0.32], WHITE));
const MOUTH: Part = Both(&Line(&[[0.0, 3.4], [0.6, 4.4], [1.7, 4.2]], 0.45, INK));
const WHISKERS: [Part; 2] = [
    Both(&Line(&[[4.2, 2.7], [8.2, 2.0]], 0.3, INK)),
    Both(&Line(&[[4.2, 3.6], [8.0, 4.3]], 0.3, INK)),
];

const FOX: &[Part] = &[
    Both(&Patch(&[[1.5, -4.0], [6.0, -7.8], [6.8, -0.5]], 0xe2702a)),
    Both(&Patch(&[[3.3, -3.8], [5.5, -6.0], [5.9, -2.0]], 0x6b3418)),
    Oval([0.0, 1.0], [7.2, 5.8], 0xf08535),
    Both(&Patch(
        &[[0.0, 3.4], [3.0, 1.5], [7.1, 1.9], [5.0, 5.2], [0.0, 7.3]],
        CREAM,
    )),
    EYES,
    GLINTS,
    Oval([0.0, 4.2], [1.2, 0.9], INK),
];
const CAT: &[Part] = &[
    Both(&Patch(&[[1.5, -4.0], [5.8, -7.6], [6.8, -0.5]], 0x8d97a5)),
    Both(&Patch(&[[3.3, -3.8], [5.3, -5.8], [5.8, -2.0]], PINK)),
    Oval([0.0, 1.2], [7.1, 5.9], 0x9ea8b6),
    Oval([0.0, 3.9], [2.9, 2.1], WHITE),
    EYES,
    GLINTS,
    MOUTH,
    Patch(&[[-1.0, 2.3], [1.0, 2.3], [0.0, 3.6]], 0xe0708a),
    WHISKERS[0],
    WHISKERS[1],
];
const RABBIT: &[Part] = &[
    Both(&Oval([2.7, -5.0], [1.9, 4.4], WHITE)),
    Both(&Oval([2.7, -5.2], [0.9, 3.1], PINK)),
    Oval([0.0, 2.3], [6.2, 5.4], WHITE),
    Both(&Oval([2.6, 1.0], [0.9, 1.05], INK)),
    Both(&Oval([4.0, 3.6], [1.2, 0.8], 0xfbd0d6)),
    MOUTH,
    Oval([0.0, 3.0], [0.9, 0.65], 0xe0708a),
];
const BEAR: &[Part] = &[
    Both(&Oval([4.9, -4.2], [2.5, 2.5], 0x96613a)),
    Both(&Oval([4.9, -4.2], [1.3, 1.3], 0xe2b98c)),
    Oval([0.0, 1.0], [7.0, 6.3], 0xa86f44),
    Oval([0.0, 3.6], [3.1, 2.5], 0xf0d3ab),
    EYES,
    GLINTS,
    MOUTH,
    Oval([0.0, 2.7], [1.3, 0.9], INK),
];
const PANDA: &[Part] = &[
    Both(&Oval([4.9, -4.2], [2.5, 2.5], INK)),
    Oval([0.0, 1.0], [7.0, 6.3], WHITE),
    Both(&Oval([3.0, 0.3], [1.9, 2.2], INK)),
    Both(&Oval([2.7, 0.0], [0.65, 0.7], WHITE)),
    MOUTH,
    Oval([0.0, 2.9], [1.2, 0.8], INK),
];
const FROG: &[Part] = &[
    Both(&Oval([3.7, -3.5], [2.9, 2.9], 0x5cb548)),
    Oval([0.0, 1.8], [7.6, 5.2], 0x5cb548),
    Both(&Oval([3.7, -3.6], [1.9, 1.9], WHITE)),
    Both(&Oval([3.5, -3.5], [1.0, 1.1], INK)),
    Both(&Oval([5.5, 1.6], [1.1, 0.8], PINK)),
    Line(
        &[[-4.0, 2.3], [-2.4, 3.8], [0.0, 4.4], [2.4, 3.8], [4.0, 2.3]],
        0.6,
        INK,
    ),
];
const PIG: &[Part] = &[
    Both(&Patch(&[[2.0, -4.5], [6.6, -6.4], [6.6, -1.0]], 0xe98398)),
    Oval([0.0, 1.0], [7.0, 6.3], 0xf8b3bf),
    Both(&Oval([3.1, -0.5], [0.9, 1.05], INK)),
    Oval([0.0, 3.0], [3.0, 2.2], 0xe98398),
    Both(&Oval([1.1, 3.0], [0.55, 0.85], 0x8c3448)),
];
const OWL: &[Part] = &[
    Both(&Patch(&[[1.5, -4.5], [6.2, -7.2], [6.6, -1.0]], 0x6e4f8f)),
    Oval([0.0, 1.0], [7.0, 6.6], 0x8563a8),
    Both(&Oval([3.0, 0.0], [3.1, 3.1], CREAM)),
    Both(&Oval([2.9, 0.1], [1.5, 1.5], INK)),
    Both(&Oval([2.5, -0.4], [0.45, 0.45], WHITE)),
    Patch(&[[-1.3, 2.3], [1.3, 2.3], [0.0, 5.2]], 0xf5a623),
];
const TIGER: &[Part] = &[
    Both(&Oval([4.9, -4.2], [2.3, 2.3], 0xe8961e)),
    Both(&Oval([4.9, -4.2], [1.2, 1.2], CREAM)),
    Oval([0.0, 1.0], [7.1, 6.2], 0xf7a928),
    Patch(&[[-0.9, -5.1], [0.9, -5.1], [0.0, -1.8]], INK),
    Both(&Patch(&[[1.9, -4.9], [3.1, -4.5], [1.8, -2.6]], INK)),
    Both(&Patch(&[[7.0, 0.0], [7.1, 1.4], [4.5, 1.0]], INK)),
    Both(&Patch(&[[6.8, 2.6], [6.2, 3.9], [4.2, 2.7]], INK)),
    Oval([0.0, 4.1], [3.2, 2.3], CREAM),
    EYES,
    GLINTS,
    MOUTH,
    Patch(&[[-1.2, 2.3], [1.2, 2.3], [0.0, 3.7]], INK),
];
const BUFFALO: &[Part] = &[
    Both(&Patch(
        &[[2.0, -4.4], [6.2, -4.9], [7.6, -3.4], [4.0, -1.6]],
        CREAM,
    )),
    Both(&Patch(
        &[[5.4, -4.2], [5.6, -7.8], [7.8, -5.0], [7.6, -3.4]],
        CREAM,
    )),
    Both(&Oval([6.3, -0.4], [2.2, 1.2], 0x565c6b)),
    Oval([0.0, 0.8], [5.5, 5.9], 0x6b7283),
    Oval([0.0, 4.6], [4.3, 2.9], 0xd9b8ae),
    Both(&Oval([2.5, -0.5], [1.3, 1.4], WHITE)),
    Both(&Oval([2.4, -0.4], [0.75, 0.85], INK)),
    Both(&Oval([1.7, 4.3], [0.6, 0.8], INK)),
];
const CHICK: &[Part] = &[
    Oval([0.0, -6.2], [1.0, 2.0], 0xe8503a),
    Both(&Oval([1.5, -5.6], [1.0, 1.5], 0xe8503a)),
    Oval([0.0, 1.2], [6.8, 6.4], 0xffd83d),
    EYES,
    GLINTS,
    Both(&Oval([4.4, 2.8], [1.2, 0.8], 0xfca982)),
    Patch(&[[-1.9, 2.7], [0.0, 1.5], [1.9, 2.7], [0.0, 4.5]], 0xf07d1e),
];
const MOUSE: &[Part] = &[
    Both(&Oval([4.7, -3.4], [3.5, 3.5], 0xb3a398)),
    Both(&Oval([4.8, -3.5], [2.2, 2.2], PINK)),
    Oval([0.0, 2.0], [5.8, 5.3], 0xc4b5aa),
    Both(&Oval([2.3, 0.9], [0.85, 1.0], INK)),
    Patch(&[[-0.8, 4.4], [0.8, 4.4], [0.8, 5.9], [-0.8, 5.9]], WHITE),
    Oval([0.0, 3.5], [1.1, 0.9], 0xe0708a),
    WHISKERS[0],
    WHISKERS[1],
];

pub fn paint(painter: &Painter, face: Face, centre: Pos2, radius: f32) {
    let (ground, parts) = match face {
        Face::Fox => (0xcfe8c9, FOX),
        Face::Cat => (0xfde3b8, CAT),
        Face::Rabbit => (0x9fcdf0, RABBIT),
        Face::Bear => (0xd3ecf2, BEAR),
        Face::Panda => (0xa5d79c, PANDA),
        Face::Frog => (0xfdf0b5, FROG),
        Face::Pig => (0xcdebe2, PIG),
        Face::Owl => (0xe6dcf5, OWL),
        Face::Tiger => (0xd5e3fa, TIGER),
        Face::Buffalo => (0xb9d98a, BUFFALO),
        Face::Chick => (0xbfe3f5, CHICK),
        Face::Mouse => (0xfbe9a8, MOUSE),
    };
    painter.circle_filled(centre, radius, rgb(ground));
    sticker::paint(painter, parts, centre, radius);
}

/// Whoever has a seat, in a ring of its colour. With no face, it is the computer.
pub fn paint_seated(
    painter: &Painter,
    face: Option<Face>,
    colour: Colour,
    centre: Pos2,
    radius: f32,
) {
    let shades = PlayerColours::of(colour);
    painter.circle_filled(centre, radius, shades.field);
    match face {
        Some(face) => paint(painter, face, centre, 0.86 * radius),
        None => {
            painter.circle_filled(centre, 0.86 * radius, LIGHT.card);
            Icon::COMPUTER.paint(painter, centre, 1.2 * radius, shades.outline);
        }
    }
    let corner = centre + Vec2::splat(0.68 * radius);
    emblem::paint_partner(painter, colour, corner, 0.34 * radius);
}
