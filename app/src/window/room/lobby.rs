//! The screen on which people gather, before a game and after it.

use cavalcade_core::Terms;
use cavalcade_net::{Command, Seating, View};
use eframe::egui::Ui;

use super::layout::{self, RoomLayout};
use super::questions::Question;
use super::terms::TermsEditor;
use super::{Cover, Room, people, scores, seats};
use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::parts::house_rules;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, card, heading, note};

pub fn show(ui: &mut Ui, app: &mut AppState, room: &mut Room, seating: &Seating) {
    let (view, is_host) = (room.view(), room.is_me(seating.host));
    let has_free_seat = (view.room.lobby.as_ref()).is_some_and(|it| it.free_seats() > 0);
    let may_sit = seats::own_colour(room, seating).is_none() && has_free_seat;
    let (label, command) = match is_host {
        true => (
            tr!("lobby-start"),
            Command::Start(app.settings.table.computer),
        ),
        false => (tr!("join-play"), Command::Sit),
    };
    let button = Button::new(label).icon(Icon::PLAY).primary();
    let layout = RoomLayout {
        title: match &view.room.room_name {
            Some(name) => name.to_string(),
            None if is_host => tr!("lobby-yours"),
            None => tr!("lobby-theirs", name = seating.host_name.as_str()),
        },
        leads_with_invitation: is_host && view.room.scoreboard.records().next().is_none(),
        status: status(&view.room, seating),
        button: (is_host || may_sit).then(|| button.enabled(!seating.starting)),
    };
    if layout.show(ui, app, room, |ui, app, room| cards(ui, app, room, seating)) {
        room.send(command);
    }
}

fn cards(ui: &mut Ui, app: &mut AppState, room: &mut Room, seating: &Seating) {
    let view = room.view();
    let may_change = room.is_me(seating.host) && seats::is_open_to_change(room, seating);
    scores::card(ui, app, room, tr!("score-evening"));
    card(ui, |ui| {
        if game(ui, app, &seating.terms, may_change) {
            room.cover = Some(Cover::Terms(Box::new(TermsEditor::new(app, seating))));
        }
        let earlier = view
            .room
            .lobby
            .as_ref()
            .and_then(|it| it.earlier_terms.as_ref());
        let changes = earlier.map(|it| house_rules::changes(it, &seating.terms));
        if let Some(changes) = changes.filter(|it| !it.is_empty()) {
            layout::news(
                ui,
                tr!("lobby-changed", changes = changes.join(" · ")),
                None,
            );
        }
        ui.separator();
        seats::show(ui, app, room, seating);
    });
    if may_change {
        card(ui, |ui| {
            layout::listing(ui, app, room);
            keeping(ui, room);
        });
    } else if view.room.room_name.is_some() {
        card(ui, |ui| note(ui, tr!("keep-done")));
    }
}

/// The game and what differs from its standard rules. Tells whether the host wants to change them.
pub fn game(ui: &mut Ui, app: &mut AppState, terms: &Terms, may_change: bool) -> bool {
    let name = words::game(terms.rules.setup().game);
    let title = |ui: &mut Ui| _ = ui.vertical(|ui| heading(ui, name));
    let wants_change = widgets::row_with_end(ui, 30.0, title, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
            app.open(Destination::HowToPlay(terms.rules));
        }
        may_change && Button::new(tr!("lobby-change")).small().clicked(ui)
    });
    ui.add_space(-6.0);
    house_rules::differences(ui, terms);
    wants_change
}

fn keeping(ui: &mut Ui, room: &mut Room) {
    let view = room.view();
    let (label, about) = match view.room.room_name {
        Some(_) => (tr!("keep-rename"), tr!("keep-done")),
        None => (tr!("keep-room"), tr!("keep-about")),
    };
    if Button::new(label).icon(Icon::HOME).wide().clicked(ui) {
        room.ask(Question::name_room(view.room.room_name.as_ref()));
    }
    note(ui, about);
}

fn status(view: &View, seating: &Seating) -> String {
    let lost = view.lost.iter();
    let lost = words::list(lost.filter_map(|&key| people::name_of(view, key)));
    match seating.open_seats() {
        _ if !lost.is_empty() => tr!("lobby-lost", names = lost),
        _ if seating.starting => tr!("lobby-starting"),
        _ if view.key != seating.host => tr!("lobby-waiting", name = seating.host_name.as_str()),
        0 => tr!("lobby-full"),
        open => tr!("lobby-computer-fills", open = open),
    }
}
