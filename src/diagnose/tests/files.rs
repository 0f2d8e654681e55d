//! Each kind of capture that invites a confident wrong answer, from its text to its report.

use super::*;
use crate::diagnose::CaptureVerdict::{CannotTell, Smooth, Stutter};

/// `row` is given each frame's number and a jitter within 1 either way, and may make several rows.
fn file(header: &str, frames: usize, mut row: impl FnMut(usize, f64) -> String) -> String {
    let mut random = Random::new(7, 0);
    (0..frames).fold(format!("{header}\n"), |text, frame| text + &row(frame, random.between(-1.0, 1.0).into()) + "\n")
}

fn list(frames: usize, time: impl Fn(usize, f64) -> f64) -> String {
    file("FrameTimeMs", frames, |frame, jitter| format!("{:.3}", time(frame, jitter)))
}

/// With vsync off. Composed frames wait for the next refresh at `hertz`, and the others for nothing.
fn frameview(frames: usize, hertz: f64, load: u8, mut frame: impl FnMut(usize, f64) -> (f64, bool)) -> String {
    let (mut now, mut rows) = (0.0, Vec::new());
    let mut random = Random::new(8, 0);
    for index in 0..frames {
        let (time, is_composed) = frame(index, random.between(-1.0, 1.0).into());
        now += time;
        let shown = if is_composed { (((now + 4.0) * hertz / 1e3).ceil() + 0.5) * 1e3 / hertz } else { now + 4.1 };
        rows.push((time, is_composed, now, shown));
    }
    let header = "Application,SyncInterval,PresentMode,Dropped,MsBetweenPresents,MsInPresentAPI,MsRenderPresentLatency,\
                  MsUntilDisplayed,Render Queue Depth,GPU0Util(%)";
    file(header, frames, |index, _| {
        let (time, is_composed, now, shown) = rows[index];
        let mode = if is_composed { "Composed: Flip" } else { "Hardware: Independent Flip" };
        let dropped = u8::from(rows.get(index + 1).is_some_and(|next| next.3 <= shown));
        format!("game.exe,0,{mode},{dropped},{time:.3},0.2,4,{:.3},0.4,{load}", shown - now)
    })
}

fn with_clock(frames: usize, millis: f64, clock: impl Fn(f64) -> f64) -> String {
    file("FrameTimeMs,AnimationTime", frames, |frame, _| format!("{millis},{:.3}", clock(frame as f64 * millis)))
}

fn with_costs(costs: impl Fn(usize, f64) -> [f64; 3]) -> String {
    file("SwapChainAddress,SyncInterval,MsBetweenPresents,MsCPUBusy,MsGPUBusy", 600, |frame, jitter| {
        let [time, cpu, gpu] = costs(frame, jitter);
        format!("0x1,0,{time:.3},{cpu:.3},{gpu:.3}")
    })
}

fn diagnosed(text: &str, hertz: u32) -> (Diagnosis, String) {
    let capture = Capture::read(text.as_bytes(), None).unwrap();
    let diagnosis = diagnose(&capture, (hertz > 0).then(|| Rate::hertz(hertz)));
    let report = super::text(&capture, &diagnosis).split_whitespace().collect::<Vec<_>>().join(" ");
    (diagnosis, report)
}

/// Each case has the file, `--refresh` or 0, the verdict, all its findings in order, and words that the report holds.
fn check<const N: usize>(cases: [(String, u32, CaptureVerdict, &str, &str); N]) {
    let wrong = cases.iter().enumerate().filter_map(|(place, (text, hertz, verdict, kinds, words))| {
        let (diagnosis, report) = diagnosed(text, *hertz);
        let found = diagnosis.findings.iter().map(|finding| finding.kind.name()).collect::<Vec<_>>().join(" ");
        let is_right = diagnosis.verdict == *verdict && found == *kinds && report.contains(words);
        (!is_right).then(|| format!("case {place} has \"{found}\": {report}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[rustfmt::skip]
#[test]
fn freezes_and_changes_of_level_are_reported_as_such() {
    let during = |frames: std::ops::Range<usize>, millis: f64| {
        list(900, move |frame, jitter| if frames.contains(&frame) { millis } else { REFRESH + 0.3 * jitter })
    };
    check([
        (during(0..8, 500.0), 0, Stutter, "hitches", "A freeze of 4.0 s, ending at 4.00 s"),
        (during(300..301, 75_000.0), 0, Stutter, "hitches", "A freeze of 75 s"),
        (during(300..340, 50.0), 0, Stutter, "slowdown", "from 60 to 20 fps for 2.0 s"),
        (during(300..330, 50.0), 0, Stutter, "slowdown", "It is all between 5.0 and 6.5 s"),
        (during(300..700, 4.0), 0, Smooth, "loading-screen", "250 fps from 5.0 to 6.6 s, against 60 fps in play"),
        (list(900, |frame, jitter| (frame as f64 / 25.0).max(REFRESH) + jitter), 0, Stutter, "slowdown", "slides from"),
        (list(200, |_, jitter| 83.0 + jitter), 60, Stutter, "low-frame-rate", "only 12 fps, which is itself the problem"),
    ]);
}

#[rustfmt::skip]
#[test]
fn smooth_has_to_be_earned() {
    let holed = file("TimeInMs,MsBetweenPresents", 200, |frame, _| format!("{},10", frame * 10 + frame / 100 * 900));
    let two = file("Application,FrameTimeMs", 600, |frame, _| {
        format!("tab.exe,8\ntab.exe,8\ngame.exe,{}", if frame % 200 == 90 { 90 } else { 16 })
    });
    let restarted = file("Application,ProcessID,SwapChainAddress,MsBetweenPresents", 1500, |frame, _| match frame {
        ..900 => "game.exe,7,0xA,8".to_owned(),
        _ => format!("game.exe,7,0xB,{}", if frame % 200 == 90 { 90 } else { 16 }),
    });
    check([
        (restarted, 0, CannotTell, "", "(7, 0xB) has hitches: --process \"0xB\" picks that"),
        (list(30, |_, _| 20.0), 0, Smooth, "", "No stutter in this capture (read from FrameTimeMs)"),
        (list(29, |_, _| 20.0), 0, CannotTell, "", "It takes 30 frames, and there are 29"),
        (holed, 0, CannotTell, "", "900 ms for which it has no frame time"),
        (list(900, |frame, _| if frame == 400 { 30.0 } else { 16.0 }), 0, Smooth, "", "1 came late, which is too few"),
        (list(900, |_, jitter| if jitter > 0.9 { 30.0 } else { 16.0 }), 0, Stutter, "uneven-frames", "half a frame late"),
        (two.clone(), 0, Smooth, "", "No stutter in tab.exe"),
        (two, 0, Smooth, "", "Another program in the file, game.exe, has hitches"),
    ]);
}

#[rustfmt::skip]
#[test]
fn timers_and_the_games_clock_show_without_display_times() {
    let spikes = |every: usize, usual: f64, spike: f64| {
        list(3000, move |frame, jitter| if frame % every == every / 2 { spike } else { usual * (1.0 + 0.03 * jitter) })
    };
    // A queue makes up for each late present with two quick ones.
    let made_up = list(600, |frame, jitter| jitter + [37.0, 5.0, 8.0].get(frame % 60).unwrap_or(&REFRESH));
    check([
        (spikes(179, 2.778, 6.0), 0, Stutter, "periodic-hitch", "one every 0.50 s"),
        (made_up, 0, Stutter, "periodic-hitch", "one every 1.00 s"),
        (spikes(1000, REFRESH, 90.0), 0, Stutter, "hitches", "3 hitches, too few to tell"),
        (with_clock(300, 6.944, |time| (time / 100.0).floor() * 100.0), 0, Stutter, "step-judder", "stands still in 93%"),
        (with_clock(120, 16.667, |time| 2.0 * time), 0, Stutter, "wrong-speed", "2.00 times real time"),
    ]);
}

#[rustfmt::skip]
#[test]
fn each_stretch_is_judged_against_its_own_pace() {
    let late = |frame: usize| [6.0, -6.0].get((frame + 10) % 20).copied().unwrap_or(0.0);
    let noticed = frameview(900, 120.0, 99, |frame, jitter| (11.5 + 0.1 * jitter, frame < 90));
    let mut last = 0.0;
    let near = frameview(3600, 60.0, 40, |_, jitter| (1e3 / 59.94 + jitter - std::mem::replace(&mut last, jitter), true));
    let varied = frameview(2000, 180.0, 99, |frame, jitter| ([10.2, 13.0, 14.9][frame / 800] + 0.5 * jitter, true));
    let switched = frameview(600, 60.0, 50, |frame, _| (if frame == 130 { 90.0 } else { REFRESH }, frame < 130));
    check([
        (list(600, |_, jitter| 22.2 + 6.0 * jitter), 60, Stutter, "missed-refreshes", "refreshes (25%)"),
        (frameview(400, 120.0, 40, |frame, _| (100.0 / 3.0 + late(frame), true)), 0, Stutter, "missed-refreshes", "(5.0%) came too late for the game's pace of 4 refreshes"),
        (frameview(900, 120.0, 40, |frame, _| (100.0 / 3.0 + if frame % 100 < 20 { late(frame) } else { 0.0 }, true)), 0, Stutter, "missed-refreshes", "9 frames (1.0%)"),
        (near, 0, Stutter, "rate-mismatch", "a burst of missed refreshes and skips comes every 17 s"),
        (switched, 0, Stutter, "present-mode-change", "It is all where the present mode changes"),
        (noticed.clone(), 0, Stutter, "rate-mismatch gpu-bound present-mode-change", "Refresh not known"),
        (noticed, 120, Stutter, "rate-mismatch gpu-bound present-mode-change", "Refresh 120.00 Hz as given"),
        (varied, 0, Stutter, "rate-mismatch gpu-bound", "rates from 67 to 98 fps on a 180 Hz"),
    ]);
}

#[rustfmt::skip]
#[test]
fn blame_is_quoted_from_the_file_or_not_given() {
    let is_hitch = |frame: usize| [130, 410, 480].contains(&frame);
    let own = |header| file(header, 600, |frame, jitter| match is_hitch(frame) {
        true => format!("56,{},40,autosave", 4.0 + jitter),
        false => format!("16,{},0,", 4.0 + jitter),
    });
    let uncapped = |load| frameview(600, 0.0, load, |_, jitter| (27.0 + 2.0 * jitter, false));
    // The GPU is far busier in play than on the long first screen, and has no part in the hitch.
    let after_screen = with_costs(|frame, _| match frame {
        ..400 => [4.0, 2.0, 1.0],
        520 => [45.0, 44.0, 18.0],
        _ => [20.0, 9.0, 18.0],
    });
    check([
        (own("FrameTimeMs,UpdateMs,GcMs,Marker"), 0, Stutter, "hitches", "In each, the time is in GcMs: 40 ms"),
        (own("FRAMETIMEMS,UPDATEMS,GCMS,NOTE"), 0, Stutter, "hitches", "in GCMS: 40 ms, against a usual 0.00. Beside each the file says \"autosave\""),
        (list(600, |frame, _| if is_hitch(frame) { 56.0 } else { 16.0 }), 0, Stutter, "hitches", "56 ms. To see where the time goes, record"),
        (after_screen, 0, Stutter, "hitches loading-screen", "The time is outside the Present call"),
        (frameview(900, 0.0, 99, |frame, jitter| (if frame < 800 { 13.0 } else { 27.0 } + jitter, false)), 0, Stutter, "slowdown gpu-bound", "ends. GPU0Util(%) reads 99 then. A GPU profiler"),
        (uncapped(99), 0, Smooth, "gpu-bound", "GPU0Util(%) reads 99"),
        (uncapped(45), 0, Smooth, "cpu-bound", "while GPU0Util(%) reads 45"),
        (frameview(600, 0.0, 45, |_, jitter| (16.85 + 0.6 * jitter, false)), 0, Smooth, "", "at 59 fps."),
        (uncapped(85), 0, Smooth, "", "at 37 fps."),
        (uncapped(0), 0, Smooth, "", "It does not show what sets the pace"),
        (with_costs(|_, jitter| [20.0 + 0.1 * jitter, 19.9, 19.5]), 0, Smooth, "", "50 fps, which is a cap."),
        (with_costs(|frame, _| [REFRESH, 16.5, if frame % 20 == 0 { REFRESH } else { 0.0 }]), 0, Smooth, "", "GPU busy 5.0 %"),
    ]);
}

#[test]
fn generated_frames_give_the_same_rates_in_every_schema() {
    let pair = |header, rows: &'static str| file(header, 100, |_, _| rows.to_owned());
    let json = |name: &str, pair: &str| format!("\"{name}\":[{}]", [pair; 100].join(","));
    let arrays = [("MsBetweenPresents", "20,0"), ("MsUntilDisplayed", "5,15"), ("MsBetweenDisplayChange", "10,10")];
    for text in [
        pair("FrameType,FrameTime,CPUBusy,CPUWait,DisplayLatency", "Intel XeSS-FG,0,0,0,25\nApplication,20,4,16,35"),
        pair("FrameType,MsBetweenPresents,MsUntilDisplayed", "AMD AFMF,20,5\nApplication,20,15")
            .lines()
            .enumerate()
            .map(
                |(line, text)| {
                    if line == 0 { format!("{text},TimeInMs\n") } else { format!("{text},{}\n", line.div_ceil(2) * 20) }
                },
            )
            .collect(),
        pair("Dropped,msBetweenPresents,msUntilDisplayed,msGPUActive", "0,19.5,5,18\n0,0.5,14.5,0.1"),
        format!("{{\"Runs\":[{{\"CaptureData\":{{{}}}}}]}}", arrays.map(|(name, pair)| json(name, pair)).join(",")),
    ] {
        let (Diagnosis { figures, verdict, .. }, report) = diagnosed(&text, 0);
        let rates = [figures.rendered_fps, figures.displayed_fps, Some(figures.low_1_percent_fps)];
        assert_eq!(
            (rates.map(|fps| fps.map(f64::round)), verdict),
            ([50.0, 100.0, 100.0].map(Some), Smooth),
            "{report}"
        );
    }
    check([
        (
            pair("MsBetweenPresents,MsUntilDisplayed", "19.75,5\n0.25,14.75"),
            0,
            Smooth,
            "",
            "Its presents come in bursts",
        ),
        (pair("MsBetweenPresents", "19.75\n0.25"), 0, CannotTell, "", "its presents come in bursts"),
    ]);
}

#[rustfmt::skip]
#[test]
fn what_only_looks_like_a_fault_or_like_health_is_told_apart() {
    let swings = |quick: f64, slow: f64| list(1800, move |frame, _| if frame % 300 < 120 { quick } else { slow });
    let numbered = |number: fn(usize) -> usize| file("Frame,FrameTimeMs", 600, |frame, _| format!("{},16", number(frame)));
    let hitching = |header: &str, rest: fn(f64) -> String| file(header, 900, |frame, _| {
        let time = if frame == 400 { 90.0 } else { 16.0 };
        format!("{time},{}", rest(time))
    });
    check([
        (swings(8.0, 24.0), 0, Stutter, "slowdown", "6 times"),
        (with_clock(900, 16.0, |time| time % 8000.0), 0, Smooth, "", ""),
        (with_clock(900, 16.0, |time| time.min(5000.0) + (time - 7000.0).max(0.0)), 0, Smooth, "", ""),
        (numbered(|frame| 10 * frame), 0, CannotTell, "", "missing"),
        (numbered(|frame| frame + frame / 300 * 300), 0, CannotTell, "", "300 of its rows"),
        (numbered(|frame| frame).replacen('\n', "\nTotal (ms),9600\n", 1), 0, Smooth, "", ""),
        (list(600, |_, _| 16.0) + "\n16\n16\n600\n", 0, Smooth, "", ""),
        (hitching("FrameTimeMs,Game", |time| format!("{}", time / 2.0)), 0, Stutter, "hitches", "this capture"),
        (hitching("FrameTimeMs,DeltaTimeMs", |time| format!("{}", time.min(66.0))), 0, Stutter, "hitches", "To see where"),
        (hitching("FrameTimeMs,DrawMs,WaitMs", |time| format!("{},{}", time * 0.8, time * 0.6 - 8.0)), 0, Stutter, "hitches", "in DrawMs"),
        (file("FrameTimeMs,GpuUsage", 600, |_, jitter| format!("{},0.98", 14.0 + jitter)), 0, Smooth, "", ""),
    ]);
    let grouped = file("Frame,FrameTime", 900, |frame, _| format!("{frame},\"{}\"", if frame == 800 { "1,250,000" } else { "16,667" }));
    assert!(Capture::read(grouped.as_bytes(), None).unwrap_err().to_string().contains("--decimal"));
}
