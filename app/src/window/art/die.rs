//! A die with pips.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use eframe::egui::emath::{Rot2, easing};
use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::window::theme::rgb;

const IVORY: Color32 = rgb(0xfffdf6);
const SIDE: Color32 = rgb(0xd9cbb0);
const PIP: Color32 = rgb(0x2e2018);
const RED_PIP: Color32 = rgb(0xc0281c);

/// One die, ready to paint.
#[derive(Clone, Copy)]
pub struct Die {
    /// From 1 to 6, or 0 for a blank.
    pub face: u8,
    pub centre: Pos2,
    pub size: f32,
    pub angle: f32,
    /// Vietnamese dice have a red 1 and a red 4.
    pub red_pips: bool,
}

impl Die {
    pub fn new(face: u8, centre: Pos2, size: f32) -> Self {
        Self {
            face,
            centre,
            size,
            angle: 0.0,
            red_pips: false,
        }
    }

    /// This die on its way down, with `progress` from 0 to 1. `spin` is 1 or -1.
    pub fn tumbling(self, progress: f32, spin: f32) -> Self {
        const FACES: [u8; 6] = [3, 6, 2, 4, 1, 5];
        let left = 1.0 - easing::quadratic_out(progress);
        let turns_left = (left * 7.0) as usize;
        let bounce = (progress * 3.0 * PI).sin().abs() * (1.0 - progress);
        Self {
            face: match turns_left {
                0 => self.face,
                turns => FACES[(turns + usize::from(self.face)) % FACES.len()],
            },
            centre: self.centre - vec2(spin * left * 0.7, bounce * 0.45) * self.size,
            size: self.size * (1.0 + 0.15 * bounce),
            angle: -spin * left * 1.25 * TAU,
            ..self
        }
    }

    pub fn paint(&self, painter: &Painter) {
        let turn = Rot2::from_angle(self.angle);
        let body = |drop: f32, fill, stroke| {
            let centre = self.centre + vec2(0.0, drop * self.size);
            let points = rounded_square().map(|point| centre + turn * point * self.size);
            Shape::convex_polygon(points.collect(), fill, stroke)
        };
        let edge = Stroke::new((self.size * 0.025).max(1.0), rgb(0x8a7558));
        painter.add(body(0.05, SIDE, edge));
        painter.add(body(-0.02, IVORY, edge));
        let ink = if self.red_pips && matches!(self.face, 1 | 4) {
            RED_PIP
        } else {
            PIP
        };
        let radius = self.size * if self.face == 1 { 0.14 } else { 0.092 };
        for pip in pips(self.face) {
            let offset = turn * pip * 0.245 - vec2(0.0, 0.02);
            painter.circle_filled(self.centre + offset * self.size, radius, ink);
        }
    }
}

fn rounded_square() -> impl Iterator<Item = Vec2> {
    const RADIUS: f32 = 0.2;
    (0..4u8).flat_map(|corner| {
        let turn = Rot2::from_angle(f32::from(corner) * FRAC_PI_2);
        (0..=6u8).map(move |step| {
            let round = Vec2::angled(f32::from(step) / 6.0 * FRAC_PI_2) * RADIUS;
            turn * (Vec2::splat(0.5 - RADIUS) + round)
        })
    })
}

fn pips(face: u8) -> impl Iterator<Item = Vec2> {
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].into_iter();
    let middle = (face % 2 == 1).then_some(Vec2::ZERO);
    pairs
        .take(usize::from(face / 2))
        .flat_map(|pip| [pip, -pip])
        .chain(middle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::theme::contrast;

    #[test]
    fn a_die_lands_on_its_face_and_shows_that_many_pips() {
        for face in 1..=6 {
            let landed = Die::new(face, Pos2::ZERO, 40.0).tumbling(1.0, 1.0);
            assert_eq!(pips(landed.face).count(), usize::from(face));
            assert_eq!(landed.centre, Pos2::ZERO);
        }
    }

    #[test]
    fn pips_stand_out_whatever_the_seat() {
        assert!(contrast(PIP, IVORY) >= 4.5);
        assert!(contrast(RED_PIP, IVORY) >= 4.5);
    }
}
