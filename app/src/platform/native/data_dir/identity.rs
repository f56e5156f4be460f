//! Key files. A folder has one for each copy of the program that has run on it at the same time,
//! so that two copies are two players.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cavalcade_core::{Identity, PlayerKey};

use super::StorageError;
use super::files::{self, Lock};
use crate::platform::Keys;
use crate::platform::native::text::decode_text;

const HEADING: &str = "cavalcade identity 1";
const RETIRED: &str = "retired-identity-";
const DAMAGED: &str = "damaged-identity";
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
        files::create(path, text_of(&fresh()).as_bytes())?;
    }
    open(path)
}

fn text_of(identity: &Identity) -> String {
    format!("{HEADING}\n{}\n", hex::encode(identity.seed()))
}

/// Makes this the first identity, and retires the one that was. No copy may be playing.
pub fn adopt(folder: &Path, new: &Identity) -> Result<(), StorageError> {
    let (first, mut held) = (path_of(folder, 1), Vec::new());
    for path in paths(folder).filter(|path| path.exists()) {
        match open(&path) {
            Ok((old, lock)) => held.push((path, old.key(), lock)),
            Err(StorageError::Identity) => {}
            Err(error) => return Err(error),
        }
    }
    for (path, key, _lock) in held {
        // Two copies of the program must not be one player.
        if path == first || key == new.key() {
            fs::rename(path, retired_path(folder, key))?;
        }
    }
    if first.exists() {
        fs::rename(&first, folder.join(DAMAGED))?;
    }
    remember(folder, new)?;
    Ok(fs::rename(retired_path(folder, new.key()), first)?)
}

/// Keeps an identity as a retired one, unless it is here.
pub fn remember(folder: &Path, earlier: &Identity) -> io::Result<()> {
    if keys(folder).contains(&earlier.key()) {
        return Ok(());
    }
    files::replace(
        &retired_path(folder, earlier.key()),
        text_of(earlier).as_bytes(),
    )
}

/// All that are not damaged. The current one is the first that is not retired.
pub fn all(folder: &Path) -> Result<Keys, StorageError> {
    let mut keys = Keys::default();
    for path in files_in(folder) {
        match read(&File::open(&path)?) {
            Ok(identity) if keys.current.is_none() && paths(folder).any(|it| it == path) => {
                keys.current = Some(identity);
            }
            Ok(identity) => keys.earlier.push(identity),
            Err(StorageError::Identity) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(keys)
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
    let key = |path| Some(read(&File::open(path).ok()?).ok()?.key());
    files_in(folder).filter_map(key).collect()
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_retired = |file: &fs::DirEntry| file.file_name().to_string_lossy().starts_with(RETIRED);
    let retired = files.filter(is_retired).map(|file| file.path());
    paths(folder).chain(retired).filter(|path| path.is_file())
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
    (1..=MAX_COPIES).map(|number| path_of(folder, number))
}

fn path_of(folder: &Path, number: usize) -> PathBuf {
    match number {
        1 => folder.join("identity"),
        _ => folder.join(format!("identity-{number}")),
    }
}

fn fresh() -> Identity {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).expect("no game can be played without the system's randomness");
    Identity::from_seed(seed)
}
