//! Choosing and exporting record files.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use cavalcade_core::Record;
use eframe::egui::Context;
use rfd::FileDialog;

use super::notices::Notices;
use super::shell::{Request, Shell};
use super::task::Task;
use super::text::{tr, words};
use super::widgets::Tone;
use crate::storage::{StorageError, record_name};

/// Why a record or a saved game cannot be opened.
pub fn unopened(path: &Path, error: &StorageError) -> String {
    let cause = match error {
        StorageError::Record(error) => words::record_error(error),
        StorageError::Journal(_) => tr!("journal-damaged"),
        StorageError::InUse => tr!("journal-in-use"),
        StorageError::Io(error) if error.kind() == io::ErrorKind::NotFound => tr!("file-gone"),
        other => other.to_string(),
    };
    let name = path
        .file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy();
    tr!(
        "record-unopened",
        path = name.replace(char::is_control, " "),
        cause = cause
    )
}

/// The system's file dialog, which would hold up a game if the window waited for it.
#[derive(Default)]
pub struct Errands(Option<Task<Option<Outcome>>>);

enum Outcome {
    Chosen(PathBuf),
    Exported(PathBuf, io::Result<()>),
    NoDialog,
}

/// The library does not tell a cancelled dialog from a system that has none. Nobody cancels this fast.
fn ask(show: impl FnOnce() -> Option<Outcome>) -> Option<Outcome> {
    let start = Instant::now();
    show().or_else(|| (start.elapsed() < Duration::from_millis(300)).then_some(Outcome::NoDialog))
}

fn dialog() -> FileDialog {
    FileDialog::new().add_filter(tr!("record-kind"), &[Record::EXTENSION])
}

impl Errands {
    pub fn choose(&mut self, ctx: &Context) {
        let dialog = dialog();
        self.0.get_or_insert_with(|| {
            Task::spawn(ctx, || ask(|| dialog.pick_file().map(Outcome::Chosen)))
        });
    }

    pub fn export(&mut self, ctx: &Context, record: Record) {
        let dialog = dialog().set_file_name(record_name(&record));
        let save = move || {
            let path = dialog.save_file()?;
            let written = fs::write(&path, record.to_bytes());
            Some(Outcome::Exported(path, written))
        };
        self.0.get_or_insert_with(|| Task::spawn(ctx, || ask(save)));
    }

    /// Acts on the dialog's outcome, once it is closed.
    pub fn collect(&mut self, shell: &mut Shell, notices: &mut Notices) {
        let Some(outcome) = self.0.as_mut().and_then(Task::result) else {
            return;
        };
        match outcome {
            None => {}
            Some(Outcome::NoDialog) => notices.tell(
                Tone::Bad,
                tr!(
                    "record-no-dialog",
                    folder = shell.data.path().display().to_string()
                ),
            ),
            Some(Outcome::Chosen(path)) => shell.ask(Request::OpenRecord(path.clone())),
            Some(Outcome::Exported(path, written)) => {
                let path = path.display().to_string();
                match written {
                    Ok(()) => notices.tell(Tone::Good, tr!("export-done", path = path)),
                    Err(error) => notices.tell(
                        Tone::Bad,
                        tr!("export-failed", path = path, cause = error.to_string()),
                    ),
                }
            }
        }
        self.0 = None;
    }
}
