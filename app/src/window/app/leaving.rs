//! What a player is shown on straying from a room that needs them.

use cavalcade_net::{Action, Away, Command, Part, RoomView};
use eframe::egui::{Rect, Ui, vec2};

use crate::window::app_state::{AppRequest, AppState, Departure};
use crate::window::art::Icon;
use crate::window::room::{RoomHandle, names_of};
use crate::window::text::tr;
use crate::window::widgets::{self, Answer, Button};

/// Tells a player who is on another screen that the others wait for them, and whether they go back.
/// It takes the foot of `space`, and leaves the rest to that screen.
pub fn call_back(ui: &mut Ui, space: &mut Rect, room: &RoomHandle) -> bool {
    let is_wanted = room.view().room.people.iter().any(|it| it.is_ready);
    let label = if room.is_my_turn() {
        tr!("back-to-your-turn")
    } else if is_wanted && room.offers(Action::Rematch) {
        tr!("back-to-rematch")
    } else {
        return false;
    };
    let foot;
    (*space, foot) = space.split_top_bottom_at_y(space.bottom() - 58.0);
    let foot = foot.shrink2(vec2(((foot.width() - 420.0) / 2.0).max(10.0), 6.0));
    let button = Button::new(label).icon(Icon::DIE).primary().wide();
    widgets::column(ui, foot, |ui| button.clicked(ui))
}

/// An evening or a party is saved when the window closes, so that needs no question.
pub fn must_ask(room: &RoomHandle, is_quitting: bool) -> bool {
    let is_needed = room.is_playing() || !room.view().relays_for.is_empty();
    room.is_inside() && (is_needed || (!is_quitting && is_in_mid_party(room)))
}

fn is_in_mid_party(handle: &RoomHandle) -> bool {
    let view = &handle.view().room;
    let has_place = view
        .member(view.key)
        .is_some_and(|me| me.part == Part::Seated);
    let is_under_way =
        |room: &RoomView| room.format.is_party() && room.round > 0 && !room.is_over();
    has_place && view.room.as_ref().is_some_and(is_under_way)
}

/// Tells whether the player stays.
pub fn confirm(ui: &Ui, app: &mut AppState, room: &mut RoomHandle, is_quitting: bool) -> bool {
    if room.is_playing() {
        return confirm_in_game(ui, app, room, is_quitting);
    }
    let about = relay_warning(room).unwrap_or_else(|| tr!("leave-party"));
    let (yes, no) = (tr!("leave-anyway"), tr!("leave-room-stay"));
    let answer = widgets::confirm_or(ui, &tr!("leave-room"), about, yes, no);
    match answer {
        Answer::Yes(()) if is_quitting => app.ask(AppRequest::Depart(Departure::ForNow)),
        Answer::Yes(()) => app.ask(AppRequest::Depart(room.departure())),
        Answer::Pending | Answer::No => {}
    }
    matches!(answer, Answer::No)
}

fn relay_warning(room: &RoomHandle) -> Option<String> {
    let view = room.view();
    let names = names_of(&view.room, &view.relays_for);
    (!names.is_empty()).then(|| tr!("leave-relaying", names = names))
}

fn confirm_in_game(ui: &Ui, app: &mut AppState, room: &mut RoomHandle, is_quitting: bool) -> bool {
    let (view, is_networked) = (room.view(), room.is_networked());
    let is_shared = view.room.stage.table().is_some_and(|table| {
        (table.me).is_some_and(|me| table.log.charter().colours_of(me).count() > 1)
    });
    let mut stays = false;
    let dismissed = widgets::dialog(ui, &tr!("leave-game"), |ui| {
        ui.label(if is_networked {
            tr!("leave-together")
        } else {
            tr!("leave-alone")
        });
        if let Some(warning) = relay_warning(room) {
            widgets::complaint(ui, warning);
        }
        ui.add_space(6.0);
        let button = |label, icon| Button::new(label).icon(icon).wide();
        stays = button(tr!("leave-stay"), Icon::PLAY).primary().clicked(ui);
        if is_networked && !is_quitting && button(tr!("step-away"), Icon::CLOCK).clicked(ui) {
            room.send(Command::Away(Away::SteppedAway));
            stays = true;
        }
        if button(tr!("save-for-later"), Icon::SAVE).clicked(ui) {
            app.ask(AppRequest::Depart(Departure::ForNow));
        }
        // Those who share a screen can only give up together. Alone, that has no result to stay for.
        let has_nothing_left = is_shared && !is_networked;
        let label = if has_nothing_left {
            widgets::note(ui, tr!("leave-for-good-about"));
            tr!("leave-for-good")
        } else if is_shared {
            tr!("resign-together")
        } else {
            tr!("resign")
        };
        if button(label, Icon::FLAG).clicked(ui) {
            if is_quitting || has_nothing_left {
                app.ask(AppRequest::Depart(Departure::ForGood));
            } else {
                room.send(Command::Resign);
                stays = true;
            }
        }
    });
    stays || dismissed
}
