//! The system's file dialogs. `kind` is what the player's language calls a record.

use std::fs;
use std::time::{Duration, Instant};

use cavalcade_core::Record;
use rfd::FileDialog;

use crate::platform::DialogOutcome;
use crate::platform::stored::record_name;

/// The library does not tell a cancelled dialog from a system that has none. Nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

pub async fn choose_record(kind: String) -> DialogOutcome {
    ask(kind, |dialog| {
        Some(DialogOutcome::Chosen(dialog.pick_file()?.into()))
    })
}

pub async fn export_record(kind: String, record: Record) -> DialogOutcome {
    ask(kind, |dialog| {
        let path = dialog
            .set_file_name(record_name(record.log().charter()))
            .save_file()?;
        let written = fs::write(&path, record.to_bytes());
        Some(DialogOutcome::Exported(path.display().to_string(), written))
    })
}

pub async fn export_records(kind: String, records: Vec<Record>) -> DialogOutcome {
    ask(kind, |dialog| {
        let folder = dialog.pick_folder()?;
        let write = |record: &Record| {
            fs::write(
                folder.join(record_name(record.log().charter())),
                record.to_bytes(),
            )
        };
        Some(match records.iter().try_for_each(write) {
            Ok(()) => DialogOutcome::ExportedAll,
            failure => DialogOutcome::Exported(folder.display().to_string(), failure),
        })
    })
}

fn ask(kind: String, show: impl FnOnce(FileDialog) -> Option<DialogOutcome>) -> DialogOutcome {
    let start = Instant::now();
    match show(FileDialog::new().add_filter(kind, &[Record::EXTENSION])) {
        Some(outcome) => outcome,
        None if start.elapsed() < QUICKEST_CANCEL => DialogOutcome::Unavailable,
        None => DialogOutcome::Cancelled,
    }
}
