//! Choosing a move on a board that belongs to no game.

use cavalcade_core::{Appraisal, Move, Place};
use eframe::egui::{CursorIcon, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::window::board::marks::{self, Trail};
use crate::window::board::{self, Geometry, PlacedHorses};
use crate::window::form::{self, FINGER};
use crate::window::text::{advice, tr};
use crate::window::widgets;

/// A choice in the making.
#[derive(Default)]
pub struct Chooser {
    /// The move that is shown, and waits to be played.
    pub shown: Option<Move>,
    shows_keys: bool,
}

impl Chooser {
    /// Paints the position, and gives the move that is played. A finger's first tap only shows a
    /// move. A horse that has several shows the next each time that it is picked.
    pub fn show(
        &mut self,
        ui: &Ui,
        board: &Geometry,
        appraisal: &Appraisal,
        takes_two_clicks: bool,
    ) -> Option<Move> {
        let rules = &appraisal.rules;
        let position = &appraisal.position;
        let colour = appraisal.colour;
        let mut horses = position.horses(rules, colour).to_vec();
        horses.dedup();
        let mut picked = tapped(ui, board, appraisal);
        let mut pointed = None;
        let mut shows_first = picked.is_some();
        let pressed = widgets::pressed_digit(ui);
        let mut keys = Vec::new();
        for (index, &place) in horses.iter().rev().enumerate() {
            let moves = moves_from(appraisal, place);
            if moves.is_empty() {
                continue;
            }
            let rect = match place {
                Place::STABLE => board.paddock(colour),
                _ => board.square_at(board.place(colour, place), 1.1),
            };
            let response = ui.interact(rect, ui.id().with(("horse", place)), Sense::click());
            response.widget_info(|| {
                let ways = moves.iter();
                let ways = ways.map(|&step| advice::horse_and_way(rules, position, step));
                let ways = Vec::from_iter(ways).join(" / ");
                let name = tr!("practice-horse", number = index + 1, ways = ways);
                WidgetInfo::labeled(WidgetType::Button, true, name)
            });
            if response.hovered() || response.has_focus() {
                pointed = Some(place);
            }
            if picked.is_none() && (response.clicked() || pressed == Some(index)) {
                picked = Some(place);
                // A key that was pressed before the numbers were shown is a guess, and no answer.
                shows_first = if response.clicked() {
                    takes_two_clicks
                } else {
                    !self.shows_keys
                };
            }
            keys.push((index + 1, rect.right_top() + vec2(-0.1, 0.1) * board.cell));
            response.on_hover_cursor(CursorIcon::PointingHand);
        }
        let played = picked.and_then(|it| self.pick(&moves_from(appraisal, it), shows_first));
        if picked.is_some() {
            ui.request_repaint();
        }
        let previews = match (self.shown, pointed) {
            (Some(shown), _) => vec![shown],
            (None, Some(place)) => moves_from(appraisal, place),
            (None, None) => Vec::new(),
        };
        paint(ui, board, appraisal, &previews);
        self.shows_keys |= pressed.is_some();
        if self.shows_keys {
            for (key, corner) in keys {
                marks::key(ui.painter(), corner, board.cell, key);
            }
        }
        played
    }

    fn pick(&mut self, moves: &[Move], shows_first: bool) -> Option<Move> {
        let shown = moves.iter().position(|&step| Some(step) == self.shown);
        match *moves {
            [only] if !shows_first || shown.is_some() => return Some(only),
            _ => self.shown = Some(moves[shown.map_or(0, |it| (it + 1) % moves.len())]),
        }
        None
    }
}

fn moves_from(appraisal: &Appraisal, place: Place) -> Vec<Move> {
    appraisal.moves().filter(|it| it.from == place).collect()
}

/// The horse that can move and is nearest to a finger's tap, if any is within reach.
fn tapped(ui: &Ui, board: &Geometry, appraisal: &Appraisal) -> Option<Place> {
    let is_tap = form::is_finger(ui) && ui.input(|input| input.pointer.primary_clicked());
    let point = ui.input(|input| input.pointer.interact_pos())?;
    if !is_tap || !board.whole().contains(point) {
        return None;
    }
    let distance = |&place: &Place| match place {
        Place::STABLE => board.paddock(appraisal.colour).distance_to_pos(point),
        _ => board.place(appraisal.colour, place).distance(point),
    };
    let horses = appraisal.moves().map(|step| step.from);
    let nearest = horses.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|it| distance(it) <= FINGER.max(board.cell))
}

fn paint(ui: &Ui, board: &Geometry, appraisal: &Appraisal, previews: &[Move]) {
    let rules = &appraisal.rules;
    let position = &appraisal.position;
    let painter = ui.painter();
    board::paint(ui, board, rules, position, || {
        for &step in previews {
            if let Some(trail) = Trail::new(board, rules, position, appraisal.roll, step) {
                trail.paint(painter);
            }
        }
        let horses = PlacedHorses::new(board, rules, position);
        for Move { from, .. } in appraisal.moves() {
            if let Some(horse) = horses.spotlight(board, appraisal.colour, from) {
                marks::glow(painter, &horse, previews.iter().any(|it| it.from == from));
            }
        }
    });
    for &step in previews {
        if !position.captures(rules, step).is_empty() {
            marks::cross(painter, board.place(appraisal.colour, step.to), board.cell);
        }
    }
}
