//! The last word on frames that no other rule has explained: they are uneven, they are even, or there is no telling.

use std::ops::Range;

use serde_json::json;

use super::cadence::{FEWEST_SLIPS, LEAST_SHARE_SLIPPED};
use crate::diagnose::case::{Case, total_millis};
use crate::diagnose::finding::{Finding, FindingKind, percent, roughly};
use crate::diagnose::rhythm::{Rhythm, is_made_up};
use crate::diagnose::stretch::Stretch;
use crate::time::Moment;
use crate::trace::median;

/// Frames are uneven if each differs from the last by this share of a frame on average, and by this many milliseconds.
const UNEVEN: (f64, f64) = (0.22, 2.0);
/// A jolt is this many times the usual interval, and this many milliseconds longer.
const JOLT: (f64, f64) = (1.5, 4.0);
/// Frames are even if all but one in twenty are within this share of the usual interval, or this many milliseconds.
const EVEN: (f64, f64) = (0.3, 3.0);
const MOST_SHARE_ASTRAY: f64 = 0.05;
/// A doubt about less than this share of the capture is passed over.
const MOST_SHARE_IN_DOUBT: f64 = 0.1;
const FEWEST_INTERVALS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub enum Doubt {
    /// The 5th and 95th percentiles of presents that a display may have evened out.
    Wandering(f64, f64),
    /// Those of intervals that are neither even nor plainly uneven.
    Middling(f64, f64),
    Bursts,
    NotShown,
}

struct Survey<'a> {
    stretch: &'a Stretch,
    rhythm: Rhythm,
    intervals: usize,
    is_ragged: bool,
    jolts: Vec<Range<Moment>>,
    doubt: Option<Doubt>,
}

impl<'a> Survey<'a> {
    /// Of the times on screen, or failing those of the frame times.
    fn of(case: &Case<'_>, stretch: &'a Stretch) -> Survey<'a> {
        let by_presents: bool = case.flips.is_empty();
        let intervals: Vec<f64> = match by_presents {
            true => case.calm_frames(stretch).map(|frame| frame.time.millis()).collect(),
            false => case.calm_flips(stretch).map(|flip| flip.interval.millis()).collect(),
        };
        let rhythm: Rhythm = if by_presents { stretch.rhythm } else { Rhythm::of(&intervals) };
        let mut survey =
            Survey { stretch, rhythm, intervals: intervals.len(), is_ragged: false, jolts: Vec::new(), doubt: None };
        if intervals.len() < FEWEST_INTERVALS || by_presents && stretch.is_in_bursts {
            survey.doubt = Some(if intervals.len() < FEWEST_INTERVALS { Doubt::NotShown } else { Doubt::Bursts });
            return survey;
        }
        let (usual, (low, high)) = (median(intervals.iter().copied()).unwrap_or(0.0), rhythm.range);
        let is_long = |index: usize| intervals[index] >= JOLT.0 * usual && intervals[index] >= usual + JOLT.1;
        // A present that is late, between two that are on time, is what a late start or a queue makes.
        let is_excused = |index: usize| by_presents && is_made_up(&intervals, index, |interval| interval - usual);
        let is_jolt = |index: &usize| is_long(*index) && !is_excused(*index);
        let is_ragged: bool = rhythm.change >= (UNEVEN.0 * low.midpoint(high)).max(UNEVEN.1);
        let astray: usize =
            intervals.iter().filter(|interval| (*interval - usual).abs() > (EVEN.0 * usual).max(EVEN.1)).count();
        let is_even: bool = !is_ragged && astray as f64 <= MOST_SHARE_ASTRAY * intervals.len() as f64;
        if by_presents && !is_even && rhythm.wanders() {
            survey.doubt = Some(Doubt::Wandering(low, high));
            return survey;
        }
        survey.is_ragged = is_ragged;
        survey.jolts = match by_presents {
            true => case
                .calm_frames(stretch)
                .enumerate()
                .filter(|(index, _)| is_jolt(index))
                .map(|(_, frame)| frame.extent())
                .collect(),
            false => case
                .calm_flips(stretch)
                .enumerate()
                .filter(|(index, _)| is_jolt(index))
                .map(|(_, flip)| case.extent(flip))
                .collect(),
        };
        if !is_even {
            survey.doubt = Some(Doubt::Middling(low, high));
        } else if by_presents && are_many((0..intervals.len()).filter(|index| is_long(*index)).count(), intervals.len())
        {
            survey.doubt = Some(Doubt::Wandering(low, high));
        }
        survey
    }
}

fn are_many(jolts: usize, intervals: usize) -> bool {
    jolts >= FEWEST_SLIPS && jolts as f64 >= LEAST_SHARE_SLIPPED * intervals as f64
}

/// Also counts the jolts.
pub fn judge(case: &Case<'_>, stretches: &[&Stretch]) -> (Option<Finding>, Option<Doubt>, usize) {
    let surveys: Vec<Survey<'_>> = stretches.iter().map(|stretch| Survey::of(case, stretch)).collect();
    let doubted = || surveys.iter().filter(|survey| survey.doubt.is_some());
    let doubt: Option<Doubt> = longest(doubted()).and_then(|survey| survey.doubt);
    let is_material: bool =
        doubted().map(|survey| survey.stretch.millis).sum::<f64>() > MOST_SHARE_IN_DOUBT * case.millis;
    (
        uneven_frames(case, &surveys),
        doubt.filter(|_| is_material),
        surveys.iter().map(|survey| survey.jolts.len()).sum(),
    )
}

fn longest<'a, 'b>(surveys: impl Iterator<Item = &'a Survey<'b>>) -> Option<&'a Survey<'b>> {
    surveys.max_by(|one, other| one.stretch.millis.total_cmp(&other.stretch.millis))
}

/// Some stretches may be ragged, and others jolted too often. The worse of the two is described, and both are marked.
fn uneven_frames(case: &Case<'_>, surveys: &[Survey<'_>]) -> Option<Finding> {
    let verb: &str = if case.flips.is_empty() { "are presented" } else { "reach the screen" };
    let (ragged, others): (Vec<&Survey<'_>>, Vec<&Survey<'_>>) = surveys.iter().partition(|survey| survey.is_ragged);
    let stretches: Vec<&Stretch> = ragged.iter().map(|survey| survey.stretch).collect();
    let of_ragged = longest(ragged.into_iter()).map(|survey| {
        let Rhythm { change, range: (low, high), alternates, .. } = survey.rhythm;
        let turns: &str = if alternates { " Long and short take turns." } else { "" };
        let problem: String = format!(
            "Frames {verb} {} to {} ms apart{}, and each interval differs from the last by {} ms on average.{turns}",
            roughly(low),
            roughly(high),
            case.place(&stretches),
            roughly(change)
        );
        (survey, problem, change / (low + high) * total_millis(&stretches) / case.millis)
    });
    let mut times: Vec<Range<Moment>> = others.iter().flat_map(|survey| survey.jolts.iter().cloned()).collect();
    let intervals: usize = others.iter().map(|survey| survey.intervals).sum();
    let count: usize = if are_many(times.len(), intervals) { times.len() } else { 0 };
    let of_jolts = others.into_iter().max_by_key(|survey| survey.jolts.len()).filter(|_| count > 0).map(|survey| {
        let problem: String = format!(
            "{count} frames ({}) {verb} at least half a frame late, where the usual interval is {} ms.",
            percent(count as f64 / intervals as f64),
            roughly(survey.rhythm.usual)
        );
        (survey, problem, count as f64 / case.capture.frames.len() as f64)
    });
    let (survey, problem, harm) =
        of_ragged.into_iter().chain(of_jolts).max_by(|one, other| one.2.total_cmp(&other.2))?;
    times.truncate(count);
    times.extend(stretches.iter().map(|stretch| case.capture.extent_of(stretch.frames.clone())));
    times.sort_by_key(|time| time.start);
    let (rhythm, own) = (survey.rhythm, survey.stretch.rhythm);
    let advice: &str = match case.flips.is_empty() {
        true => "To see how much of that reaches the screen, record display times with PresentMon.",
        false if own.change < rhythm.change / 2.0 => {
            "The game presents far more evenly than that, so it arises on the way to the screen."
        }
        false => "",
    };
    let (low, high) = rhythm.range;
    Some(Finding {
        advice: advice.to_owned(),
        evidence: json!({ "change_ms_mean": rhythm.change, "interval_ms_p5": low, "interval_ms_p95": high, "count": (count > 0).then_some(count) }),
        times,
        harm,
        ..Finding::new(FindingKind::UnevenFrames, problem)
    })
}
