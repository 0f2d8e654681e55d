//! What the window records is what it played.

use std::process::Command;

use crate::display::{Display, Protocol};
use crate::game::{Backend, Game, PROGRAM};
use crate::process::{output, wait_for};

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

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn points_outlive_a_kill_and_everything_outlives_the_loss_of_an_x11_window() {
    for ending in ["windowkill", "windowclose", "kill"] {
        let display = Display::new(Protocol::X11);
        let mut game = Game::start(&display, Backend::Vulkan, "--scene asteroids --record run.replay");
        let (folder, campaigns) = (game.folder().to_owned(), game.folder().join("data/campaigns"));
        game.hold("Left", true);
        wait_for("a rock to be hit", || {
            game.tap("space");
            (campaigns.read_dir().ok()?.next()?.ok()?.metadata().ok()?.len() > 0).then_some(())
        });
        match ending {
            "kill" => game.process.kill(),
            _ => _ = display.xdotool(&format!("search --name Frameburn {ending}")),
        }
        game.process.wait();
        let printed = |arguments: &str| output(Command::new(PROGRAM).current_dir(&folder).args(arguments.split(' ')));
        assert!(printed("scores --data-dir data").contains("Asteroids, arcade"), "{ending}");
        if ending != "kill" {
            assert!(
                printed("replay run.replay --verify").contains("it matches") && folder.join("summary.json").exists()
            );
        }
    }
}

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn the_log_follows_the_game_to_a_simulated_machine_and_back() {
    let display = Display::new(Protocol::Wayland);
    let mut game = Game::start(&display, Backend::Vulkan, "--mode vblank");
    game.tap("F4");
    game.wait_for_row("the machine's frames", |row| row.text("Machine") == "office");
    game.tap("BackSpace");
    game.wait_for_row("the window's frames", |row| row.text("Machine") == "real" && row.text("Mode") == "paced");
    let mut runs: Vec<[&str; 2]> = game.rows.iter().map(|row| [row.text("Machine"), row.text("Mode")]).collect();
    runs.dedup();
    assert_eq!(runs, [["real", "vblank"], ["office", "vblank"], ["real", "paced"]]);
    game.quit();
}
