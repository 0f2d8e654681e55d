//! The one word for a capture, which has to be earned, and the sentence that gives it.

use serde::Serialize;

use super::FEWEST_FRAMES;
use super::case::{Case, rates, seconds, total_millis};
use super::finding::{Finding, FindingKind, roughly};
use super::rules::{Doubt, Rulings};
use super::stretch::{Pace, Stretch, StretchKind};
use crate::trace::capture::{Capture, ChainName};

/// A hole in the capture of this length could hide a hitch.
const HOLE_MS: f64 = 36.0;
/// So could more rows left out than this number, which allows for a spreadsheet's totals, and than this share.
const MOST_LEFT_OUT: (usize, f64) = (6, 0.005);
/// Stutter that lies within this share of the capture is said to be in one place.
const CONFINED: f64 = 0.25;
/// A program rests if its frame rate is under this share of the one that its median frame gives.
const RESTING: f64 = 0.75;

/// Scripts rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaptureVerdict {
    Stutter,
    Smooth,
    CannotTell,
}

/// The verdict, and the headline. `unseen` is [`unseen_stutter`]'s answer.
pub fn reach(case: &Case<'_>, rulings: &Rulings, unseen: Option<&str>) -> (CaptureVerdict, String) {
    let (capture, count) = (case.capture, case.capture.frames.len());
    let subject: String = subject(capture);
    let stutters: bool = rulings.findings.iter().any(|finding| finding.is_stutter);
    let doubt: Option<String> = match () {
        () if count < FEWEST_FRAMES => {
            Some(format!("it is too short. It takes {FEWEST_FRAMES} frames, and there are {count}."))
        }
        () if stutters && capture.name.is_compositor() => Some(
            "it is the desktop's compositor, which draws only when something changes, so a long frame may be a rest."
                .to_owned(),
        ),
        () if stutters => None,
        () => unseen.map(str::to_owned).or(rulings.doubt.map(reason)),
    };
    let (verdict, headline) = match doubt {
        Some(doubt) => (CaptureVerdict::CannotTell, format!("Cannot tell whether {subject} stutters: {doubt}")),
        None if stutters => (
            CaptureVerdict::Stutter,
            format!("Stutter in {subject}.{}", confinement(case, rulings).unwrap_or_default()),
        ),
        None => (CaptureVerdict::Smooth, format!("No stutter in {subject}: {}", evenness(case, rulings.jolts))),
    };
    let another = |(name, verb): (&ChainName, &str)| {
        format!(" Another program in the file, {}, {verb}: --process picks it.", name.process)
    };
    (verdict, headline + &trouble_in(capture, false).map(another).unwrap_or_default())
}

/// The program and the column that were read.
fn subject(capture: &Capture) -> String {
    let program: &str = if capture.name.process.is_empty() { "this capture" } else { &capture.name.process };
    format!("{program} (read from {})", capture.facts.column)
}

/// That the stutter is all in one place, if it is, and the rest has been shown to be even.
fn confinement(case: &Case<'_>, rulings: &Rulings) -> Option<String> {
    let stutters = || rulings.findings.iter().filter(|finding| finding.is_stutter);
    let are_all = |kind: FindingKind| stutters().all(|finding| finding.kind == kind);
    let is_everywhere: bool = stutters().any(|finding| finding.times.is_empty());
    if is_everywhere || rulings.doubt.is_some() || hole(case).is_some() || are_all(FindingKind::Hitches) {
        return None;
    }
    let times = || stutters().flat_map(|finding| &finding.times);
    let (from, to) = (times().map(|time| time.start).min()?, times().map(|time| time.end).max()?);
    let place: String = match () {
        () if are_all(FindingKind::PresentModeChange) => "where the present mode changes".to_owned(),
        () if (to - from).millis() > CONFINED * case.millis => return None,
        () => format!("between {:.1} and {:.1} s", seconds(from), seconds(to)),
    };
    Some(format!(" It is all {place}: no stutter was found elsewhere."))
}

fn evenness(case: &Case<'_>, jolts: usize) -> String {
    let play: Vec<&Stretch> = case.of_kind(StretchKind::Play).collect();
    let holds = |pace: Pace| {
        let held = play.iter().filter(|stretch| stretch.pace == pace);
        held.map(|stretch| stretch.millis).sum::<f64>() > 0.75 * total_millis(&play)
    };
    let may_be_vsync: bool = case.flips.is_empty() && case.capture.facts.swap_interval != Some(0);
    let pace: &str = match () {
        () if holds(Pace::Cap) && may_be_vsync => ", which is a cap or vsync",
        () if holds(Pace::Cap) => ", which is a cap",
        () if holds(Pace::Refresh) && !case.flips.is_empty() => ", in step with the display",
        () => "",
    };
    let frames: &str =
        if case.flips.is_empty() { "its frame times are even" } else { "its frames reach the screen evenly" };
    let but: String = if jolts > 0 { format!(" {jolts} came late, which is too few to count.") } else { String::new() };
    format!("{frames} for {:.1} s, at {}{pace}.{but}", total_millis(&play) / 1000.0, rates(&play))
}

/// Why the game could have stutter that is not among these frames, if it could.
pub fn unseen_stutter(case: &Case<'_>) -> Option<String> {
    // A game makes a new swap chain when it restarts, or changes its settings.
    hole(case).or_else(|| {
        let (name, verb) = trouble_in(case.capture, true)?;
        let is_same_chain: bool = name.swap_chain == case.capture.name.swap_chain;
        let pick: &str = if is_same_chain { &name.process_id } else { &name.swap_chain };
        Some(format!("only its longest swap chain was read, and {name} {verb}: --process {pick:?} picks that."))
    })
}

/// The first other swap chain that has any: of the same program if `is_own`, and otherwise of another.
fn trouble_in(capture: &Capture, is_own: bool) -> Option<(&ChainName, &'static str)> {
    let mut others = capture.alternatives.iter().filter(|other| (other.name.process == capture.name.process) == is_own);
    others.find_map(|other| Some((&other.name, trouble(other)?)))
}

fn hole(case: &Case<'_>) -> Option<String> {
    let capture: &Capture = case.capture;
    let holes = capture
        .frames
        .windows(2)
        .filter(|pair| pair[1].after_gap)
        .map(|pair| (pair[0].end, (pair[1].extent().start - pair[0].end).millis()));
    if let Some((start, millis)) =
        holes.max_by(|one, other| one.1.total_cmp(&other.1)).filter(|(_, millis)| *millis >= HOLE_MS)
    {
        return Some(format!(
            "at {:.2} s its clock shows {} ms for which it has no frame time, and which may be a hitch.",
            seconds(start),
            roughly(millis)
        ));
    }
    let are_many: bool =
        capture.left_out > MOST_LEFT_OUT.0 && capture.left_out as f64 > MOST_LEFT_OUT.1 * capture.frames.len() as f64;
    are_many
        .then(|| format!("{} of its rows are missing or hold no frame time, and may be the hitches.", capture.left_out))
}

fn reason(doubt: Doubt) -> String {
    const RECORD: &str = "Record display times, with PresentMon.";
    match doubt {
        Doubt::Wandering(low, high) => format!(
            "its presents stray from a steady beat and come back, mostly {} to {} ms apart. A late start or a queue does \
             that, and the display may even it out: present times alone do not prove stutter. {RECORD}",
            roughly(low),
            roughly(high)
        ),
        Doubt::Middling(low, high) => format!(
            "nine in ten of its frames are {} to {} ms apart, which is neither even nor plainly uneven. Record it under a cap, and compare.",
            roughly(low),
            roughly(high)
        ),
        Doubt::Bursts => {
            format!("its presents come in bursts, which say nothing of when the frames were shown. {RECORD}")
        }
        Doubt::NotShown => {
            "too few of its frames are known to have been shown. Record it with its window in front.".to_owned()
        }
    }
}

/// What is wrong with another swap chain of the file. One that rests between frames, as a desktop's windows do, has no fault.
fn trouble(other: &Capture) -> Option<&'static str> {
    let diagnosis = (other.frames.len() >= FEWEST_FRAMES).then(|| super::diagnose(other, None))?;
    let finding: &Finding =
        diagnosis.findings.first().filter(|finding| finding.is_stutter && finding.kind != FindingKind::LowFrameRate)?;
    let verb: &str = if matches!(finding.kind, FindingKind::Hitches | FindingKind::PeriodicHitch) {
        "has hitches"
    } else {
        "stutters"
    };
    (diagnosis.figures.fps * diagnosis.figures.frame_ms_p50 > 1000.0 * RESTING).then_some(verb)
}
