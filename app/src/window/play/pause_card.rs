//! The two halves of the card of a paused game: why it is paused, and the ways on.

use cavalcade_core::Players;
use cavalcade_net::{Action, Attendance, Command, TableView};
use eframe::egui::Ui;

use super::{alerts, go_on};
use crate::window::app_state::{AppRequest, AppState, Departure};
use crate::window::art::Icon;
use crate::window::room::RoomHandle;
use crate::window::text::{tr, words};
use crate::window::widgets::{Button, announce, heading, note};

pub fn why(ui: &mut Ui, table: &TableView, missing: Players) {
    let names = |players| words::players(table.log.charter(), players);
    heading(ui, tr!("paused-title"));
    let away = table.away();
    let moved_on = table.who_are(Attendance::MovedOn);
    let mut sentences: Vec<String> = alerts::reasons_away(table, missing).collect();
    sentences.push(if !moved_on.is_empty() {
        tr!("paused-moved-on", names = names(moved_on))
    } else if table.may_be_over {
        tr!("paused-may-be-over", names = names(missing))
    } else if (missing - away).is_empty() {
        tr!("paused-until-back")
    } else {
        tr!("paused-why", names = names(missing - away))
    });
    ui.label(sentences.join(" "));
}

/// Tells whether the player chose to wait.
pub fn ways_on(ui: &mut Ui, app: &mut AppState, room: &mut RoomHandle, table: &TableView) -> bool {
    ui.add_space(4.0);
    let waits = Button::new(tr!("paused-wait"))
        .icon(Icon::CLOCK)
        .primary()
        .wide()
        .clicked(ui);
    if !table.held_up_by.is_empty() {
        if Button::new(tr!("save-for-later"))
            .icon(Icon::SAVE)
            .wide()
            .clicked(ui)
        {
            app.ask(AppRequest::Depart(Departure::ForNow));
        }
        let go_on = Button::new(go_on::label(table)).icon(Icon::PLAY).wide();
        let may_go_on = room.offers(Action::GoOn);
        if may_go_on && go_on.clicked(ui) {
            room.send(Command::GoOn);
        }
        if let Some(progress) = go_on::progress(table) {
            announce(&note(ui, progress));
        }
        if Button::new(tr!("end-game"))
            .icon(Icon::FLAG)
            .wide()
            .clicked(ui)
        {
            room.send(Command::EndGame);
        }
        if may_go_on {
            note(ui, tr!("paused-go-on-about"));
        }
    }
    waits
}
