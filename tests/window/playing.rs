//! Keys do what they say, on each kind of display and with each graphics API.

use crate::display::{Display, Protocol};
use crate::game::{Backend, Game, Row};
use crate::picture::Picture;

/// Each mode's key, name and usual vsync. Scripts rely on these, so they are spelt out, not read from the program.
const MODES: [(&str, &str, bool); 10] = [
    ("1", "unthrottled", false),
    ("2", "delay-loop", false),
    ("3", "sleep", false),
    ("4", "clock-aligned", false),
    ("5", "vblank", true),
    ("6", "interrupt", true),
    ("7", "threaded", false),
    ("8", "variable", true),
    ("9", "fixed", true),
    ("0", "paced", true),
];

/// What was asked for. OpenGL may not grant it.
fn vsync(row: &Row) -> bool {
    ["off", "on"].iter().position(|word| *word == row.text("Vsync")).unwrap() == 1
}

/// Whether a lit globe, and not empty space, is above the middle of the window.
fn shows_globe(picture: &Picture) -> bool {
    let places = (-20..20).flat_map(|x| (-40..0).map(move |y| (x, y)));
    let lit = places.filter(|(x, y)| {
        let [red, _, blue] =
            picture.pixel((picture.width / 2).strict_add_signed(*x), (picture.height / 2).strict_add_signed(*y));
        blue > red.saturating_add(32)
    });
    lit.count() > 40 * 40 * 3 / 4
}

fn space_reaches_the_screen(game: &mut Game) {
    for down in [true, false, true, false] {
        game.hold("space", down);
        game.wait_for_strip("the Space cell to follow the key", |strip| strip.space == down);
    }
}

fn tab_goes_through_the_scenes(game: &mut Game) {
    for scene in ["sphere", "asteroids", "lander"] {
        game.tap("Tab");
        game.wait_for_row(scene, |row| row.text("Scene") == scene);
        game.wait_for_picture(scene, |picture| (shows_globe(&picture) == (scene == "sphere")).then_some(()));
    }
}

fn every_mode_runs_with_vsync_on_and_off(game: &mut Game) {
    for (key, mode, usual) in MODES {
        for (key, wanted) in [(key, usual), ("v", !usual)] {
            let what = format!("{mode} with vsync {wanted}");
            game.tap(key);
            let is_set = |row: &Row| row.text("Mode") == mode && vsync(row) == wanted;
            let first = game.wait_for_row(&what, |row| is_set(row) && row.number("Steps") > 0.0);
            let time_us = first.number("AnimationTime") * 1000.0;
            game.wait_for_strip(&format!("{what} to be drawn"), |strip| f64::from(strip.time_us) > time_us + 50_000.0);
        }
    }
}

fn holding_v_toggles_once(game: &mut Game) {
    game.tap("0");
    game.wait_for_row("vsync to be on", vsync);
    let before = game.rows.len() - 1;
    game.hold("v", true);
    game.wait_for_row("vsync to go off", |row| !vsync(row));
    // Auto-repeat starts after two thirds of a second at most, and then comes 25 times a second.
    game.run_for(1200.0);
    game.hold("v", false);
    game.run_for(100.0);
    assert_eq!(game.rows[before..].windows(2).filter(|pair| vsync(&pair[0]) != vsync(&pair[1])).count(), 1);
}

fn play(protocol: Protocol, backend: Backend) {
    let display = Display::new(protocol);
    let mut game = Game::start(&display, backend, "--seed 1");
    let first = game.wait_for_row("a frame", |_| true);
    assert_eq!((first.text("Mode"), vsync(&first), first.text("Scene")), ("paced", true, "lander"));

    space_reaches_the_screen(&mut game);
    tab_goes_through_the_scenes(&mut game);
    every_mode_runs_with_vsync_on_and_off(&mut game);
    holding_v_toggles_once(&mut game);
    let shown = game.wait_for_strip("a last frame", |_| true);
    let summary = game.quit();

    assert_eq!((&summary["mode"], &summary["vsync_requested"]), (&"paced".into(), &false.into()), "{summary}");
    let times: Vec<f64> = game.rows.iter().map(|row| row.number("AnimationTime")).collect();
    assert!(times.is_sorted(), "the time shown went back");
    let logged = times.iter().any(|time_ms| (time_ms * 1000.0 - f64::from(shown.time_us)).abs() < 2.0);
    assert!(logged, "no frame in the log has the strip's time, {shown:?}");
}

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn the_keys_work_on_wayland_with_vulkan() {
    play(Protocol::Wayland, Backend::Vulkan);
}

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn the_keys_work_on_wayland_with_opengl() {
    play(Protocol::Wayland, Backend::Gl);
}

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn the_keys_work_on_x11_with_vulkan() {
    play(Protocol::X11, Backend::Vulkan);
}

#[test]
#[ignore = "needs a virtual display: run scripts/test"]
fn the_keys_work_on_x11_with_opengl() {
    play(Protocol::X11, Backend::Gl);
}
