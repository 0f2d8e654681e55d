//! What `cargo install` needs of the tree.

use std::path::{Path, PathBuf};

/// Searches as `cargo install --git` does: everywhere but in hidden folders and build output.
fn manifests(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let is_output = name == "target" || path.join("CACHEDIR.TAG").exists();
        if name == "Cargo.toml" {
            found.push(path);
        } else if entry.file_type().unwrap().is_dir() && !name.starts_with('.') && !is_output {
            found.extend(manifests(&path));
        }
    }
    found
}

#[test]
fn installing_from_git_finds_one_package_and_so_needs_no_name() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(manifests(root), [root.join("Cargo.toml")], "put other packages in a hidden folder");
}
