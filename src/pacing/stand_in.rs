//! A timer that stands in for a vsync that does not block.

use super::Situation;
use crate::time::{Moment, Rate};

#[derive(Default)]
pub struct StandIn {
    /// The origin and rate of its beats, while it is needed.
    running: Option<(Moment, Rate)>,
}

impl StandIn {
    /// When the next frame should start, `cadence` beats after the last one did. `None` unless a timer is needed.
    pub fn next_beat(&mut self, situation: &Situation<'_>, cadence: i64) -> Option<Moment> {
        if !situation.display.needs_timer() {
            self.running = None;
            return None;
        }
        let (origin, rate) = *self.running.get_or_insert((situation.last.start, situation.display.likely_rate()));
        Some(origin + rate.deadline(rate.beats_in(situation.last.start - origin) + cadence))
    }

    /// The last beat at or before `now`.
    pub fn latest_beat(&self, now: Moment) -> Option<Moment> {
        self.running.map(|(origin, rate)| origin + rate.deadline(rate.beats_in(now - origin)))
    }
}
