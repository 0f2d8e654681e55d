//! What the window records is what it played.

use std::process::Command;

use crate::display::{Display, Protocol};
use crate::game::{Backend, Game, PROGRAM};

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn a_recorded_run_verifies_and_ends_on_the_same_checksum() {
    let (display, folder) = (Display::new(Protocol::Wayland), tempfile::tempdir().unwrap());
    let file = folder.path().join("run.replay");
    let mut game = Game::start(&display, Backend::Vulkan, &format!("--record {}", file.display()));
    // The recorder must follow the world to another thread and back, and through steps of every length.
    for (key, mode, scene) in [("6", "interrupt", "sphere"), ("8", "variable", "asteroids"), ("0", "paced", "lander")] {
        game.tap(key);
        game.tap("Tab");
        game.wait_for_row(mode, |row| row.text("Mode") == mode && row.text("Scene") == scene);
        for down in [true, false] {
            game.hold("space", down);
            game.wait_for_strip("the Space cell to follow the key", |strip| strip.space == down);
        }
    }
    let summary = game.quit();

    let output = Command::new(PROGRAM).arg("replay").arg(&file).args(["--verify", "--json"]).output().unwrap();
    let verdict: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!((&verdict["matches"], &verdict["checksum"]), (&true.into(), &summary["checksum"]), "{verdict}");
}
