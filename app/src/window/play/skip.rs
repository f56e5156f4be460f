//! Skipping to the end of a game against the computer, in which nothing is left to decide.

use std::time::Duration;

use cavalcade_core::Level;
use cavalcade_net::Preferences;
use eframe::egui::Ui;

use super::shown_game::ShownGame;
use crate::window::art::Icon;
use crate::window::room::RoomHandle;
use crate::window::text::tr;
use crate::window::widgets::Button;

/// Shows the button if the game can be skipped, and tells whether it was clicked.
pub fn offer(ui: &mut Ui, room: &RoomHandle, game: ShownGame) -> bool {
    let log = game.shown();
    let seats = || log.charter().seats().iter();
    let mut people = seats().filter(|seat| seat.player().is_some());
    let may_skip = !room.is_networked()
        && room.is_playing()
        && seats().any(|seat| seat.player().is_none())
        && !people.any(|seat| log.position().has_choices_left(log.rules(), seat.colour));
    let button = || Button::new(tr!("skip-to-end")).icon(Icon::LAST).wide();
    may_skip && button().enabled(!game.is_skipping).clicked(ui)
}

/// Has the table roll and make the forced moves with no pause.
pub fn hurry_table(preferences: &mut Preferences) {
    preferences.autoplay = Some(Level::Medium);
    preferences.pace = Duration::ZERO;
    preferences.computer_pace = Duration::ZERO;
}
