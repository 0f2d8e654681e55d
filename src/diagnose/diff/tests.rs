use std::ops::Range;

use super::*;
use crate::diagnose::diagnose;
use crate::time::{Moment, Span};
use crate::trace::capture::{Capture, CapturedFrame, Instants};
use crate::world::math::Random;

const SECONDS: f64 = 20.0;

fn compared(capture: Capture) -> ComparedRun {
    let diagnosis = diagnose(&capture, None);
    ComparedRun::new(String::new(), capture, &diagnosis).unwrap()
}

/// `time` is given the seconds that have passed.
fn played(mut time: impl FnMut(f64) -> f64) -> ComparedRun {
    let (mut end, mut frames) = (Moment::ORIGIN, Vec::new());
    while end < Moment::ORIGIN + Span::from_seconds_f64(SECONDS) {
        let time = Span::from_millis_f64(time((end - Moment::ORIGIN).seconds()));
        frames.push(CapturedFrame::new(end, time, end + time, Instants::default()));
        end += time;
    }
    compared(Capture { frames, ..Capture::default() })
}

/// Nearly normal, with a standard deviation of 1.
fn normal(random: &mut Random) -> f64 {
    (0..3).map(|_| f64::from(random.between(-1.0, 1.0))).sum()
}

/// One run through the route that `seed` lays out: five scenes, each up to 30% from the game's level. The run has a
/// speed of its own, `spread` from the usual, drifts by 3%, reaches each scene early or late, and has chance hitches.
fn run(seed: u64, number: u64, spread: f64, slower: f64) -> ComparedRun {
    let (mut route, mut random) = (Random::new(seed, 0), Random::new(seed, number + 1));
    let (level, noise, hitches) = (route.between(8.0, 25.0), route.between(0.02, 0.1), route.between(0.0, 0.3));
    let scenes = [0.0, 4.0, 8.0, 12.0, 16.0]
        .map(|start: f64| (start + 0.04 * start.min(10.0) * normal(&mut random), level * route.between(0.7, 1.3)));
    let (speed, drift) = (slower * (1.0 + spread * normal(&mut random)), 0.03 * normal(&mut random));
    played(|seconds| {
        let scene = f64::from(scenes.iter().rfind(|(start, _)| *start <= seconds).unwrap().1);
        let hitch = if random.unit() < hitches * level / 1e3 { random.between(30.0, 120.0) } else { 0.0 };
        let jitter = f64::from(noise) * normal(&mut random);
        scene * speed * (1.0 + drift * (seconds / SECONDS - 0.5) + jitter) + f64::from(hitch)
    })
}

/// How many pairs were called changed, and how many of those worse.
fn trial(seeds: Range<u64>, runs: u64, spread: f64, slower: f64) -> (usize, usize) {
    let side = |seed, first, slower| (first..first + runs).map(|number| run(seed, number, spread, slower)).collect();
    let verdicts: Vec<Shift> =
        seeds.map(|seed| Diff::new(side(seed, 0, 1.0), side(seed, runs, slower)).verdict).collect();
    let count = |wanted: fn(&Shift) -> bool| verdicts.iter().filter(|verdict| wanted(verdict)).count();
    (count(|verdict| *verdict != Shift::NoClearChange), count(|verdict| *verdict == Shift::Worse))
}

#[test]
fn equal_runs_are_seldom_called_changed_and_a_slowdown_is_found() {
    assert!(trial(0..40, 1, 0.02, 1.0).0 + trial(0..20, 3, 0.02, 1.0).0 <= 3);
    assert!(trial(0..10, 3, 0.02, 1.1).1 >= 9);
}

#[test]
#[ignore = "gives the figures in docs/diagnose.md"]
fn over_many_pairs() {
    for (runs, spread) in [(3, 0.02), (1, 0.02), (3, 0.04), (1, 0.04)] {
        let [(changed, _), (_, found)] = [1.0, 1.1].map(|slower| trial(1000..1400, runs, spread, slower));
        println!("{runs} a side, {spread} between runs: of 400, {changed} equal changed and {found} slower found");
    }
}

#[test]
fn the_verdict_weighs_rates_against_hitches_and_the_findings_that_went_and_came_are_listed() {
    let game = |level: f64, hitch: f64| played(|seconds| if seconds.fract() < level / 1e3 { hitch } else { level });
    for (before, after, verdict, words) in [
        ((16.0, 60.0), (15.3, 15.3), Shift::Better, "Went: periodic-hitch"),
        ((16.0, 16.0), (16.0, 60.0), Shift::Worse, "Came: periodic-hitch"),
        ((16.0, 16.0), (10.0, 60.0), Shift::Mixed, "Better: frame rate from 62.5"),
        ((16.0, 60.0), (16.1, 60.0), Shift::NoClearChange, "Stayed: periodic-hitch"),
    ] {
        for (runs, basis) in [(1, "6 blocks of each run"), (2, "the spread between runs")] {
            let side = |(level, hitch)| (0..runs).map(|_| game(level, hitch)).collect();
            let diff = Diff::new(side(before), side(after));
            let text = text(&diff).replace('\n', " ");
            assert!(diff.verdict == verdict && text.contains(words) && text.contains(basis), "{text}");
        }
    }
}

#[test]
fn a_longer_loading_screen_is_no_change_but_a_fault_in_the_games_clock_is() {
    let loading = |until: f64| vec![played(|seconds| if seconds < until { 3.0 } else { 16.0 })];
    assert_eq!(Diff::new(loading(1.0), loading(6.0)).verdict, Shift::NoClearChange);
    let clocked = |step: u32| {
        let rows: String = (0..300).map(|frame| format!("10,{}\n", frame * 10 / step * step)).collect();
        vec![compared(Capture::read(format!("FrameTimeMs,AnimationTime\n{rows}").as_bytes(), None).unwrap())]
    };
    assert_eq!(report::headline(&Diff::new(clocked(25), clocked(10))), "Better: step-judder went.");
}

#[test]
fn a_regression_in_part_of_a_run_or_beside_one_more_run_is_found() {
    let during = |span: Range<f64>, millis: f64| played(|seconds| if span.contains(&seconds) { millis } else { 16.0 });
    let even = || during(0.0..0.0, 0.0);
    for (before, after) in [
        (vec![even()], vec![during(5.0..15.0, 50.0)]),
        (vec![even()], vec![during(5.0..6.0, 2000.0)]),
        (vec![even()], vec![during(0.0..20.0, 20.0), during(0.0..20.0, 21.5)]),
        (vec![during(0.0..8.0, 6.0), during(0.0..8.1, 6.0)], vec![even(), even()]),
        (vec![even(), even(), even()], [3.0, 9.0, 12.0].map(|at| during(at..at + 0.02, 150.0)).into()),
    ] {
        let diff = Diff::new(before, after);
        assert_eq!(diff.verdict, Shift::Worse, "{}", text(&diff));
    }
}

#[test]
fn a_quick_scene_that_slows_down_is_not_left_out_with_the_menu_that_both_sides_have() {
    let game = |quick: f64| {
        let time =
            |seconds: f64| if seconds < 2.0 { 3.0 } else { if (8.0..14.0).contains(&seconds) { quick } else { 16.0 } };
        vec![played(time), played(time)]
    };
    assert_eq!(Diff::new(game(5.0), game(16.0)).verdict, Shift::Worse);
    assert_eq!(Diff::new(game(3.5), game(6.0)).verdict, Shift::Worse);
}

#[test]
fn missing_rows_and_the_wrong_program_give_no_verdict() {
    let read = |header: &str, rows: String| {
        vec![compared(Capture::read(format!("{header}\n{rows}").as_bytes(), None).unwrap())]
    };
    let hitching = |has_hitches: bool| {
        let row = |frame: u32| match frame % 100 {
            0 if has_hitches => format!("{},100\n", frame * 10 + frame / 100 * 90),
            0 => String::new(),
            _ => format!("{},10\n", frame * 10 + frame / 100 * 90),
        };
        read("TimeInMs,MsBetweenPresents", (1..2000).map(row).collect())
    };
    let mixed = |rows: &str| read("Application,FrameTimeMs", rows.repeat(300));
    for (before, after, words) in [
        (hitching(true), hitching(false), "may be a hitch"),
        (mixed("game.exe,16\n"), mixed("game.exe,16\ntab.exe,8\ntab.exe,8\n"), "--process picks one"),
    ] {
        let diff = Diff::new(before, after);
        assert!(diff.verdict == Shift::CannotTell && report::headline(&diff).contains(words), "{}", text(&diff));
    }
    assert_eq!(Diff::new(mixed("old.exe,16\n"), mixed("new.exe,8\n")).verdict, Shift::Better);
}
