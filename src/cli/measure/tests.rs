//! The plan and the verdict, against a window that is only a script.

use super::plan::Measurement;
use super::report::Report;
use super::verdict::Outcome;
use crate::engine::FrameMail;
use crate::platform::desktop::{Director, Equipment, Failure, Observation};
use crate::settings::{Setting, Settings};
use crate::time::{Moment, Span};
use crate::trace::{Circumstances, Evidence, FrameRecord, Stage};

const REFRESH: Span = Span::from_millis(10);

struct Window {
    /// The default loop's input delay and the textbook loop's, in milliseconds, at each second.
    delays: fn(i64) -> [i64; 2],
    evidence: Evidence,
    blocks: bool,
    closes_after: Span,
}

const PLAIN: Window =
    Window { delays: |_| [10, 25], evidence: Evidence::Vouched, blocks: true, closes_after: Span::from_seconds(60) };

/// Gives the report, and when the window closed.
fn measure(window: Window, equipment: Equipment) -> (Report, Span) {
    let mut measurement = Measurement::new(Span::from_seconds(40), false);
    let (mut settings, mut time) = (Settings::default(), Span::ZERO);
    'frames: while time < window.closes_after {
        let (start, timing) = (Moment::ORIGIN + time, settings.timing);
        let circumstances = Circumstances {
            mode: timing.mode.name,
            simulated: false,
            is_script: false,
            cpu_percent: None,
            vsync_requested: timing.vsync,
            vsync_blocking: Some(timing.vsync && window.blocks),
            present_mode: Some("Fifo"),
            refresh_hz_measured: window.blocks.then_some(100.0),
            refresh: window.blocks.then_some(REFRESH),
            checksum: 0,
        };
        let probe = Observation { circumstances, cpu_time: Some(time / 4), reported_rate: None };
        let mut tapped = false;
        while let Some(mail) = measurement.direct(start, &|| probe) {
            match mail {
                FrameMail::News(crate::game::News::Set(choice)) => settings.set(choice),
                FrameMail::Input(..) => tapped = true,
                FrameMail::Order(_) => break 'frames,
                _ => {}
            }
        }
        let is_textbook = settings.get(Setting::FrameLatency).to_string() == "2" && timing.mode.name == "fixed";
        let delay = Span::from_millis((window.delays)(time.seconds() as i64)[usize::from(is_textbook)]);
        let mut record = FrameRecord {
            start,
            advance: REFRESH,
            displayed: Some(start),
            evidence: window.evidence,
            animation_error: Some(Span::ZERO),
            input_delay: tapped.then_some(delay),
            ..FrameRecord::default()
        };
        record.stages[Stage::Draw as usize] = REFRESH;
        measurement.record(&record);
        time += REFRESH;
    }
    (Report::new(equipment, &measurement.runs), time)
}

fn outcomes(window: Window) -> [Outcome; 2] {
    measure(window, Equipment::default()).0.comparisons.map(|comparison| comparison.outcome)
}

#[test]
fn it_runs_both_loops_under_every_condition_in_the_time_given() {
    let (report, took) = measure(PLAIN, Equipment::default());
    assert!((took.seconds() - 40.0).abs() < 0.2, "{took:?}");
    let rows = report.runs.iter().map(|row| (row.summary.mode, row.summary.vsync_requested, row.load_ms, row.score_ms));
    let expected = [true, false].into_iter().flat_map(|vsync| {
        let pair = move |load| {
            [("paced", 10.0), ("fixed", 25.0)].map(|(mode, score)| (mode, vsync, load, vsync.then_some(score)))
        };
        [0.0, 2.5].into_iter().flat_map(pair)
    });
    assert_eq!(rows.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    assert_eq!(report.runs[0].summary.cpu_percent, Some(25.0));
    assert!(report.verdict.contains("won, with a score of 10.0 ms against the textbook loop's 25.0"));
}

#[test]
fn a_difference_counts_only_beyond_chance_and_what_anyone_would_notice() {
    assert_eq!(outcomes(Window { delays: |_| [25, 10], ..PLAIN }), [Outcome::Lost; 2]);
    assert_eq!(outcomes(Window { delays: |_| [23, 25], ..PLAIN }), [Outcome::TooCloseToTell; 2]);
    let (report, _) = measure(Window { delays: |second| [10, 5 + second % 2 * 40], ..PLAIN }, Equipment::default());
    assert!(report.runs[1].score_ms > Some(20.0));
    assert_eq!(report.verdict.matches("too small to tell").count(), 2, "{}", report.verdict);
}

#[test]
fn without_display_times_a_lead_must_outweigh_the_queue_that_cannot_be_seen() {
    assert_eq!(outcomes(Window { evidence: Evidence::Estimated, ..PLAIN }), [Outcome::TooCloseToTell; 2]);
    assert_eq!(outcomes(Window { evidence: Evidence::Estimated, delays: |_| [10, 40], ..PLAIN }), [Outcome::Won; 2]);
}

#[test]
fn what_is_not_known_is_said_to_be() {
    let text = measure(Window { blocks: false, ..PLAIN }, Equipment::default()).0.text();
    assert!(text.contains("reported: not known; measured: not known"), "{text}");
    assert!(text.contains("it is not known whether the default loop won, since vsync holds no"), "{text}");
    let stopped = Window { closes_after: Span::from_seconds(20), ..PLAIN };
    assert_eq!(outcomes(stopped), [Outcome::Won, Outcome::NotKnown]);
}

#[test]
fn a_failure_is_named_without_any_path() {
    let failed_backends = [r"no C:\Users\Ann Lee\a.dll", "no \"/home/ann/a.so\" here", "drivers/libraries are missing"]
        .map(|reason| Failure { backend: "vulkan", reason: reason.into() })
        .into();
    let (report, _) = measure(PLAIN, Equipment { failed_backends, ..Equipment::default() });
    assert!(report.text().contains("vulkan: no [a path]; vulkan: no [a path]; vulkan: drivers/libraries are missing"));
    assert!(!serde_json::to_string(&report).unwrap().contains("Lee"));
}
