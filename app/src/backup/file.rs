//! A backup's bytes. Each entry is three parts: its kind, its time and its content. No entry has a
//! name, so none can say where it is to be written.

use std::io;

use cavalcade_core::Identity;
use cavalcade_core::protocol::Container;
use jiff::Timestamp;

use super::{Backup, BackupError};
use crate::platform::{FileKind, RawFile};
use crate::settings::Settings;

pub(super) const FILE: Container = Container {
    magic: b"cavalcade backup",
    format: 1,
};
const KEY: &[u8] = b"key";
const EARLIER_KEY: &[u8] = b"earlier key";
const SETTINGS: &[u8] = b"settings";
const NOTES: &[u8] = b"coach";
/// Each becomes a file.
const MAX_EARLIER_KEYS: usize = 1024;

const fn name_of(kind: FileKind) -> &'static [u8] {
    match kind {
        FileKind::Record => b"record",
        FileKind::Evening => b"evening",
        FileKind::Game => b"game",
        FileKind::Room => b"room",
    }
}

impl Backup {
    /// Whether these bytes start as a backup's do.
    pub fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(FILE.magic)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BackupError> {
        let mut parts = Vec::new();
        let mut add = |kind: &[u8], time: i64, content: &[u8]| {
            parts.extend([kind, &time.to_be_bytes(), content].map(<[u8]>::to_vec));
        };
        if let Some(identity) = &self.keys.current {
            add(KEY, 0, &identity.seed());
        }
        for identity in &self.keys.earlier {
            add(EARLIER_KEY, 0, &identity.seed());
        }
        let settings = toml::to_string(&self.settings).map_err(io::Error::other)?;
        add(SETTINGS, 0, settings.as_bytes());
        add(NOTES, 0, self.notes.as_bytes());
        for file in &self.files {
            add(
                name_of(file.kind),
                file.modified.as_millisecond(),
                &file.bytes,
            );
        }
        let bytes = FILE.join(&parts);
        let fits = bytes.len() <= Self::MAX_BYTES && self.keys.earlier.len() <= MAX_EARLIER_KEYS;
        fits.then_some(bytes).ok_or(BackupError::TooLarge)
    }

    /// The games in it are checked only when they are imported.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BackupError> {
        let parts = FILE.split(bytes)?;
        let (entries, []) = parts.as_chunks() else {
            return Err(BackupError::Damaged);
        };
        let (mut backup, mut settings) = (Self::default(), &[][..]);
        for &[kind, time, content] in entries {
            let identity = || {
                content
                    .try_into()
                    .map(Identity::from_seed)
                    .map_err(|_| BackupError::Damaged)
            };
            match kind {
                KEY if backup.keys.current.is_none() => backup.keys.current = Some(identity()?),
                EARLIER_KEY if backup.keys.earlier.len() < MAX_EARLIER_KEYS => {
                    backup.keys.earlier.push(identity()?);
                }
                KEY | EARLIER_KEY => return Err(BackupError::Damaged),
                SETTINGS => settings = content,
                NOTES => backup.notes = String::from_utf8_lossy(content).into_owned(),
                _ => match FileKind::ALL.into_iter().find(|&it| name_of(it) == kind) {
                    Some(kind) => backup.files.push(RawFile {
                        kind,
                        modified: time_in(time).ok_or(BackupError::Damaged)?,
                        bytes: content.to_vec(),
                    }),
                    None => backup.unknown_parts += 1,
                },
            }
        }
        backup.settings = Settings::readable_in(settings).ok_or(BackupError::Damaged)?;
        Ok(backup)
    }
}

fn time_in(part: &[u8]) -> Option<Timestamp> {
    Timestamp::from_millisecond(i64::from_be_bytes(part.try_into().ok()?).max(0)).ok()
}
