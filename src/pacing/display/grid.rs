//! The display's refreshes as a line through noisy wake-ups.

use std::f64::consts::TAU;

use crate::time::{Moment, Span};

/// The fit remembers so many wake-ups: enough for a thousandth of a hertz, few enough to follow a warming crystal.
const LONGEST_MEMORY: f64 = 600.0;
/// Wake-ups are late far more often than early, so one belongs to a refresh from this share of a period before it.
pub const EARLY_SHARE: f64 = 0.35;

#[derive(Clone, Debug)]
pub struct Grid {
    /// The number and fitted time of the newest refresh seen.
    latest: i64,
    latest_at: Moment,
    period_ns: f64,
    noise: Span,
    memory: f64,
}

impl Grid {
    /// A line that has been fitted to so many `samples`, which stray from it by `noise` as a rule.
    pub fn new(latest_at: Moment, period_ns: f64, noise: Span, samples: usize) -> Grid {
        Grid { latest: 0, latest_at, period_ns, noise, memory: samples as f64 }
    }

    pub fn period(&self) -> Span {
        self.span_of(1)
    }

    pub fn hertz(&self) -> f64 {
        1e9 / self.period_ns
    }

    pub fn noise(&self) -> Span {
        self.noise
    }

    pub fn latest(&self) -> i64 {
        self.latest
    }

    pub fn span_of(&self, refreshes: i64) -> Span {
        Span::from_nanos((refreshes as f64 * self.period_ns).round() as i64)
    }

    pub fn moment_of(&self, refresh: i64) -> Moment {
        self.latest_at + self.span_of(refresh - self.latest)
    }

    pub fn refresh_before(&self, moment: Moment) -> i64 {
        self.latest + self.periods_to(moment).floor() as i64
    }

    /// 1 for a moment on a refresh and -1 for one half way between two. Over random moments it averages 0.
    pub fn agreement(&self, moment: Moment) -> f64 {
        (TAU * self.periods_to(moment)).cos()
    }

    /// The same line with `parts` refreshes for each of its own.
    pub fn divided(self, parts: f64) -> Grid {
        Grid { period_ns: self.period_ns / parts, ..self }
    }

    /// Moves on to the refresh that a wake-up belongs to, and returns how late it was for it. Only a `trusted` wake-up
    /// bends the line.
    pub fn follow(&mut self, wake: Moment, trusted: bool) -> Span {
        let refreshes: i64 = ((self.periods_to(wake) + EARLY_SHARE).floor() as i64).max(0);
        self.latest_at += self.span_of(refreshes);
        self.latest += refreshes;
        if refreshes == 0 {
            return wake - self.moment_of(self.latest + 1);
        }
        let late: Span = wake - self.latest_at;
        if trusted {
            // Recursive least squares for a line. One wild wake-up counts for no more than a somewhat noisy one.
            let limit: Span = self.noise * 2 + Span::from_micros(300);
            let error: Span = late.clamp(-limit, limit);
            self.memory = (self.memory + 1.0).min(LONGEST_MEMORY);
            let weight: f64 = self.memory * (self.memory + 1.0);
            self.latest_at += error.scaled((4.0 * self.memory - 2.0) / weight);
            self.period_ns += error.nanos() as f64 * 6.0 / weight / refreshes as f64;
        }
        late
    }

    fn periods_to(&self, moment: Moment) -> f64 {
        (moment - self.latest_at).nanos() as f64 / self.period_ns
    }
}
