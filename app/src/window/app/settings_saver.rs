//! Writes the settings in the background, one write at a time.

use eframe::egui::Context;

use crate::settings::{Settings, SettingsError, SettingsFile};
use crate::window::task::Task;

pub struct SettingsSaver {
    file: SettingsFile,
    writing: Option<Task<Result<(), SettingsError>>>,
}

impl SettingsSaver {
    pub fn new(file: SettingsFile) -> Self {
        Self {
            file,
            writing: None,
        }
    }

    /// Starts a write if one is due, and tells of an earlier one that failed.
    pub fn save(&mut self, ctx: &Context, settings: &Settings) -> Result<(), SettingsError> {
        let earlier = Task::finish(&mut self.writing);
        if self.writing.is_none() {
            self.writing = self
                .file
                .save(settings)
                .map(|write| Task::spawn(ctx, write));
        }
        earlier.unwrap_or(Ok(()))
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Writes the last changes before the program exits.
    pub fn finish(&mut self, ctx: &Context, settings: &Settings) -> Result<(), SettingsError> {
        let earlier = self.writing.take().and_then(Task::wait);
        let last = self
            .file
            .save(settings)
            .map(|write| Task::spawn(ctx, write));
        last.and_then(Task::wait).or(earlier).unwrap_or(Ok(()))
    }
}
