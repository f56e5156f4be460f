//! A desktop's answers to what the window asks of a browser.

use eframe::egui::Context;

use crate::platform::InstallOffer;

pub fn install_offer() -> Option<InstallOffer> {
    None
}

pub fn install() {}

pub fn is_kept() -> bool {
    false
}

pub fn seek_update() {}

pub fn take_update(_: &Context) {}

pub fn can_share() -> bool {
    false
}

pub fn share(_text: &str) {}

/// No system says that it has refused.
pub fn is_copied() -> Option<bool> {
    Some(true)
}

pub fn is_socket_blocked() -> bool {
    false
}
