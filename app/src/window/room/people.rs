//! Who is in a room, and how each is connected.

use std::mem::discriminant;

use cavalcade_core::{Colour, Name, PlayerKey};
use cavalcade_net::{Command, Occupant, Route, Stage, TableView, View};
use eframe::egui::{Context, Ui};

use super::Room;
use crate::window::art::Icon;
use crate::window::screen_reader;
use crate::window::shell::Shell;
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
    if let Some(warning) = trust(room, key) {
        widgets::note(ui, warning);
    }
}

/// A page holds its player's key and dice, and is the code of whoever served it.
fn trust(room: &Room, key: PlayerKey) -> Option<String> {
    let server = *room.view.page_servers.get(&key)?;
    let people = everybody(&room.view.room);
    let host = people.iter().find(|person| person.0 == server);
    let host = host.map_or_else(|| tr!("trust-somebody"), |host| host.1.to_string());
    Some(match room.is_me(key) {
        true => tr!("trust-mine", host = host),
        false => tr!("trust-theirs", host = host),
    })
}

fn connection(room: &Room, key: PlayerKey) -> String {
    if room.is_me(key) {
        return tr!("connection-here");
    }
    if room.view.room.lost.contains(&key) {
        return tr!("connection-lost");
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

pub fn at_table(ui: &mut Ui, shell: &Shell, room: &mut Room, table: &TableView) {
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
    for (player, signatory) in charter.signatories() {
        let name = words::player(charter, player);
        if (charter.seatless() & table.log.members()).contains(player) {
            person(ui, room, signatory.key, None, &name, false);
            widgets::note(ui, tr!("seatless", name = name.as_str()));
        }
        if let Some(drops) = words::drops(&table.log, player) {
            widgets::note(ui, drops);
        }
        let object = Button::new(tr!("object")).small().wide();
        if table.objectable.contains(player) && object.clicked(ui) {
            room.send(Command::Object(player));
        }
    }
    spectators(ui, room, false);
    if let Some(invite) = room.invite(shell) {
        ui.separator();
        invite.show_to_watchers(ui);
    }
}

/// Everybody in a room, seated or not.
fn everybody(view: &View) -> Vec<(PlayerKey, &Name)> {
    let mut people = Vec::new();
    match &view.stage {
        Stage::Lobby(seating) => {
            people.push((seating.host, &seating.host_name));
            for seat in &seating.seats {
                if let Occupant::Person(key, name) = &seat.occupant
                    && *key != seating.host
                {
                    people.push((*key, name));
                }
            }
        }
        Stage::Table(table) => {
            let charter = table.log.charter();
            let signed = charter
                .players()
                .iter()
                .filter_map(|it| charter.signatory(it));
            people.extend(signed.map(|signatory| (signatory.key, &signatory.name)));
        }
        _ => {}
    }
    people.extend(view.spectators.iter().map(|(key, name)| (*key, name)));
    people
}

/// Tells a screen reader who has come or gone. A game's log tells of its own players.
pub fn say_arrivals(ctx: &Context, before: &View, now: &View) {
    if discriminant(&before.stage) != discriminant(&now.stage) {
        return;
    }
    let (before, now) = (everybody(before), everybody(now));
    for (_, name) in now.iter().filter(|it| !before.contains(it)) {
        screen_reader::say(ctx, tr!("told-arrived", name = name.as_str()));
    }
    for (_, name) in before.iter().filter(|it| !now.contains(it)) {
        screen_reader::say(ctx, tr!("told-gone", name = name.as_str()));
    }
}
