//! Hundreds of random, ordinary machines. On each the pacer must do no worse than the textbook loop, say nothing false,
//! and win clearly where there is room to.

use frameburn_pacer::Vsync;
use frameburn_pacer::simulated::Refresh;

use crate::rig::{Chance, Engine, Machine, PLAIN, Rig};

const MACHINES: u64 = 200;

fn machine(seed: u64) -> Machine {
    let mut chance = Chance::new(seed, 3);
    let hertz = chance.pick(&[50.0, 59.94, 60.0, 60.0, 75.0, 120.0, 144.0, 144.0, 165.0, 240.0, 360.0]);
    let period = 1000.0 / hertz;
    let (lightest, heaviest) = chance.pick(&[(0.05, 0.5), (0.5, 1.6)]);
    let most_jitter = chance.pick(&[0.0, 0.1, 0.5]);
    Machine {
        hertz,
        refresh: chance.pick(&[Refresh::Fixed, Refresh::Fixed, Refresh::Fixed, Refresh::Variable]),
        work: period * chance.between(lightest, heaviest),
        jitter: period * chance.between(0.0, most_jitter),
        noise: chance.pick(&[0.0, 0.2, 0.5, 1.0]),
        latency: chance.pick(&[1, 1, 2, 3]),
        blocks_in_present: chance.pick(&[false, true]),
        seed,
        ..PLAIN
    }
}

fn shortfall(machine: Machine) -> Option<String> {
    let [(watcher, textbook), (rig, paced)] =
        [Engine::Textbook, Engine::Paced].map(|engine| Rig::settled(machine, engine));
    let fixed = machine.refresh == Refresh::Fixed;
    let slower = paced.fps < 0.97 * textbook.fps;
    let fraction = machine.hertz / paced.fps;
    let steady = fixed && (fraction / fraction.round() - 1.0).abs() < 0.03;
    let fair = slower && steady && paced.fps >= 0.6 * textbook.fps && paced.error_ms <= textbook.error_ms / 2.0;
    let untrue = |rig: &Rig| {
        rig.pacer.vsync() == Vsync::NotBlocking
            || (fixed && rig.hertz().is_some_and(|hertz| (hertz / machine.hertz - 1.0).abs() > 0.01))
    };
    let cost = machine.work + machine.jitter + machine.noise + machine.gpu + machine.compositor.unwrap_or(0.0);
    let clean = paced.error_ms <= (textbook.error_ms / 20.0).max(0.02);
    let wins = clean && rig.pacer.vsync() == Vsync::Blocking && rig.hertz().is_some();
    let could_halve = fixed && textbook.fps < 0.8 * machine.hertz && cost < 1800.0 / machine.hertz;
    let checks = [
        ("speed", (paced.speed - 1.0).abs() > 0.003),
        ("fps", slower && !fair),
        ("error", paced.error_ms > (1.1 * textbook.error_ms).max(textbook.error_ms + 0.05)),
        ("delay", !fair && paced.delay_ms > (1.1 * textbook.delay_ms).max(textbook.delay_ms + 1.0)),
        ("verdict", untrue(&watcher) || untrue(&rig)),
        ("no win", fixed && cost <= 600.0 / machine.hertz && !(wins && paced.delay_ms < textbook.delay_ms)),
        ("uneven", could_halve && paced.error_ms > (textbook.error_ms / 10.0).max(0.02)),
    ];
    let (fault, _) = checks.into_iter().find(|(_, holds)| *holds)?;
    let Machine { hertz, refresh, work, jitter, noise, latency, seed, .. } = machine;
    Some(format!(
        "{fault}: seed {seed}, {hertz} Hz {refresh:?}, work {:.2}+{:.2} noise {:.2} of a refresh, latency {latency}: \
         {:.1} fps, {:.3} ms against {:.1}, {:.3}; {:?} {:.1?}, watching {:.1?}",
        work * hertz / 1e3,
        jitter * hertz / 1e3,
        noise * hertz / 1e3,
        paced.fps,
        paced.error_ms,
        textbook.fps,
        textbook.error_ms,
        rig.pacer.vsync(),
        rig.hertz(),
        watcher.hertz(),
    ))
}

fn sweep(change: fn(Machine) -> Machine) {
    let short: Vec<String> = (0..MACHINES).filter_map(|seed| shortfall(change(machine(seed)))).collect();
    assert!(short.len() as u64 * 100 <= MACHINES, "short on {}:\n{}", short.len(), short.join("\n"));
}

#[test]
fn with_nothing_but_its_waits() {
    sweep(|machine| machine);
}

#[test]
fn with_display_times() {
    sweep(|machine| Machine { display_times: true, ..machine });
}

#[test]
fn with_a_reported_rate() {
    sweep(|machine| Machine { reported: Some(machine.hertz.round()), ..machine });
}

#[test]
fn behind_a_compositor() {
    sweep(|machine| Machine { compositor: Some(1.0), ..machine });
}

#[test]
fn with_a_gpu_that_is_never_waited_for() {
    sweep(|machine| Machine { gpu: 1.0, ..machine });
}

#[test]
fn where_a_late_frame_lets_the_next_start_at_once() {
    let short: Vec<String> = (0..300)
        .filter_map(|seed| {
            let work = Chance::new(seed, 4).between(6.0, 12.0);
            let slow = Machine { hertz: 144.0, work, jitter: 1.0, noise: 0.5, seed, ..PLAIN };
            let machine = Machine { lenient: true, display_times: true, reported: Some(144.0), ..slow };
            let [free, paced] = [Engine::Textbook, Engine::Paced].map(|engine| {
                // Half of the scenes start light, so that the wake-ups have a beat. Each has a hitch every two seconds.
                let mut rig = Rig::new(Machine { work: if seed % 2 == 0 { 3.0 } else { work }, ..machine }, engine);
                rig.run(2.0);
                rig.machine.work = work;
                rig.run(2.0);
                let spells = [(); 5].map(|()| {
                    rig.machine.work = work + 5.0;
                    rig.run(0.001);
                    rig.machine.work = work;
                    rig.run(2.0)
                });
                spells.iter().fold((0.0, 0.0), |sums, spell| (sums.0 + spell.fps / 5.0, sums.1 + spell.error_ms / 5.0))
            });
            unfair_at_144(work, paced, free)
        })
        .collect();
    assert!(short.len() <= 10, "short on {}:\n{}", short.len(), short.join("\n"));
}

/// Each loop's frames a second and its error.
fn unfair_at_144(work: f64, paced: (f64, f64), free: (f64, f64)) -> Option<String> {
    let fair = (paced.0 / 72.0 - 1.0).abs() < 0.03 && paced.0 >= 0.6 * free.0 && paced.1 <= free.1 / 2.0;
    (paced.0 < 0.95 * free.0 && !fair).then(|| format!("work {work:.2}: {paced:.2?} against {free:.2?}"))
}

#[test]
fn where_the_cost_of_frames_drifts_about_the_edge_of_a_fair_trade() {
    let short: Vec<String> = (0..200)
        .filter_map(|seed| {
            let work = Chance::new(seed, 4).between(7.0, 9.5);
            let slow = Machine { hertz: 144.0, work, jitter: 1.0, noise: 0.3, lenient: true, seed, ..PLAIN };
            let machine = Machine { display_times: true, reported: Some(144.0), ..slow };
            let [free, paced] = [Engine::Textbook, Engine::Paced].map(|engine| {
                let (mut rig, mut chance, mut drift) = (Rig::new(machine, engine), Chance::new(seed, 6), 0.0);
                // The cost strays by 0.6 ms, and stays astray for about a second.
                let spells = [(); 120].map(|()| {
                    drift = 0.9 * drift + chance.between(-0.45, 0.45);
                    rig.machine.work = work + drift;
                    rig.run(0.1)
                });
                let settled = spells[20..].iter();
                settled.fold((0.0, 0.0), |sums, spell| (sums.0 + spell.fps / 100.0, sums.1 + spell.error_ms / 100.0))
            });
            unfair_at_144(work, paced, free)
        })
        .collect();
    // One change of mind in a run is enough to fall short, and no policy can foresee the drift.
    assert!(short.len() <= 24, "short on {}:\n{}", short.len(), short.join("\n"));
}

#[test]
fn half_rate_keeps_clear_of_a_blurred_deadline_wherever_in_the_refresh_it_falls() {
    let uneven: Vec<String> = (0..70)
        .filter_map(|seed| {
            let slow = Machine { hertz: 144.0, work: 9.3, jitter: 1.5, noise: 0.5, lenient: true, seed, ..PLAIN };
            let told = Machine { display_times: true, reported: Some(144.0), ..slow };
            let machine = Machine { gpu: seed as f64 / 10.0, gpu_jitter: 2.5, ..told };
            let paced = Rig::settled(machine, Engine::Paced).1;
            (paced.error_ms > 0.3).then(|| format!("GPU {:.1}: {:.2} at {:.0}", machine.gpu, paced.error_ms, paced.fps))
        })
        .collect();
    assert!(uneven.is_empty(), "uneven on {}:\n{}", uneven.len(), uneven.join("\n"));
}
