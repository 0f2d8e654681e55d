//! A sentence on a failure, from what was measured, and a hint at its cure.

use serde::Serialize;

use super::pass_limits::{Criterion, PassLimits};
use crate::engine::script::ScriptError;
use crate::lab::Outcome;
use crate::time::Span;
use crate::trace::{FrameRecord, Mean, Stage, roughly};

/// Ranges leave out this share of the frames at each end, so that a hitch does not stand for them all.
const OUTLIERS: f64 = 0.05;
/// Less than this, in milliseconds, is no difference and no wait.
const SLIGHT_MS: f64 = 0.5;

const ACCUMULATE: &str = "Let the clock decide how many steps a frame takes. Each turn, add the time that has passed, \
    by now(), to a sum called owed. While owed >= DT, step and take DT off it. Keep what is left.";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Feedback {
    pub sentence: String,
    /// It gives the idea away, so a screen shows it only on request.
    pub hint: &'static str,
}

impl Feedback {
    pub(super) fn on_error(error: &ScriptError) -> Feedback {
        Feedback { sentence: format!("{}: {}", error.headline(), error.sentence()), hint: error.hint() }
    }
}

/// What a run's frames say beyond its summary.
#[derive(Default)]
pub struct Observations {
    /// Of each frame that was shown: the game time that it moved on by, and how long the one before it stood.
    advances: Vec<Span>,
    intervals: Vec<Span>,
    /// Frames that took other than one step, and those that took none and stood still.
    uneven_frames: u64,
    still_frames: u64,
    /// Sleeping and counting: before a frame's steps, and after them.
    early_wait: Mean,
    late_wait: Mean,
}

impl Observations {
    pub fn add(&mut self, record: &FrameRecord) {
        if let Some(interval) = record.shown_after {
            self.advances.push(record.advance);
            self.intervals.push(interval);
        }
        self.uneven_frames += u64::from(record.steps != 1);
        self.still_frames += u64::from(record.steps == 0 && record.advance == Span::ZERO);
        self.early_wait.add(Some(record.stage(Stage::Sleep) + record.stage(Stage::Count)));
        self.late_wait.add(Some(record.stage(Stage::Nap) + record.stage(Stage::Spin)));
    }

    pub fn advise(&mut self, failure: Criterion, outcome: &Outcome, limits: &PassLimits) -> Feedback {
        let (sentence, hint) = match failure {
            _ if outcome.summary.steps == 0 => ("The world never moves.".to_owned(), "Call step(DT) inside the loop."),
            Criterion::Speed => self.on_speed(outcome),
            Criterion::Tearing => (
                format!(
                    "A new frame cuts into {:.0}% of the refreshes, and tears them.",
                    outcome.screen.torn_refreshes_percent.unwrap_or_default()
                ),
                "Call vsync(true) before the loop. Then draw() waits for the screen, and the loop needs no sleep.",
            ),
            Criterion::Stutter => self.on_stutter(outcome, limits),
            Criterion::InputDelay => self.on_delay(outcome, limits),
        };
        Feedback { sentence, hint }
    }

    fn on_speed(&self, Outcome { summary, .. }: &Outcome) -> (String, &'static str) {
        let (Some(speed), Some(fps)) = (summary.game_speed, summary.fps) else {
            return ("It draws too few frames to measure its speed.".to_owned(), ACCUMULATE);
        };
        if self.uneven_frames == 0 {
            let step: String = roughly(1e3 * speed / fps);
            let sentence =
                format!("Each of {fps:.0} frames a second takes one step of {step} ms, so the speed is ×{speed:.2}.");
            return (sentence, ACCUMULATE);
        }
        let steps: f64 = summary.steps as f64 / summary.seconds;
        let hint: &str = if speed > 1.0 {
            "Some time is counted twice. Add only what has passed since the last reading of now(), and take off just \
             what each step is given."
        } else {
            "Some time is lost. Read now() once a turn, take as many steps as are owed, keep what is left over, and \
             clamp at no less than 0.1 s."
        };
        (format!("It takes {steps:.0} steps in {fps:.0} frames a second, and the speed is ×{speed:.2}."), hint)
    }

    fn on_stutter(&mut self, outcome: &Outcome, limits: &PassLimits) -> (String, &'static str) {
        let ([least, most], [briefest, longest]) = (range(&mut self.advances), range(&mut self.intervals));
        // `range` has sorted them. Where the usual frames are alike, the rare ones are the cause.
        let worst: f64 = self.intervals.last().map_or(longest, |worst| worst.millis());
        let longest_named: f64 = if longest - briefest < SLIGHT_MS { worst } else { longest };
        let tick: f64 = outcome.timing.tick_rate.period().millis();
        let is_whole = |advance: &Span| (advance.millis() - (advance.millis() / tick).round() * tick).abs() < 1e-3;
        let still: f64 = 100.0 * self.still_frames as f64 / outcome.summary.frames as f64;
        let moves: String = format!("move the world by {least:.1} to {most:.1} ms");
        let (cause, hint): (String, &str) = if still >= 5.0 || self.advances.iter().all(is_whole) && most > least {
            (
                if still >= 5.0 {
                    format!("{still:.0}% of the frames stand still")
                } else {
                    format!("Frames {moves}, in whole steps")
                },
                "Draw between the last two steps. Give draw() the share of a step that is left over: owed / DT.",
            )
        } else if longest - briefest < SLIGHT_MS && most - least >= SLIGHT_MS {
            (
                format!("Frames reach the screen every {longest:.1} ms, but {moves}"),
                "The loop wakes at uneven times, and passes that on. Move the world by a running average of the time \
                 passed: usual = usual + (passed - usual) / 10.",
            )
        } else if millis(self.early_wait) + millis(self.late_wait) >= SLIGHT_MS {
            (
                format!("It waits on its own clock, and frames stay up for {briefest:.1} to {longest_named:.1} ms"),
                "With vsync, draw() does all the waiting that is needed. Take the loop's own out.",
            )
        } else {
            (
                format!("Frames stay up for {briefest:.1} to {longest_named:.1} ms, and {moves}"),
                "Each frame should move the world by as long as a frame stays up. Use a running average of the time \
                 passed, over some ten frames.",
            )
        };
        let stutter: String =
            outcome.screen.judder_ms_mean.map_or("too much to measure".to_owned(), |millis| roughly(millis) + " ms");
        (format!("{cause}. The stutter is {stutter}, and {} ms passes.", limits.stutter_ms), hint)
    }

    fn on_delay(&self, Outcome { summary, timing, .. }: &Outcome, limits: &PassLimits) -> (String, &'static str) {
        let (fps, steps) = (summary.fps.unwrap_or_default(), summary.steps as f64 / summary.seconds);
        let (cause, hint): (String, &str) = if millis(self.late_wait) >= SLIGHT_MS {
            (
                format!("It waits {} ms between its steps and its drawing", roughly(millis(self.late_wait))),
                "A step reads the keys, so draw straight after it. Any wait belongs before the steps.",
            )
        } else if timing.deepest_queue() > 1 && timing.frame_latency.is_some() {
            (
                format!("Up to {} frames queue for the screen", timing.deepest_queue()),
                "Each frame in the queue adds a refresh of delay. Ask for a short one: queue(1).",
            )
        } else if timing.mode.steps_on_a_thread() {
            (
                "Each key waits for a frame, then for the thread's step, and then for another frame".to_owned(),
                "Take the steps in the loop itself, just before draw().",
            )
        } else {
            (
                format!("It takes {steps:.0} steps and draws {fps:.0} frames a second"),
                "A key waits for the next step, and then for its frame. Keep steps at DT, and let nothing but draw() wait.",
            )
        };
        let delay: String =
            summary.input_delay_ms_mean.map_or("too long to measure".to_owned(), |millis| format!("{millis:.0} ms"));
        (format!("{cause}. The input delay is {delay}, and {} ms passes.", limits.input_delay_ms), hint)
    }
}

fn millis(mean: Mean) -> f64 {
    mean.get().unwrap_or_default().millis()
}

/// In milliseconds.
fn range(spans: &mut [Span]) -> [f64; 2] {
    spans.sort_unstable();
    [OUTLIERS, 1.0 - OUTLIERS]
        .map(|share| spans.get((share * spans.len() as f64) as usize).map_or(0.0, |span| span.millis()))
}
