//! How far the cost of frames wanders by itself, as it does beside other programs or on a chip that is warming up.
//!
//! The scatter from frame to frame says nothing of that. So the mean of the newest few frames is compared again and
//! again with the mean a little earlier. The median of those changes is blind to a hitch, or to one change of scene.

use crate::Span;
use crate::recent::Recent;

/// Each mean is compared with the one that came so many before it.
const LAG: usize = 4;
/// One step in the cost spoils six comparisons, which must not be most of them.
const FEWEST_CHANGES: usize = 13;
/// Scatter alone makes a median change of 0.95 standard errors. It is allowed more, so that none passes for drift.
const SCATTER_ALLOWANCE: f64 = 1.2;
/// Drift that lasts about a second has a standard deviation of three usual changes, and this is two of those.
const REACH: i64 = 6;

#[derive(Debug, Default)]
pub struct Drift {
    means: Recent<LAG>,
    changes: Recent<48>,
    usual: Span,
}

impl Drift {
    /// The newest frames cost this `mean`, with a standard error of `scatter`.
    pub fn learn(&mut self, mean: Span, scatter: Span) {
        if let Some(before) = self.means.iter().next().filter(|_| self.means.len() == LAG) {
            self.changes.push((mean - before).abs() - scatter.scaled(SCATTER_ALLOWANCE));
        }
        self.means.push(mean);
        if self.changes.len() >= FEWEST_CHANGES {
            self.usual = self.changes.spread().median.max(Span::ZERO);
        }
    }

    /// How far from its long-run mean the cost is likely to stray.
    pub fn reach(&self) -> Span {
        self.usual * REACH
    }
}
