use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use super::Settings;
use super::edit::with_changes;
use super::parse::{BadLine, parse};
use crate::platform::{self, Storage};

const MAX_BYTES: usize = 1 << 20;
const HEADER: &str = "# Cavalcade's settings. It reads this file when it starts.\n\n";

/// `settings.toml` in storage.
pub struct SettingsFile {
    storage: Storage,
    /// What the latest write was given. `None` if the file could not be read: it is then never
    /// written over.
    latest: Option<Settings>,
    /// What the latest write that succeeded was given.
    saved: Arc<Mutex<Settings>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{path}, {bad_line}")]
    Broken { path: String, bad_line: BadLine },
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Unwritable { path: String, cause: io::Error },
}

impl SettingsError {
    /// What to go on with: the lines that could be read, and the defaults for all else.
    pub fn usable_settings(&self) -> Settings {
        match self {
            Self::Broken { bad_line, .. } => (*bad_line.rest).clone(),
            Self::Unreadable { .. } | Self::Unwritable { .. } => Settings::default(),
        }
    }
}

impl Settings {
    /// What this release can read of a file that another wrote, unless that is too large.
    pub fn readable_in(bytes: &[u8]) -> Option<Self> {
        let read = || parse(bytes).map_or_else(|bad_line| *bad_line.rest, |(settings, _)| settings);
        (bytes.len() <= MAX_BYTES).then(read)
    }
}

impl SettingsFile {
    /// Reads the file. A missing one is no error, and gives the defaults.
    pub fn open(storage: &Storage) -> (Self, Result<Settings, SettingsError>) {
        let settings = read(storage).map(|found| found.unwrap_or_default().0);
        let latest = settings.as_ref().ok().cloned();
        let file = Self {
            storage: storage.clone(),
            saved: Arc::new(Mutex::new(latest.clone().unwrap_or_default())),
            latest,
        };
        (file, settings)
    }

    /// The write that is due, if the settings have changed. A failure is not tried again until the
    /// next change.
    pub fn save(
        &mut self,
        settings: &Settings,
    ) -> Option<impl Future<Output = Result<(), SettingsError>> + use<>> {
        let latest = self.latest.as_mut().filter(|latest| *latest != settings)?;
        latest.clone_from(settings);
        let storage = self.storage.clone();
        let saved = self.saved.clone();
        let new = settings.clone();
        Some(async move {
            let saved = || saved.lock().unwrap_or_else(PoisonError::into_inner);
            let old = saved().clone();
            write(&storage, &old, &new).await?;
            *saved() = new;
            Ok(())
        })
    }
}

/// The settings and their text, if there is a file.
fn read(storage: &Storage) -> Result<Option<(Settings, String)>, SettingsError> {
    let path = storage.settings_location();
    match storage.read_settings(MAX_BYTES) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(SettingsError::Unreadable { path, cause }),
        Ok(bytes) if bytes.len() > MAX_BYTES => {
            let cause = io::Error::other("it is larger than 1 MiB");
            Err(SettingsError::Unreadable { path, cause })
        }
        Ok(bytes) => parse(&bytes)
            .map(Some)
            .map_err(|bad_line| SettingsError::Broken { path, bad_line }),
    }
}

async fn write(storage: &Storage, old: &Settings, new: &Settings) -> Result<(), SettingsError> {
    let unwritable = |cause| SettingsError::Unwritable {
        path: storage.settings_location(),
        cause,
    };
    // Nobody else writes a page's file.
    let edited = if platform::IS_PAGE {
        None
    } else {
        read(storage)?.and_then(|(_, text)| with_changes(&text, old, new))
    };
    let whole = || toml::to_string(new).map(|text| format!("{HEADER}{text}"));
    let text = edited.map_or_else(whole, Ok).map_err(io::Error::other);
    let text = text.map_err(unwritable)?;
    storage.write_settings(text).await.map_err(unwritable)
}
