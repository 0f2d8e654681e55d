//! A private display: Xvfb, with sway inside it when the test wants Wayland.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::picture::Picture;
use crate::process::{Process, output, wait_for};

/// Slow, so that a busy machine still has time to spare in each refresh, and unlike the tick rate or any usual guess.
pub const REFRESH_HZ: f64 = 32.0;
/// The ids of the user and group "nobody".
const NOBODY: u32 = 65534;

/// Each test needs all the CPU that it can get to draw in software, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// sway paces its clients from Xvfb's refresh, so vsync blocks.
    Wayland,
    /// Straight to Xvfb, where vsync is offered but never blocks.
    X11,
}

/// Fields drop in order: the compositor, then its server, then their files, and only then is it the next test's turn.
pub struct Display {
    _sway: Option<Process>,
    _xvfb: Process,
    pub protocol: Protocol,
    variables: Vec<(&'static str, PathBuf)>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Display {
    /// Small, since every pixel costs CPU.
    pub fn new(protocol: Protocol) -> Display {
        Display::sized(protocol, [640, 360])
    }

    pub fn sized(protocol: Protocol, [width, height]: [usize; 2]) -> Display {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join(name);

        // Xvfb picks a free display number, and writes it out once it accepts clients.
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        command.args(["-fakescreenfps", &REFRESH_HZ.to_string(), "-fbdir"]).arg(folder.path());
        let mut xvfb = Process::start(command.stdout(File::create(file("number")).unwrap()), file("xvfb.log"));
        let number = wait_for("Xvfb to start", || {
            xvfb.assert_running();
            fs::read_to_string(file("number")).unwrap().strip_suffix('\n').map(String::from)
        });
        let mut variables = vec![("DISPLAY", format!(":{number}").into()), ("XDG_RUNTIME_DIR", folder.path().into())];

        let sway = (protocol == Protocol::Wayland).then(|| {
            let lines = [
                "xwayland disable",
                "swaybg_command -",
                "default_border none",
                "default_floating_border none",
                "floating_minimum_size 1 x 1",
                &format!("output X11-1 mode --custom {width}x{height}"),
            ];
            fs::write(file("sway.conf"), lines.join("\n")).unwrap();
            let mut command = isolated("sway", &variables);
            // Without the flag sway refuses to start wherever NVIDIA's driver is loaded, though it will use no GPU.
            command.arg("--unsupported-gpu").arg("--config").arg(file("sway.conf")).env("HOME", folder.path());
            command.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman"), ("XKB_DEFAULT_LAYOUT", "us")]);
            // sway will not run as root, which is what containers usually are.
            if folder.path().metadata().unwrap().uid() == 0 {
                for path in [folder.path().into(), file("sway.conf")] {
                    chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
                }
                command.uid(NOBODY).gid(NOBODY);
            }
            let mut sway = Process::start(&mut command, file("sway.log"));
            for (variable, prefix) in [("WAYLAND_DISPLAY", "wayland-"), ("SWAYSOCK", "sway-ipc.")] {
                let socket = wait_for("sway to start", || {
                    sway.assert_running();
                    let mut paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
                    paths.find(|path| {
                        let name = path.file_name().unwrap().to_string_lossy();
                        name.starts_with(prefix) && !name.ends_with(".lock")
                    })
                });
                variables.push((variable, socket));
            }
            wait_for("sway to answer", || {
                let outputs =
                    isolated("swaymsg", &variables).args(["--raw", "--type", "get_outputs"]).output().unwrap();
                String::from_utf8_lossy(&outputs.stdout).contains("X11-1").then_some(())
            });
            sway
        });
        Display { _sway: sway, _xvfb: xvfb, protocol, variables, folder, _turn: turn }
    }

    /// A command that sees this display and no other.
    pub fn command(&self, program: &str) -> Command {
        isolated(program, &self.variables)
    }

    /// Keys go to Xvfb, and from there through sway if it runs, as a keyboard's would.
    pub fn xdotool(&self, arguments: &str) -> String {
        output(self.command("xdotool").args(arguments.split(' ')))
    }

    pub fn swaymsg(&self, message: &str) -> String {
        output(self.command("swaymsg").args(["--", message]))
    }

    pub fn resize_window(&self, [width, height]: [usize; 2]) {
        match self.protocol {
            Protocol::Wayland => {
                self.swaymsg(&format!("floating enable, resize set {width} {height}, move position 0 0"))
            }
            Protocol::X11 => self.xdotool(&format!("search --name Frameburn windowsize {width} {height}")),
        };
    }

    pub fn picture(&self) -> Picture {
        // Xvfb may draw while the file is being read. Two readings that agree are of one frame; when frames come too
        // fast for that, the last reading has to do.
        let read = || fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let mut bytes = read();
        let steady = (0..3).any(|_| std::mem::replace(&mut bytes, read()) == bytes);
        Picture::from_xwd(bytes, steady)
    }
}

/// A command with none of the environment that could lead it to the user's own display, sound or settings.
pub fn isolated(program: &str, variables: &[(&str, PathBuf)]) -> Command {
    let mut command = Command::new(program);
    let kept = std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH");
    command.env_clear().envs(kept).envs(variables.iter().cloned());
    command
}
