//! All that differs between a desktop and a page: storage, background work, sound, file dialogs
//! and typing. Each system gives the names of the first `pub use` below, and the window uses no other.
//!
//! Whatever may be slow is `async`, and is awaited only in work given to [`spawn`]. A desktop gives
//! that work a thread, where it may block. A page has one thread, so long work calls [`yield_now`]
//! every few milliseconds.

mod effect;
mod line_edit;
#[cfg(not(target_family = "wasm"))]
mod native;
mod player;
mod stored;

#[cfg(not(target_family = "wasm"))]
use native as system;

pub use system::{
    Effects, FileRef, OpenRooms, Session, Storage, Work, Worker, choose_record, edit_line,
    end_session, export_record, focus_line, preferred_languages, spawn, yield_now,
};

/// What only a desktop has, for the command line and for voice chat.
#[cfg(not(target_family = "wasm"))]
pub use native::{DataDir, desktop, read_record, voice};

pub use effect::Effect;
pub use line_edit::{Edited, LineEdit};
pub use player::PlayerConfig;
pub use stored::{DialogOutcome, Records, StorageError, Stored};
