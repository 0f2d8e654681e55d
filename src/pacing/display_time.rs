//! Pays real time into the game in whole refreshes, and steers the remainder away.

use super::display::Grid;
use crate::time::{Moment, Span};

/// No driver queues more frames than this, so no frame is ever aimed further ahead.
const DEEPEST_QUEUE: i64 = 3;
/// A frame makes up this share of the remainder, but never more than `GENTLE` of a refresh: 8 µs at 60 Hz.
const GAIN: f64 = 1.0 / 64.0;
const GENTLE: f64 = 0.0005;
/// For its first frames on a new grid it may steer harder, since until then time was as noisy as the clock.
const SETTLING_FRAMES: u32 = 36;
const SETTLING_GAIN: f64 = 0.25;
const SETTLING_LIMIT: f64 = 0.03;
/// How far through the newest step the picture should be. The further, the more of the newest input it shows; short
/// of the end, so that steering cannot tip a step into the next frame.
const BEST_PHASE: f64 = 0.9;

#[derive(Default)]
pub struct DisplayTime {
    /// Real time that has passed and has not been paid to the game.
    owed: Span,
    now: Moment,
    /// The refresh that the last frame was made for, unless it was made without a grid.
    last_aim: Option<i64>,
    frames_on_grid: u32,
}

impl DisplayTime {
    pub fn owed(&self) -> Span {
        self.owed
    }

    pub fn last_aim(&self) -> Option<i64> {
        self.last_aim
    }

    pub fn owe(&mut self, elapsed: Span, now: Moment) {
        let paused_meanwhile: bool = now - self.now != elapsed;
        if paused_meanwhile {
            self.last_aim = None;
        }
        self.owed += elapsed;
        self.now = now;
    }

    /// The refresh that a frame starting at `now` should be made for.
    pub fn next_aim(&self, grid: &Grid, cadence: i64, now: Moment) -> i64 {
        let passed: i64 = grid.refresh_before(now).max(grid.latest());
        let in_turn: i64 = grid.latest().max(self.last_aim.unwrap_or(i64::MIN)) + cadence;
        in_turn.clamp(passed + 1, passed + cadence + DEEPEST_QUEUE - 1)
    }

    /// Without a grid: pays all that was owed at `moment`.
    pub fn pay_up_to(&mut self, moment: Moment) -> Span {
        self.last_aim = None;
        self.frames_on_grid = 0;
        self.pay(self.owed - (self.now - moment))
    }

    /// Pays the refreshes from the last frame's aim to this one's. `pending` is the accumulator's.
    pub fn pay_by_refreshes(&mut self, grid: &Grid, aim: i64, step: Span, pending: Span) -> Span {
        let due: Span = self.owed - (self.now - grid.moment_of(aim - 1));
        let payment: Span = match self.last_aim.replace(aim) {
            None => due,
            Some(last_aim) => {
                let whole: Span = grid.span_of(aim - last_aim);
                whole + self.steer(due - whole, pending + whole, grid.period(), step)
            }
        };
        self.pay(payment)
    }

    fn pay(&mut self, amount: Span) -> Span {
        let amount: Span = amount.max(Span::ZERO);
        self.owed -= amount;
        amount
    }

    /// A small correction towards the wall clock, which the game is `behind`. `phase` is where in a step it will be.
    fn steer(&mut self, behind: Span, phase: Span, refresh: Span, step: Span) -> Span {
        // No steering could make up more than a few refreshes in reasonable time.
        if behind.abs() > refresh * DEEPEST_QUEUE {
            return behind;
        }
        self.frames_on_grid = self.frames_on_grid.saturating_add(1);
        let (gain, limit) =
            if self.frames_on_grid <= SETTLING_FRAMES { (SETTLING_GAIN, SETTLING_LIMIT) } else { (GAIN, GENTLE) };
        let unit: Span = refresh.min(step);
        let ratio: f64 = refresh.max(step).ratio(unit);
        // Steps keep their phase only where they are in tune with the display, to within what steering can hold.
        let in_tune: bool = (ratio / ratio.round() - 1.0).abs() < (0.8 * limit).min(0.004);
        let wanted: Span = if in_tune { towards_best_phase(behind, phase, unit) } else { behind };
        wanted.scaled(gain).clamp(-refresh.scaled(limit), refresh.scaled(limit))
    }
}

/// The shortest move to the best phase that leaves the game within three quarters of a `unit` of the wall clock.
fn towards_best_phase(behind: Span, phase: Span, unit: Span) -> Span {
    let off: f64 = BEST_PHASE - phase.ratio(unit);
    let nearest: f64 = off - off.round();
    let lead: f64 = nearest - behind.ratio(unit);
    unit.scaled(if lead.abs() > 0.75 { nearest - lead.round() } else { nearest })
}
