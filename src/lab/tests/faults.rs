//! Troubles with time that every mode, or every sound one, must survive.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::engine::pacing::{LONGEST_CATCH_UP, MODES};
use crate::engine::play::{Controls, Source};
use crate::engine::{FrameMail, Order};
use crate::time::{Moment, Rate};
use crate::world::{Button, Command, Cue, Rules, Scene, World};

/// Counts the presses of Space that steps are given.
struct Counter(Arc<AtomicU32>, Command);

impl Source for Counter {
    fn first_world(&self) -> World {
        World::new(1, Rules::default(), Scene::Lander)
    }

    fn step(&mut self, world: &World, controls: &Controls, _: Span, _: Moment, _: &mut Vec<Cue>) -> World {
        let earlier = std::mem::replace(&mut self.1, controls.commands[0]);
        self.0.fetch_add(self.1.presses(&earlier, Button::Primary).into(), Ordering::Relaxed);
        world.clone()
    }
}

#[test]
fn a_brief_tap_counts_once_in_every_mode_whether_frames_take_no_step_or_five() {
    for mode in &MODES {
        for (hertz, work) in [(10, 1), (60, 80)] {
            let mut experiment = plain(mode.name);
            (experiment.timing.tick_rate, experiment.machine.work) = (Rate::hertz(hertz), millis(work));
            let (mut computer, count) = (experiment.boot(), Arc::new(AtomicU32::new(0)));
            computer.post(
                computer.now(),
                FrameMail::Order(Order::Visit(Box::new(Counter(count.clone(), Command::default())))),
            );
            let mut keys = Command::default();
            for _ in 0..20 {
                for (after, down) in [(437, true), (3, false)] {
                    computer.run_for(millis(after), &mut ());
                    keys.set(Button::Primary, down);
                    computer.give(Event::Command(keys));
                }
            }
            computer.run_for(seconds(1), &mut ());
            assert_eq!(count.load(Ordering::Relaxed), 20, "{} at {hertz} Hz", mode.name);
        }
    }
}

#[test]
fn steps_that_cost_two_periods_are_bounded_shown_and_soon_forgotten() {
    for mode in MODES.iter().filter(|mode| mode.keeps_fixed_time) {
        let experiment = staged(mode.name, "spiral");
        let (summary, records) = film(&experiment);
        let spiral = during(&experiment, &records, seconds(12), seconds(29));
        assert!(spiral.iter().all(|record| record.steps <= 16 && record.frame_time() < millis(600)), "{}", mode.name);
        let delays: Vec<Span> = spiral.iter().filter_map(|record| record.input_delay).collect();
        assert!(delays.len() > 8 && delays.iter().all(|delay| *delay < millis(1200)), "{}: {delays:?}", mode.name);
        assert_near(summary.dropped_ms, 10_000.0, 0.06);
        let after = during(&experiment, &records, seconds(32), seconds(36));
        assert_near(Some(speed(after)), 1.0, 0.01);
        assert_near(Some(after.len() as f64), 240.0, 0.02);
    }
}

#[test]
fn a_suspend_or_a_stall_simulates_no_more_than_the_clamp_and_spares_the_statistics() {
    for mode in &MODES {
        let calm = summarise(&Experiment { duration: seconds(20), ..plain(mode.name) });
        for (scenario, gap_ms) in [("suspend", 28_800_000.0), ("window-drag", 3000.0)] {
            let (summary, records) = film(&Experiment { duration: seconds(20), ..staged(mode.name, scenario) });
            let label = format!("{} in {scenario}: {summary:?}", mode.name);
            // A second thread steps on while a window is dragged, which is its whole point.
            if !(mode.steps_on_a_thread() && scenario == "window-drag") {
                assert!(records.iter().all(|record| record.advance <= LONGEST_CATCH_UP + millis(17)), "{label}");
            }
            assert_near(summary.frame_ms_max, gap_ms, 0.01);
            assert_near(summary.game_speed, calm.game_speed.unwrap(), 0.02);
            assert_near(summary.frame_ms_p99, calm.frame_ms_p99.unwrap(), 0.02);
            assert!(summary.animation_error_ms_mean.unwrap() < calm.animation_error_ms_mean.unwrap() + 0.5, "{label}");
        }
    }
}

#[test]
fn a_thousand_cheap_steps_a_second_keep_up() {
    for mode in MODES.iter().filter(|mode| mode.keeps_fixed_time) {
        let summary = summarise(&Experiment { duration: seconds(10), ..staged(mode.name, "thousand-steps") });
        assert_near(summary.game_speed, 1.0, 0.002);
        assert_near(summary.fps, 60.0, 0.01);
        assert_eq!(summary.dropped_ms, Some(0.0));
    }
}

#[test]
fn shown_time_never_goes_back_whatever_the_frame_times() {
    for mode in &MODES {
        let (_, records) = film(&staged(mode.name, "chaos"));
        assert!(records.len() > 100 && records.iter().all(|record| record.advance >= Span::ZERO), "{}", mode.name);
    }
}

#[test]
fn a_coarse_sleep_slows_the_loop_that_trusts_it_but_not_the_paced_one() {
    assert!(summarise(&staged("sleep", "coarse-sleep")).game_speed.unwrap() < 0.6);
    let paced = summarise(&staged("paced", "coarse-sleep"));
    assert_near(paced.game_speed, 1.0, 0.001);
    assert!(paced.missed_refreshes.unwrap() * 100 < paced.frames, "{paced:?}");
}

#[test]
fn a_month_of_uptime_changes_nothing() {
    for mode in &MODES {
        let motion = |scenario| {
            let mut experiment = Experiment { duration: seconds(3), ..staged(mode.name, "everyday") };
            (Scenario::named(scenario).unwrap().set_up)(&mut experiment);
            let (summary, records) = film(&experiment);
            (summary, records.iter().map(|record| record.game_time).collect::<Vec<_>>())
        };
        assert_eq!(motion("long-uptime"), motion("everyday"));
    }
}
