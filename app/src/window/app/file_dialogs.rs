//! Choosing and exporting files.

use eframe::egui::{ColorImage, Context};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use super::notices::Notices;
use crate::backup::Backup;
use crate::platform::{self, DialogOutcome, RecordFile};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::task::Task;
use crate::window::text::tr;
use crate::window::widgets::Tone;

/// The system's file dialog, which would hold up a game if the window waited for it.
#[derive(Default)]
pub struct FileDialogs(Option<Task<DialogOutcome>>);

impl FileDialogs {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn choose(&mut self, ctx: &Context, kind: String) {
        let dialog = platform::choose_record(kind);
        self.0.get_or_insert_with(|| Task::spawn(ctx, dialog));
    }

    pub fn export(&mut self, ctx: &Context, file: RecordFile) {
        let dialog = platform::export_file(tr!("record-kind"), file);
        self.0.get_or_insert_with(|| Task::spawn(ctx, dialog));
    }

    pub fn export_backup(&mut self, ctx: &Context, bytes: Vec<u8>) {
        let dialog = platform::export_backup(tr!("backup-kind"), Backup::NAME, bytes);
        self.0.get_or_insert_with(|| Task::spawn(ctx, dialog));
    }

    pub fn save_picture(&mut self, ctx: &Context, picture: ColorImage) {
        let dialog =
            async move { platform::export_picture("cavalcade.png", to_png(&picture)).await };
        self.0.get_or_insert_with(|| Task::spawn(ctx, dialog));
    }

    /// Acts on the dialog's outcome, once it is closed.
    pub fn collect(&mut self, app: &mut AppState, notices: &mut Notices) {
        match Task::finish(&mut self.0) {
            None | Some(DialogOutcome::Cancelled) => {}
            Some(DialogOutcome::Chosen(file)) => app.ask(AppRequest::OpenRecord(file)),
            Some(DialogOutcome::Unavailable) if platform::IS_PAGE => {
                notices.tell(Tone::Bad, tr!("file-unreadable"));
            }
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

/// A screen has no transparency, whatever its fourth channel holds.
fn to_png(picture: &ColorImage) -> Vec<u8> {
    let pixels = Vec::from_iter(
        picture
            .pixels
            .iter()
            .flat_map(|it| [it.r(), it.g(), it.b()]),
    );
    let ([width, height], mut png) = (picture.size.map(|it| it as u32), Vec::new());
    let written = PngEncoder::new(&mut png).write_image(
        &pixels,
        width,
        height,
        image::ExtendedColorType::Rgb8,
    );
    written.expect("the picture is not empty, and memory takes any write");
    png
}

#[cfg(test)]
mod tests {
    use eframe::egui::Color32;

    use super::*;

    #[test]
    fn a_picture_is_saved_as_it_was_shown() {
        let picture = ColorImage::new([2, 1], vec![Color32::RED, Color32::from_rgb(1, 2, 3)]);
        let read = image::load_from_memory(&to_png(&picture)).unwrap();
        assert_eq!(
            (read.width(), read.as_bytes()),
            (2, &[255, 0, 0, 1, 2, 3][..])
        );
    }
}
