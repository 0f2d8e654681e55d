//! The player's own game on the six machines.

use std::cell::RefCell;
use std::rc::Rc;

use super::desk::{Desk, USUAL, words};
use super::*;
use crate::engine::Order;
use crate::engine::pacing::Mode;
use crate::lab::tests::{assert_near, millis};
use crate::lab::{Machine, PRESETS, Preset};
use crate::settings::MACHINES;
use crate::trace::Monitor;
use crate::ui::colour::AMBER;

/// A window at `hertz` that starts on this machine and in this mode.
pub fn desk_at(hertz: u32, machine: &str, mode: &str) -> Desk {
    let (machine, mut timing) = (Preset::named(machine), Timing::default());
    timing.pick(Mode::named(mode).unwrap());
    timing.frame_latency = machine.and_then(|preset| preset.frame_latency);
    let window = Machine { refresh: Rate::hertz(hertz), wake_noise: millis(1), ..Machine::default() };
    Desk::start(window, Stored::default(), Start { machine, timing, ..Start::default() }, true)
}

pub fn desk_on(machine: &str, mode: &str) -> Desk {
    desk_at(60, machine, mode)
}

impl Desk {
    pub fn monitor(&self) -> &Monitor {
        &self.shell().machines.emulator().unwrap().film.monitor
    }

    pub fn set(&mut self, choice: Choice) -> &mut Desk {
        self.post(News::Set(choice)).wait(50)
    }

    /// How far the game moves in each of the window's frames, in milliseconds.
    fn moves_shown(&mut self, for_millis: i64) -> Vec<f64> {
        let times = Rc::new(RefCell::new(Vec::new()));
        let kept = times.clone();
        let shown = |shell: &Shell| shell.machines.emulator().unwrap().shot().game_time.millis();
        self.eye.watch = Some(Box::new(move |shell, _| kept.borrow_mut().push(shown(shell))));
        self.wait(for_millis).eye.watch = None;
        times.take().windows(2).map(|pair| pair[1] - pair[0]).collect()
    }
}

#[test]
fn the_key_goes_through_the_labs_six_and_back_and_each_is_marked_as_simulated() {
    assert!(PRESETS.iter().map(|preset| preset.name).eq(MACHINES.into_iter().skip(1)));
    let mut desk = desk_on("real", "paced");
    assert!(!desk.wait(500).shows("imulated"));
    for preset in &PRESETS {
        // By then the notice has gone.
        desk.tap(&[Key::F4]).wait(8000);
        assert_eq!(desk.shell().machine().unwrap().name, preset.name);
        for _ in 0..3 {
            assert!(desk.tap(&[Key::G]).shows("imulated"), "{}", preset.name);
        }
    }
    desk.tap(&[Key::F4]);
    assert!(desk.shell().machine().is_none() && desk.shell().settings().timing == Timing::default());
}

#[test]
fn one_flight_goes_on_through_every_machine_in_every_game_and_its_recording_plays_true() {
    for tabs in 0..3 {
        let mut desk = desk_on("real", "paced");
        desk.wait(300).tap(&vec![Key::Tab; tabs]).tap(&[Key::Up]);
        let scene = desk.world().scene;
        let (number, mut before) = (desk.world().game_number(scene), desk.world());
        for key in [Key::F4, Key::Digit6, Key::F4, Key::F4, Key::Digit0, Key::F4, Key::F4, Key::F4, Key::F4] {
            let world = desk.tap(&[key]).hold(Key::Left, true).wait(100).hold(Key::Left, false).wait(200).world();
            let edges = |world: &crate::world::World| world.orders.commands(scene)[0].edges[Button::Left as usize];
            assert_eq!(edges(&world).wrapping_sub(edges(&before)), 2, "{scene:?} {key:?}");
            assert!(world.is_played(scene) && world.game_number(scene) == number && world != before);
            before = world;
        }
        desk.tap(&[Key::F4]).post(Post::Order(Order::Quit)).wait(200);
        let recording =
            |request: &Request| if let Request::SaveRecording(run) = request { Some(run.clone()) } else { None };
        let run = desk.requests.iter().find_map(recording).unwrap();
        assert!(run.duration() > millis(3000) && run.verify().matches(), "{scene:?}");
    }
}

#[test]
fn nothing_is_earned_on_a_machine_and_no_warning_is_given() {
    for (machine, earns) in [("real", true), ("office", false)] {
        let mut desk = desk_on("real", "paced");
        desk.wait(300).tap(&[Key::Tab, Key::Tab, Key::Space, Key::R]).set(Choice::Machine(machine));
        desk.hold(Key::Left, true).hold(Key::Space, true).wait(1000);
        assert!(!words(desk.look(&[USUAL]), ' ').contains("stopped"));
        assert!(desk.wait(7000).world().asteroids.score > 0);
        desk.tap(&[Key::Backspace]).post(Post::Order(Order::Quit)).wait(200);
        let keeps = |request: &Request| matches!(request, Request::Save(Save::Scores(_)) | Request::KeepTotal(..));
        assert_eq!(desk.requests.iter().any(keeps), earns, "{machine}");
    }
}

#[test]
fn a_window_of_another_rate_adds_no_stutter_and_hides_none() {
    let spread = |hertz: u32, machine: &str, mode: &str| {
        let moves = desk_at(hertz, machine, mode).wait(3000).moves_shown(2000);
        let mean = moves.iter().sum::<f64>() / moves.len() as f64;
        moves.iter().map(|moved| (moved - mean).abs()).sum::<f64>() / moves.len() as f64
    };
    for (hertz, machine) in [(60, "office"), (60, "gaming"), (60, "television"), (144, "office"), (60, "variable")] {
        let even = spread(hertz, machine, "paced");
        assert!(even < 0.7, "{machine} at {hertz} Hz: {even}");
    }
    for (machine, mode) in [("television", "interrupt"), ("laptop", "paced"), ("phone", "fixed")] {
        let uneven = spread(60, machine, mode);
        assert!(uneven > 1.5, "{mode} on {machine}: {uneven}");
    }
}

#[test]
fn the_screen_tears_with_vsync_off_and_a_pause_keeps_the_tear() {
    let notches = |desk: &mut Desk| {
        let canvas = desk.look(&[USUAL]);
        canvas.triangles.iter().filter(|it| it.colours[0] == AMBER && it.corners[0].x == 0.0).count()
    };
    let mut desk = desk_on("office", "vblank");
    assert_eq!(notches(desk.wait(500)), 0);
    assert!((3..=4).contains(&notches(desk.tap(&[Key::V]).wait(500))));
    assert!(notches(desk.tap(&[Key::P]).wait(2000)) >= 3);
    assert_eq!(notches(desk.tap(&[Key::P, Key::V]).wait(500)), 0);
}

#[test]
fn the_keys_for_time_and_trouble_act_on_the_machine() {
    let mut desk = desk_on("gaming", "fixed");
    let mut moved_by = |keys: &[Key]| {
        let before = desk.shell().machines.emulator().map_or(Span::ZERO, |it| it.shot().game_time);
        desk.tap(keys).wait(950);
        (desk.shell().machines.emulator().unwrap().shot().game_time - before).millis()
    };
    moved_by(&[]);
    assert_near(Some(moved_by(&[Key::Comma])), 200.0, 0.2);
    moved_by(&[Key::Comma, Key::P, Key::Period]);
    assert_eq!(moved_by(&[]), 0.0);
    assert_near(Some(moved_by(&[Key::Period])), 16.667, 0.001);
    assert_near(Some(moved_by(&[Key::P])), 1000.0, 0.08);
    assert!(desk.tap(&[Key::B]).wait(400).monitor().last_second.unwrap().longest > 35.0);
    assert!(desk.tap(&[Key::Semicolon; 2]).wait(1500).monitor().figures.unwrap().fps < 100.0);
    let summary = desk.shell().simulated_summary().unwrap();
    assert!(summary.basis == crate::trace::Basis::Simulated && summary.mode == "fixed" && summary.fps < Some(100.0));
}

#[test]
fn a_visit_and_a_server_are_on_the_real_computer() {
    let mut desk = desk_on("laptop", "sleep");
    let before = desk.wait(500).tap(&[Key::Space]).world().lander.time;
    assert!(desk.tap(&[Key::C, Key::F4]).wait(2000).shell().machine().is_none());
    let flown = desk.tap(&[Key::C]).wait(500).world().lander.time - before;
    assert!(desk.shell().machine().is_some() && flown > millis(100) && flown < millis(400), "{flown:?}");
    let mut shell = Shell::fresh();
    shell.tap(&[Key::F4]).set_connected(true);
    assert!(shell.tap(&[Key::F4]).machine().is_none() && shell.said("real computer"));
}

#[test]
fn a_script_runs_on_a_machine_and_one_that_fails_there_is_reported() {
    let mut desk = desk_on("gaming", "paced");
    desk.post(News::Script(Mode::script("a.lua", "vsync(true) while true do step(DT) draw() end"))).wait(2000);
    assert_near(desk.monitor().figures.map(|figures| figures.game_speed), 2.4, 0.01);
    assert!(desk.post(News::Script(Mode::script("b.lua", "step(DT) draw() nothing()"))).wait(500).shows("b.lua"));
    assert_eq!(desk.shell().settings().timing.mode, Mode::TEXTBOOK);
    desk.post(News::Script(Mode::script("c.lua", "while true do step(DT) draw() end"))).wait(500);
    assert_eq!(desk.shell().settings().timing.mode.name, "c.lua");
}

#[test]
fn a_marker_names_the_vsync_that_comes_with_a_mode() {
    let mut desk = desk_on("office", "paced");
    let history = &desk.wait(300).tap(&[Key::V]).wait(300).tap(&[Key::Digit5]).wait(300).monitor().history;
    let marks: Vec<&str> = history.marks.within(history.start()..history.end()).map(|(_, mark)| &**mark).collect();
    assert_eq!(marks, ["vsync off", "paced → vblank, vsync on"]);
}

#[test]
fn each_frame_of_a_machine_is_handed_on_once_for_the_log() {
    let mut desk = desk_on("gaming", "vblank");
    let frames = Rc::new(RefCell::new(Vec::new()));
    let kept = frames.clone();
    desk.wait(500).eye.watch = Some(Box::new(move |shell, _| {
        let (machine, fresh) = shell.simulated_frames().unwrap();
        kept.borrow_mut().extend(fresh.iter().map(|record| (machine, record.mode, u64::from(record.id))));
    }));
    desk.wait(1000).eye.watch = None;
    let frames = frames.take();
    assert!(frames.len().abs_diff(144) <= 3, "{}", frames.len());
    assert!(frames.iter().zip(frames[0].2..).all(|(frame, id)| *frame == ("gaming", "vblank", id)));
    assert!(desk.tap(&[Key::Backspace]).wait(100).shell().simulated_frames().is_none());
}
