//! Keeps frames that are given several refreshes clear of the display's deadlines, where no wait shows them.
//!
//! There is a deadline before every refresh, blurred by however long the GPU and the compositor take. Frames that are
//! ready near one are shown a refresh early or late at random, and their display times tell which way it lies.

use crate::Span;
use crate::recent::Recent;

/// Fewer odd frames than this are somebody else's hiccups.
const FEWEST_ODD: usize = 3;
const STEPS_A_PERIOD: i64 = 5;

#[derive(Debug, Default)]
pub struct Centring {
    /// How long after they were due frames were shown, since the last step.
    delays: Recent<32>,
    steps: i64,
}

impl Centring {
    /// How much earlier frames should be ready. A whole period earlier would be the same place again.
    pub fn shift(&self, period: Span) -> Span {
        period * self.steps.rem_euclid(STEPS_A_PERIOD) / STEPS_A_PERIOD
    }

    pub fn learn(&mut self, delay: Span, period: Span) {
        self.delays.push(delay);
        let usual = self.delays.spread().median;
        let late = self.delays.iter().filter(|delay| *delay - usual > period / 2).count();
        let early = self.delays.iter().filter(|delay| usual - *delay > period / 2).count();
        if late.abs_diff(early) >= FEWEST_ODD {
            self.steps += if late > early { 1 } else { -1 };
            self.forget_delays();
        }
    }

    pub fn forget_delays(&mut self) {
        self.delays.keep_newest(0);
    }
}
