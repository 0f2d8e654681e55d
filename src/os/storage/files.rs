//! Reading and writing whole files so that nothing is ever lost.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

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
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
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
