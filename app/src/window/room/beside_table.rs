//! The room as it is shown beside a game: who else is there, the details, and a party's other tables.

use cavalcade_core::Holder;
use cavalcade_net::{Command, TableView};
use eframe::egui::Ui;

use super::handle::{RoomDialog, RoomHandle};
use super::invite::Invite;
use super::people::People;
use super::person_row::PersonRow;
use super::{next_step, rounds};
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::text::{narration, tr, words};
use crate::window::widgets::{self, Button, note};

pub fn show(
    ui: &mut Ui,
    app: &AppState,
    handle: &mut RoomHandle,
    people: &mut People,
    table: &TableView,
) {
    ui.spacing_mut().item_spacing.y = 4.0;
    people.offer_details(ui);
    let may_object = table
        .offers
        .iter()
        .any(|it| matches!(it, Command::Object(_)));
    if people.shows_details || may_object {
        players(ui, app, handle, people, table);
    }
    let view = handle.view();
    let Some(room) = &view.room.room else {
        return;
    };
    let is_at_a_table = |key| {
        table.log.charter().player_with(key).is_some()
            || (room.format.is_party() && room.tables.iter().any(|it| it.keys.contains(&key)))
    };
    for member in view.room.people.iter().filter(|it| !is_at_a_table(it.key)) {
        for name in &member.names {
            PersonRow::unseated(member, name).show(ui, app, handle, people);
        }
    }
    if room.format.is_party() {
        ui.separator();
        rounds::tables(ui, handle, room);
    }
    if let Some(step) = next_step::close_round(handle) {
        step.show(ui, handle, |button| button);
    }
    let scoreboard = Button::new(tr!("scoreboard")).icon(Icon::SCREEN).wide();
    if room.format.is_party() && !handle.is_playing() && scoreboard.clicked(ui) {
        handle.open(RoomDialog::Television);
    }
    if let Some(invite) = Invite::of(&view, app) {
        ui.separator();
        invite.show_during_game(ui);
    }
}

fn players(
    ui: &mut Ui,
    app: &AppState,
    handle: &mut RoomHandle,
    people: &mut People,
    table: &TableView,
) {
    let (view, charter) = (handle.view(), table.log.charter());
    for seat in charter.seats() {
        let (Holder::Person(_, name), Some(signatory)) =
            (&seat.holder, charter.signatory_of(seat.colour))
        else {
            continue;
        };
        let colour = Some(seat.colour);
        let Some(member) = view.room.member(signatory.key) else {
            ui.horizontal(|ui| widgets::name_tag(ui, colour, name.as_str(), &tr!("part-gone")));
            continue;
        };
        let row = PersonRow::unseated(member, name);
        PersonRow { colour, ..row }.show(ui, app, handle, people);
    }
    for player in charter.players().iter() {
        if (charter.seatless() & table.log.members()).contains(player) {
            note(ui, tr!("seatless", name = words::player(charter, player)));
        }
        if let Some(drops) = narration::drops(&table.log, player) {
            note(ui, drops);
        }
        let object = Button::new(tr!("object")).small().wide();
        if table.offers.contains(&Command::Object(player)) && object.clicked(ui) {
            handle.send(Command::Object(player));
        }
    }
}
