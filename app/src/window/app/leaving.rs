//! What a player is shown on straying from a game in progress.

use cavalcade_net::{Away, Command};
use eframe::egui::{Align2, Area, Id, Ui};

use crate::window::app_state::{AppRequest, AppState, Departure};
use crate::window::art::Icon;
use crate::window::room::Room;
use crate::window::text::tr;
use crate::window::widgets::{self, Answer, Button};

/// Tells a player who is on another screen that the table waits for them, and whether they go back.
pub fn call_back(ui: &Ui, room: &Room) -> bool {
    let label = if room.is_my_turn() {
        tr!("back-to-your-turn")
    } else if room.awaits_my_answer() {
        tr!("back-to-sequel")
    } else {
        return false;
    };
    let area = Area::new(Id::new("call back")).anchor(Align2::RIGHT_BOTTOM, [-24.0, -16.0]);
    let button = Button::new(label).icon(Icon::DIE).primary();
    area.show(ui.ctx(), |ui| button.clicked(ui)).inner
}

/// Asks before a live game is left. Tells whether the player stays.
pub fn confirm(ui: &Ui, app: &mut AppState, room: &mut Room, is_quitting: bool) -> bool {
    if !room.is_playing() && room.closes_for_guests() {
        return confirm_closing(ui, app, room);
    }
    let is_networked = room.is_networked();
    let mut stays = false;
    let dismissed = widgets::dialog(ui, &tr!("leave-game"), |ui| {
        ui.label(if is_networked {
            tr!("leave-together")
        } else {
            tr!("leave-alone")
        });
        ui.add_space(6.0);
        stays = Button::new(tr!("leave-stay"))
            .icon(Icon::PLAY)
            .primary()
            .wide()
            .clicked(ui);
        let mut choice = |label, icon| Button::new(label).icon(icon).wide().clicked(ui);
        if is_networked && !is_quitting && choice(tr!("step-away"), Icon::CLOCK) {
            room.send(Command::Away(Away::SteppedAway));
            stays = true;
        }
        if choice(tr!("save-for-later"), Icon::SAVE) {
            app.ask(AppRequest::Depart(Departure::ForNow));
        }
        // Those who share a screen can only leave together, and that has no result to stay for.
        let is_shared = room.is_shared_screen();
        let label = if is_shared {
            tr!("leave-for-good")
        } else {
            tr!("resign")
        };
        if choice(label, Icon::FLAG) {
            if is_quitting || is_shared {
                app.ask(AppRequest::Depart(Departure::ForGood));
            } else {
                room.send(Command::Resign);
                stays = true;
            }
        }
    });
    stays || dismissed
}

/// Asks before a room is closed on its guests. Tells whether the player stays.
fn confirm_closing(ui: &Ui, app: &mut AppState, room: &Room) -> bool {
    let about = match room.view().room.party {
        Some(_) => tr!("close-party-about"),
        None => tr!("close-about"),
    };
    let answer = widgets::confirm(ui, &tr!("close-title"), about, tr!("close-yes"));
    if let Answer::Yes(()) = answer {
        app.ask(AppRequest::Depart(room.departure()));
    }
    matches!(answer, Answer::No)
}
