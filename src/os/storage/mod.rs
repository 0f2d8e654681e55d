//! The data folder: settings, scores and the best flight.

mod files;

use std::path::{Path, PathBuf};

use anyhow::Context;
use directories::ProjectDirs;

pub use files::write_atomically;

/// The folder that the user chose, or else the platform's usual place. It may not exist yet.
pub fn data_dir(chosen: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(chosen) = chosen {
        return Ok(chosen.to_owned());
    }
    let usual: Option<ProjectDirs> = ProjectDirs::from("", "", "Frameburn");
    let usual: ProjectDirs = usual.context("There is no home folder to keep data in. Choose a folder with --data-dir")?;
    Ok(usual.data_dir().to_owned())
}
