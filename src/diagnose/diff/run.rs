//! What is kept of one capture, so that many can be compared without holding their frames.

use crate::diagnose::case::{Case, total_millis};
use crate::diagnose::rhythm::Rhythm;
use crate::diagnose::stretch::{Stretch, StretchKind};
use crate::diagnose::{CaptureFigures, CaptureVerdict, Diagnosis, FEWEST_FRAMES, Finding, FindingKind};
use crate::time::{Moment, Span};
use crate::trace::capture::{Capture, CapturedFrame, GameTimeSource};

/// A lone run is cut into so many blocks of equal time. More would be too alike to stand for separate runs.
pub const BLOCKS: usize = 6;

/// Scenes seldom differ by this factor in their frame rate.
const GRAVE_FALL: f64 = 1.9;

/// Some frames in figures.
pub(super) struct Excerpt {
    pub figures: CaptureFigures,
    pub hitches: usize,
    /// The mean change from one frame time to the next, and from one time on screen to the next.
    pub frame_change: f64,
    pub screen_change: Option<f64>,
    is_in_bursts: bool,
}

impl Excerpt {
    fn of(part: &Capture, hitches: &[Moment], is_in_bursts: bool) -> Excerpt {
        let case: Case<'_> = Case::new(part, None);
        let change = |intervals: Vec<f64>| Rhythm::of(&intervals).change;
        let is_within = |end: &&Moment| part.frames.binary_search_by_key(*end, |frame| frame.end).is_ok();
        Excerpt {
            figures: CaptureFigures::of(&case),
            hitches: hitches.iter().filter(is_within).count(),
            frame_change: change(part.frames.iter().map(|frame| frame.time.millis()).collect()),
            screen_change: (!case.flips.is_empty())
                .then(|| change(case.flips.iter().map(|flip| flip.interval.millis()).collect())),
            is_in_bursts,
        }
    }

    /// A figure of single presents, which says nothing if they come in bursts.
    pub fn of_presents(&self, value: f64) -> Option<f64> {
        (!self.is_in_bursts).then_some(value)
    }
}

pub struct ComparedRun {
    /// These three are plain text.
    pub(super) file: String,
    pub(super) process: String,
    pub(super) column: String,
    /// The other programs in its file.
    pub(super) others: Vec<String>,
    pub(super) unseen_stutter: Option<String>,
    pub(super) start: Moment,
    pub(super) verdict: CaptureVerdict,
    pub(super) game_clock: GameTimeSource,
    pub(super) findings: Vec<Finding>,
    /// The mean frame time of each loading screen, in milliseconds.
    pub(super) screens: Vec<f64>,
    /// Those are in neither. A block is missing where a freeze covers all of it.
    pub(super) whole: Excerpt,
    pub(super) blocks: Vec<Option<Excerpt>>,
    /// The same two with its loading screens, if it has any that are left out.
    pub(super) with_screens: Option<(Excerpt, Vec<Option<Excerpt>>)>,
}

impl ComparedRun {
    /// Fails with the reason, if the capture is too short.
    pub fn new(file: String, mut capture: Capture, diagnosis: &Diagnosis) -> Result<ComparedRun, String> {
        if capture.frames.len() < FEWEST_FRAMES {
            return Err(format!("it takes {FEWEST_FRAMES} frames, and there are {}", capture.frames.len()));
        }
        let start: Moment = capture.extent().start;
        let (screens, play): (Vec<&Stretch>, Vec<&Stretch>) =
            diagnosis.stretches.iter().partition(|stretch| stretch.kind == StretchKind::LoadingScreen);
        let all: Vec<&Stretch> = diagnosis.stretches.iter().collect();
        let with_screens = (!screens.is_empty()).then(|| excerpts(&capture, &all, diagnosis));
        let mean_ms =
            |parts: &[&Stretch]| total_millis(parts) / parts.iter().map(|part| part.frames.len()).sum::<usize>() as f64;
        let levels: Vec<f64> = screens.chunk_by(|one, next| one.frames.end == next.frames.start).map(mean_ms).collect();
        for screen in screens.into_iter().rev() {
            capture.frames.drain(screen.frames.clone());
            capture.frames.iter_mut().skip(screen.frames.start).take(1).for_each(|frame| frame.after_gap = true);
        }
        let (whole, blocks) = excerpts(&capture, &play, diagnosis);
        Ok(ComparedRun {
            file,
            others: capture.others.into_iter().map(|(name, _)| name.process).collect(),
            unseen_stutter: diagnosis.unseen_stutter.clone(),
            screens: levels,
            start,
            verdict: diagnosis.verdict,
            findings: diagnosis.findings.clone(),
            whole,
            blocks,
            with_screens,
            process: capture.name.process,
            column: capture.facts.column,
            game_clock: capture.facts.game_clock,
        })
    }

    pub(super) fn count_screens(&mut self) {
        if let Some(with_screens) = self.with_screens.take() {
            (self.whole, self.blocks) = with_screens;
        }
    }

    pub(super) fn says(&self, kind: FindingKind) -> Option<&str> {
        self.findings.iter().find(|finding| finding.kind == kind).map(|finding| finding.problem.as_str())
    }

    /// If it has that stutter, whether it is grave: a second or more of a freeze, a collapse, or about half the rate.
    pub(super) fn stutters(&self, kind: FindingKind) -> Option<bool> {
        let finding: &Finding = self.findings.iter().find(|finding| finding.kind == kind && finding.is_stutter)?;
        let fall = || Some(finding.evidence["from_fps"].as_f64()? / finding.evidence["fps"].as_f64()?);
        let is_deep: bool = matches!(kind, FindingKind::Hitches | FindingKind::Collapse) || fall() >= Some(GRAVE_FALL);
        Some(is_deep && finding.times.iter().any(|time| time.end - time.start >= Span::SECOND))
    }
}

/// The whole of a capture that consists of `play`, and its blocks.
fn excerpts(capture: &Capture, play: &[&Stretch], diagnosis: &Diagnosis) -> (Excerpt, Vec<Option<Excerpt>>) {
    let millis: f64 = total_millis(play);
    let in_bursts: f64 = play.iter().filter(|stretch| stretch.is_in_bursts).map(|stretch| stretch.millis).sum();
    let excerpt = |part: &Capture| Excerpt::of(part, &diagnosis.hitches, in_bursts > 0.1 * millis);
    let (mut rest, mut passed) = (&capture.frames[..], 0.0);
    let block = |place: usize| {
        let is_within = |frame: &&CapturedFrame| {
            let is_within: bool = passed < millis * place as f64 / BLOCKS as f64;
            passed += if is_within { frame.time.millis() } else { 0.0 };
            is_within
        };
        let frames: Vec<CapturedFrame> = rest.iter().take_while(is_within).copied().collect();
        rest = &rest[frames.len()..];
        (!frames.is_empty()).then(|| excerpt(&Capture { frames, ..Capture::default() }))
    };
    (excerpt(capture), (1..=BLOCKS).map(block).collect())
}
