//! The way to the check of the connection, on a system that can make one.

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
    if platform::CHECK_CONNECTION.is_some() && button.clicked(ui) {
        app.ask(AppRequest::CheckConnection);
    }
}
