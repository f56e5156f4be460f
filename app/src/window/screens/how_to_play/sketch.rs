use std::f32::consts::PI;

use cavalcade_core::Colour;
use eframe::egui::{Align2, Painter, Pos2, Rect, Shape, Ui, Vec2, vec2};

use crate::window::art::Icon;
use crate::window::art::die::Die;
use crate::window::art::horse::Horse;
use crate::window::board::{GOLD, marks};
use crate::window::theme::{self, Palette, PlayerColours};

const CELL: f32 = 34.0;

/// A row of squares with a few horses on it, which shows one rule. Squares count from 0.
pub struct Sketch {
    pub ground: Ground,
    pub own: Vec<u8>,
    pub rival: Option<u8>,
    /// Where the first of `own` goes.
    pub hop_to: Option<u8>,
    pub dice: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    /// The stable, a gap, the starting square and the ring.
    Stable,
    Ring,
    /// The foot of a lane, and its steps.
    Steps,
    StepsAndCentre,
}

impl Sketch {
    pub fn on(ground: Ground) -> Self {
        Self {
            ground,
            own: Vec::new(),
            rival: None,
            hop_to: None,
            dice: Vec::new(),
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let (_, rect) = ui.allocate_space(vec2(8.6 * CELL, 3.2 * CELL));
        let (painter, palette) = (ui.painter(), Palette::of(ui));
        painter.rect_filled(rect, 12.0, palette.well);
        let at = |square: u8| rect.left_bottom() + vec2(0.8 + f32::from(square), -0.8) * CELL;
        for square in 0..8 {
            self.paint_square(painter, palette, square, at(square));
        }
        if let (Some(&from), Some(to)) = (self.own.first(), self.hop_to) {
            let arc = (2..=18u8).map(|part| f32::from(part) / 20.0).map(|part| {
                at(from).lerp(at(to), part) - vec2(0.0, 0.55 + 0.7 * (PI * part).sin()) * CELL
            });
            let arc: Vec<Pos2> = arc.collect();
            painter.extend(Shape::dotted_line(&arc, palette.accent, 7.0, 2.0));
            marks::ring(painter, at(to), CELL);
        }
        let own = self.own.iter().map(|&square| (Colour::Red, square));
        for (colour, square) in own.chain(self.rival.map(|square| (Colour::Blue, square))) {
            Horse::new(colour, at(square) - vec2(0.0, 0.2 * CELL), 1.1 * CELL).paint(painter);
        }
        if let Some(square) = self.rival.filter(|&square| Some(square) == self.hop_to) {
            marks::cross(painter, at(square), CELL);
        }
        for (index, &face) in (0u8..).zip(&self.dice) {
            Die::new(
                face,
                rect.right_top() + vec2(-0.75 - f32::from(index), 0.75) * CELL,
                0.85 * CELL,
            )
            .paint(painter);
        }
        if self.hop_to.is_none() {
            Icon::CUP.paint(
                painter,
                rect.left_top() + Vec2::splat(0.8 * CELL),
                CELL,
                palette.accent,
            );
        }
    }

    fn paint_square(&self, painter: &Painter, palette: &Palette, square: u8, centre: Pos2) {
        let red = PlayerColours::of(Colour::Red);
        let tile = |side: f32| Rect::from_center_size(centre, Vec2::splat(side * CELL));
        match (self.ground, square) {
            (Ground::Stable, 1) | (Ground::Steps, 7) => {}
            (Ground::Stable, 0) => _ = painter.rect_filled(tile(1.2), 8.0, red.field),
            (Ground::Stable, 2) => _ = painter.circle_filled(centre, 0.43 * CELL, red.field),
            (Ground::StepsAndCentre, 7) => _ = painter.circle_filled(centre, 0.52 * CELL, GOLD),
            (Ground::Steps | Ground::StepsAndCentre, 1..) => {
                painter.rect_filled(tile(0.9), 6.0, red.field);
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    square,
                    theme::strong(15.0),
                    red.ink,
                );
            }
            _ => _ = painter.circle(centre, 0.4 * CELL, palette.card, (1.5, palette.line)),
        }
    }
}
