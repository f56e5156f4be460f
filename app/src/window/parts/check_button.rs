//! The way to the check of the connection, wherever a room could be opened.

use eframe::egui::Ui;

use crate::platform;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::widgets::Button;

pub fn show(ui: &mut Ui, app: &mut AppState) {
    let button = Button::new(tr!("check"))
        .icon(Icon::LIGHTNING)
        .small()
        .wide();
    if platform::can_host(&app.settings.network.meeting_points) && button.clicked(ui) {
        app.ask(AppRequest::CheckConnection);
    }
}
