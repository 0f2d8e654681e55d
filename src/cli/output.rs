//! Files that the command line names.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;

/// A place for a summary. It is tried before the run, so that a slip in its name does not waste the run.
pub struct SummaryFile(Option<PathBuf>);

impl SummaryFile {
    pub fn check(path: Option<&Path>) -> anyhow::Result<SummaryFile> {
        path.map(check_writable).transpose()?;
        Ok(SummaryFile(path.map(Path::to_owned)))
    }

    pub fn write(&self, summary: &impl Serialize) -> anyhow::Result<()> {
        let Some(path) = &self.0 else { return Ok(()) };
        write(path, &(serde_json::to_string_pretty(summary)? + "\n"))
    }
}

/// Fails if `path` cannot be written, and leaves it as it was.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    // Opening a named pipe and closing it again would send its reader away.
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(());
    }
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
