use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::DroppedFile;

/// Stands for a journal, a saved room or a record, in storage or out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRef {
    /// On a page, its name in the database.
    path: PathBuf,
    /// Those of a file that was handed to a page, which cannot open it again.
    pub(super) bytes: Option<Arc<[u8]>>,
}

impl FileRef {
    pub(super) fn handed(name: String, bytes: Arc<[u8]>) -> Self {
        Self {
            path: name.into(),
            bytes: Some(bytes),
        }
    }

    /// A file that was dropped on the window.
    pub fn dropped(file: DroppedFile) -> Option<Self> {
        match file.path {
            Some(path) => Some(path.into()),
            None => Some(Self::handed(file.name, file.bytes?)),
        }
    }

    /// What a person would call it.
    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        name.to_string_lossy().into_owned()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl From<PathBuf> for FileRef {
    fn from(path: PathBuf) -> Self {
        Self { path, bytes: None }
    }
}
