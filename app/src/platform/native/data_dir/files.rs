//! Reading, replacing and locking files so that a crash or a second copy harms nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use super::StorageError;

/// How the name of a file starts until all of it is written.
const PARTIAL: &str = ".cavalcade-draft-";
const EMPTY_PARTIAL_AGE: Duration = Duration::from_secs(60);

/// A claim on a file, which the system gives up if the program dies.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    pub fn on(file: File) -> Result<Self, StorageError> {
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(StorageError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Claims a file that gets replaced, through an empty one beside it.
    pub fn beside(path: &Path) -> Result<Self, StorageError> {
        let mut options = File::options();
        Self::on(
            options
                .write(true)
                .create(true)
                .truncate(false)
                .open(Self::path_beside(path))?,
        )
    }

    pub fn path_beside(path: &Path) -> PathBuf {
        path.with_extension("lock")
    }

    /// On Windows, only the handle that holds a lock may read the file.
    pub fn file(&self) -> &File {
        &self.0
    }
}

impl Drop for Lock {
    /// Closing is not enough while a program that is just being started shares the handle.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Reads at most one byte more than `limit`, which is enough for its parser to refuse the file.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(limit as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The ordinary files with this extension, newest first.
pub fn list(folder: &Path, extension: &str) -> Vec<(SystemTime, PathBuf)> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let dated = |path: PathBuf| {
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some((metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH), path))
    };
    let wanted = paths.filter(|path| path.extension().is_some_and(|its| its == extension));
    let mut files: Vec<_> = wanted.filter_map(dated).collect();
    files.sort_by(|one, other| other.cmp(one));
    files
}

/// Puts these bytes at `path`, wholly or not at all, readable by this user only.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (partial, _lock) = write_partial(path, bytes)?;
    // On Windows `persist` fails while anything reads the old file, and `rename` does not.
    let (_, partial) = partial.keep()?;
    fs::rename(&partial, path).inspect_err(|_| drop(fs::remove_file(&partial)))?;
    sync_folder_of(path)
}

/// The same, except that a file which is already there stays.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (partial, _lock) = write_partial(path, bytes)?;
    match partial.persist_noclobber(path) {
        Err(refused) if refused.error.kind() != io::ErrorKind::AlreadyExists => Err(refused.error),
        _ => sync_folder_of(path),
    }
}

/// The lock, where the system has locks, keeps the file from being swept.
fn write_partial(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, Option<Lock>)> {
    let mut partial = NamedTempFile::with_prefix_in(PARTIAL, make_folder_of(path)?)?;
    let lock = Lock::on(partial.as_file().try_clone()?).ok();
    partial.write_all(bytes)?;
    partial.as_file().sync_all()?;
    Ok((partial, lock))
}

/// Removes the partial files that were left by a program that died while writing.
pub fn sweep(folder: &Path) {
    let is_stray = |path: &Path| {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        // An empty one may be about to be locked.
        let is_old = metadata.modified().ok()?.elapsed().ok() > Some(EMPTY_PARTIAL_AGE);
        let is_free = || Lock::on(File::options().write(true).open(path).ok()?).ok();
        (metadata.len() > 0 || is_old).then(is_free)?
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        if name.to_string_lossy().starts_with(PARTIAL)
            && is_stray(&path).is_some()
            && let Err(error) = fs::remove_file(&path)
        {
            tracing::info!(%error, ?path, "a partial file stays");
        }
    }
}

pub fn make_folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    Ok(folder)
}

/// A new name is safe only once its folder is synced. Windows has no way to ask for that.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Removes a file that was [locked beside](Lock::beside), with its note of this extension. The file
/// goes before its lock, so that whoever takes the lock next finds nothing to play.
pub fn remove_locked(path: &Path, lock: Lock, note: &str) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => drop(lock),
    }
    // Not every file has one.
    let _ = fs::remove_file(path.with_extension(note));
    fs::remove_file(Lock::path_beside(path))
}
