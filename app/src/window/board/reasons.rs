//! The coach's reasons, drawn over the horses.

use cavalcade_core::{Advice, Colour, Danger, Odds, Place, Reason, Roll, Rules, Spot};
use eframe::egui::epaint::QuadraticBezierShape;
use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::Geometry;
use super::marks::{self, Trail};
use crate::window::text::advice;
use crate::window::theme::{self, rgb};

const THREAT: Color32 = rgb(0xb3141c);
const CHANCE: Color32 = rgb(0x1b6e3c);

/// All of a reason, on a board that shows the best move.
pub fn paint(painter: &Painter, board: &Geometry, rules: &Rules, advice: &Advice) {
    let is_at_landing = match advice.reason {
        Reason::MovedIntoReach(_) | Reason::Overtakes(_) | Reason::SavesNumber(_) => true,
        Reason::OwnRoad(horse, _) | Reason::Crowded(horse) => horse.place == advice.other.to,
        _ => false,
    };
    if is_at_landing
        && let Some(trail) = Trail::new(board, rules, &advice.position, advice.roll, advice.other)
    {
        trail.paint_faintly(painter);
    }
    paint_fault(painter, board, advice);
    paint_merit(painter, board, advice);
}

/// What is wrong with the other move, if the reason lies there.
pub fn paint_fault(painter: &Painter, board: &Geometry, advice: &Advice) {
    match advice.reason {
        Reason::LeftInReach(it)
        | Reason::MovedIntoReach(it)
        | Reason::Uncovered(it)
        | Reason::PartnerInReach(it) => {
            paint_hunters(painter, board, &it);
            paint_risk(painter, board, &it);
        }
        Reason::Overtakes(horse) | Reason::Crowded(horse) => circle(painter, board, horse, THREAT),
        Reason::OwnRoad(horse, _) | Reason::PartnerRoad(horse, _) => {
            no_entry(painter, board, horse, THREAT);
        }
        Reason::SavesNumber(_) => {
            no_entry(painter, board, own_spot(advice, advice.other.to), THREAT)
        }
        _ => {}
    }
}

/// What is good about the best move, if that is more than where it lands.
pub fn paint_merit(painter: &Painter, board: &Geometry, advice: &Advice) {
    match advice.reason {
        Reason::Capture(victim) | Reason::BiggerCapture(victim) => {
            marks::cross(painter, at(board, victim), board.cell);
        }
        Reason::Chases(it) => {
            arrows(painter, board, &it, CHANCE);
            circle(painter, board, it.horse, CHANCE);
            label(painter, board, it.horse, it.odds, CHANCE);
        }
        Reason::MoreWaysHome(odds) | Reason::RareNumber(odds) => {
            label(
                painter,
                board,
                own_spot(advice, advice.best.to),
                odds,
                CHANCE,
            );
        }
        Reason::Blocks(horse, _) => no_entry(painter, board, horse, CHANCE),
        _ => {}
    }
}

/// An arrow from each hunter.
pub fn paint_hunters(painter: &Painter, board: &Geometry, danger: &Danger) {
    arrows(painter, board, danger, THREAT);
}

/// A ring round the horse, and its risk on a label. Gives the place of the label.
pub fn paint_risk(painter: &Painter, board: &Geometry, danger: &Danger) -> Rect {
    circle(painter, board, danger.horse, THREAT);
    label(painter, board, danger.horse, danger.odds, THREAT)
}

/// The roll, in the dice box of the colour that is to play it.
pub fn paint_roll(painter: &Painter, board: &Geometry, tray: Rect, roll: Roll) {
    for die in super::dice(board, tray, roll, 1.5) {
        die.paint(painter);
    }
}

fn own_spot(advice: &Advice, place: Place) -> Spot {
    let colour = advice
        .position
        .turn()
        .expect("advice is for somebody who is to move");
    Spot { colour, place }
}

fn at(board: &Geometry, horse: Spot) -> Pos2 {
    board.place(horse.colour, horse.place)
}

fn arrows(painter: &Painter, board: &Geometry, danger: &Danger, ink: Color32) {
    let prey = at(board, danger.horse);
    for hunter in danger.hunters() {
        arrow(painter, board, at(board, hunter), prey, ink);
    }
}

fn label(painter: &Painter, board: &Geometry, horse: Spot, odds: Odds, ink: Color32) -> Rect {
    // It lies over the nearest stable, where it hides no square.
    let point = at(board, horse);
    let ways = Colour::ALL.map(|colour| board.stable(colour).clamp(point) - point);
    let shortest = ways
        .into_iter()
        .min_by(|a, b| a.length().total_cmp(&b.length()));
    let away = shortest.unwrap_or_default();
    let font = theme::strong((0.42 * board.cell).round().max(11.0));
    let text = painter.layout_no_wrap(advice::briefly(odds), font, Color32::WHITE);
    let size = text.size() + vec2(12.0, 5.0);
    let centre = point + away.normalized() * (size / 2.0 + vec2(0.8, 0.8) * board.cell);
    let within = board.whole().shrink2(size / 2.0);
    let label = Rect::from_center_size(centre.max(within.min).min(within.max), size);
    let edge = Stroke::new(1.5, Color32::WHITE);
    painter.rect(label, size.y / 2.0, ink, edge, StrokeKind::Outside);
    painter.galley(label.center() - text.size() / 2.0, text, Color32::WHITE);
    label
}

/// It arches, so that the horses on its way stay in sight.
fn arrow(painter: &Painter, board: &Geometry, from: Pos2, to: Pos2, ink: Color32) {
    let (cell, middle) = (board.cell, from.lerp(to, 0.5));
    let mut side = (to - from).normalized().rot90();
    if side.dot(board.centre - middle) < 0.0 {
        side = -side;
    }
    let bend = middle + side * (2.0 * cell + 0.08 * from.distance(to));
    let arrives = (bend - to).normalized();
    let tail = from + (bend - from).normalized() * 0.45 * cell;
    let tip = to + arrives * 0.6 * cell;
    let neck = tip + arrives * 0.36 * cell;
    let wing = arrives.rot90() * 0.2 * cell;
    for (width, ink) in [(0.1, Color32::WHITE), (0.0, ink)] {
        let stroke = Stroke::new((0.11 + width) * cell, ink);
        let points = [tail, bend, neck];
        painter.add(QuadraticBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        let head = vec![tip, neck + wing, neck - wing];
        painter.add(Shape::convex_polygon(head, ink, (width * cell, ink)));
    }
}

fn circle(painter: &Painter, board: &Geometry, horse: Spot, ink: Color32) {
    let (centre, cell) = (at(board, horse), board.cell);
    painter.circle_stroke(centre, 0.58 * cell, (0.18 * cell, Color32::WHITE));
    painter.circle_stroke(centre, 0.62 * cell, (0.1 * cell, ink));
}

/// A horse that is held up.
fn no_entry(painter: &Painter, board: &Geometry, horse: Spot, ink: Color32) {
    circle(painter, board, horse, ink);
    let cell = board.cell;
    let centre = at(board, horse) + vec2(0.5, -0.55) * cell;
    painter.circle(centre, 0.32 * cell, ink, (0.06 * cell, Color32::WHITE));
    let bar = Rect::from_center_size(centre, vec2(0.42, 0.13) * cell);
    painter.rect_filled(bar, 1.0, Color32::WHITE);
}
