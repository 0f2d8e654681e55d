//! Reading and writing whole files so that nothing is ever lost.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use tempfile::NamedTempFile;

/// The data files are replaced by renaming, so a lock on one of them would be a lock on the past.
const LOCK_FILE: &str = ".lock";
/// A save takes milliseconds, so a copy that holds the lock this long has been stopped, and must not hang this one.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// The file's bytes, or `None` if there is no such file. The error is a phrase that follows the file's name.
pub fn read(path: &Path, bytes_max: u64) -> Result<Option<Vec<u8>>, String> {
    let mut bytes: Vec<u8> = Vec::new();
    let outcome: io::Result<usize> = match fs::metadata(path) {
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => return Err("is not an ordinary file".to_owned()),
        _ => File::open(path).and_then(|file| file.take(bytes_max + 1).read_to_end(&mut bytes)),
    };
    match outcome {
        Ok(length) if length as u64 > bytes_max => Err(format!("is larger than the limit of {} KiB", bytes_max / 1024)),
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot be read ({error})")),
    }
}

pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}

/// Makes the folder if need be, and tries to make a file in it.
pub fn check_writable(folder: &Path) -> anyhow::Result<()> {
    let trial: io::Result<File> = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    let cause: io::ErrorKind = match trial.map_err(|error| error.kind()) {
        Ok(_) => return Ok(()),
        Err(io::ErrorKind::AlreadyExists) => io::ErrorKind::NotADirectory,
        Err(cause) => cause,
    };
    bail!(
        "The data folder {} cannot be written to ({cause}). Make it writable, or choose another with --data-dir",
        folder.display()
    )
}

/// Keeps other copies of the game from saving until the result is dropped, or this process ends.
pub fn lock(folder: &Path) -> anyhow::Result<File> {
    check_writable(folder)?;
    let path: PathBuf = folder.join(LOCK_FILE);
    // A lock file that another user made can still be locked through a read-only handle.
    let file: io::Result<File> = File::create(&path).or_else(|_| File::open(&path));
    let file: File = file.with_context(|| format!("Cannot open {}", path.display()))?;
    let start: Instant = Instant::now();
    // Any other error means a file system without locks, where saving unlocked is better than not saving.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if start.elapsed() > LOCK_PATIENCE {
            bail!("Another copy of Frameburn keeps {} locked. Close it", folder.display());
        }
        thread::sleep(LOCK_RETRY);
    }
    Ok(file)
}

/// Replaces a file, making its folder if need be. Whenever the process dies, the file is wholly old or wholly new.
/// A new file is private to the user, and a read-only one is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| format!("Cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a symbolic link would cut it, so the file that it leads to is replaced instead.
    let path: PathBuf = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder: &Path = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let old: Option<Metadata> = fs::metadata(&path).ok();
    // A rename takes no notice of the file's own permissions.
    if is_read_only(&path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    fs::create_dir_all(folder)?;
    // The error would name a temporary file, which means nothing to the user.
    let mut draft: NamedTempFile = NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    // Without this, a power cut could keep the rename and lose the content.
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
