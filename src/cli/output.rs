//! Files that the command line names.

use std::fs::OpenOptions;
use std::path::Path;

use anyhow::Context;

/// Fails if `path` cannot be written, and leaves it as it was.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    let existed: bool = path.symlink_metadata().is_ok();
    OpenOptions::new().append(true).create(true).open(path).with_context(|| complaint(path))?;
    if existed { Ok(()) } else { std::fs::remove_file(path).with_context(|| complaint(path)) }
}

/// In place and not by renaming, so that a pipe or /dev/stdout works.
pub fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    std::fs::write(path, text).with_context(|| complaint(path))
}

fn complaint(path: &Path) -> String {
    format!("cannot write {path:?}; choose a folder that exists, is writable and has room")
}
