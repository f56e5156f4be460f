//! All that differs between a desktop and a page: storage, background work, sound, file dialogs
//! and typing. Each system gives the names of the first two `pub use`s below, and the window uses no other.
//!
//! Whatever may be slow is `async`, and is awaited only in work given to [`spawn`]. A desktop gives
//! that work a thread, where it may block. A page has one thread, so long work calls [`yield_now`]
//! every few milliseconds.

mod conversation;
mod effect;
mod farewell;
mod file_ref;
mod history;
mod install_offer;
mod letters;
mod line_edit;
#[cfg(not(target_family = "wasm"))]
mod native;
mod places;
mod player;
mod record_file;
mod stored;
mod transfer;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use native as system;
#[cfg(target_family = "wasm")]
use web as system;

pub use system::{
    Effects, IS_PAGE, OpenRooms, Session, Storage, Work, Worker, call_player, can_host,
    check_connection, choose_record, decode_text, edit_line, export_file, export_picture,
    find_letters, focus_line, hold_back_button, preferred_languages, serves_page, set_language,
    spawn, voice, yield_now,
};
pub use system::{browser, export_backup};

/// What only a desktop has, for the command line.
#[cfg(not(target_family = "wasm"))]
pub use native::{DataDir, Prospect, desktop, display, files, page_files, read_file};

/// What only a page has, for its entry point.
#[cfg(target_family = "wasm")]
pub use web::{address, attach_to_page, loader};

pub use effect::Effect;
pub use farewell::end_session;
pub use file_ref::FileRef;
pub use install_offer::InstallOffer;
pub use letters::Letters;
pub use line_edit::{Edited, LineEdit};
pub use player::PlayerConfig;
pub use record_file::RecordFile;
pub use stored::{DialogOutcome, Keys, Shelf, StorageError, Stored};
pub use transfer::{FileKind, RawFile};

/// This program's version.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
