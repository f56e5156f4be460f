//! What a player is shown on straying from a game in progress.

use eframe::egui::{Align2, Area, Id, Ui};

use super::art::Icon;
use super::room::Room;
use super::shell::{Departure, Request, Shell};
use super::text::tr;
use super::widgets::{self, Button};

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
pub fn confirm(ui: &Ui, shell: &mut Shell, is_networked: bool) -> bool {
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
        for (label, icon, departure) in [
            (tr!("save-for-later"), Icon::SAVE, Departure::ForNow),
            (tr!("leave-for-good"), Icon::CLOSE, Departure::ForGood),
        ] {
            if Button::new(label).icon(icon).wide().clicked(ui) {
                shell.ask(Request::Depart(departure));
            }
        }
    });
    stays || dismissed
}
