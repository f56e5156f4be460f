//! Who is in a room, and how each is connected.

use cavalcade_core::{Colour, PlayerKey};
use cavalcade_net::{Command, Route, TableView};
use eframe::egui::Ui;

use super::Room;
use crate::window::art::Icon;
use crate::window::text::{tr, words};

use crate::window::widgets::{self, Button, identity};

/// A person's row. The host of a lobby `may_remove` them.
pub fn person(
    ui: &mut Ui,
    room: &mut Room,
    key: PlayerKey,
    colour: Option<Colour>,
    name: &str,
    may_remove: bool,
) {
    let about = connection(room, key);
    widgets::row_with_end(
        ui,
        40.0,
        |ui| identity(ui, colour, name, &about),
        |ui| {
            if room.is_me(key) {
                return;
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            if may_remove && Button::symbol(Icon::CLOSE, tr!("remove", name = name)).clicked(ui) {
                room.send(Command::Remove(key));
            }
            let muted = &mut room.chat.muted;
            let button = match muted.contains(&key) {
                true => Button::symbol(Icon::NO_CHAT, tr!("chat-unmute", name = name)),
                false => Button::symbol(Icon::CHAT, tr!("chat-mute", name = name)),
            };
            if button.clicked(ui) && !muted.remove(&key) {
                muted.insert(key);
            }
        },
    );
}

fn connection(room: &Room, key: PlayerKey) -> String {
    if room.is_me(key) {
        return tr!("connection-here");
    }
    let Some(status) = room.peer(key) else {
        return tr!("connection-none");
    };
    let route = match status.route {
        Route::Direct => tr!("connection-direct"),
        Route::Relayed => tr!("connection-relayed"),
    };
    match status.round_trip {
        Some(trip) => tr!(
            "connection-trip",
            route = route,
            milliseconds = trip.as_millis().max(1)
        ),
        None => route,
    }
}

pub fn spectators(ui: &mut Ui, room: &mut Room, may_remove: bool) {
    for (key, name) in room.spectators() {
        person(
            ui,
            room,
            key,
            None,
            &tr!("chat-spectator", name = name.as_str()),
            may_remove,
        );
    }
}

pub fn at_table(ui: &mut Ui, room: &mut Room, table: &TableView) {
    let charter = table.log.charter();
    ui.spacing_mut().item_spacing.y = 4.0;
    for seat in charter.seats() {
        if let Some(signatory) = seat.player().and_then(|player| charter.signatory(player)) {
            person(
                ui,
                room,
                signatory.key,
                Some(seat.colour),
                &words::seat(charter, seat.colour),
                false,
            );
        }
    }
    spectators(ui, room, false);
    if let Some(invitation) = room.invitation() {
        ui.separator();
        widgets::note(ui, tr!("watch-code", code = invitation.code().to_string()));
        ui.add_space(4.0);
        super::invite::copy_link(ui, invitation);
    }
}
