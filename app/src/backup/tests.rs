use std::fs;
use std::path::Path;

use pollster::block_on;
use tempfile::TempDir;

use super::file::FILE;
use super::*;
use crate::platform::{DataDir, Shelf};
use crate::settings::SettingsFile;

const SAMPLES: &str = "../tests/samples";

struct Device {
    folder: TempDir,
    storage: Storage,
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap().flatten() {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

impl Device {
    fn with(samples: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (sample, place) in samples {
            copy(&Path::new(SAMPLES).join(sample), &folder.path().join(place));
        }
        let storage = Storage::new(Some(folder.path().into())).unwrap();
        Self { folder, storage }
    }

    fn an() -> Self {
        Self::with(&[
            ("evening-game-3/an", ""),
            ("kept-rooms.toml", "settings.toml"),
            ("coach-v1.txt", "coach.txt"),
        ])
    }

    fn backup(&self) -> Backup {
        let settings = SettingsFile::open(&self.storage).1.unwrap();
        let notebook = Notebook::new(self.storage.clone());
        let backup = block_on(Backup::of(&notebook, &self.storage, settings)).unwrap();
        Backup::from_bytes(&backup.to_bytes().unwrap()).unwrap()
    }

    fn import(&self, backup: &Backup, play_as: PlayAs) -> Result<[usize; 3], BackupError> {
        let notebook = Notebook::new(self.storage.clone());
        let done = block_on(backup.import(&notebook, &self.storage, play_as))?;
        Ok([done.added, done.known, done.skipped])
    }
}

fn contents(backup: &Backup) -> Vec<(&[u8], i64)> {
    let files = backup.files.iter();
    let mut contents =
        Vec::from_iter(files.map(|it| (&it.bytes[..], it.modified.as_millisecond())));
    contents.sort();
    contents
}

#[test]
fn everything_arrives_with_its_date_and_a_second_import_changes_nothing() {
    let (backup, new) = (Device::an().backup(), Device::with(&[]));
    assert_eq!(FileKind::ALL.map(|kind| backup.count(kind)), [2, 1, 1, 1]);
    for expected in [[5, 0, 0], [0, 5, 0]] {
        assert_eq!(new.import(&backup, PlayAs::Backup).unwrap(), expected);
        let again = new.backup();
        assert_eq!(contents(&again), contents(&backup));
        assert_eq!((again.key(), &again.notes), (backup.key(), &backup.notes));
        assert!(again.keys.earlier.is_empty() && again.notes.contains("helped"));
    }
}

#[test]
fn the_key_and_the_games_that_were_there_stay_whoever_plays() {
    let backup = Device::an().backup();
    for play_as in [PlayAs::Backup, PlayAs::Before] {
        let device = Device::with(&[("party-round-2/binh", "")]);
        let before = device.backup();
        assert_eq!(device.import(&backup, play_as).unwrap(), [5, 0, 0]);
        let after = device.backup();
        let (current, earlier) = match play_as {
            PlayAs::Backup => (&backup, &before),
            PlayAs::Before => (&before, &backup),
        };
        assert_eq!(after.key(), current.key());
        let earlier_keys = after.keys.earlier.iter().map(Identity::key);
        assert!(earlier_keys.eq(earlier.key()));
        assert!(
            contents(&before)
                .iter()
                .all(|it| contents(&after).contains(it))
        );
    }
}

#[test]
fn the_player_and_the_kept_rooms_move_and_what_belongs_to_the_device_stays() {
    let backup = Device::an().backup();
    let before = Settings::readable_in(include_bytes!("../settings/sample.toml")).unwrap();
    for (play_as, name) in [(PlayAs::Backup, "Mai"), (PlayAs::Before, "Zoé Nguyễn")] {
        let mut settings = before.clone();
        backup.add_settings_to(&mut settings, play_as);
        backup.add_settings_to(&mut settings, play_as);
        assert_eq!((settings.name.as_str(), settings.rooms.len()), (name, 2));
        assert_eq!(
            (&settings.voice, &settings.network),
            (&before.voice, &before.network)
        );
    }
}

#[test]
fn a_saved_game_that_is_here_is_never_replaced_by_an_older_copy() {
    let device = Device::an();
    let backup = device.backup();
    let journal = block_on(device.storage.unfinished()).remove(0).file;
    let renamed = journal.path().with_file_name("mine.journal");
    fs::rename(journal.path(), &renamed).unwrap();
    assert_eq!(device.import(&backup, PlayAs::Backup).unwrap(), [0, 5, 0]);
    assert!(!journal.path().exists());

    // Not even one that cannot be read, which a later release may have written.
    fs::remove_file(renamed).unwrap();
    fs::write(journal.path(), "newer").unwrap();
    assert_eq!(device.import(&backup, PlayAs::Backup).unwrap(), [0, 5, 0]);
    assert_eq!(fs::read(journal.path()).unwrap(), b"newer");
}

#[test]
fn a_damaged_record_or_a_later_kind_of_entry_is_counted_and_the_rest_arrives() {
    let device = Device::an();
    let records = device.storage.folder().shelf(Shelf::Records);
    fs::write(records.join("cut.cavalcade"), "cavalcade rec").unwrap();
    let bytes = device.backup().to_bytes().unwrap();
    let mut parts = FILE.split(&bytes).unwrap();
    parts.extend([&b"medal"[..], &[0; 8], b"gold"]);
    let backup = Backup::from_bytes(&FILE.join(&parts)).unwrap();
    let imported = Device::with(&[]).import(&backup, PlayAs::Backup);
    assert_eq!(imported.unwrap(), [5, 0, 2]);
}

#[test]
fn a_key_that_is_in_use_stops_the_import_and_a_damaged_one_is_set_aside() {
    let (backup, device) = (
        Device::an().backup(),
        Device::with(&[("party-round-2/binh/identity", "identity")]),
    );
    let identity = device.folder.path().join("identity");
    let held = fs::File::open(&identity).unwrap();
    held.lock().unwrap();
    let refused = device.import(&backup, PlayAs::Backup);
    assert!(matches!(
        refused,
        Err(BackupError::Storage(StorageError::InUse))
    ));
    assert_eq!(fs::read_dir(device.folder.path()).unwrap().count(), 1);
    held.unlock().unwrap();

    fs::write(&identity, "damaged").unwrap();
    device.import(&backup, PlayAs::Backup).unwrap();
    let folder = DataDir::new(Some(device.folder.path().into())).unwrap();
    assert!(folder.own_keys().into_iter().eq(backup.key()));
    assert!(device.folder.path().join("damaged-identity").exists());
}

#[test]
fn a_file_that_is_no_whole_backup_is_refused_with_the_reason() {
    let reason = |bytes: &[u8]| Backup::from_bytes(bytes).err().unwrap().to_string();
    let bytes = Device::an().backup().to_bytes().unwrap();
    assert!(reason(b"cavalcade record").contains("not a Cavalcade backup"));
    assert!(reason(&bytes[..bytes.len() - 1]).contains("cut short"));
    assert!(reason(&[FILE.magic, &[0, 2]].concat()).contains("newer Cavalcade"));
    assert!(reason(&[&bytes[..], &vec![0; Backup::MAX_BYTES]].concat()).contains("32 MiB"));
    let wrong: [&[&[u8]]; 4] = [
        &[b"key", &[0; 8]],
        &[b"key", &[0; 8], &[1; 31]],
        &[b"key", &[0; 8], &[1; 32], b"key", &[0; 8], &[2; 32]],
        &[b"record", &[0x7f; 8], b""],
    ];
    for parts in wrong {
        assert!(reason(&FILE.join(parts)).contains("damaged"));
    }
}

#[test]
fn more_than_a_backup_holds_is_refused_when_it_is_exported() {
    let device = Device::an();
    let large = device
        .storage
        .folder()
        .shelf(Shelf::Records)
        .join("large.cavalcade");
    fs::File::create(large)
        .unwrap()
        .set_len(Backup::MAX_BYTES as u64)
        .unwrap();
    let notebook = Notebook::new(device.storage.clone());
    let backup = block_on(Backup::of(&notebook, &device.storage, Settings::default()));
    assert!(matches!(backup, Err(BackupError::TooLarge)));
}
