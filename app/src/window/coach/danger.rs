//! A horse's danger, for a player who points at it.

use cavalcade_core::{Danger, Log, Mover, Phase, Place, Spot};
use eframe::egui::{Sense, Ui, WidgetInfo, WidgetType};

use crate::window::board::{Geometry, reasons};
use crate::window::form;
use crate::window::text::{advice, tr};
use crate::window::widgets;

/// Shows where the horse stands and where it would land, in a game against the computer.
/// `tapped` is the horse that a finger has asked about.
pub fn show_danger(ui: &Ui, board: &Geometry, log: &Log, tapped: Option<Place>) {
    let charter = log.charter();
    let rules = log.rules();
    let position = log.position();
    let has_computer = charter.seats().iter().any(|seat| seat.player().is_none());
    if !has_computer {
        return;
    }
    let (Some(colour), Some(Mover::Person(_))) = (position.turn(), log.chooser()) else {
        return;
    };
    let is_mouse = !form::is_finger(ui) && !widgets::has_dialog(ui);
    let pointer = if is_mouse {
        ui.pointer_hover_pos()
    } else {
        None
    };
    let is_pointed = |&place: &Place| {
        let square = match place {
            Place::STABLE => board.paddock(colour),
            _ => board.square_at(board.place(colour, place), 1.0),
        };
        pointer.is_some_and(|point| square.contains(point))
    };
    let pointed = position.horses(rules, colour).into_iter().find(is_pointed);
    let Some(place) = tapped.or(pointed) else {
        return;
    };

    let mut dangers = vec![Danger::of(rules, position, Spot { colour, place })];
    if let Phase::Move(roll) = log.phase() {
        for step in position.legal_moves(rules, roll) {
            if step.from == place
                && let Ok(after) = position.play(rules, roll, Some(step))
            {
                let place = step.to;
                dangers.push(Danger::of(rules, &after, Spot { colour, place }));
            }
        }
    }
    dangers.retain(|it| it.odds.ways > 0);
    // More arrows than those of the greatest danger would be a tangle.
    let by_chance = |a: &&Danger, b: &&Danger| a.odds.chance().total_cmp(&b.odds.chance());
    if let Some(greatest) = dangers.iter().max_by(by_chance) {
        reasons::paint_hunters(ui.painter(), board, greatest);
    }
    for danger in &dangers {
        let label = reasons::paint_risk(ui.painter(), board, danger);
        let id = ui.id().with(("danger", danger.horse.place));
        let text = || tr!("danger-label", odds = advice::briefly(danger.odds));
        let response = ui.interact(label, id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text()));
    }
}
