//! Named situations, each of which has caught a pacer out.

use frameburn_pacer::simulated::Refresh;
use frameburn_pacer::{Config, Moment, Pacer, Span, Vsync};

use crate::rig::{Chance, Engine, Machine, PLAIN, Rig, Tamper, millis};

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not within {share} of {expected}");
}

#[test]
fn frames_that_only_just_fit_keep_the_displays_rate() {
    for machine in [
        Machine { hertz: 144.0, work: 6.7, ..PLAIN },
        Machine { hertz: 144.0, work: 5.0, jitter: 3.0, latency: 2, ..PLAIN },
        Machine { hertz: 240.0, noise: 3.0, ..PLAIN },
        Machine { work: 10.0, jitter: 10.0, latency: 2, ..PLAIN },
        Machine { work: 14.0, jitter: 2.8, ..PLAIN },
    ] {
        let (rig, paced) = Rig::settled(machine, Engine::Paced);
        assert_near(paced.fps, Rig::settled(machine, Engine::Textbook).1.fps, 0.01);
        assert_ne!(rig.pacer.vsync(), Vsync::NotBlocking);
    }
}

#[test]
fn a_variable_refresh_runs_as_fast_as_the_work_allows() {
    for (latency, display_times) in [(1, false), (2, false), (1, true), (3, true)] {
        let machine = Machine { refresh: Refresh::Variable, work: 21.0, jitter: 3.0, latency, display_times, ..PLAIN };
        let (rig, paced) = Rig::settled(machine, Engine::Paced);
        assert_near(paced.fps, 1000.0 / 22.5, 0.005);
        assert_eq!((rig.pacer.vsync(), rig.hertz()), (Vsync::TooSlowToTell, None));
    }
}

#[test]
fn a_slow_display_and_a_loop_at_half_rate_are_told_apart() {
    for (hertz, swap_interval) in [(30.0, 1), (60.0, 2), (90.0, 2), (120.0, 3)] {
        let (rig, paced) = Rig::settled(Machine { hertz, work: 20.0, noise: 0.3, ..PLAIN }, Engine::Paced);
        assert_near(rig.hertz().unwrap(), hertz, 0.001);
        assert_eq!(rig.pacer.swap_interval(), swap_interval);
        assert!(paced.worst_error_ms < 0.02, "{hertz}: {paced:?}");
    }
}

#[test]
fn a_late_frames_slow_present_is_not_taken_for_a_refresh_in_between() {
    for seed in 0..100 {
        let (present_cost, work) = (1.5 + (seed % 5) as f64 * 0.6, 4.0 + (seed % 3) as f64);
        let machine = Machine { work, jitter: 2.0, noise: 1.0, present_cost, blocks_in_present: true, seed, ..PLAIN };
        let mut rig = Rig::new(Machine { hidden_queue: (seed % 2) as u8, ..machine }, Engine::Paced);
        rig.run(10.0);
        assert!(rig.hertz().is_none_or(|hertz| hertz < 61.0), "{:?}: {:?}", rig.hertz(), rig.machine);
    }
}

#[test]
fn a_slow_present_is_never_taken_for_a_display() {
    for seed in 0..80 {
        let (work, present_cost) = (1.0 + (seed % 40) as f64 * 0.7, 2.0 + (seed % 4) as f64);
        // At worst, the system reports the very rate at which the loop happens to run.
        let reported = (seed >= 40).then(|| 1000.0 / (work + 1.25 * present_cost));
        let machine = Machine { refresh: Refresh::Never, work, present_cost, reported, seed, ..PLAIN };
        let mut rig = Rig::new(machine, Engine::Paced);
        for _ in 0..200 {
            rig.run(0.1);
            assert_eq!((rig.pacer.vsync() == Vsync::Blocking, rig.hertz()), (false, None), "{machine:?}");
        }
    }
}

#[test]
fn a_steady_slow_present_is_never_taken_for_a_display() {
    for seed in 0..120 {
        let (present_cost, present_spread) = (4.0 + (seed % 12) as f64 * 1.5, 0.01 * (seed / 12) as f64);
        let machine = Machine { refresh: Refresh::Never, work: 0.5, present_cost, present_spread, seed, ..PLAIN };
        let mut rig = Rig::new(machine, Engine::Paced);
        for _ in 0..200 {
            rig.run(0.1);
            assert_ne!(rig.pacer.vsync(), Vsync::Blocking, "{machine:?}");
        }
    }
}

#[test]
fn only_a_loop_that_outruns_the_display_is_limited() {
    let never = Machine { refresh: Refresh::Never, hertz: 75.0, work: 4.0, present_cost: 2.0, ..PLAIN };
    for (machine, limit) in [
        (Machine { work: 0.5, present_cost: 0.0, ..never }, Some(60.0)),
        (Machine { reported: Some(75.0), ..never }, Some(75.0)),
        (Machine { counts_refreshes: true, ..never }, Some(75.0)),
        (Machine { counts_refreshes: true, work: 13.0, ..never }, None),
        (never, None),
    ] {
        let (rig, paced) = Rig::settled(machine, Engine::Paced);
        assert_eq!(rig.pacer.vsync(), limit.map_or(Vsync::TooSlowToTell, |_| Vsync::NotBlocking), "{machine:?}");
        assert_near(paced.fps, limit.unwrap_or(1000.0 / (machine.work + 2.5)), 0.01);
        assert_near(paced.speed, 1.0, 0.001);
    }
}

#[test]
fn a_reported_rate_that_is_wrong_costs_no_frames_and_is_not_repeated() {
    for (hertz, reported) in [(144.0, 60.0), (60.0, 144.0), (60.0, 120.0)] {
        let machine = Machine { hertz, reported: Some(reported), noise: 0.5, ..PLAIN };
        let (rig, paced) = Rig::settled(machine, Engine::Paced);
        assert_near(paced.fps, hertz, 0.001);
        assert_near(rig.hertz().unwrap_or(hertz), hertz, 0.001);
        assert!(paced.error_ms < 0.02, "{paced:?}");
    }
}

#[test]
fn display_times_that_are_missing_discarded_backward_or_absurd_do_no_harm() {
    let tampers: [Tamper; 8] = [
        |frame, at| (frame % 3 == 0).then_some(Some(at)),
        |frame, at| (frame < 400).then_some(Some(at)),
        |frame, at| Some((frame % 5 != 0).then_some(at)),
        |_, _| Some(Some(Moment::ORIGIN)),
        |frame, at| Some(Some(at - millis(if frame % 7 == 0 { 40.0 } else { 0.0 }))),
        |frame, at| Some(Some(at + millis(if frame % 50 == 0 { 300.0 } else { 0.0 }))),
        |_, at| Some(Some(at + Span::from_seconds(86_400 * 365))),
        |frame, at| Some(Some(at + millis((frame * frame % 97) as f64 / 6.0))),
    ];
    for (index, tamper) in tampers.into_iter().enumerate() {
        let mut rig = Rig::new(Machine { noise: 1.0, jitter: 3.0, display_times: true, ..PLAIN }, Engine::Paced);
        rig.tamper = tamper;
        rig.run(3.0);
        let paced = rig.run(30.0);
        assert!(paced.worst_error_ms < 0.02, "{index}: {paced:?}");
        assert_near(rig.hertz().unwrap(), 60.0, 0.0001);
    }
}

#[test]
fn display_times_let_slow_frames_be_halved_with_the_queue_left_alone() {
    let machine = Machine { work: 22.0, jitter: 3.0, latency: 3, display_times: true, ..PLAIN };
    let (rig, paced) = Rig::settled(machine, Engine::Paced);
    assert_eq!((rig.pacer.swap_interval(), rig.pacer.frame_latency()), (2, 3));
    assert!(paced.worst_error_ms < 0.02, "{paced:?}");
}

#[test]
fn an_engine_that_only_takes_the_delta_is_smooth() {
    for latency in 1..=3 {
        let machine = Machine { hertz: 144.0, noise: 1.0, jitter: 2.0, gpu: 2.0, latency, ..PLAIN };
        let (_, smoothed) = Rig::settled(machine, Engine::DeltaOnly);
        assert!(smoothed.error_ms < Rig::settled(machine, Engine::Textbook).1.error_ms / 100.0, "{smoothed:?}");
    }
}

#[test]
fn an_early_deadline_is_learnt_once() {
    for compositor in [1.0, 4.0, 8.0] {
        let mut rig = Rig::new(Machine { compositor: Some(compositor), noise: 0.3, work: 2.0, ..PLAIN }, Engine::Paced);
        rig.run(5.0);
        let paced = rig.run(120.0);
        assert!(paced.worst_error_ms < 0.02, "{compositor}: {paced:?}");
        assert!(paced.delay_ms < 16.7 + compositor + 5.5, "{compositor}: {paced:?}");
    }
}

#[test]
fn the_deltas_keep_up_with_the_clock_for_an_hour() {
    let mut rig = Rig::new(Machine { hertz: 59.94, noise: 1.0, ..PLAIN }, Engine::Paced);
    assert!((rig.run(3600.0).speed - 1.0).abs() * 3600.0 < 0.02);
}

#[test]
fn a_pause_is_no_part_of_any_delta_and_the_display_is_not_forgotten() {
    let (mut rig, _) = Rig::settled(Machine { noise: 0.5, ..PLAIN }, Engine::Paced);
    rig.pacer.pause();
    rig.now += Span::from_seconds(600);
    assert_near(rig.run(0.2).speed, 0.95, 0.1);
    assert!(rig.run(1.0).worst_error_ms < 0.02);
    assert_eq!(rig.pacer.vsync(), Vsync::Blocking);
}

#[test]
fn with_vsync_off_the_delta_is_the_time_that_passed() {
    let mut pacer = Pacer::new(Config::default());
    pacer.set_display(false, None);
    let mut now = Moment::ORIGIN;
    pacer.begin(now);
    for gap in (1..200).map(|frame| millis(f64::from(frame % 7) + 0.1)) {
        pacer.presented(now, now + gap);
        now += gap;
        assert_eq!((pacer.acquired(now, now), pacer.begin(now).delta, pacer.vsync()), (now, gap, Vsync::Off));
    }
}

#[test]
fn no_frame_allocates() {
    for work in [2.0, 21.0] {
        let mut rig = Rig::new(Machine { work, noise: 1.0, display_times: true, ..PLAIN }, Engine::Paced);
        assert_eq!(allocation_counter::measure(|| _ = rig.run(20.0)).count_total, 0);
    }
}

#[test]
fn slow_frames_of_a_steady_cost_stay_halved_once_the_trial_without_a_queue_is_over() {
    let (rig, figures) = Rig::settled(Machine { work: 23.35, jitter: 0.2, latency: 2, ..PLAIN }, Engine::Paced);
    assert_eq!((rig.pacer.swap_interval(), rig.pacer.frame_latency()), (2, 1));
    assert!(figures.error_ms < 0.02, "{figures:?}");
}

#[test]
fn a_rough_start_does_not_put_off_a_display_that_keeps_its_reported_rate() {
    let mut slow = 0;
    for seed in 0..40 {
        let mut rig = Rig::new(Machine { work: 5.0, noise: 0.3, reported: Some(60.0), seed, ..PLAIN }, Engine::Paced);
        // Wake-ups grow late for a few frames at a time, which spoils any experiment that is under way.
        for _ in 0..12 {
            rig.run(0.1 + 0.002 * seed as f64);
            rig.machine.noise = 6.0;
            rig.run(0.08);
            rig.machine.noise = 0.3;
        }
        rig.run(1.0);
        slow += u32::from(rig.pacer.vsync() != Vsync::Blocking);
        rig.run(4.0);
        assert_eq!(rig.pacer.vsync(), Vsync::Blocking, "seed {seed}");
    }
    assert!(slow <= 1, "{slow} of 40 took over a second");
}

#[test]
fn a_compositor_that_often_lets_a_refresh_go_by_gets_an_even_half_rate_until_it_recovers() {
    for seed in 0..120 {
        let (hertz, busy) = ([60.0, 144.0][seed as usize % 2], 0.6 + 0.003 * seed as f64);
        let light = Machine { hertz, work: 200.0 / hertz, jitter: 0.5, noise: 0.3, seed, ..PLAIN };
        let machine = Machine { busy, reported: Some(hertz), display_times: true, ..light };
        let (mut rig, paced) = Rig::settled(machine, Engine::Paced);
        let (_, free) = Rig::settled(machine, Engine::Textbook);
        assert!(paced.error_ms < free.error_ms / 2.0, "{machine:?}: {paced:?} against {free:?}");
        assert_near(paced.fps, hertz / 2.0, 0.03);
        rig.machine.busy = 0.0;
        rig.run(35.0);
        assert_near(rig.run(2.0).fps, hertz, 0.01);
    }
}

#[test]
fn the_full_rate_is_soon_back_after_a_short_holdup_or_a_long_and_even_one() {
    for (seed, (busy, seconds)) in (0..40).zip([(0.7, 1.0), (1.0, 30.0)].into_iter().cycle()) {
        let light = Machine { work: 3.0, jitter: 0.5, noise: 0.3, display_times: true, seed, ..PLAIN };
        let (mut rig, _) = Rig::settled(Machine { reported: Some(60.0), ..light }, Engine::Paced);
        rig.machine.busy = busy;
        rig.run(seconds);
        rig.machine.busy = 0.0;
        rig.run(3.0);
        assert_near(rig.run(1.0).fps, 60.0, 0.02);
    }
}

#[test]
fn passing_holdups_some_seconds_apart_are_not_taken_for_one_that_lasts() {
    for seed in 0..60 {
        let light = Machine { work: 3.0, jitter: 0.5, noise: 0.3, display_times: true, seed, ..PLAIN };
        let (mut rig, _) = Rig::settled(Machine { reported: Some(60.0), ..light }, Engine::Paced);
        let mut chance = Chance::new(seed, 3);
        for holdup in 0..5 {
            rig.machine.busy = chance.between(0.6, 0.95);
            rig.run(1.0);
            rig.machine.busy = 0.0;
            rig.run(3.0);
            let fps = rig.run(chance.between(2.0, 6.0)).fps;
            assert!(fps > 58.0, "{fps} after holdup {holdup} with seed {seed}");
        }
    }
}

#[test]
fn a_compositor_that_seldom_lets_a_refresh_go_by_costs_no_more_frames() {
    for seed in 0..60 {
        let light = Machine { work: 3.0, jitter: 0.5, noise: 0.3, display_times: true, seed, ..PLAIN };
        let machine = Machine { busy: 0.002 * seed as f64, reported: Some(60.0), ..light };
        assert_near(Rig::settled(machine, Engine::Paced).1.fps, Rig::settled(machine, Engine::Textbook).1.fps, 0.03);
    }
}

#[test]
fn wake_ups_on_a_coarse_timer_do_not_put_off_a_display_that_keeps_its_reported_rate() {
    let slow: Vec<f64> = (0..200)
        .map(|step| 50.0 + f64::from(step) * 0.47)
        .filter(|&hertz| {
            let machine = Machine { hertz, reported: Some(hertz), coarse_timer: true, noise: 0.05, ..PLAIN };
            let mut rig = Rig::new(machine, Engine::Paced);
            rig.run(2.0);
            rig.pacer.vsync() != Vsync::Blocking
        })
        .collect();
    assert!(slow.len() <= 2, "{} took over two seconds: {slow:.2?}", slow.len());
}

#[test]
fn the_time_between_slow_frames_counts_towards_a_fair_trade() {
    // The work alone would keep 121 frames a second, and half of 144 is under 60% of that.
    let slow = Machine { hertz: 144.0, work: 8.2, jitter: 0.1, noise: 0.3, lenient: true, ..PLAIN };
    let machine = Machine { display_times: true, reported: Some(144.0), ..slow };
    assert!(Rig::settled(machine, Engine::Textbook).1.fps < 118.0);
    assert_near(Rig::settled(machine, Engine::Paced).1.fps, 72.0, 0.001);
}

#[test]
fn wake_ups_that_creep_and_jump_back_do_not_put_off_a_display_that_reports_nothing() {
    let slow: Vec<String> = (0..200)
        .filter_map(|seed| {
            let creep = Chance::new(seed, 12).between(-0.2, 0.2);
            let machine = Machine { work: 7.0, jitter: 1.0, noise: 0.1, creep, lenient: true, seed, ..PLAIN };
            let mut rig = Rig::new(machine, Engine::Paced);
            rig.run(2.0);
            let (verdict, error_ms) = (rig.pacer.vsync(), rig.run(2.0).error_ms);
            (verdict != Vsync::Blocking || error_ms > 0.1)
                .then(|| format!("creep {creep:.3}: {verdict:?} {error_ms:.3}"))
        })
        .collect();
    assert!(slow.len() <= 8, "slow on {}: {}", slow.len(), slow.join(", "));
}

#[test]
fn a_step_in_the_cost_of_frames_is_not_taken_for_drift() {
    for (before, after, jitter, interval) in [(21.0, 18.0, 2.0, 1), (21.0, 17.0, 4.0, 1), (18.0, 21.0, 2.0, 2)] {
        let followed = (0..24).filter(|&seed| {
            let told = Machine { lenient: true, display_times: true, reported: Some(60.0), ..PLAIN };
            let mut rig = Rig::new(Machine { work: before, jitter, noise: 0.3, seed, ..told }, Engine::Paced);
            rig.run(4.0 + seed as f64 * 0.43);
            let was = rig.pacer.swap_interval();
            rig.machine.work = after;
            rig.run(4.0);
            (was, rig.pacer.swap_interval()) == (3 - interval, interval)
        });
        let followed = followed.count();
        assert!(followed >= 22, "{before} to {after} ms: {followed} of 24");
    }
}
