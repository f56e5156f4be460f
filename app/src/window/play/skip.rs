//! Skipping to the end of a game against the computer, in which nothing is left to decide.

use std::time::Duration;

use cavalcade_core::Level;
use cavalcade_net::Preferences;
use eframe::egui::Ui;

use super::GameScreen;
use crate::window::art::Icon;
use crate::window::room::Room;
use crate::window::text::tr;
use crate::window::widgets::Button;

impl GameScreen {
    pub(super) fn offer_to_skip(&mut self, ui: &mut Ui, room: &Room) {
        let log = self.playback.shown();
        let seats = || log.charter().seats().iter();
        let mut people = seats().filter(|seat| seat.player().is_some());
        let may_skip = !room.is_networked()
            && room.is_playing()
            && seats().any(|seat| seat.player().is_none())
            && !people.any(|seat| log.position().has_choices_left(log.rules(), seat.colour));
        if may_skip {
            let button = Button::new(tr!("skip-to-end")).icon(Icon::LAST).wide();
            self.is_skipping |= button.enabled(!self.is_skipping).clicked(ui);
        }
    }

    /// While the game is skipped, the table rolls and makes the forced moves with no pause.
    pub fn adjust(&self, preferences: &mut Preferences) {
        if self.is_skipping {
            preferences.autoplay = Some(Level::Medium);
            (preferences.pace, preferences.computer_pace) = (Duration::ZERO, Duration::ZERO);
        }
    }
}
