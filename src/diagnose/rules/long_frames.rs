//! Frames that took far longer than is usual in their stretch, on the CPU or on the screen.

use std::ops::RangeInclusive;

use crate::diagnose::case::Case;
use crate::diagnose::rhythm::is_made_up;
use crate::diagnose::stretch::{Stretch, StretchKind};
use crate::trace::capture::{CapturedFrame, Flip};
use crate::trace::quantile;

/// A long frame is at least this many times the usual one, and this many milliseconds longer.
const LONG: (f64, f64) = (1.4, 1.5);
/// A hitch meets either of these. One missed refresh, which doubles a frame, is not yet one.
const HITCH: [(f64, f64); 2] = [(2.25, 12.0), (1.5, 36.0)];
/// So is a run of long frames that loses this much.
const LONG_RUN_MS: f64 = 100.0;
/// All must also exceed the usual one by this many times what the 85th percentile does.
const NOISE_FACTOR: f64 = 4.0;
/// So many frames at either end of a stretch may belong to a heavier neighbour.
const EDGE: usize = 6;
/// A stretch of fewer intervals cannot say what is usual, and takes the whole capture's word.
const FEWEST_INTERVALS: usize = 12;

/// One long frame, or several in a row.
#[derive(Clone, Debug)]
pub struct LongFrame {
    pub frames: RangeInclusive<usize>,
    pub is_hitch: bool,
    /// The longest frame time and the longest time on screen, where they were long.
    pub frame_ms: Option<f64>,
    screen_ms: Option<f64>,
    /// How much longer than usual the longest of them was, and all of them together.
    pub excess_ms: f64,
    pub lost_ms: f64,
    is_made_up: bool,
}

impl LongFrame {
    pub fn millis(&self) -> f64 {
        self.frame_ms.or(self.screen_ms).unwrap_or(0.0)
    }

    pub fn longest(&self) -> f64 {
        self.millis().max(self.screen_ms.unwrap_or(0.0))
    }

    fn absorb(&mut self, next: &LongFrame) {
        let longer = |one: Option<f64>, other: Option<f64>| one.into_iter().chain(other).reduce(f64::max);
        let follows: bool = next.frame_ms.is_some() && self.frame_ms.is_some();
        self.lost_ms = if follows { self.lost_ms + next.lost_ms } else { self.lost_ms.max(next.lost_ms) };
        if next.frame_ms > self.frame_ms || self.frame_ms.is_none() && next.screen_ms > self.screen_ms {
            self.excess_ms = next.excess_ms;
        }
        self.frames = *self.frames.start()..=*self.frames.end().max(next.frames.end());
        self.is_hitch |= next.is_hitch || self.lost_ms >= LONG_RUN_MS;
        self.frame_ms = longer(self.frame_ms, next.frame_ms);
        self.screen_ms = longer(self.screen_ms, next.screen_ms);
        self.is_made_up &= next.is_made_up;
    }
}

/// The median of some intervals, and how far their 85th percentile lies above it.
#[derive(Clone, Copy)]
struct Usual {
    millis: f64,
    noise: f64,
}

impl Usual {
    fn of(intervals: impl Iterator<Item = f64>) -> Option<Usual> {
        let mut intervals: Vec<f64> = intervals.collect();
        let millis: f64 = quantile(&mut intervals, 0.5).filter(|_| intervals.len() >= FEWEST_INTERVALS)?;
        Some(Usual { millis, noise: quantile(&mut intervals, 0.85)? - millis })
    }
}

/// Those of one account: the CPU's or the screen's. Each has its `frames` and its time from `describe`.
fn outliers<'a, T: 'a>(
    case: &'a Case<'_>,
    items: impl Fn(&Stretch) -> &'a [T],
    millis: fn(&T) -> f64,
    describe: impl Fn(&Stretch, usize, LongFrame) -> Option<LongFrame>,
) -> Vec<LongFrame> {
    let mut usuals: Vec<Option<Usual>> =
        case.stretches.iter().map(|stretch| Usual::of(items(stretch).iter().map(millis))).collect();
    if usuals.iter().any(Option::is_none) {
        let overall: Option<Usual> = Usual::of(case.stretches.iter().flat_map(&items).map(millis));
        usuals.iter_mut().for_each(|usual| *usual = usual.or(overall));
    }
    let mut found: Vec<LongFrame> = Vec::new();
    for (place, stretch) in case.stretches.iter().enumerate() {
        let Some(own) = usuals[place] else { continue };
        let all: &[T] = items(stretch);
        // What leads into a collapse is not excused by it.
        let beside = |place: usize| {
            usuals.get(place).copied().flatten().filter(|_| case.stretches[place].kind != StretchKind::Collapse)
        };
        for (index, interval) in all.iter().map(millis).enumerate().filter(|(_, time)| *time >= LONG.0 * own.millis) {
            let neighbours = [
                beside(place.wrapping_sub(1)).filter(|_| index < EDGE),
                beside(place + 1).filter(|_| index + EDGE >= all.len()),
            ];
            let usual: f64 = neighbours.iter().flatten().fold(own.millis, |usual, other| usual.max(other.millis));
            let exceeds = |(factor, margin): (f64, f64)| interval >= factor * usual && interval >= usual + margin;
            let excess_ms: f64 = interval - usual;
            if exceeds(LONG) && excess_ms > NOISE_FACTOR * own.noise {
                let long = LongFrame {
                    frames: 0..=0,
                    is_hitch: HITCH.into_iter().any(exceeds),
                    frame_ms: None,
                    screen_ms: None,
                    excess_ms,
                    lost_ms: excess_ms,
                    is_made_up: is_made_up(all, index, |other| millis(other) - usual),
                };
                found.extend(describe(stretch, index, long));
            }
        }
    }
    found
}

/// In order. The CPU and the screen each tell of most, a few frames apart, and the two accounts are joined.
pub fn find(case: &Case<'_>) -> Vec<LongFrame> {
    let mut all: Vec<LongFrame> = outliers(
        case,
        |stretch| case.frames(stretch),
        |frame: &CapturedFrame| frame.time.millis(),
        |stretch, index, long| {
            let frame: usize = stretch.frames.start + index;
            let frame_ms: Option<f64> = Some(case.capture.frames[frame].time.millis());
            (!stretch.is_in_bursts || case.flips.is_empty()).then_some(LongFrame {
                frames: frame..=frame,
                frame_ms,
                ..long
            })
        },
    );
    all.extend(outliers(
        case,
        |stretch| case.flips(stretch),
        |flip: &Flip| flip.interval.millis(),
        |stretch, index, long| {
            let flip: Flip = case.flips(stretch)[index];
            // A window that is covered or minimised goes on presenting, and nothing is shown.
            let is_hidden: bool = flip.to - flip.from > 10 && flip.interval.millis() > 500.0;
            // The screen shows the last frames of a collapse when the game has left it.
            let is_late_news: bool = index < EDGE / 2 && follows_collapse(case, stretch);
            (!is_hidden && !is_late_news).then_some(LongFrame {
                frames: flip.from + 1..=flip.to,
                screen_ms: Some(flip.interval.millis()),
                ..long
            })
        },
    ));
    all.sort_by_key(|long| *long.frames.start());
    all.dedup_by(|next, last| {
        let is_echo: bool =
            next.frame_ms.is_some() != last.frame_ms.is_some() && next.screen_ms.is_some() != last.screen_ms.is_some();
        let is_same: bool = *next.frames.start() <= last.frames.end() + if is_echo { 4 } else { 1 };
        if is_same {
            last.absorb(next);
        }
        is_same
    });
    // With no display times, a frame that is made up for may have been seen if it took twice the usual time.
    let was_seen = |long: &LongFrame| match case.flips.is_empty() {
        true => !long.is_made_up || 2.0 * long.excess_ms >= long.millis(),
        false => long.screen_ms.is_some(),
    };
    all.retain(|long| long.is_hitch || long.frame_ms.is_some() && was_seen(long));
    all
}

fn follows_collapse(case: &Case<'_>, stretch: &Stretch) -> bool {
    let place: usize = case.stretches.partition_point(|other| other.frames.end <= stretch.frames.start);
    place > 0 && case.stretches[place - 1].kind == StretchKind::Collapse
}
