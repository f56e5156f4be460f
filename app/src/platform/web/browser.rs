//! What the window asks of a browser: to install the page, update it, and hand a text on.

use eframe::egui::Context;

pub use super::loader::{
    can_share, install, is_copied, is_kept, is_socket_blocked, seek_update, share,
};
use super::{database, loader};
use crate::platform::InstallOffer;

pub fn install_offer() -> Option<InstallOffer> {
    Some(match loader::install_offer().as_str() {
        "prompt" => InstallOffer::Prompt,
        "shareMenu" => InstallOffer::ShareMenu,
        "browserMenu" => InstallOffer::BrowserMenu,
        "webView" => InstallOffer::LeaveWebView,
        _ => return None,
    })
}

/// Loads the page again if a newer build is ready, once all is saved.
pub fn take_update(ctx: &Context) {
    match (loader::has_update(), database::is_busy()) {
        (true, false) => loader::take_update(),
        (true, true) => ctx.request_repaint_after_secs(0.1),
        (false, _) => {}
    }
}
