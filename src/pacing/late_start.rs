//! How long before its refresh a frame must start. The later it starts, the fresher the input that it shows.

use super::LastTurn;
use super::display::Grid;
use crate::time::{Moment, Span};

/// Room for presenting, and for a frame a little slower than any seen lately.
const SAFETY: Span = Span::from_micros(800);
/// Costs and late wake-ups are remembered for between one and two of these.
const MEMORY: Span = Span::from_millis(400);
/// While it does not sleep it learns nothing new about sleeping, and each try may cost a refresh, so it tries rarely.
const SLEEPLESS_MEMORY: Span = Span::from_seconds(4);
/// The share of its excess that the margin loses each frame.
const NARROWING: f64 = 1.0 / 16.0;
/// A frame that was ready in time and still missed shows that the compositor's deadline comes before the refresh.
/// Each such miss adds this share of a refresh, which is forgotten at `FORGETTING` seconds a second.
const WIDENING: f64 = 1.0 / 12.0;
const FORGETTING: f64 = 0.000_05;

/// The worst of the recent values, kept in two buckets so that it needs no list.
#[derive(Default)]
struct RecentWorst {
    worst: [Span; 2],
    since: Option<Moment>,
}

impl RecentWorst {
    fn add(&mut self, value: Span, now: Moment, memory: Span) {
        if now - *self.since.get_or_insert(now) > memory {
            *self = RecentWorst { worst: [Span::ZERO, self.worst[0]], since: Some(now) };
        }
        self.worst[0] = self.worst[0].max(value);
    }

    fn get(&self) -> Span {
        self.worst[0].max(self.worst[1])
    }
}

#[derive(Default)]
pub struct LateStart {
    cost: RecentWorst,
    lateness: RecentWorst,
    last_cost: Span,
    compositor: Span,
    margin: Option<Span>,
    sleeping_until: Option<Moment>,
}

impl LateStart {
    /// Takes in how the last frame went. `aim` is the refresh that it was made for.
    pub fn learn(&mut self, last: LastTurn, aim: Option<i64>, grid: &Grid, cadence: i64) {
        let whole_turn: Span = grid.span_of(cadence);
        self.cost.add(last.work, last.end, MEMORY);
        self.last_cost = last.work;
        self.compositor = (self.compositor - whole_turn.scaled(FORGETTING)).max(Span::ZERO);
        if aim.is_some_and(|aim| grid.latest() > aim && last.start + last.work < grid.moment_of(aim)) {
            self.compositor = (self.compositor + grid.period().scaled(WIDENING)).min(whole_turn);
        }
        // The grid runs through the middle of wake-ups, which are only ever late, so the refresh is a little earlier.
        let needed: Span = self.cost.get() + self.lateness.get() + grid.noise() * 2 + self.compositor + SAFETY;
        let margin: Span = self.margin.unwrap_or(whole_turn);
        self.margin = Some(needed.max(margin - (margin - needed).scaled(NARROWING)).min(whole_turn));
    }

    /// When to start the frame for the refresh `aim`.
    pub fn start_for(&mut self, aim: i64, grid: &Grid, cadence: i64, now: Moment) -> Moment {
        let whole_turn: Span = grid.span_of(cadence);
        let margin: Span = self.margin.unwrap_or(whole_turn);
        let mut start: Moment = if margin < whole_turn { grid.moment_of(aim) - margin } else { now };
        if cadence > 1 {
            // A frame that is ready a whole refresh early is shown early, which is as uneven as late.
            start = start.max(grid.moment_of(aim - 1) - self.last_cost.scaled(0.7));
        }
        self.sleeping_until = (start > now).then_some(start);
        start
    }

    pub fn started(&mut self, now: Moment) {
        match self.sleeping_until.take() {
            Some(until) => self.lateness.add(now - until, now, MEMORY),
            None => self.lateness.add(Span::ZERO, now, SLEEPLESS_MEMORY),
        }
    }
}
