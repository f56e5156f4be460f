//! `cavalcade export` and `cavalcade import`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use pollster::block_on;
use serde_json::json;

use super::output::{print_json, print_line, tell};
use crate::backup::{Backup, BackupError, PlayAs};
use crate::notes::Notebook;
use crate::platform::{FileKind, Storage, StorageError, files};
use crate::settings::SettingsFile;

#[derive(Debug, Args)]
pub struct BackupArgs {
    /// The backup, such as private-backup.cavalcade
    file: PathBuf,
    /// Where the identity, settings, games in progress and records live
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Args)]
pub struct ImportArgs {
    #[command(flatten)]
    backup: BackupArgs,
    /// Only add its games and rooms, and go on with this computer's key, name and settings
    #[arg(long)]
    keep_key: bool,
}

impl BackupArgs {
    pub fn export(self) -> anyhow::Result<ExitCode> {
        let storage = Storage::new(self.data_dir)?;
        let path = std::path::absolute(self.file)?;
        ensure!(
            storage.folder().path().is_dir(),
            "there is no data folder at {:?}",
            storage.folder().path()
        );
        let is_backup = || files::read(&path, 64).is_ok_and(|start| Backup::is_file(&start));
        ensure!(
            !path.exists() || (path.is_file() && is_backup()),
            "{path:?} is there already, and is no backup: choose another name"
        );
        let settings = SettingsFile::open(&storage).1.unwrap_or_else(|error| {
            tell(format_args!("warning: {error}"));
            error.usable_settings()
        });
        let backup = block_on(Backup::of(
            &Notebook::new(storage.clone()),
            &storage,
            settings,
        ))?;
        files::replace(&path, &backup.to_bytes()?)
            .with_context(|| format!("cannot write {path:?}"))?;

        if backup.key().is_none() {
            tell("warning: the backup has no key, since the file `identity` is missing or damaged");
        }
        let [records, evenings, games, rooms] = FileKind::ALL.map(|kind| backup.count(kind));
        if self.json {
            print_json(&json!({
                "key": backup.key().map(|it| it.to_string()), "records": records, "evenings": evenings,
                "games": games, "rooms": rooms,
            }))?;
        } else {
            print_line(format_args!(
                "Records: {records}. Evenings: {evenings}. Saved games: {games}. Rooms: {rooms}."
            ))?;
            if backup.key().is_some() {
                print_line(format_args!(
                    "Whoever has {path:?} can play as you, so keep it to yourself."
                ))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl ImportArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let BackupArgs {
            file,
            data_dir,
            json,
        } = self.backup;
        let read = || anyhow::Ok(Backup::from_bytes(&files::read(&file, Backup::MAX_BYTES)?)?);
        let backup = read().with_context(|| format!("cannot import {file:?}"))?;
        let storage = Storage::new(data_dir)?;
        let (mut settings_file, settings) = SettingsFile::open(&storage);
        let mut settings = settings.context("mend the settings first")?;

        let play_as = if self.keep_key {
            PlayAs::Before
        } else {
            PlayAs::Backup
        };
        let notebook = Notebook::new(storage.clone());
        let imported = block_on(backup.import(&notebook, &storage, play_as)).map_err(|error| match error {
            BackupError::Storage(StorageError::InUse) => {
                anyhow!("another copy of Cavalcade is playing with this computer's key: close it first")
            }
            other => anyhow::Error::new(other).context("the import is not whole: run it again"),
        })?;
        backup.add_settings_to(&mut settings, play_as);
        settings_file.save(&settings).map(block_on).transpose()?;

        let key = block_on(storage.keys())?.current.map(|it| it.key());
        let added = imported.added;
        let known = imported.known;
        let skipped = imported.skipped;
        if json {
            let key = key.map(|it| it.to_string());
            print_json(&json!({"key": key, "added": added, "known": known, "skipped": skipped}))?;
        } else {
            print_line(format_args!("Files added: {added}. Here already: {known}."))?;
            if let Some(key) = key {
                print_line(format_args!(
                    "This computer plays with the key {}.",
                    key.fingerprint()
                ))?;
            }
        }
        if skipped > 0 {
            tell(format_args!(
                "warning: files that are damaged or need a newer Cavalcade: {skipped}; keep the backup"
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}
