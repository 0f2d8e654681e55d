//! What the policy chooses. Each of its parts has a test here that fails without it.

use frameburn_pacer::simulated::{Platform, Refresh, Stalls};
use frameburn_pacer::{Rate, Reason, Span};

use crate::rig::*;

fn with_and_without_display_times(hertz: f64, noise: f64) -> [Platform; 2] {
    [noisy(hertz, noise), told(hertz, noise)]
}

#[track_caller]
fn assert_no_worse([paced, textbook]: [Figures; 2]) {
    assert!(paced.score <= textbook.score + (0.03 * textbook.score).max(3.0), "{paced:?} against {textbook:?}");
}

#[test]
fn calm_frames_start_a_sixteenth_of_a_refresh_before_they_must() {
    for machine in with_and_without_display_times(60.0, 0.0) {
        let paced = Rig::paced(machine, cpu(3.0, 0.0)).settled();
        assert!(paced.worst_error_ms < 0.001 && paced.delay_ms < 8.34 + 3.0 + 1.3, "{paced:?}");
    }
}

#[test]
fn ordinary_noise_misses_no_refresh() {
    for machine in with_and_without_display_times(240.0, 1.0) {
        let paced = Rig::paced(machine, cpu(0.5, 1.5)).settled();
        assert!(paced.jumps == 0, "{paced:?}");
    }
}

#[test]
fn the_processors_overlap_where_together_they_are_too_slow() {
    for (hertz, load) in [(60.0, cpu_and_gpu(10.0, 12.0)), (144.0, cpu_and_gpu(3.0, 5.0))] {
        for (mut machine, gpu_times) in
            with_and_without_display_times(hertz, 0.2).into_iter().flat_map(|it| [(it, true), (it, false)])
        {
            machine.gpu_times = gpu_times;
            let [paced, textbook] = both(machine, load, 1);
            assert_near(paced.fps, hertz, if gpu_times { 0.001 } else { 0.02 });
            assert!(!gpu_times || paced.delay_ms < textbook.delay_ms - 1.0, "{paced:?} against {textbook:?}");
        }
    }
}

#[test]
fn frames_that_only_just_fit_keep_the_displays_rate() {
    for (hertz, noise, load) in [
        (144.0, 0.0, cpu(6.7, 0.0)),
        (144.0, 0.0, cpu(5.0, 3.0)),
        (144.0, 4.0, cpu(1.0, 0.0)),
        (240.0, 3.0, cpu(1.0, 0.0)),
        (360.0, 1.5, cpu(1.0, 0.0)),
        (360.0, 0.2, cpu(2.58, 0.0)),
        (60.0, 0.0, cpu(10.0, 10.0)),
        (60.0, 0.0, cpu(14.0, 2.8)),
    ] {
        for [paced, textbook] in (1..=4).map(|seed| both(noisy(hertz, noise), load, seed)) {
            assert_near(paced.fps, textbook.fps, 0.01);
        }
    }
}

#[test]
fn with_display_times_late_wake_ups_count_against_a_queue_of_one() {
    for seed in 1..=4 {
        assert_no_worse(both(told(60.0, 2.0), Load { gpu: 5.8, ..cpu(7.0, 2.3) }, seed));
    }
}

#[test]
fn a_lone_slow_frame_that_keeps_coming_is_given_room() {
    for (hertz, load, hitches) in [(60.0, cpu(3.0, 1.0), (7.0, 2.0)), (144.0, cpu(1.5, 0.0), (3.0, 1.0))] {
        for machine in with_and_without_display_times(hertz, 0.0) {
            let mut rig = Rig::paced(machine, load);
            rig.run_with_hitches(8.0, hitches);
            let paced = rig.run_with_hitches(40.0, hitches);
            assert!(paced.jumps == 0 && paced.delay_ms < 1500.0 / hertz - 1.0, "{paced:?}");
        }
    }
}

#[test]
fn a_heavy_scene_is_soon_met_and_soon_forgotten() {
    for machine in with_and_without_display_times(60.0, 0.3) {
        let mut rig = Rig::paced(machine, cpu(3.0, 1.0));
        let calm = rig.settled();
        rig.load = cpu(20.0, 11.0);
        rig.run(5.0);
        let heavy = rig.run(18.0);
        assert_no_worse([heavy, Rig::new(machine, rig.load, Engine::Textbook, 1).settled()]);
        assert!(heavy.score < 560.0, "{heavy:?}");
        rig.load = cpu(3.0, 1.0);
        rig.run(3.0);
        assert_near(rig.run(9.0).fps, 60.0, 0.001);
        assert_near(rig.run(2.0).delay_ms, calm.delay_ms, 0.1);
    }
}

#[test]
fn one_long_stall_is_over_when_it_ends() {
    for machine in with_and_without_display_times(60.0, 0.2) {
        let mut rig = Rig::paced(machine, cpu(2.0, 0.0));
        let calm = rig.settled();
        rig.simulator.platform.sleep_grain = Span::from_seconds(21);
        rig.run(0.1);
        rig.simulator.platform.sleep_grain = Span::ZERO;
        rig.run(2.0);
        assert_near(rig.run(2.0).delay_ms, calm.delay_ms, 0.1);
    }
}

#[test]
fn frequent_stalls_are_met_with_a_queue_and_rare_ones_are_not() {
    for machine in with_and_without_display_times(60.0, 0.2) {
        let [frequent, rare] = [0.5, 60.0].map(|seconds| {
            let mut rig = Rig::paced(machine, cpu(3.0, 1.0));
            rig.simulator.platform.stalls = Some(Stalls { longest: millis(30.0), every: millis(1000.0 * seconds) });
            rig.run(10.0);
            rig.run(120.0)
        });
        assert!(frequent.delay_ms > 35.0 && frequent.fps > 59.8 && rare.delay_ms < 20.0, "{frequent:?} {rare:?}");
    }
}

#[test]
fn scenes_that_come_and_go_do_not_rebuild_the_swap_chain_each_time() {
    let mut rig = Rig::paced(noisy(60.0, 0.3), cpu(7.0, 1.0));
    let scenes = |now: f64, load: &mut Load| load.gpu = if now % 4.0 < 2.0 { 4.0 } else { 12.0 };
    rig.run_with(8.0, scenes);
    let paced = rig.run_with(60.0, scenes);
    assert!(paced.rebuilds == 0 && paced.fps > 59.5, "{paced:?}");
}

#[test]
fn with_display_times_the_swap_chain_is_left_alone_whatever_frames_cost() {
    let mut rig = Rig::paced(told(60.0, 0.2), cpu(3.0, 1.0));
    let scenes = |now: f64, load: &mut Load| load.cpu = [3.0, 29.0, 15.0, 45.0][(now / 5.0) as usize % 4];
    rig.run_with(10.0, scenes);
    assert_eq!(rig.run_with(40.0, scenes).rebuilds, 0);
    rig.run_with(10.0, |_, load| load.cpu = 3.0);
    rig.pacer.pause();
    rig.now += millis(5000.0);
    assert_eq!(rig.run(10.0).rebuilds, 0, "after a pause");
}

#[test]
fn a_queue_that_the_driver_will_not_shorten_is_kept_short_by_the_start_time() {
    for mut machine in with_and_without_display_times(60.0, 0.3) {
        machine.frame_latencies = (2, 3);
        let paced = Rig::paced(machine, cpu(3.0, 1.0)).settled();
        assert!(paced.worst_error_ms < 0.02 && paced.delay_ms < 17.0, "{paced:?}");
    }
}

#[test]
fn a_compositors_deadline_is_learnt_once_and_forgotten_when_it_has_gone() {
    for deadline in [3.0, 8.0, 15.0] {
        let mut rig = Rig::paced(noisy(60.0, 0.3), cpu(2.0, 0.0));
        rig.change_monitor(|monitor| monitor.compositor = Some(millis(deadline)));
        rig.run(5.0);
        let paced = rig.run(60.0);
        assert!(
            paced.jumps <= 2 + 2 * u32::from(deadline > 10.0)
                && paced.fps > 59.5
                && paced.delay_ms < 25.0 + deadline + 6.5,
            "{deadline}: {paced:?}"
        );
        rig.change_monitor(|monitor| monitor.compositor = Some(Span::ZERO));
        rig.run(200.0);
        assert!(rig.run(5.0).delay_ms < paced.delay_ms - deadline / 4.0, "{deadline}");
    }
}

#[test]
fn a_deadline_that_wanders_is_kept_clear_of() {
    for mut machine in with_and_without_display_times(60.0, 0.2) {
        (machine.monitor.compositor, machine.monitor.wander) = (Some(millis(3.0)), millis(2.0));
        let mut rig = Rig::paced(machine, cpu(2.0, 0.5));
        rig.run(10.0);
        let paced = rig.run(120.0);
        assert!(paced.jumps <= 8 && paced.delay_ms < 37.0, "{paced:?}");
    }
}

#[test]
fn misses_that_keep_coming_unexplained_get_the_textbook_loop_until_they_stop() {
    for seed in 0..12 {
        let hertz = [60.0, 144.0][seed as usize % 2];
        let [(mut rig, paced), (_, textbook)] = [Engine::Paced, Engine::Textbook].map(|engine| {
            let mut rig = Rig::new(told(hertz, 0.3), cpu(200.0 / hertz, 0.5), engine, seed).reporting(hertz);
            rig.run(2.0);
            rig.change_monitor(|monitor| monitor.skips_per_mille = 250 + 20 * seed as u32);
            let figures = rig.settled();
            (rig, figures)
        });
        assert_eq!(rig.pacer.decision().reason, Reason::Unexplained);
        assert_near(paced.fps, textbook.fps, 0.03);
        rig.change_monitor(|monitor| monitor.skips_per_mille = 0);
        rig.run(4.0);
        assert_near(rig.run(2.0).fps, hertz, 0.02);
        assert_ne!(rig.pacer.decision().reason, Reason::Unexplained);
    }
}

#[test]
fn a_compositor_that_seldom_lets_a_refresh_go_by_costs_no_more_frames() {
    for seed in 0..20 {
        let mut machine = told(60.0, 0.3);
        machine.monitor.skips_per_mille = 6 * seed as u32;
        let [paced, textbook] = both(machine, cpu(3.0, 0.5), seed);
        assert_near(paced.fps, textbook.fps, 0.03);
        assert!(seed > 3 || paced.delay_ms < 30.0, "a hiccup was taken for a deadline: {paced:?}");
    }
}

#[test]
fn a_frame_that_beats_the_deadline_shows_that_it_has_gone() {
    let mut rig = Rig::paced(noisy(60.0, 0.3), cpu(2.0, 0.0));
    rig.change_monitor(|monitor| monitor.compositor = Some(millis(8.0)));
    let before = rig.settled();
    rig.change_monitor(|monitor| monitor.compositor = Some(Span::ZERO));
    rig.run_with_hitches(30.0, (8.0, 30.0));
    assert!(rig.run(2.0).delay_ms < before.delay_ms - 4.0);
}

#[test]
fn half_rate_keeps_clear_of_a_blurred_deadline_wherever_in_the_refresh_it_falls() {
    for seed in 0..24 {
        let load = Load { gpu: 0.3 * seed as f64, gpu_jitter: 2.5, ..cpu(12.4, 1.0) };
        let paced = Rig::new(told(144.0, 0.5), load, Engine::Paced, seed).settled();
        assert!(paced.error_ms < 0.1, "{load:?}: {paced:?}");
    }
}

#[test]
fn frames_that_are_a_little_too_slow_run_free() {
    for machine in with_and_without_display_times(60.0, 0.3) {
        for load in [cpu(17.0, 2.0), Load { gpu: 15.0, gpu_jitter: 6.0, ..cpu(5.0, 1.0) }] {
            let [paced, textbook] = both(machine, load, 1);
            assert_near(paced.fps, textbook.fps, 0.04);
            assert_no_worse([paced, textbook]);
        }
    }
}

#[test]
fn a_drivers_frame_cap_costs_no_more_than_it_does_the_textbook_loop() {
    for hertz in [120.0, 144.0] {
        for mut machine in with_and_without_display_times(hertz, 1.0) {
            machine.cap = Some(Rate::hertz(30));
            let [paced, textbook] = [Engine::Paced, Engine::Textbook]
                .map(|engine| Rig::new(machine, cpu(5.0, 3.0), engine, 1).reporting(hertz).settled());
            assert!(
                paced.jumps <= textbook.jumps && paced.worst_error_ms <= textbook.worst_error_ms + 0.5,
                "{paced:?} {textbook:?}"
            );
        }
    }
}

#[test]
fn a_variable_refresh_starts_light_frames_late_too() {
    for mut machine in with_and_without_display_times(144.0, 0.2) {
        machine.monitor.refresh = Refresh::Variable;
        let [paced, textbook] = both(machine, cpu(2.0, 1.0), 1);
        assert!(paced.fps > 143.5 && paced.delay_ms < 0.6 * textbook.delay_ms, "{paced:?} against {textbook:?}");
    }
}

#[test]
fn a_display_that_waits_for_late_frames_does_not_follow_the_pacer_to_a_lower_rate() {
    let mut variable = noisy(144.0, 0.2);
    (variable.monitor.refresh, variable.gpu_times) = (Refresh::Variable, false);
    let mut eager = noisy(60.0, 0.2);
    (eager.monitor.compositor, eager.monitor.eager) = (Some(millis(3.8)), true);
    for (machine, load) in
        [(variable, cpu_and_gpu(1.5, 1.0)), (variable, cpu_and_gpu(1.5, 5.9)), (eager, cpu(1.5, 0.2))]
    {
        let mut rig = Rig::paced(machine, load);
        rig.run(20.0);
        assert_near(rig.settled().fps, machine.monitor.rate.per_second(), 0.003);
    }
}

#[test]
fn a_slow_gpus_frames_are_timed_by_what_can_be_known_of_it() {
    let run = |machine: Platform, gpu: f64, gpu_jitter: f64| {
        let mut rig = Rig::paced(machine, Load { gpu, gpu_jitter, ..cpu(5.0, 1.0) });
        rig.run(5.0);
        rig.run(30.0)
    };
    // A plan must not be scored as if the loop knew the time of a frame that the GPU has not finished.
    let steady = run(told(60.0, 0.3), 19.0, 2.0);
    assert!(steady.jumps < 80, "{steady:?}");
    // Where nobody can tell which refresh a frame will make, the mean is nearer than a guess.
    let erratic = run(noisy(60.0, 0.3), 14.0, 12.0);
    assert!(erratic.score < 460.0, "{erratic:?}");
}

#[test]
fn a_compositor_that_takes_every_second_refresh_gets_a_late_start_for_those_until_it_recovers() {
    for machine in with_and_without_display_times(60.0, 0.3) {
        let mut rig = Rig::paced(machine, cpu(3.0, 1.0)).reporting(60.0);
        rig.run(2.0);
        rig.change_monitor(|monitor| monitor.skips_per_mille = 1000);
        let paced = rig.settled();
        assert!(paced.jumps == 0 && paced.delay_ms < 16.7 + 14.0, "{paced:?}");
        rig.change_monitor(|monitor| monitor.skips_per_mille = 0);
        rig.run(2.5);
        assert_near(rig.run(1.0).fps, 60.0, 0.001);
    }
}

#[test]
fn display_times_tell_a_compositor_that_has_always_been_slow_from_a_frame_limiter() {
    let mut machine = told(60.0, 0.3);
    machine.monitor.skips_per_mille = 1000;
    let paced = Rig::paced(machine, cpu(3.0, 1.0)).reporting(60.0).settled();
    assert!(paced.jumps == 0 && paced.delay_ms < 16.7 + 9.0, "{paced:?}");
}
