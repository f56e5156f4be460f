//! The system's file dialogs. `kind` is what the player's language calls a record.

use std::fs;
use std::time::{Duration, Instant};

use cavalcade_core::Record;
use rfd::FileDialog;

use super::files;
use crate::platform::{DialogOutcome, RecordFile};

/// The library does not tell a cancelled dialog from a system that has none. Nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

pub async fn choose_record(kind: String) -> DialogOutcome {
    ask(kind, Record::EXTENSION, |dialog| {
        Some(DialogOutcome::Chosen(dialog.pick_file()?.into()))
    })
}

pub async fn export_file(kind: String, file: RecordFile) -> DialogOutcome {
    ask(kind, Record::EXTENSION, |dialog| {
        save(dialog, &file.name(), &file.to_bytes())
    })
}

/// Only this user can read it.
pub async fn export_backup(kind: String, name: &str, bytes: Vec<u8>) -> DialogOutcome {
    ask(kind, Record::EXTENSION, |dialog| {
        let path = dialog.set_file_name(name).save_file()?;
        let written = files::replace(&path, &bytes);
        Some(DialogOutcome::Exported(path.display().to_string(), written))
    })
}

pub async fn export_picture(name: &str, png: Vec<u8>) -> DialogOutcome {
    ask("PNG".to_owned(), "png", |dialog| save(dialog, name, &png))
}

fn save(dialog: FileDialog, name: &str, bytes: &[u8]) -> Option<DialogOutcome> {
    let path = dialog.set_file_name(name).save_file()?;
    let written = fs::write(&path, bytes);
    Some(DialogOutcome::Exported(path.display().to_string(), written))
}

fn ask(
    kind: String,
    extension: &str,
    show: impl FnOnce(FileDialog) -> Option<DialogOutcome>,
) -> DialogOutcome {
    let start = Instant::now();
    match show(FileDialog::new().add_filter(kind, &[extension])) {
        Some(outcome) => outcome,
        None if start.elapsed() < QUICKEST_CANCEL => DialogOutcome::Unavailable,
        None => DialogOutcome::Cancelled,
    }
}
