//! How far the cost of frames wanders by itself, as it does beside other programs or on a chip that is warming up.
//!
//! The scatter from frame to frame says nothing of that. So the mean of the newest few frames is compared with the mean
//! of those before, again and again, and the part of the difference that scatter cannot explain is the drift.

/// So many comparisons are remembered, which is some 400 frames.
const MEMORY: f64 = 48.0;
/// No one comparison counts for more than this share of the cost, since it may have been a hitch.
const MOST: f64 = 0.14;
/// Scatter is allowed a little more than its due, so that steady frames show no drift by chance.
const SCATTER_ALLOWANCE: f64 = 1.5;

#[derive(Debug, Default)]
pub struct Drift {
    variance: f64,
    comparisons: f64,
}

impl Drift {
    /// The newest frames' mean differs from the others' by `change`, with a standard error of `scatter`. Both are shares.
    pub fn learn(&mut self, change: f64, scatter: f64) {
        self.comparisons = (self.comparisons + 1.0).min(MEMORY);
        let unexplained: f64 = change * change - SCATTER_ALLOWANCE * scatter * scatter;
        self.variance += (unexplained.clamp(-MOST * MOST, MOST * MOST) - self.variance) / self.comparisons;
    }

    /// Its standard deviation, as a share of the cost.
    pub fn share(&self) -> f64 {
        self.variance.max(0.0).sqrt()
    }
}
