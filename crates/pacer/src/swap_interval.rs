//! How many refreshes each frame is given.
//!
//! An even 30 frames a second looks better than 45 that are shown for one refresh or two by turns, and worse than 58.
//! So the recent frames are replayed on paper, running free and at each interval, and an interval is taken only as a
//! fair trade: it keeps at least 60% of the frames and removes most of the unevenness.

use crate::Span;
use crate::backoff::Backoff;
use crate::drift::Drift;
use crate::holdup::Holdup;
use crate::recent::Recent;

const LONGEST: i64 = 4;
const LEAST_SHARE: f64 = 0.6;
/// Each share of the frames given up must buy at least this much less error a frame, in refreshes.
const PRICE: f64 = 0.5;
/// So many frames tell of a change of scene, and are the fewest that anything is decided on.
pub const FEWEST_FRAMES: usize = 16;
const DECISION_FRAMES: u32 = 8;
/// Going to and fro is worse than either, so an interval that was given up is not taken again for so many frames, and
/// twice as many the next time.
const FIRST_REST: u32 = 120;
/// Frames that cost this much more or less are another scene, which is judged afresh.
const NEW_SCENE: f64 = 0.25;
/// Frames that take this many more refreshes each than they do on paper are being held up.
const UNEXPLAINED: f64 = 0.25;
/// A longer share of a period between a slow frame and the next was a wait for the display.
const LONGEST_TURNAROUND: f64 = 0.15;
const FEWEST_TURNAROUNDS: usize = 5;
/// A few frames cannot show how their cost drifts, so their mean is unsure by so many refreshes in all.
const UNSEEN_DRIFT: f64 = 0.75;

/// What the display would do with frames that were not held back.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub period: Span,
    /// How long before a refresh a frame must be ready.
    pub lead: Span,
    /// How unsure the start of a frame is, once it sleeps.
    pub oversleep: Span,
    /// Whether the frame after a late one starts at once, and not at the next refresh.
    pub pipelined: bool,
}

#[derive(Debug, Default)]
pub struct SwapInterval {
    works: Recent<360>,
    /// How long after its refresh each of those frames could have started.
    wake_ups: Recent<360>,
    /// What it took to get from a frame that was too slow to wait to the next, as for a compositor to answer.
    turnarounds: Recent<32>,
    extra: i64,
    frames: u32,
    resting_frames: u32,
    rests: Backoff<2, 16>,
    holdup: Holdup,
    drift: Drift,
}

/// A mean number of refreshes a frame, its standard error, and the mean animation error in refreshes.
struct FreeRun {
    refreshes: f64,
    doubt: f64,
    error: f64,
}

impl FreeRun {
    /// From the refreshes that each frame takes.
    fn of(taken: impl Iterator<Item = f64> + Clone) -> FreeRun {
        let (refreshes, doubt) = mean_and_doubt(taken.clone());
        let (error, _) = mean_and_doubt(taken.clone().zip(taken.skip(1)).map(|(one, next)| (one - next).abs()));
        FreeRun { refreshes, doubt, error }
    }
}

impl SwapInterval {
    pub fn get(&self) -> i64 {
        (1 + self.extra).max(self.holdup.interval().unwrap_or(1))
    }

    /// The last frame took so long from its slot to the next, if that is known.
    pub fn learn_gap(&mut self, gap: Option<Span>) {
        self.holdup.learn(gap.filter(|_| self.get() == 1));
    }

    pub fn learn_turnaround(&mut self, work: Span, turnaround: Span, period: Span) {
        if self.get() == 1 && work > period && turnaround < period.scaled(LONGEST_TURNAROUND) {
            self.turnarounds.push(turnaround);
        }
    }

    /// What held frames up before a pause may well have gone by its end.
    pub fn pause(&mut self) {
        self.holdup = Holdup::default();
    }

    /// Returns whether the newest frames are so unlike the rest that the rest were forgotten.
    pub fn learn(&mut self, work: Span, wake_up: Span) -> bool {
        self.works.push(work);
        self.wake_ups.push(wake_up);
        self.frames = self.frames.wrapping_add(1);
        self.resting_frames = self.resting_frames.saturating_sub(1);
        if !self.frames.is_multiple_of(DECISION_FRAMES) || self.works.len() < 2 * FEWEST_FRAMES {
            return false;
        }
        let millis = self.works.iter().rev().map(Span::millis);
        let (new, new_doubt) = mean_and_doubt(millis.clone().take(FEWEST_FRAMES));
        let (old, _) = mean_and_doubt(millis.skip(FEWEST_FRAMES));
        let changed = (new - old).abs() > 6.0 * new_doubt + 0.05 * old + 2.0 * self.drift.reach().millis();
        self.drift.learn(Span::from_millis_f64(new), Span::from_millis_f64(new_doubt));
        if changed {
            self.works.keep_newest(FEWEST_FRAMES);
            self.wake_ups.keep_newest(FEWEST_FRAMES);
            if (new / old - 1.0).abs() > NEW_SCENE {
                (self.resting_frames, self.rests) = (0, Backoff::default());
            }
        }
        changed
    }

    /// `terms` is `None` unless the display is known to keep a fixed rate.
    pub fn decide(&mut self, terms: Option<Terms>) {
        let Some(terms) = terms else {
            self.extra = 0;
            self.turnarounds.keep_newest(0);
            return self.holdup.release();
        };
        if !self.frames.is_multiple_of(DECISION_FRAMES) || self.works.len() < FEWEST_FRAMES {
            return;
        }
        if self.resting_frames == 0 {
            let before = self.extra;
            let on_paper = self.free_run(terms, self.works.len());
            self.extra = self.fair_interval(&on_paper, terms).map_or(0, |interval| interval - 1);
            if before > 0 && self.extra == 0 {
                self.resting_frames = FIRST_REST * self.rests.take();
            }
        }
        let frames = self.holdup.gaps().len().min(self.works.len());
        if self.get() == 1 && frames >= FEWEST_FRAMES {
            let seen = FreeRun::of(self.holdup.gaps().rev().take(frames).map(|gap| in_refreshes(gap, terms).round()));
            // The lead was learnt from these very misses, so it cannot explain them.
            let on_paper = self.free_run(Terms { lead: Span::ZERO, ..terms }, frames);
            let held_up = seen.refreshes - 1.5 * seen.doubt > on_paper.refreshes + UNEXPLAINED;
            if let Some(interval) = self.fair_interval(&seen, terms).filter(|_| held_up) {
                self.holdup.hold(interval, seen.error > 0.0);
            }
        }
    }

    fn fair_interval(&self, free: &FreeRun, terms: Terms) -> Option<i64> {
        let shortest = (free.refreshes - 0.05).ceil().max(2.0) as i64;
        (shortest..=LONGEST).find(|interval| {
            // The interval in use has the benefit of the doubt, so that it does not flap.
            let in_use = *interval == 1 + self.extra;
            let drift = self.drift.reach().ratio(terms.period);
            let benefit =
                if in_use { 0.004 + 3.0 * free.doubt + drift / 2.0 } else { 0.002 - 1.5 * free.doubt - drift };
            let refreshes = free.refreshes + benefit;
            let share = refreshes / *interval as f64;
            let error = 2.0 * self.share_off_time(*interval, terms);
            let ease = if in_use { 0.8 } else { 1.0 };
            share >= LEAST_SHARE
                && error * ease <= 0.4 * free.error
                && free.error - error >= ease * PRICE * (1.0 - free.refreshes / *interval as f64)
        })
    }

    /// The time that each frame needs from one refresh to another, newest first.
    fn costs(&self, terms: Terms) -> impl Iterator<Item = Span> + Clone {
        self.works.iter().zip(self.wake_ups.iter()).rev().map(move |(work, wake_up)| work + wake_up + terms.lead)
    }

    /// Replays so many of the newest frames.
    fn free_run(&self, terms: Terms, frames: usize) -> FreeRun {
        if terms.pipelined {
            let known = self.turnarounds.len() >= FEWEST_TURNAROUNDS;
            let turnaround = if known { self.turnarounds.spread().median } else { Span::ZERO };
            let turn = |work: Span| if work > terms.period { work + turnaround } else { work };
            let (refreshes, doubt) =
                mean_and_doubt(self.works.iter().rev().take(frames).map(|work| in_refreshes(turn(work), terms)));
            let (refreshes, spread) = (refreshes.max(1.0), doubt * (frames as f64).sqrt());
            // Frames that all cost the same do not drift.
            let doubt = doubt.max(spread.min(UNSEEN_DRIFT / frames as f64));
            let uneven = 2.0 * refreshes.fract() * (1.0 - refreshes.fract());
            return FreeRun { refreshes, doubt, error: uneven.max(spread.min(refreshes - 1.0)) };
        }
        FreeRun::of(self.costs(terms).take(frames).map(|cost| in_refreshes(cost, terms).ceil().max(1.0)))
    }

    /// The share of frames that would be late at `interval`, or so quick that they would be shown early.
    fn share_off_time(&self, interval: i64, terms: Terms) -> f64 {
        let whole = terms.period * interval;
        let slowest = self.works.spread().high.min(whole);
        let late = self.costs(terms).filter(|cost| *cost > whole).count();
        let early = self.works.iter().filter(|work| *work < slowest + terms.oversleep - terms.period).count();
        (late + early) as f64 / self.works.len() as f64
    }
}

/// A hitch is as bad at every interval, so it must not count for much.
fn in_refreshes(span: Span, terms: Terms) -> f64 {
    span.ratio(terms.period).min(LONGEST as f64 + 1.0)
}

/// The mean and its standard error.
fn mean_and_doubt(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (count, sum, squares) = values
        .fold((0.0, 0.0, 0.0), |(count, sum, squares), value| (count + 1.0, sum + value, squares + value * value));
    let mean: f64 = sum / count;
    (mean, ((squares / count - mean * mean).max(0.0) / count).sqrt())
}
