//! Follows a grid for as long as the display keeps to it.

use super::Wake;
use super::grid::Grid;
use super::survey::SHORTEST_BLOCK;
use crate::time::Span;

/// A frame that starts late cannot see a display that has become twice as fast, so one in so many starts at once.
const SCOUT_EVERY: u32 = 48;
/// After an odd wake-up, so many frames start at once, so that what follows is the display's doing and not ours.
const WATCHFUL_FRAMES: u32 = 6;
/// No wake-up can come before its refresh, so this many early ones in one watch prove the grid wrong.
const EARLY_WAKES_TO_LOSE: u32 = 3;
/// The running mean of the wake-ups' agreement with the grid: its rate, and the level below which the grid is lost.
const AGREEMENT_RATE: f64 = 1.0 / 24.0;
const LEAST_AGREEMENT: f64 = 0.2;

pub struct Lock {
    pub grid: Grid,
    agreement: f64,
    wakes: u32,
    watchful_frames: u32,
    early_wakes: u32,
}

impl Lock {
    pub fn new(grid: Grid) -> Lock {
        Lock { grid, agreement: 1.0, wakes: 0, watchful_frames: 0, early_wakes: 0 }
    }

    pub fn wants_prompt_start(&self) -> bool {
        self.watchful_frames > 0 || self.wakes.is_multiple_of(SCOUT_EVERY)
    }

    /// Returns whether the grid still holds.
    pub fn follow(&mut self, wake: Wake) -> bool {
        // A call that did not block returned when we made it, which says nothing about the display.
        let blocked: bool = wake.blocked >= SHORTEST_BLOCK;
        let agreement: f64 = if blocked { self.grid.agreement(wake.at) } else { -1.0 };
        self.agreement += (agreement - self.agreement) * AGREEMENT_RATE;
        let early: bool = self.grid.follow(wake.at, blocked) < -(self.grid.noise() * 3 + Span::from_micros(1500));
        self.wakes = self.wakes.wrapping_add(1);
        self.watchful_frames = if early || !blocked { WATCHFUL_FRAMES } else { self.watchful_frames.saturating_sub(1) };
        self.early_wakes = if self.watchful_frames == 0 { 0 } else { self.early_wakes + u32::from(early && blocked) };
        self.agreement > LEAST_AGREEMENT && self.early_wakes < EARLY_WAKES_TO_LOSE
    }
}
