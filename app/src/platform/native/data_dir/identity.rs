//! Key files. A folder has one for each copy of the program that has run on it at the same time,
//! so that two copies are two players.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use cavalcade_core::{Identity, PlayerKey};

use super::StorageError;
use super::files::{self, Lock};
use crate::platform::native::text::decode_text;

const HEADING: &str = "cavalcade identity 1";
const RETIRED: &str = "retired-identity-";
const MAX_BYTES: u64 = 1024;
const MAX_COPIES: usize = 16;

/// The first identity that is not in use, or one for this session alone if none can be kept.
pub fn first_free(folder: &Path) -> (Identity, Option<Lock>) {
    for path in paths(folder) {
        match take(&path) {
            Ok((identity, lock)) => return (identity, Some(lock)),
            Err(StorageError::InUse) => {}
            // The session reports a folder that cannot be written.
            Err(StorageError::Io(_)) => break,
            Err(error) => tracing::warn!("{}: {error}; another is used", path.display()),
        }
    }
    (fresh(), None)
}

/// Keeps other copies from the identity of a game that is taken up again, if it is still here.
pub fn reserve(folder: &Path, key: PlayerKey) -> Option<Lock> {
    let mut free = paths(folder).filter_map(|path| open(&path).ok());
    free.find_map(|(identity, lock)| (identity.key() == key).then_some(lock))
}

/// Moves the identity that [`first_free`] would give out of its way, so that a new one is made.
pub fn retire_first_free(folder: &Path) -> Result<(), StorageError> {
    for path in paths(folder) {
        match take(&path) {
            Ok((identity, _lock)) => {
                return Ok(fs::rename(path, retired_path(folder, identity.key()))?);
            }
            Err(error @ StorageError::Io(_)) => return Err(error),
            Err(_) => {}
        }
    }
    Err(StorageError::InUse)
}

pub fn is_retired(folder: &Path, key: PlayerKey) -> bool {
    retired_path(folder, key).exists()
}

fn retired_path(folder: &Path, key: PlayerKey) -> PathBuf {
    folder.join(format!("{RETIRED}{key:.16}"))
}

/// The identity in this file, which is made if it is not there.
pub fn take(path: &Path) -> Result<(Identity, Lock), StorageError> {
    if !path.try_exists()? {
        let text = format!("{HEADING}\n{}\n", hex::encode(fresh().seed()));
        files::create(path, text.as_bytes())?;
    }
    open(path)
}

fn open(path: &Path) -> Result<(Identity, Lock), StorageError> {
    if !fs::metadata(path)?.is_file() {
        return Err(StorageError::Identity);
    }
    // NFS locks only a file that is open for writing.
    let writable = File::options().read(true).write(true).open(path);
    let lock = Lock::on(writable.or_else(|_| File::open(path))?)?;
    Ok((read(lock.file())?, lock))
}

/// The keys of all the identities that have been used here.
pub fn keys(folder: &Path) -> Vec<PlayerKey> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_retired = |file: &fs::DirEntry| file.file_name().to_string_lossy().starts_with(RETIRED);
    let retired = files.filter(is_retired).map(|file| file.path());
    let key = |path| Some(read(&File::open(path).ok()?).ok()?.key());
    let files = paths(folder).chain(retired).filter(|path| path.is_file());
    files.filter_map(key).collect()
}

fn read(file: &File) -> Result<Identity, StorageError> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let (text, _) = decode_text(&bytes);
    let digits = text.strip_prefix(HEADING);
    let seed = digits.and_then(|digits| hex::decode(digits.trim()).ok()?.try_into().ok());
    seed.map(Identity::from_seed).ok_or(StorageError::Identity)
}

fn paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (1..=MAX_COPIES).map(|number| match number {
        1 => folder.join("identity"),
        _ => folder.join(format!("identity-{number}")),
    })
}

fn fresh() -> Identity {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).expect("no game can be played without the system's randomness");
    Identity::from_seed(seed)
}
