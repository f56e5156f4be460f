//! How far a room's planned rounds have come, and the tables of the latest.

use cavalcade_net::{Action, Command, RoomView};
use eframe::egui::Ui;

use super::handle::RoomHandle;
use super::names::names_of;
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, heading, note, strong};

pub fn is_on(room: &RoomView) -> bool {
    room.rounds_over < room.round
}

/// In a few words, if a number of rounds is planned.
pub fn progress(room: &RoomView) -> Option<String> {
    let (round, rounds) = (room.round, room.format.rounds()?);
    Some(if round == 0 {
        tr!("party-ahead", rounds = rounds)
    } else if room.is_over() {
        tr!("party-final")
    } else if is_on(room) {
        tr!("party-round", round = round, rounds = rounds)
    } else {
        tr!("party-after", round = round, rounds = rounds)
    })
}

pub fn tables(ui: &mut Ui, handle: &mut RoomHandle, room: &RoomView) {
    let view = &handle.view().room;
    heading(ui, progress(room).unwrap_or_default());
    for (number, table) in (1..).zip(&room.tables) {
        let who = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                strong(ui, tr!("party-table", number = number));
                note(ui, names_of(view, &table.keys));
                ui.add_space(4.0);
            });
        };
        let may_watch = view.offers(Action::WatchTable) && room.running.contains(&table.game);
        widgets::row_with_end(ui, 36.0, who, |ui| {
            let watch = Button::new(tr!("party-watch")).icon(Icon::EYE).small();
            if table.is_over {
                widgets::badge(ui, &tr!("party-finished"));
            } else if may_watch && watch.clicked(ui) {
                handle.send(Command::WatchTable(table.game));
            }
        });
    }
}
