//! How regular a run of intervals is.

use crate::trace::quantile;

/// Intervals are summed in runs of this many, to see whether their errors cancel.
const RUN: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rhythm {
    /// The mean of the intervals near the median, which is far more exact than the median itself.
    pub usual: f64,
    /// The share that are near it.
    pub near: f64,
    /// The interquartile range, as a share of the median.
    pub spread: f64,
    /// The mean change from one interval to the next.
    pub change: f64,
    /// Whether a long interval is made up for by short ones, as when a display or a timer sets the pace.
    pub keeps_time: bool,
    /// The correlation of each interval with the next: 0 for independent work, and -0.5 under a limiter.
    pub correlation: f64,
    /// Whether long and short take turns.
    pub alternates: bool,
    /// The median as a share of the mean. Spikes that no short interval makes up for leave it well under 1.
    balance: f64,
    /// The 5th and 95th percentiles.
    pub range: (f64, f64),
}

impl Rhythm {
    pub fn of(intervals: &[f64]) -> Rhythm {
        let mut sorted = intervals.to_vec();
        let [low, lower, middle, upper, high] =
            [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| quantile(&mut sorted, share).unwrap_or(0.0));
        if middle <= 0.0 {
            return Rhythm::default();
        }
        let near = || intervals.iter().copied().filter(|interval| (interval / middle - 1.0).abs() < 0.2);
        let change = mean(intervals.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
        let second_change = mean(intervals.windows(3).map(|three| (three[2] - three[0]).abs()));
        let sums: Vec<f64> = intervals.chunks_exact(RUN).map(|run| run.iter().sum()).collect();
        let mut sum_changes: Vec<f64> = sums.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        let average = mean(intervals.iter().copied());
        let covariance = |lag: usize| {
            mean(intervals.iter().zip(&intervals[lag..]).map(|(one, other)| (one - average) * (other - average)))
        };
        Rhythm {
            correlation: covariance(1) / covariance(0).max(f64::MIN_POSITIVE),
            usual: mean(near()),
            near: near().count() as f64 / intervals.len() as f64,
            spread: (upper - lower) / middle,
            change,
            // Independent errors would make the sums differ by the root of RUN times as much as single intervals do.
            keeps_time: quantile(&mut sum_changes, 0.5).is_some_and(|sum_change| sum_change < 1.8 * change),
            alternates: second_change < 0.4 * change,
            balance: middle / average,
            range: (low, high),
        }
    }

    /// Whether they stray about a steady beat, as a late start or a queue makes presents do. Spikes that come
    /// every few frames keep time too, but most frames are then well short of the mean.
    pub fn wanders(&self) -> bool {
        self.keeps_time && !self.alternates && self.balance > 0.9
    }

    /// Whether the frames have a rate of their own: a cap, or work that hardly varies.
    pub fn is_steady(&self) -> bool {
        self.near >= 0.7 && self.spread < 0.2
    }
}

/// Whether the two intervals on each side make up for most of a long one, as they do when a loop only moves its start.
/// `excess` is by how much an interval is over the usual.
pub fn is_made_up<T>(intervals: &[T], index: usize, excess: impl Fn(&T) -> f64) -> bool {
    let around: &[T] = &intervals[index.saturating_sub(2)..intervals.len().min(index + 3)];
    around.iter().map(&excess).sum::<f64>() < excess(&intervals[index]) / 2.0
}

/// Zero if there are none.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}
