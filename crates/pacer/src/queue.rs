//! When to do without the frame queue.
//!
//! Frames that are slower than the display never fill a queue, so they never wait, and without display times nothing
//! then shows where the refreshes are. With a frame latency of 1 every frame waits. So the pacer asks for that on trial,
//! and keeps it for as long as a swap interval needs the refreshes.

use crate::backoff::Backoff;
use crate::{Moment, Span};

/// So many frames in a row without a wait start a trial, or show that it is in vain.
const UNWAITED_FRAMES: u32 = 12;
const LONGEST_TRIAL_FRAMES: u32 = 96;
/// Once the display is understood, the swap interval needs so many frames to be decided.
const DECIDING_FRAMES: u32 = 9;
/// A trial is repeated only for frames that cost this much more or less than in the last one.
const NEW_COST: f64 = 0.2;
/// A change of latency rebuilds the swap chain, so trials are at least this far apart, and then twice as far.
const FIRST_REST: Span = Span::from_seconds(2);

#[derive(Debug, Default)]
pub struct QueueTrial {
    unwaited_frames: u32,
    frames_left: u32,
    tried_cost: Option<Span>,
    backoff: Backoff<2, 32>,
    rests_until: Option<Moment>,
}

impl QueueTrial {
    pub fn is_running(&self) -> bool {
        self.frames_left > 0
    }

    pub fn update(&mut self, now: Moment, waited: bool, cost: Span, understood: bool) {
        self.unwaited_frames = if waited { 0 } else { self.unwaited_frames.saturating_add(1) };
        let never_waits = self.unwaited_frames >= UNWAITED_FRAMES;
        if self.is_running() {
            let longest = if understood { DECIDING_FRAMES } else { LONGEST_TRIAL_FRAMES };
            self.frames_left = if never_waits { 0 } else { (self.frames_left - 1).min(longest) };
            self.tried_cost = Some(cost);
        } else if never_waits
            && self.rests_until < Some(now)
            && self.tried_cost.is_none_or(|tried| (cost.ratio(tried) - 1.0).abs() > NEW_COST)
        {
            self.frames_left = LONGEST_TRIAL_FRAMES;
            self.unwaited_frames = 0;
            self.rests_until = Some(now + FIRST_REST * self.backoff.take().into());
        }
    }
}
