//! What a finger means by a tap on a board whose squares are half its width.

use cavalcade_core::{Move, Place};
use eframe::egui::{Pos2, Ui};

use super::picker::Choice;
use crate::window::board::Geometry;
use crate::window::form::FINGER;
use crate::window::widgets;

pub enum Aim {
    Horse(Place),
    Landing(Move),
}

/// Where the board has just been tapped or clicked, unless something lies over it.
pub fn on_board(ui: &Ui, board: &Geometry) -> Option<Pos2> {
    let point = widgets::clicked_point(ui)?;
    let is_covered = widgets::has_dialog(ui)
        || ui
            .layer_id_at(point)
            .is_some_and(|layer| layer != ui.layer_id());
    (!is_covered && board.whole().contains(point)).then_some(point)
}

/// The nearest of the player's horses and of the `landings` on show, if any is within reach.
pub fn aim(choice: &Choice, landings: &[Move], point: Pos2) -> Option<Aim> {
    let board = &choice.view.board;
    let distance = |place| match place {
        Place::STABLE => board.paddock(choice.colour).distance_to_pos(point),
        _ => board.place(choice.colour, place).distance(point),
    };
    let horses = choice.places().into_iter().map(|place| {
        // A horse that cannot move gives way to one that can, unless the tap is right on it.
        let gives_way = choice.moves_from(place).is_empty() && distance(place) > 0.5 * board.cell;
        (gives_way, distance(place), Aim::Horse(place))
    });
    let squares = landings
        .iter()
        .map(|&step| (false, distance(step.to), Aim::Landing(step)));
    // Where a horse stands on a landing, the first wins. A lone move can be played by its own horse.
    let targets: Vec<_> = match landings {
        [_] => horses.chain(squares).collect(),
        _ => squares.chain(horses).collect(),
    };
    let near = targets
        .into_iter()
        .filter(|target| target.1 <= FINGER.max(board.cell));
    let nearest = near.min_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    nearest.map(|target| target.2)
}
