//! What theory predicts for each loop, reached by running it.

use super::*;
use crate::engine::pacing::MODES;
use crate::lab::{BlocksIn, Unsynchronised};

const WITHIN: f64 = 0.02;

fn run(mode: &str, scenario: &str) -> Summary {
    summarise(&staged(mode, scenario))
}

#[test]
fn unthrottled_runs_as_fast_as_the_work_allows() {
    let summary = run("unthrottled", "trs-80");
    assert_near(summary.fps, 500.0, WITHIN);
    assert_near(summary.game_speed, 8.33, WITHIN);
}

#[test]
fn a_delay_loop_is_right_at_home_and_twice_too_fast_on_a_computer_twice_as_fast() {
    assert_near(summarise(&plain("delay-loop")).game_speed, 1.0, WITHIN);
    let summary = run("delay-loop", "faster-computer");
    assert_near(summary.game_speed, 2.0, WITHIN);
    assert_near(summary.cpu_percent, 100.0, WITHIN);
}

#[test]
fn work_adds_to_a_sleep() {
    let summary = run("sleep", "sleep-plus-work");
    assert_near(summary.fps, 6.67, WITHIN);
    assert_near(summary.game_speed, 0.667, WITHIN);
}

#[test]
fn clock_alignment_is_steady_until_it_skips_beats() {
    let steady = run("clock-aligned", "on-the-beat");
    assert_near(steady.game_speed, 1.0, WITHIN);
    assert_eq!(steady.missed_beats, Some(0));
    let skipping = run("clock-aligned", "skipped-beat");
    assert_near(skipping.game_speed, 0.5, WITHIN);
    assert_near(skipping.missed_beats.map(|beats| beats as f64 / skipping.seconds), 15.0, WITHIN);
}

#[test]
fn vblank_takes_its_speed_from_the_display() {
    assert_near(run("vblank", "fast-display").game_speed, 2.4, WITHIN);
    assert_near(run("vblank", "slow-display").game_speed, 0.833, WITHIN);
}

#[test]
fn vblank_halves_after_an_overrun_unless_frames_may_queue() {
    for blocks_in in [BlocksIn::Acquire, BlocksIn::Present] {
        let mut experiment = staged("vblank", "overrun");
        experiment.machine.blocks_in = blocks_in;
        let summary = summarise(&experiment);
        assert_near(summary.fps, 30.0, WITHIN);
        assert_near(summary.game_speed, 0.5, WITHIN);
        assert_near(summary.missed_refreshes.map(|missed| missed as f64), 1800.0, WITHIN);
        experiment.timing.frame_latency = Some(2);
        assert_near(summarise(&experiment).fps, 50.0, WITHIN);
    }
}

#[test]
fn a_stepping_thread_is_not_slowed_by_slow_drawing() {
    for mode in ["interrupt", "threaded"] {
        let summary = run(mode, "slow-drawing");
        assert_near(summary.game_speed, 1.0, WITHIN);
        assert!((15.0..=25.0).contains(&summary.fps.unwrap()), "{summary:?}");
    }
}

#[test]
fn a_thread_that_sleeps_is_slowed_by_its_steps() {
    assert_near(run("threaded", "slow-steps").game_speed, 0.893, WITHIN);
}

#[test]
fn variable_steps_slow_down_past_their_clamp() {
    assert_near(run("variable", "crawl").game_speed, 0.5, WITHIN);
}

#[test]
fn sixty_steps_on_a_television_double_up_every_seventeen_seconds() {
    let (_, records) = film(&staged("fixed", "double-steps"));
    assert_near(Some(records.iter().filter(|record| record.steps == 2).count() as f64), 36.0, WITHIN);
}

#[test]
fn interpolation_removes_the_judder_of_a_faster_display() {
    let (without, with) = (run("fixed", "judder"), run("fixed", "fast-display"));
    assert_near(without.game_speed, 1.0, WITHIN);
    assert_near(without.animation_error_ms_mean, 8.1, WITHIN);
    assert_near(with.game_speed, 1.0, WITHIN);
    assert!(with.animation_error_ms_mean.unwrap() < 1e-4);
}

#[test]
fn each_queued_frame_adds_a_refresh_of_input_delay() {
    for frame_latency in 1..=3 {
        let mut experiment = plain("fixed");
        experiment.timing.frame_latency = Some(frame_latency);
        assert_near(summarise(&experiment).input_delay_ms_mean, (f64::from(frame_latency) + 0.5) * 16.667, 0.04);
    }
}

#[test]
fn a_mailbox_shows_one_frame_a_refresh_however_many_are_drawn() {
    let mut experiment = Experiment { duration: seconds(5), ..plain("unthrottled") };
    experiment.machine.unsynchronised = Unsynchronised::Mailbox;
    let (summary, records) = film(&experiment);
    assert_near(summary.fps, 1000.0, WITHIN);
    assert_near(Some(records.iter().filter(|record| record.displayed.is_some()).count() as f64), 300.0, WITHIN);
}

#[test]
fn the_same_commands_end_alike_in_every_mode_that_keeps_fixed_time_and_in_no_runaway() {
    let ends_alike =
        |experiment: Experiment| experiment.run(&experiment.autopilot_flight(), &mut (), |_| true).same_as_reference;
    for mode in MODES.iter().filter(|mode| mode.keeps_fixed_time) {
        for scenario in ["everyday", "fast-display", "slow-drawing"] {
            assert!(ends_alike(staged(mode.name, scenario)), "{} in {scenario}", mode.name);
        }
    }
    for mode in ["clock-aligned", "vblank"] {
        assert!(ends_alike(plain(mode)), "{mode} is right on the machine that it was written for");
    }
    for mode in ["unthrottled", "vblank", "variable"] {
        assert!(!ends_alike(staged(mode, "fast-display")), "{mode}");
    }
}
