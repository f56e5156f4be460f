//! The platform on Linux, macOS and Windows.

mod audio;
pub mod browser;
mod data_dir;
pub mod desktop;
mod dialogs;
pub mod display;
#[cfg(target_os = "linux")]
mod input_method;
mod letters;
mod library;
mod line_edit;
mod page;
mod storage;
mod text;
mod transfer;
mod work;

use cavalcade_net::{Failure, Findings, MeetingPoint};
use eframe::egui::{Context, UserAttentionType, ViewportCommand};

use super::PlayerConfig;
pub use audio::{Effects, voice};
pub use cavalcade_net::{OpenRooms, Session};
pub use data_dir::{DataDir, Prospect, files};
pub use dialogs::{choose_record, export_backup, export_file, export_picture};
pub use letters::find_letters;
pub use library::read_file;
pub use line_edit::{edit_line, focus_line};
pub use page::{page_files, serves_page};
pub use storage::Storage;
pub use sys_locale::get_locales as preferred_languages;
pub use text::decode_text;
pub use work::{Work, Worker, close, sleep, spawn, yield_now};

pub const IS_PAGE: bool = false;

/// Finds out whether friends could reach this device. It blocks for up to fifteen seconds.
pub async fn check_connection(player: PlayerConfig) -> Result<Findings, Failure> {
    cavalcade_net::check_connection(player.network, &player.meeting_points)
}

/// Whether friends could reach a room that is opened here.
pub fn can_host(_: &[MeetingPoint]) -> bool {
    true
}

/// Only a browser would take its Back button for itself.
pub fn hold_back_button(_is_wanted: bool) {}

/// Only a page has to say which language it is in.
pub fn set_language(_tag: &str) {}

/// Draws the eye of a player who is looking elsewhere. A page shows the text in its title.
pub fn call_player(ctx: &Context, _text: &str) {
    if !ctx.input(|input| input.focused) {
        let attention = UserAttentionType::Informational;
        ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(attention));
    }
}
