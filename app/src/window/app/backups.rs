//! Exporting all that the player has, and taking in what they had somewhere else.

use std::sync::Arc;

use eframe::egui::{Context, Ui};

use super::file_dialogs::FileDialogs;
use super::notices::Notices;
use crate::backup::{Backup, BackupError, Imported, PlayAs};
use crate::platform::{FileKind, StorageError};
use crate::window::app_state::AppState;
use crate::window::task::Task;
use crate::window::text::{errors, tr};
use crate::window::widgets::{self, Button, Tone};

#[derive(Default)]
pub struct Backups {
    exporting: Option<Task<Result<Vec<u8>, BackupError>>>,
    /// The one that the player is asked about, or that is being imported.
    opened: Option<Arc<Backup>>,
    importing: Option<Task<Result<(Imported, PlayAs), BackupError>>>,
}

impl Backups {
    pub fn is_busy(&self) -> bool {
        self.exporting.is_some() || self.opened.is_some()
    }

    pub fn export(&mut self, ctx: &Context, app: &AppState) {
        let notebook = app.notebook.clone();
        let storage = app.storage.clone();
        let settings = app.settings.clone();
        let work = async move { Backup::of(&notebook, &storage, settings).await?.to_bytes() };
        self.exporting.get_or_insert_with(|| Task::spawn(ctx, work));
    }

    pub fn open(
        &mut self,
        backup: Result<Arc<Backup>, BackupError>,
        app: &AppState,
        notices: &mut Notices,
    ) {
        match backup {
            Ok(_) if app.storage.is_of_one_room() => {
                notices.tell(Tone::Bad, tr!("backup-not-here"))
            }
            Ok(backup) => _ = self.opened.get_or_insert(backup),
            Err(error) => notices.tell(Tone::Bad, tr!("backup-unopened", cause = cause(&error))),
        }
    }

    /// Acts on the work that has ended. Tells whether storage has changed.
    pub fn collect(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        dialogs: &mut FileDialogs,
        notices: &mut Notices,
    ) -> bool {
        match Task::finish(&mut self.exporting) {
            Some(Ok(bytes)) => dialogs.export_backup(ctx, bytes),
            Some(Err(error)) => {
                notices.tell(Tone::Bad, tr!("backup-not-made", cause = cause(&error)))
            }
            None => {}
        }
        if !self.importing.as_mut().is_some_and(Task::is_over) {
            return false;
        }
        match (Task::finish(&mut self.importing), self.opened.take()) {
            (Some(Ok((done, play_as))), Some(backup)) => {
                backup.add_settings_to(&mut app.settings, play_as);
                notices.tell(
                    Tone::Good,
                    tr!("backup-imported", added = done.added, known = done.known),
                );
                if done.skipped > 0 {
                    notices.tell(Tone::Bad, tr!("backup-skipped", count = done.skipped));
                }
            }
            (Some(Err(error)), _) => {
                notices.tell(Tone::Bad, tr!("backup-not-whole", cause = cause(&error)))
            }
            _ => {}
        }
        true
    }

    pub fn show(&mut self, ui: &Ui, app: &AppState) {
        let Some(backup) = self.opened.clone() else {
            return;
        };
        if self.importing.is_some() {
            let working = |ui: &mut Ui| widgets::announce(&ui.label(tr!("backup-working")));
            widgets::dialog(ui, &tr!("backup-title"), working);
            return;
        }
        let (mut chosen, mut is_cancelled) = (None, false);
        let is_dismissed = widgets::dialog(ui, &tr!("backup-title"), |ui| {
            chosen = ask(ui, &backup);
            is_cancelled = Button::new(tr!("cancel")).quiet().wide().clicked(ui);
        });
        if let Some(play_as) = chosen {
            let notebook = app.notebook.clone();
            let storage = app.storage.clone();
            let work =
                async move { Ok((backup.import(&notebook, &storage, play_as).await?, play_as)) };
            self.importing = Some(Task::spawn(ui, work));
        } else if is_dismissed || is_cancelled {
            self.opened = None;
        }
    }
}

fn ask(ui: &mut Ui, backup: &Backup) -> Option<PlayAs> {
    widgets::name(
        ui,
        widgets::name_or(&backup.settings.name, &tr!("unnamed")).as_str(),
    );
    if let Some(key) = backup.key() {
        widgets::note(ui, tr!("backup-key", key = key.fingerprint()));
    }
    let [records, saved] = [FileKind::Record, FileKind::Game].map(|kind| backup.count(kind));
    ui.label(tr!("backup-holds", records = records, saved = saved));
    ui.label(tr!("backup-choice"));
    let become_them = Button::new(tr!("backup-become"))
        .primary()
        .wide()
        .clicked(ui);
    let only_add = Button::new(tr!("backup-only-add")).wide().clicked(ui);
    (become_them.then_some(PlayAs::Backup)).or(only_add.then_some(PlayAs::Before))
}

fn cause(error: &BackupError) -> String {
    match error {
        BackupError::Format(_) => tr!("record-version"),
        BackupError::NotABackup | BackupError::Damaged => tr!("backup-damaged"),
        BackupError::TooLarge => tr!("backup-too-large", size = Backup::MAX_BYTES >> 20),
        BackupError::Storage(StorageError::InUse) => tr!("backup-in-use"),
        BackupError::Storage(error) => errors::storage_error(error),
    }
}
