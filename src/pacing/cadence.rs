//! How many refreshes each frame is given.

use super::LastTurn;
use crate::time::{Moment, Span};

/// Slower than this, a steady cadence is no longer worth the frames that it gives up.
const SLOWEST: i64 = 4;
/// So many overruns in the last 16 frames slow the cadence. A lone hitch must not.
const OVERRUNS_TO_SLOW: u32 = 5;
/// It quickens only after this long with room to spare, so that it does not flap between two rates.
const CALM_TO_QUICKEN: Span = Span::from_millis(500);
const ROOM_TO_QUICKEN: f64 = 0.9;

/// An even 30 frames a second looks better than 50 that are shown for one refresh or two by turns.
#[derive(Default)]
pub struct Cadence {
    extra_refreshes: i64,
    /// One bit a frame, set if it overran.
    overruns: u16,
    /// Since when every frame would have fitted a quicker cadence, and the worst of them.
    calm: Option<(Moment, Span)>,
}

impl Cadence {
    pub fn refreshes(&self) -> i64 {
        1 + self.extra_refreshes
    }

    pub fn update(&mut self, last: LastTurn, refresh: Span) -> i64 {
        self.overruns = self.overruns << 1 | u16::from(last.work > refresh * self.refreshes());
        if self.overruns.count_ones() >= OVERRUNS_TO_SLOW {
            self.extra_refreshes = (self.extra_refreshes + 1).min(SLOWEST - 1);
            self.overruns = 0;
        }
        let roomy_refresh: Span = refresh.scaled(ROOM_TO_QUICKEN);
        self.calm = (last.work < roomy_refresh * self.extra_refreshes)
            .then(|| self.calm.map_or((last.start, last.work), |(since, worst)| (since, worst.max(last.work))));
        if let Some((_, worst)) = self.calm.take_if(|(since, _)| last.start - *since >= CALM_TO_QUICKEN) {
            self.extra_refreshes = worst.ratio(roomy_refresh) as i64;
        }
        self.refreshes()
    }
}
