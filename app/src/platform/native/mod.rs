//! The platform on Linux, macOS and Windows.

mod audio;
mod data_dir;
pub mod desktop;
mod dialogs;
mod line_edit;
mod storage;
mod work;

pub use audio::{Effects, voice};
pub use cavalcade_net::{OpenRooms, Session};
pub use data_dir::{DataDir, read_record};
pub use dialogs::{choose_record, export_record};
pub use line_edit::{edit_line, focus_line};
pub use storage::{FileRef, Storage};
pub use sys_locale::get_locales as preferred_languages;
pub use work::{Work, Worker, end_session, spawn, yield_now};
