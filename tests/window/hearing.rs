//! Sound reaches the audio device. ALSA's `file` plugin stands in for one, and writes the samples to a pipe.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;
use std::sync::mpsc;

use crate::display::{Display, Protocol};
use crate::game::{Backend, Game};
use crate::process::{output, wait_for};

/// 50 ms of stereo `f32` samples at 48 kHz.
const BLOCK_BYTES: usize = 2400 * 2 * 4;

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn thrust_is_heard_unless_it_is_muted() {
    let folder = tempfile::tempdir().unwrap();
    let (pipe, configuration) = (folder.path().join("samples"), folder.path().join("alsa.conf"));
    output(Command::new("mkfifo").arg(&pipe));
    fs::write(&configuration, format!("pcm.default {{ type file slave.pcm {{ type null }} file {pipe:?} }}")).unwrap();
    // Open for writing too, so that the pipe lasts while ALSA opens and closes it to see what the device can do.
    let mut samples = File::options().read(true).write(true).open(&pipe).unwrap();
    let (sender, blocks) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut block = vec![0; BLOCK_BYTES];
        while samples.read_exact(&mut block).is_ok() {
            let loud = block.as_chunks().0.iter().any(|bytes| f32::from_ne_bytes(*bytes).abs() > 0.001);
            let Ok(()) = sender.send(loud) else { return };
        }
    });
    let hear = |what: &str, loud: bool, blocks_running: usize| {
        let mut running = 0;
        wait_for(what, || {
            running = if blocks.try_recv().ok()? == loud { running + 1 } else { 0 };
            (running == blocks_running).then_some(())
        });
    };

    let display = Display::new(Protocol::Wayland);
    let variables = [("ALSA_CONFIG_PATH", configuration.to_str().unwrap())];
    let mut game = Game::start_with(&display, Backend::Vulkan, "--scene asteroids", &variables);
    game.hold("Up", true);
    game.tap("m");
    hear("silence", false, 100);
    // A new game, in case a rock took the last ship meanwhile.
    game.tap("m r");
    hear("the engine", true, 20);
    game.quit();
}
