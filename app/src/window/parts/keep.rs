//! The button that puts a record or an evening from elsewhere into History.

use std::io;

use eframe::egui::Ui;

use crate::platform::RecordFile;
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::task::Task;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, Tone};

pub struct KeepButton {
    file: RecordFile,
    keeping: Option<Task<io::Result<()>>>,
}

impl KeepButton {
    pub fn new(file: RecordFile) -> Self {
        Self {
            file,
            keeping: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &AppState) {
        match self.keeping.as_mut().and_then(Task::result) {
            Some(Ok(())) => return widgets::banner(ui, Tone::Good, &tr!("record-kept"), |_| {}),
            Some(Err(error)) => {
                let text = tr!("record-not-kept", cause = error.to_string());
                widgets::banner(ui, Tone::Bad, &text, |_| {});
            }
            None => {}
        }
        let button = Button::new(tr!("record-keep")).icon(Icon::PLUS).wide();
        if button.clicked(ui) {
            let (storage, file) = (app.storage.clone(), self.file.clone());
            self.keeping = Some(Task::spawn(ui, async move { storage.keep(&file).await }));
        }
    }
}
