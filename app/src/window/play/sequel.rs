//! Asking for a next game: a rematch, or a new game from this position.

use cavalcade_core::Players;
use cavalcade_net::{Command, Sequel, TableView};
use eframe::egui::Ui;

use crate::window::room::Room;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, note};

/// What a new game from this position is called: with nobody else left, it is against the computer.
pub fn go_on_label(table: &TableView) -> String {
    match (table.log.members() - table.held_up_by).len() {
        1 => tr!("go-on-alone"),
        _ => tr!("go-on"),
    }
}

/// The button that asks for a next game, and who has asked so far.
pub fn offer(
    ui: &mut Ui,
    room: &mut Room,
    table: &TableView,
    kind: Sequel,
    button: Button,
    is_ready: bool,
) {
    let askers: Players = table
        .sequels
        .iter()
        .filter(|asked| asked.1 == kind)
        .map(|asked| asked.0)
        .collect();
    let has_asked = table.me.is_some_and(|me| askers.contains(me));
    if button.wide().enabled(is_ready && !has_asked).clicked(ui) {
        room.send(Command::AskFor(kind));
    }
    if has_asked {
        widgets::announce(&note(ui, tr!("sequel-waiting")));
    } else if !askers.is_empty() {
        let names = words::players(table.log.charter(), askers);
        widgets::announce(&note(ui, tr!("sequel-asked", names = names)));
    }
}
