//! What is drawn on the board to point things out.

use std::f32::consts::TAU;

use cavalcade_core::{Colour, Move, Place, Position, Roll, Rules};
use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{GOLD, Geometry, PlacedHorses};
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::theme::{self, PlayerColours, rgb};

const INK: Color32 = rgb(0x2e2018);
const ALARM: Color32 = rgb(0xd81f1f);

/// A move, as the points that it goes through.
pub struct Trail {
    colour: Colour,
    /// From where the horse stood to where it lands.
    points: Vec<Pos2>,
    /// How many of them come before the lane, whose numbers must stay clear.
    before_lane: usize,
    cell: f32,
}

impl Trail {
    pub fn new(
        board: &Geometry,
        rules: &Rules,
        position: &Position,
        roll: Roll,
        chosen: Move,
    ) -> Option<Self> {
        let colour = position.turn()?;
        let first = match chosen.from {
            Place::STABLE => {
                PlacedHorses::new(board, rules, position)
                    .get(colour, chosen.from)?
                    .centre
            }
            from => board.place(colour, from),
        };
        let path = position.path(rules, roll, chosen);
        let before_lane = path
            .iter()
            .chain([&chosen.from])
            .filter(|&&place| place < Place::FOOT)
            .count();
        let rest = path.into_iter().map(|place| board.place(colour, place));
        Some(Self {
            colour,
            points: [first].into_iter().chain(rest).collect(),
            before_lane,
            cell: board.cell,
        })
    }

    /// Boldly, for a move that could be made.
    pub fn paint(&self, painter: &Painter) {
        let shades = PlayerColours::of(self.colour);
        for (width, ink) in [(0.27, Color32::WHITE), (0.15, shades.mane)] {
            for hop in self.points.windows(2) {
                painter.line_segment([hop[0], hop[1]], (width * self.cell, ink));
                painter.circle_filled(hop[1], (width / 2.0 + 0.06) * self.cell, ink);
            }
        }
        if let Some(&landing) = self.points.last() {
            ring(painter, landing, self.cell);
        }
    }

    /// As dots, for the move that was just made.
    pub fn paint_faintly(&self, painter: &Painter) {
        let shades = PlayerColours::of(self.colour);
        let Some((&landing, before)) = self.points.split_last() else {
            return;
        };
        for (index, &point) in before.iter().enumerate() {
            if index >= self.before_lane {
                painter.circle_stroke(point, 0.33 * self.cell, (0.05 * self.cell, shades.ink));
            } else if index == 0 {
                let rim = (0.1 * self.cell, shades.field);
                painter.circle(point, 0.17 * self.cell, Color32::WHITE, rim);
            } else {
                let rim = (0.04 * self.cell, Color32::WHITE);
                painter.circle(point, 0.11 * self.cell, shades.field, rim);
            }
        }
        painter.circle_stroke(landing, 0.53 * self.cell, (0.09 * self.cell, shades.coat));
    }
}

/// Darkens the whole board, behind something that lies over it.
pub fn dim(painter: &Painter, board: &Geometry) {
    painter.rect_filled(
        board.whole(),
        board.rounding(0.8),
        Color32::from_black_alpha(80),
    );
}

/// Where a horse can land.
pub fn ring(painter: &Painter, centre: Pos2, cell: f32) {
    painter.circle_stroke(centre, 0.48 * cell, (0.2 * cell, INK));
    painter.circle_stroke(centre, 0.52 * cell, (0.12 * cell, GOLD));
}

/// How wide a bright [`glow`] is, in heights of its horse.
pub const GLOW_WIDTH: f32 = 1.82;

/// The light behind a horse that can move.
pub fn glow(painter: &Painter, horse: &Horse, bright: bool) {
    let radius = horse.height * if bright { 0.66 } else { 0.58 };
    for halo in 1..=5u8 {
        painter.circle_filled(
            horse.centre,
            radius * (1.0 + 0.075 * f32::from(halo)),
            GOLD.gamma_multiply(0.2),
        );
    }
    painter.circle(
        horse.centre,
        radius,
        rgb(0xffe98a),
        (horse.height * 0.045, rgb(0xb86e00)),
    );
}

/// The number of the key that picks what is beside it.
pub fn key(painter: &Painter, centre: Pos2, cell: f32, number: usize) {
    let radius = (0.25 * cell).max(8.5);
    painter.circle(centre, radius, INK, (1.5, Color32::WHITE));
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        number,
        theme::strong((radius * 1.35).round()),
        Color32::WHITE,
    );
}

/// How many horses this one stands for, in place of its symbol.
pub fn tally(painter: &Painter, horse: &Horse, count: usize) {
    let centre = horse.centre + vec2(0.0, 0.24 * horse.height);
    let radius = (0.27 * horse.height).max(5.5);
    let ink = PlayerColours::of(horse.colour).outline;
    painter.circle(centre, radius, Color32::WHITE, (1.0, ink));
    let font = theme::strong((1.6 * radius).round());
    painter.text(centre, Align2::CENTER_CENTER, count, font, ink);
}

/// How many things wait behind a button.
pub fn count(painter: &Painter, centre: Pos2, count: usize) {
    painter.circle_filled(centre, 9.0, ALARM);
    let font = theme::strong(11.0);
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        count.min(99),
        font,
        Color32::WHITE,
    );
}

/// A cross on a horse that would be captured, or that is in the way.
pub fn cross(painter: &Painter, square: Pos2, cell: f32) {
    let centre = square + vec2(-0.42, -0.5) * cell;
    painter.circle(centre, 0.3 * cell, ALARM, (0.05 * cell, Color32::WHITE));
    Icon::CLOSE.paint(painter, centre, 0.62 * cell, Color32::WHITE);
}

/// The sparks of a capture, with `progress` from 0 to 1.
pub fn burst(painter: &Painter, centre: Pos2, cell: f32, progress: f32) {
    let stroke = Stroke::new(0.14 * cell * (1.0 - progress), GOLD);
    for spark in 0..10u8 {
        let way = Vec2::angled(f32::from(spark) * TAU / 10.0) * cell;
        let ends = [0.5 + progress, 0.85 + 0.8 * progress].map(|reach| centre + way * reach);
        painter.add(Shape::line_segment(ends, stroke));
    }
}

/// A word in a bubble, above a square or below one at the board's top. It swells as `progress` begins.
pub fn shout(painter: &Painter, board: &Geometry, square: Pos2, word: String, progress: f32) {
    let font = theme::title((0.7 * board.cell).max(15.0).round());
    let text = painter.layout_no_wrap(word, font, INK);
    let size = text.size() + vec2(0.7, 0.3) * board.cell;
    let side = if square.y < board.centre.y - 5.0 * board.cell {
        1.0
    } else {
        -1.0
    };
    let inside = board.whole().shrink2(size / 2.0);
    let centre = inside.clamp(square + vec2(0.0, side * 1.8 * board.cell));
    let swelling = (8.0 * progress).min(1.0);
    let bubble = Rect::from_center_size(centre, size * swelling);
    painter.rect_filled(bubble.expand(0.06 * board.cell), board.cell, INK);
    painter.rect_filled(bubble, board.cell, GOLD);
    if swelling == 1.0 {
        painter.galley(centre - text.size() / 2.0, text, INK);
    }
}

/// The square on which a horse can begin to walk.
pub fn hoofprint(painter: &Painter, centre: Pos2, cell: f32) {
    painter.circle_filled(centre, 0.3 * cell, GOLD);
    let arc = (0..=12u8).map(|part| TAU * (0.37 + 0.76 * f32::from(part) / 12.0));
    let shoe = arc.map(|angle| centre + Vec2::angled(angle) * 0.15 * cell);
    painter.add(Shape::line(shoe.collect(), (0.08 * cell, INK)));
}

/// A square that a walking horse has counted.
pub fn counted(painter: &Painter, centre: Pos2, cell: f32, count: usize) {
    painter.circle(centre, 0.42 * cell, GOLD, (0.05 * cell, INK));
    let font = theme::strong((0.6 * cell).round());
    painter.text(centre, Align2::CENTER_CENTER, count, font, INK);
}
