//! The second half of the card that ends a game: what can follow.

use cavalcade_net::{Action, Command, TableView};
use eframe::egui::Ui;

use super::shown_game::{self, only_colour};
use crate::platform::FileRef;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::coach::first_win;
use crate::window::parts::standings;
use crate::window::room::{RoomHandle, next_step};
use crate::window::text::tr;
use crate::window::widgets::Button;

/// A card that `is_split` has its ranking in this half.
pub fn show(
    ui: &mut Ui,
    app: &mut AppState,
    room: &mut RoomHandle,
    table: &TableView,
    is_split: bool,
) {
    let (log, outcome) = (&table.log, shown_game::outcome(table));
    if is_split {
        standings::show(ui, log.charter(), &outcome);
    }
    ui.add_space(4.0);
    first_win::offer_next_level(ui, app, log, room.is_networked());
    next_step::after_game(ui, app, room, log.charter().id());
    let button = |label, icon| Button::new(label).icon(icon).wide();
    ui.columns_const(|[left, right]| {
        if button(tr!("review"), Icon::CHART).clicked(left) {
            app.open(Destination::Review(
                log.clone(),
                outcome,
                only_colour(table),
            ));
        }
        let path = room.view().records.get(&table.log.charter().id()).cloned();
        let has_record = path.is_some() && table.outcome.is_some();
        let replay = button(tr!("history-replay"), Icon::CLOCK).enabled(has_record);
        if replay.clicked(right)
            && let Some(path) = path
        {
            app.ask(AppRequest::OpenRecord(FileRef::from(path)));
        }
    });
    let home = button(tr!("go-home"), Icon::HOME).quiet();
    let goes_home = if room.is_networked() && room.offers(Action::BackToLobby) {
        ui.columns_const(|[left, right]| {
            if button(tr!("back-to-lobby"), Icon::PEOPLE).clicked(left) {
                room.send(Command::BackToLobby);
            }
            home.clicked(right)
        })
    } else {
        home.clicked(ui)
    };
    if goes_home {
        app.ask(AppRequest::Leave);
    }
}
