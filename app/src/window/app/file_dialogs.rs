//! Choosing and exporting record files.

use eframe::egui::Context;

use super::notices::Notices;
use crate::platform::{self, DialogOutcome, RecordFile};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::task::Task;
use crate::window::text::tr;
use crate::window::widgets::Tone;

/// The system's file dialog, which would hold up a game if the window waited for it.
#[derive(Default)]
pub struct FileDialogs(Option<Task<DialogOutcome>>);

impl FileDialogs {
    pub fn choose(&mut self, ctx: &Context) {
        let dialog = platform::choose_record(tr!("record-kind"));
        self.0.get_or_insert_with(|| Task::spawn(ctx, dialog));
    }

    pub fn export(&mut self, ctx: &Context, file: RecordFile) {
        let dialog = platform::export_file(tr!("record-kind"), file);
        self.0.get_or_insert_with(|| Task::spawn(ctx, dialog));
    }

    /// Acts on the dialog's outcome, once it is closed.
    pub fn collect(&mut self, app: &mut AppState, notices: &mut Notices) {
        match Task::finish(&mut self.0) {
            None | Some(DialogOutcome::Cancelled) => {}
            Some(DialogOutcome::Chosen(file)) => app.ask(AppRequest::OpenRecord(file)),
            Some(DialogOutcome::Unavailable) => {
                let folder = app.storage.location();
                notices.tell(Tone::Bad, tr!("record-no-dialog", folder = folder));
            }
            Some(DialogOutcome::Exported(path, Ok(()))) => {
                notices.tell(Tone::Good, tr!("export-done", path = path));
            }
            Some(DialogOutcome::Exported(path, Err(error))) => {
                let cause = error.to_string();
                notices.tell(Tone::Bad, tr!("export-failed", path = path, cause = cause));
            }
        }
    }
}
