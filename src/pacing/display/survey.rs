//! Finds out what vsync is doing, from a short run of wake-ups.
//!
//! A loop that is only slow to present looks just like one that waits for a fast display. So the survey first listens,
//! and then starts some frames late on purpose: a display keeps its beat, and a slow loop falls behind.

use arrayvec::ArrayVec;

use super::Wake;
use super::grid::{EARLY_SHARE, Grid};
use crate::time::{Moment, Span};

const LISTENING_WAKES: usize = 17;
const WAKES: usize = 29;
/// A slow loop gets its answer from fewer wake-ups, so that the answer still comes within a second.
const LONGEST_LISTEN: Span = Span::from_millis(350);
const FEWEST_WAKES: usize = 4;
/// A shorter wait than this is the cost of the calls.
pub const SHORTEST_BLOCK: Span = Span::from_micros(250);
/// Without a beat to show for it, only a wait longer than any copy of a frame counts as vsync.
const UNMISTAKABLE_BLOCK: Span = Span::from_millis(4);
/// No display is faster than 1,000 Hz.
const SHORTEST_PERIOD: Span = Span::from_millis(1);
const SLOW_FRAME: Span = Span::from_millis(22);
const LEAST_AGREEMENT: f64 = 0.45;

type Values = ArrayVec<f64, WAKES>;

pub enum Finding {
    Grid(Grid),
    /// It blocks, but on no beat that can be measured.
    NoBeat,
    /// It does not block.
    Free,
    /// It does not block, but the loop's own waits may be the reason.
    Masked,
}

#[derive(Default)]
pub struct Survey {
    wakes: ArrayVec<Wake, WAKES>,
    /// How many wake-ups came before the probe, and its delay.
    probe: Option<(usize, Span)>,
}

impl Survey {
    /// The earliest that the next frame should start.
    pub fn probe_until(&self) -> Option<Moment> {
        Some(self.wakes.last()?.at + self.probe?.1)
    }

    pub fn usual(&self, part: impl Fn(&Wake) -> Span) -> Span {
        Span::from_nanos(median(self.wakes.iter().map(|wake| part(wake).nanos() as f64).collect()) as i64)
    }

    /// Once this has returned a finding, the survey is over.
    pub fn add(&mut self, wake: Wake) -> Option<Finding> {
        self.wakes.push(wake);
        let count: usize = self.wakes.len();
        if let Some((listened, delay)) = self.probe {
            return (count == WAKES.min(2 * listened)).then(|| self.judge(listened, delay));
        }
        if count < LISTENING_WAKES && (count < FEWEST_WAKES || wake.at - self.wakes[0].at < LONGEST_LISTEN) {
            return None;
        }
        if self.wakes.iter().filter(|wake| wake.rested).count() * 2 > count {
            let blocked: Span = self.wakes.iter().map(|wake| wake.blocked).sum::<Span>() / count as i64;
            return Some(if blocked > UNMISTAKABLE_BLOCK { Finding::NoBeat } else { Finding::Masked });
        }
        let (blocked, period) = (self.usual(|wake| wake.blocked), Span::from_nanos(rough_period(&self.wakes) as i64));
        // A probe is a share of the wait, so under slow frames a short wait gives one too small to see.
        let too_short: bool = blocked < SHORTEST_BLOCK || (period > SLOW_FRAME && blocked < period / 12);
        if too_short || period < SHORTEST_PERIOD {
            return Some(Finding::Free);
        }
        self.probe = Some((count, (blocked / 3).min(period / 4)));
        None
    }

    fn judge(&self, listened: usize, delay: Span) -> Finding {
        let period: f64 = rough_period(&self.wakes[..listened]);
        let probed: &[Wake] = &self.wakes[listened - 1..];
        let slip: f64 = intervals(probed).map(|interval| interval - refreshes(interval, period) * period).sum();
        if slip / (probed.len() - 1) as f64 > delay.nanos() as f64 / 2.0 {
            return Finding::Free;
        }
        let grid: Grid = fit(&self.wakes, period);
        let agreement: f64 = self.wakes.iter().map(|wake| grid.agreement(wake.at)).sum();
        let steady: bool = agreement > LEAST_AGREEMENT * self.wakes.len() as f64 && grid.period() >= SHORTEST_PERIOD;
        match steady {
            true => Finding::Grid(grid),
            false if self.usual(|wake| wake.blocked) > UNMISTAKABLE_BLOCK => Finding::NoBeat,
            false => Finding::Free,
        }
    }
}

fn intervals(wakes: &[Wake]) -> impl Iterator<Item = f64> {
    wakes.windows(2).map(|pair| (pair[1].at - pair[0].at).nanos() as f64)
}

fn refreshes(interval: f64, period: f64) -> f64 {
    (interval / period + EARLY_SHARE).floor().max(1.0)
}

fn median(mut values: Values) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The mean of the intervals near the median: the noise of one wake-up lengthens one and shortens the next.
fn rough_period(wakes: &[Wake]) -> f64 {
    let usual: f64 = median(intervals(wakes).collect());
    let near: Values = intervals(wakes).filter(|interval| (interval - usual).abs() <= 0.6 * usual).collect();
    near.iter().sum::<f64>() / near.len() as f64
}

/// A line through the wake-ups by least squares, fitted again without those that lie far from the first try.
fn fit(wakes: &[Wake], rough_period: f64) -> Grid {
    let mut points: ArrayVec<(f64, f64), WAKES> = ArrayVec::new();
    points.push((0.0, 0.0));
    for interval in intervals(wakes) {
        let (refresh, time) = points[points.len() - 1];
        points.push((refresh + refreshes(interval, rough_period), time + interval));
    }
    let last_refresh: f64 = points[points.len() - 1].0;
    let (mut start, mut period, mut noise) = (0.0, rough_period, 0.0);
    for _ in 0..2 {
        let count: f64 = points.len() as f64;
        let mean_refresh: f64 = points.iter().map(|point| point.0).sum::<f64>() / count;
        let mean_time: f64 = points.iter().map(|point| point.1).sum::<f64>() / count;
        period = points.iter().map(|(refresh, time)| (refresh - mean_refresh) * (time - mean_time)).sum::<f64>()
            / points.iter().map(|(refresh, _)| (refresh - mean_refresh).powi(2)).sum::<f64>();
        start = mean_time - period * mean_refresh;
        let stray = |(refresh, time): (f64, f64)| -> f64 { (time - start - period * refresh).abs() };
        noise = median(points.iter().copied().map(stray).collect());
        points.retain(|point| stray(*point) <= 3.0 * noise + 1e5);
    }
    let latest_at: Moment = wakes[0].at + Span::from_nanos((start + period * last_refresh) as i64);
    Grid::new(latest_at, period, Span::from_nanos(noise as i64), points.len())
}
