//! The platform in a browser.

mod accessibility;
pub mod address;
pub mod browser;
mod database;
mod dialogs;
mod effects;
mod frames;
mod letters;
mod library;
mod line_edit;
pub mod loader;
mod page_store;
mod seal;
mod settings_file;
mod storage;
mod transfer;
mod unsealed;
pub mod voice;
mod whereabouts;
mod work;

use cavalcade_net::{Failure, Findings, MeetingPoint, Neighbour, Network};
use eframe::egui::Context;

use super::PlayerConfig;

pub use cavalcade_net::Session;
pub use dialogs::{choose_record, export_backup, export_file, export_picture};
pub use effects::Effects;
pub use frames::attach_to_page;
pub use letters::find_letters;
pub use line_edit::{edit_line, focus_line};
pub use loader::{hold_back_button, set_language};
pub use storage::Storage;
pub use sys_locale::get_locales as preferred_languages;
pub use work::{Work, Worker, close, sleep, spawn, yield_now};

pub const IS_PAGE: bool = true;

/// Finds out whether friends could reach this page. It takes up to fifteen seconds.
pub async fn check_connection(player: PlayerConfig) -> Result<Findings, Failure> {
    let meeting_points = &player.meeting_points;
    let stun_servers = &player.stun_servers;
    cavalcade_net::check_connection(address::origin(), meeting_points, stun_servers).await
}

/// Only the page writes its database, so it does without `encoding_rs` and its large tables.
pub fn decode_text(bytes: &[u8]) -> (String, bool) {
    (String::from_utf8_lossy(bytes).into_owned(), false)
}

pub fn serves_page() -> bool {
    false
}

/// A page cannot listen, so its guests need a relay to come through.
pub fn can_host(chosen: &[MeetingPoint]) -> bool {
    !address::origin().meeting_points(chosen).is_empty()
}

pub fn call_player(_: &Context, text: &str) {
    loader::call_player(text);
}

/// A page cannot look round its network.
pub struct OpenRooms;

impl OpenRooms {
    pub fn watch(_: Network, _: impl Fn()) -> Self {
        Self
    }

    pub fn neighbours(&self) -> Vec<Neighbour> {
        Vec::new()
    }
}
