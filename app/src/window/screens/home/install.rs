//! The offer to install the page as an app.

use eframe::egui::Ui;

use crate::platform::{InstallOffer, browser};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, Tone};

/// Tells whether the player has to be shown [the steps](steps).
pub fn offer(ui: &mut Ui, app: &AppState) -> bool {
    let button = Button::new(tr!("install")).icon(Icon::SAVE).quiet().wide();
    match app.install_offer {
        None | Some(InstallOffer::LeaveWebView) => false,
        Some(InstallOffer::ShareMenu | InstallOffer::BrowserMenu) => button.clicked(ui),
        Some(InstallOffer::Prompt) => {
            if button.clicked(ui) {
                browser::install();
            }
            false
        }
    }
}

pub fn steps(ui: &mut Ui, app: &mut AppState) {
    widgets::note(ui, tr!("install-about"));
    if app.install_offer != Some(InstallOffer::ShareMenu) {
        ui.label(tr!("install-by-menu"));
        return;
    }
    ui.label(tr!("install-by-share"));
    ui.label(tr!("install-own-storage"));
    if Button::new(tr!("backup-export"))
        .icon(Icon::SAVE)
        .wide()
        .clicked(ui)
    {
        app.ask(AppRequest::ExportBackup);
    }
}

/// Whoever moves to a real browser later is a new player there.
pub fn warn_of_web_view(ui: &mut Ui, app: &AppState) {
    if app.install_offer == Some(InstallOffer::LeaveWebView) {
        widgets::banner(ui, Tone::Bad, &tr!("web-view"), |_| ());
    }
}
